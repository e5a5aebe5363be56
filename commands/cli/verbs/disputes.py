"""Commands that settle a dispute: why a fact is so, and what changed."""

from functools import partial
from typing import Annotated

from msgspec import to_builtins

from commands.cli.shell.answers import show_changes
from commands.cli.shell.command import DISPUTES
from commands.cli.shell.output import as_json, say
from commands.cli.shell.parameters import argument, completing
from commands.cli.shell.reading import View, between_points
from commands.cli.verbs import Verbs
from commands.rules.core.naming import find_player
from commands.rules.land.naming import find_tile, regions_like
from ledger.boards.hexes import read_position
from ledger.errors import Refused
from ledger.schema.ids import PlayerId, TileId
from ledger.storage.seals import seal_of
from ledger.words.text import find
from projections.core.diff import diff
from projections.core.verdict import parting_text
from projections.disputes import answers
from projections.disputes.formerly import formerly
from projections.disputes.why import why_player, why_tile
from projections.queries import cause_view, parting_view
from projections.score import partings, score_table

verbs = Verbs()
_SUBJECTS = completing(lambda state, typed: [*map(state.name, state.players.sheets), *state.land.board.terrain])


@verbs.reading("why", DISPUTES, "why C3")
def why(view: View, subject: Annotated[str, argument("TILE|PLAYER", "What is in dispute.", _SUBJECTS)]) -> None:
    """The entries behind a tile's owner, or a player's score."""
    state, parted = view.state, []
    try:
        player = find_player(state, subject)
        name, causes = state.name(player), why_player(view.moment, player)
        answer, past = answers.standing(state, player), partial(formerly, view.moment, PlayerId, player)
        parted = [each for each in partings(score_table(state)) if player in (each.above, each.below)]
    except Refused as no_player:
        try:
            name = tile = find_tile(state, subject)
        except Refused:
            board = state.land.board
            if team := find(subject, teams := state.players.teams()):
                hint = f"Ask about its players: {state.names.listing(teams[team])}."
                raise Refused(
                    f"{team} is a team, whose total is the sum of its players' (rule C17).", hint
                ) from None
            if board.terrain and (read_position(subject) or regions_like(board, subject)):
                raise
            raise no_player from None
        causes = why_tile(view.moment, tile)
        answer, past = answers.holder(state, tile), partial(formerly, view.moment, TileId, tile)
    if view.json:
        detail = [cause_view(cause) for cause in causes]
        entries = [cause.narrated.number for cause in causes]
        ties = [parting_view(state, each) for each in parted]
        as_json({"subject": name, "entries": entries, "causes": detail, "parted": ties})
        return
    say(answer + answers.as_of(view.moment, view.at, view.as_recorded), bold=True)
    for parting in parted:
        say(f"Tie-break: {parting_text(parting, state.names)}")
    say("\n" + ("\n".join(map(answers.account, causes)) or "No entry that counts has changed that."), hang=4)
    if corrected := past():
        say("\n" + "\n".join(each.sentence for each in corrected), hang=4)
    say(f"\nSeal: {seal_of(view.history.log)}")


@verbs.reading("diff", DISPUTES, "diff S1T1 S1T2", between_points)
def show_diff(
    view: View,
    first: Annotated[str, argument("POINT", "An entry's number, S2T1, S2 or a date.")],
    second: Annotated[str, argument("POINT", "Another.")],
) -> None:
    """What changed on the map, in the pools and in the score."""
    changes = diff(*(view.look_from(point).state() for point in (first, second)))
    if view.json:
        as_json(to_builtins(changes))
    else:
        show_changes(changes, "Nothing changed.")
