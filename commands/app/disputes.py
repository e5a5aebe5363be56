"""Finds what `why` is asked about, and answers it."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from commands.app.pairings import why_paired
from commands.rules.core.naming import find_player
from commands.rules.land.naming import find_tile, name_of_the_time, regions_like
from ledger.boards.hexes import read_position
from ledger.errors import Refused
from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import term, tr
from ledger.words.text import find, find_term
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator
from projections.state.moments import Moment, locate
from projections.state.score import Parting, partings, score_table
from projections.views.core.standings import parting_text
from projections.views.disputes import why
from projections.views.disputes.details import Detail, player_details, tile_details, why_detail
from projections.views.disputes.why import Cause, Former, Reason, formerly, why_player, why_tile
from projections.views.house.in_words.explaining import opponents_values


class Explanation(Struct):
    subject: str
    answer: str
    causes: list[Cause]
    parted: list[Parting] = []
    past: Callable[[], list[Former]] = list  # slow, and JSON doesn't have it
    opponents: list[str] = []  # what each of them adds to a tie-break or a count (P6)
    pairing: Callable[[], list[str]] = list  # how they came by their latest game
    reasons: list[Reason] = []

    def paragraphs(self, state: State) -> list[list[str]]:
        """Return the tie-breaks, causes and corrected entries that are told after the answer."""
        return [
            [tr("Tie-break: {parting}", parting=parting_text(each, state.names)) for each in self.parted],
            self.opponents,
            self.pairing(),
            [*map(why.account, self.causes)] or [tr("No entry that counts has changed that.")],
            [tr("Entry {entry}: {text}", entry=each.entry, text=each.text) for each in self.reasons],
            [each.sentence for each in self.past()],
        ]


def explain(moment: Moment, state: State, subject: str, detail: str = "") -> Explanation:
    try:
        player = find_player(state, subject)
    except Refused as no_player:
        if moment.is_named and moment.history.places_of("change-map"):
            subject = name_of_the_time(subject, state, locate(moment.history).state())
        tile = _tile(state, subject, no_player)
        if detail:
            return _of_details(moment, state, tile_details(moment, state, tile, detail))
        past = partial(formerly, moment, TileId, tile)
        causes = why_tile(moment, state.land.identities.of(tile))
        reasons = why.reasons(moment, state, TileId, tile)
        return Explanation(tile, why.holder(state, tile), causes, [], past, reasons=reasons)
    if detail:
        details = player_details(moment, state, player, detail)
        found = _of_details(moment, state, details)
        found.opponents = _opponents(state, player, [each.name for each in details])
        return found
    parted = [each for each in partings(score_table(state)) if player in (each.above, each.below)]
    answer, past = why.standing(state, player), partial(formerly, moment, PlayerId, player)
    opponents = _opponents(state, player, [each.by for each in parted])
    causes, pairing = why_player(moment, player), partial(why_paired, moment, state, player)
    reasons = why.reasons(moment, state, PlayerId, player)
    return Explanation(state.name(player), answer, causes, parted, past, opponents, pairing, reasons)


def _opponents(state: State, player: PlayerId, names: list[str]) -> list[str]:
    """Tell what each opponent adds to those of the named counts and tie-breaks that ask about them (P6)."""
    evaluator, rules = Evaluator(state), state.rules
    formulas = {name: evaluator.compiler.tiebreak_formula(name) for name in rules.standings.tiebreaks}
    formulas |= rules.counts
    return [
        each
        for name in dict.fromkeys(names)
        for each in opponents_values(evaluator, formulas.get(name), player)
    ]


def _tile(state: State, subject: str, no_player: Refused) -> TileId:
    try:
        return find_tile(state, subject)
    except Refused:
        board = state.land.board
        if team := find(subject, teams := state.players.teams()):
            message = tr("{team} is a team, whose total is the sum of its players' (rule C17).", team=team)
            hint = tr("Ask about its players: {players}.", players=state.names.listing(teams[team]))
            raise Refused(message, hint) from None
        if award := find_term(subject, state.rules.awards):
            values = {"award": term(award), "formula": state.rules.awards[award]}
            message = tr("{award} is an award, for the highest of: {formula} (rule H2).", **values)
            hint = tr("`campaign score` shows who holds it, and `campaign calc` works it out for any player.")
            raise Refused(message, hint) from None
        if board.terrain and (read_position(subject) or regions_like(board, subject)):
            raise
        raise no_player from None


def _of_details(moment: Moment, state: State, details: list[Detail]) -> Explanation:
    answer = " ".join(f"{each.subject}: {each.value(state)}." for each in details)
    causes = [cause for each in details for cause in why_detail(moment, each)]
    return Explanation(details[0].subject, answer, causes)
