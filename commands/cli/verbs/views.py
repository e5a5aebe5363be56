"""Commands that show where things stand."""

from typing import Annotated

from msgspec import to_builtins

from commands.cli.shell import output, tables
from commands.cli.shell.command import LOOK
from commands.cli.shell.output import as_json, say
from commands.cli.shell.parameters import flag
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.rules.engine.deciding import command
from commands.rules.referee import advise
from ledger.words.text import counted
from projections import queries
from projections.core.lines import BLANK, order_line
from projections.core.seasons import seasons_view
from projections.game import Json
from projections.state import State

verbs = Verbs()


def where(state: State) -> str:
    calendar, limit = state.calendar, state.rules.calendar
    seasons, turns = (f" of {count}" if count else "" for count in (limit.seasons, limit.turns))
    return f"season {calendar.season}{seasons}, turn {calendar.turn}{turns}"


@verbs.reading("status", LOOK, "status")
def status(
    view: View,
    template: Annotated[
        bool, flag("--template", "Print the rest of the phase as a play file to fill in.")
    ] = False,
) -> None:
    """Whose go it is, what is owed, and the commands that are legal next."""
    state, advice = view.state, advise(view.state)
    heading = f"{state.charter.name}: {where(state)}{f', {advice.phase}' if advice.phase else ''}"
    lines = [
        f"# {line}" if isinstance(line, str) else order_line(line, state.names) for line in advice.template
    ]
    options = [command(state, order) for order in advice.options]
    if view.json:
        facts = {"entries": view.moment.entries, "season": state.calendar.season, "turn": state.calendar.turn}
        standing = {"name": state.charter.name, "final": state.calendar.ending is not None}
        go: Json = {"phase": advice.phase, "go": state.name_if_any(advice.go)}
        go |= {
            "open": [{"sides": list(map(state.name, each.sides)), "tile": each.tile} for each in advice.open]
        }
        debts = state.debts.owed.values()
        go["actions"] = [{"player": state.name(each.player), "action": each.action} for each in debts]
        as_json(facts | standing | go | {"owed": advice.owed, "warnings": advice.warnings, "commands": options})
    elif template:
        how = f"# Fill in each {BLANK}, take the # off any order that you want, then: campaign record FILE"
        output.verbatim("\n".join([f"# {heading}", how, *lines]))
    else:
        say(f"{heading} ({counted(view.moment.entries, 'entry', 'entries')})", bold=True)
        say("\n".join([advice.prompt, *advice.facts, *(f"Warning: {each}" for each in advice.warnings)]))
        for title, listed in (
            ("Owed, as things stand:", advice.owed),
            ("Actions:", advice.offers),
            ("Legal next:", options),
        ):
            if listed:
                say(f"\n{title}", bold=True)
                say("\n".join(f"  {line}" for line in listed))


@verbs.reading("score", LOOK, "score")
def score(view: View) -> None:
    """The score table, row by row."""
    if view.json:
        as_json(queries.score_view(view.state))
    else:
        tables.show_score(view.state)


@verbs.reading("players", LOOK, "players")
def players(view: View) -> None:
    """Each player's sheet."""
    sheets = queries.players_view(view.state)
    if view.json:
        as_json(sheets)
    else:
        tables.show_players(sheets, view.state)


@verbs.reading("seasons", LOOK, "seasons")
def seasons(view: View) -> None:
    """Each season's standings, and head-to-head records."""
    data = seasons_view(view.moment)
    if view.json:
        as_json(data)
    else:
        tables.show_seasons(data)


@verbs.reading("rules", LOOK, "rules")
def rules(view: View) -> None:
    """The rules in force, as a file to edit."""
    from commands.files.rules_files import rules_file

    if view.json:
        as_json(to_builtins(view.state.rules))
    else:
        output.verbatim(rules_file(view.state.rules))
