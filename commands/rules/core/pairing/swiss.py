"""Pair a Swiss round, by the table or by lot (P3)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, combinations, product

from commands.rules.core.pairing.as_arranged import Lineup, as_arranged
from commands.rules.core.pairing.fixtures import arrange, games_in_words, with_a_fixture
from commands.rules.core.pairing.matching import BYE, Entrant, best_round
from commands.rules.engine.deciding import Breach, Caution, Deciding, Decision, RollCall, throw
from ledger.boards.dice import Dice
from ledger.errors import Refused
from ledger.schema.core.events import ByeGiven
from ledger.schema.core.orders import Pair
from ledger.schema.ids import NONE, PlayerId
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.score import score_table
from projections.views.core.rounds import is_late

Faces = tuple[int, ...]
_LOT_SIDES = 100


def swiss(state: State, order: Pair) -> Decision:
    count = len(order.arranged or unpaired(state))
    if not count:
        message = tr("Nobody is left to pair in this turn (rule P3).")
        raise Refused(message, tr("`campaign end-turn` starts the next, and `unpair` withdraws a fixture."))
    throws = (yield from _draw_lots(count)) if order.lots else None

    def work_out() -> list[Lineup]:
        games = chain.from_iterable(map(best_round, listed_groups(state, throws)))
        return [game[1:] if game[0] == BYE else game for game in games]

    lineups = yield from as_arranged(state, order, work_out)
    games = [(each[0], each[1]) for each in lineups if len(each) == 2 and NONE not in each]
    byes = [each[0] for each in lineups if len(each) == 1 and NONE not in each]
    busy = with_a_fixture(state)
    if twice := [player for player in chain(byes, *games) if player in busy]:  # only if its games stand
        message = tr("{player} already has a fixture in this turn", player=state.name(twice[0]))
        # While somebody is left to pair, the order still passes the rules, so a correction lets it be.
        yield Breach("P3", message, tr("`unpair` withdraws a fixture."), "go" if unpaired(state) else "rule")
    yield from _warn(state, games, byes)
    for first, second in games:
        yield arrange(state, first, second)
    yield from map(ByeGiven, byes)


def unpaired(state: State) -> list[PlayerId]:
    """List by seat those who are present, and have no fixture or bye in this turn."""
    busy = with_a_fixture(state) | state.players.byes_this_turn
    return [player for player in state.players.present() if player not in busy]


def listed_groups(state: State, throws: Sequence[Faces] | None) -> list[dict[PlayerId, Entrant]]:
    """List each group's unpaired players as the table does, or as these throws for the lots fell."""
    players, met = unpaired(state), _meetings(state)
    if throws is None:
        ranks = {line.player: line.rank or 0 for line in score_table(state)}
        players.sort(key=ranks.__getitem__)
    else:
        lots = dict(zip(players, _lots(len(players), throws), strict=True))
        players.sort(key=lots.__getitem__, reverse=True)
    groups: dict[str | None, dict[PlayerId, Entrant]] = {}
    for player in players:
        sheet = state.players[player]
        groups.setdefault(sheet.group, {})[player] = Entrant(sheet.team, sheet.byes, met[player])
    return list(groups.values())


def _meetings(state: State) -> dict[PlayerId, Counter[PlayerId]]:
    """Count each player's played battles and open games against every opponent."""
    met: dict[PlayerId, Counter[PlayerId]] = defaultdict(Counter)
    sides = chain.from_iterable(combinations(battle.lineup, 2) for battle in state.players.battles)
    played = chain.from_iterable(product(side, other) for side, other in sides)
    for player, opponent in chain(played, (game.sides for game in state.open_games.waiting.values())):
        met[player][opponent] += 1
        met[opponent][player] += 1
    return met


def _draw_lots(count: int) -> Deciding[list[Faces]]:
    """Roll a die for each player by seat, and again for those who are level, until none are."""
    throws: list[Faces] = []
    while level := len(_level(_lots(count, throws))):
        dice = Dice(level, _LOT_SIDES, level)
        call = RollCall(f"lots:{len(throws) + 1}", dice, purpose=tr("the lots, in the order of the seats"))
        if not (faces := (yield from throw(call)).faces):
            break
        throws.append(faces)
    return throws


def _lots(count: int, throws: Iterable[Faces]) -> list[Faces]:
    """Deal out the faces of each throw to the seats that it was made for."""
    lots: list[Faces] = [()] * count
    for faces in throws:
        for seat, face in zip(_level(lots), faces, strict=False):
            lots[seat] += (face,)
    return lots


def _level(lots: Sequence[Faces]) -> list[int]:
    times = Counter(lots)
    return [seat for seat, lot in enumerate(lots) if times[lot] > 1]


def _warn(state: State, games: Sequence[tuple[PlayerId, PlayerId]], byes: Sequence[PlayerId]) -> Decision:
    fixtures = state.open_games.fixtures.values()
    if overdue := [each.game for each in fixtures if each.is_open and is_late(each, state)]:
        yield Caution(tr("Overdue, and still to be played: {games}.", games=games_in_words(state, overdue)))
    met = _meetings(state)
    for first, second in games:
        if state.players.are_teammates(first, second):
            words = phrase("{sides} are teammates. No pairing has fewer such games (rule P3).")
            yield Caution(tr(words, sides=state.names.listing((first, second))))
        if met[first][second]:
            words = phrase("{sides} have a rematch, which couldn't be avoided (rule P3).")
            yield Caution(tr(words, sides=state.names.listing((first, second))))
    if byes and (earlier := [each for each in state.players.sheets if each in state.players.byes_this_turn]):
        words = phrase("This is a second bye in this turn, after that of {players} (rule P3).")
        yield Caution(tr(words, players=state.names.listing(earlier)))
