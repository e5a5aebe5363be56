"""Defines the commands that settle a dispute: why a fact is so, and what changed."""

from typing import Annotated

from msgspec import to_builtins

from commands.cli.shell.answers import show_changes
from commands.cli.shell.command import DISPUTES
from commands.cli.shell.output import as_json, say
from commands.cli.shell.parameters import argument, completing
from commands.cli.shell.reading import View, between_points
from commands.cli.verbs import Verbs
from ledger.storage.seals import seal_of
from ledger.words.language import tr
from projections.views.queries import cause_view, parting_view

verbs = Verbs()
_SUBJECTS = completing(lambda state, typed: [*map(state.name, state.players.sheets), *state.land.board.terrain])


@verbs.reading("why", DISPUTES, "why C3")
def why(
    view: View,
    subject: Annotated[str, argument("TILE|PLAYER", "What is in dispute.", _SUBJECTS)],
    detail: Annotated[
        list[str] | None, argument("DETAIL", "Its track, count, mark or unit; or a unit and its track.")
    ] = None,
) -> None:
    """Show the entries behind a tile's owner, a player's score, or one detail."""
    from commands.app.disputes import explain
    from projections.views.disputes import answers

    state = view.state
    found = explain(view.moment, state, subject, " ".join(detail or ()))
    if view.json:
        causes = [cause_view(cause) for cause in found.causes]
        entries = [cause.narrated.number for cause in found.causes]
        ties = [parting_view(state, each) for each in found.parted]
        as_json({"subject": found.subject, "entries": entries, "causes": causes, "parted": ties})
        return
    say(found.answer + answers.as_of(view.moment, view.at, view.as_recorded), bold=True)
    ties_broken, *story = found.paragraphs(state)
    for line in ties_broken:
        say(line)
    for lines in filter(None, story):
        say("\n" + "\n".join(lines), hang=4)
    say("\n" + tr("Seal: {seal}", seal=seal_of(view.history.log)))


@verbs.reading("diff", DISPUTES, "diff S1T1 S1T2", between_points)
def show_diff(
    view: View,
    first: Annotated[str, argument("POINT", "An entry's number, S2T1, S2 or a date.")],
    second: Annotated[str, argument("POINT", "Another.")],
) -> None:
    """Show what changed on the map, in the pools and in the score."""
    from projections.views.core.diff import diff

    changes = diff(view.look_from(first).state(), view.look_from(second).state(), for_script=view.json)
    if view.json:
        as_json(to_builtins(changes))
    else:
        show_changes(changes, tr("Nothing changed."))
