"""Defines the commands that show where things stand."""

from msgspec import to_builtins

from commands.cli.shell.answers import plays_by_chat
from commands.cli.shell.audiences import always
from commands.cli.shell.command import LOOK
from commands.cli.shell.output import as_json, print_blocks, say, say_list, show_score, verbatim
from commands.cli.shell.parameters import flag, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.rules.engine.deciding import command
from commands.rules.referee import advise
from ledger.errors import BadInput
from ledger.storage.files import typed_path
from ledger.words.language import ENGLISH, speak, term, tr, trc
from ledger.words.text import counted, listing, some
from projections.output.terminal.tables import players_blocks, seasons_blocks
from projections.views import queries
from projections.views.core.lines import BLANK, order_line, shell_word
from projections.views.core.rounds import season_and_turn
from projections.views.core.standings import seasons_view
from projections.views.game import Json

verbs = Verbs()

_MOST_LINES = 16  # of a list in `status`, which a long round would flood


@verbs.reading("status", LOOK, "status", everyday=always)
def status(
    view: View, template: bool = flag("--template", "Print the rest of the phase as a play file to fill in.")
) -> None:
    """Show whose go it is, what is owed, and the commands that are legal next."""
    state, names = view.state, view.state.names
    if template:
        speak(ENGLISH)  # it is a play file
    advice = advise(state)
    phase = f", {term(advice.phase)}" if advice.phase else ""
    heading = f"{state.charter.name}: {season_and_turn(state)}{phase}"
    options = [command(state, order) for order in advice.options]
    if view.json:
        facts = {"entries": view.moment.entries, "season": state.calendar.season, "turn": state.calendar.turn}
        standing = {"name": state.charter.name, "final": state.calendar.ending is not None}
        go: Json = {"phase": advice.phase, "go": state.name_if_any(advice.go)}
        go["open"] = [{"sides": list(map(state.name, each.sides)), "tile": each.tile} for each in advice.open]
        debts = state.debts.owed.values()
        go["actions"] = [{"player": state.name(each.player), "action": each.action} for each in debts]
        go["ordered"] = [{"player": state.name(player), "army": army} for player, army in advice.ordered]
        go |= {"waiting_for": list(map(state.name, advice.waiting)), "deadline": state.calendar.deadline}
        as_json(facts | standing | go | {"owed": advice.owed, "warnings": advice.warnings, "commands": options})
    elif template:
        how = f"# Fill in each {BLANK}, take the # off any order that you want, then: campaign record FILE"
        lines = (f"# {each}" if isinstance(each, str) else order_line(each, names) for each in advice.template)
        verbatim("\n".join([f"# {heading}", how, *lines]))
    else:
        say(f"{heading} ({counted(view.moment.entries, 'entry', 'entries')})", bold=True)
        warnings = (tr("Warning: {text}", text=each) for each in advice.warnings)
        say("\n".join([advice.prompt, *advice.facts, *warnings]))
        if state.calendar.deadline:
            say(tr("Deadline: {when}", when=state.calendar.deadline))
        waiting = [
            trc("waited for", "{player} {tasks}", player=state.name(player), tasks="; ".join(tasks))
            for player, tasks in advice.waiting.items()
        ]
        owed = advice.owed
        if state.open_games.fixtures and waiting[_MOST_LINES:]:
            waiting = [some([*map(state.name, advice.waiting)])]
        if state.open_games.fixtures and (more := len(owed[_MOST_LINES:])):
            rest = tr("And {count} more: `campaign fixtures` lists every game.", count=more)
            owed = [*owed[:_MOST_LINES], rest]
        # At one table, the prompt already says whose go it is.
        if by_chat := plays_by_chat(state):
            say_list("\n" + tr("Waiting for:"), waiting)
        say_list("\n" + tr("Owed, as things stand:"), owed)
        say_list("\n" + tr("Actions:"), advice.offers)
        say_list("\n" + tr("Legal next:"), options)
        if by_chat and state.players.active() and not state.calendar.ending:
            say("\n" + tr("By chat, `advance FILE` takes in the orders. After the deadline, add --close."))


@verbs.reading("score", LOOK, "score", everyday=always, aliases=("standings", "table"))
def score(view: View) -> None:
    """Show the score table, row by row."""
    if view.json:
        as_json(queries.score_view(view.state))
    else:
        show_score(view.state)


@verbs.reading("players", LOOK, "players", everyday=always)
def players(view: View) -> None:
    """Show each player's sheet."""
    sheets = queries.players_view(view.state)
    if view.json:
        as_json(sheets)
    else:
        print_blocks(players_blocks(sheets, view.state))


@verbs.reading("seasons", LOOK, "seasons")
def seasons(view: View) -> None:
    """Show each season's standings, and head-to-head records."""
    data = seasons_view(view.moment)
    if view.json:
        as_json(data)
    else:
        print_blocks(seasons_blocks(data))


@verbs.reading("rules", LOOK, "rules")
def rules(
    view: View,
    plain: bool = flag("--plain", "In sentences, for the players."),
    examples: bool = flag("--examples", "List the example rules. It needs no ledger."),
    example: str | None = option("--example", "NAME", "An example or a preset instead."),
    out: str | None = option("--out", "FILE.toml", "Write a new file, with an example's map."),
) -> None:
    """Show the rules in force, or an example, as a file to edit."""
    from commands.files.rules_files import catalogue, find_example, map_of, rules_file, write_rules

    if view.json and (examples or example is not None or out is not None):
        raise BadInput("--json is for the rules in force, on the screen.", "Leave it out.")
    if plain and (examples or example is not None or out is not None):
        raise BadInput("--plain is for the rules in force, on the screen.", "Give it by itself.")
    if plain:
        return _show_plain_rules(view)
    if view.json:
        return as_json(to_builtins(view.state.rules))
    if examples:
        return say(f"{catalogue()}\nCopy one to edit: campaign rules --example NAME --out club.toml", hang=4)
    source = None if example is None else find_example(example)
    text = source.read_text("utf-8") if source else rules_file(view.state.rules)
    if out is None:
        return verbatim(text)
    written = write_rules(typed_path(out), text, map_of(source) if source else None)
    use = 'new "My Campaign" --rules {}' if source else 'change-rules {} --reason "why"'
    return say(f"Wrote {listing(written)}. Edit, and then:\n  campaign {use.format(shell_word(out))}")


def _show_plain_rules(view: View) -> None:
    from projections.views.house.in_words.rulebook import plain_rules

    parts = plain_rules(view.state.rules)
    if view.json:
        as_json(parts)
        return
    for index, (title, lines) in enumerate(parts.items()):
        say(f"\n{title}" if index else title, bold=True)
        say("\n".join(lines), hang=4)
