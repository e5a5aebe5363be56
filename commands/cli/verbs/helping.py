"""Defines `help`, which lists the commands that fit the campaign at hand."""

from collections.abc import Sequence
from pathlib import Path

from commands.app.campaign import Campaign
from commands.cli.shell.command import FILE_HELP, LOOK, Command, find_ledger, named_ledger, unknown_command
from commands.cli.shell.output import say, say_list
from commands.cli.shell.parameters import argument
from commands.cli.verbs import Verbs
from ledger.errors import LedgerError, Unusable
from ledger.schema.games import Rulebook
from ledger.storage.files import ledgers_here
from projections.state.moments import latest_rules

verbs = Verbs()

_TO_START = ("open", "new", "demo")
_TO_RESCUE = ("audit", "restore")
_MORE = "`campaign help COMMAND` explains one command, and `campaign help all` lists them all."
_OPTIONS = {
    "--file PATH": FILE_HELP,
    "--version": "Show the version.",
    "--install-completion": "Have Tab complete commands and names in this shell.",
    "--show-completion": "Print the script that does so.",
}


@verbs.command("help", LOOK, "help battle", aliases=("--help", "-h", "?"))
def help(
    commands: dict[str, Command],
    file: Path | None,
    topic: list[str] | None = argument("[COMMAND|all]", "One command to explain, or all to list every one."),
) -> None:
    """List the everyday commands of this campaign, or how to start one."""
    asked = " ".join(topic or ()).lower()
    if asked not in ("", "all"):  # `dispatch` has sent a command's name to that command's own help
        raise unknown_command(asked, commands, "`campaign help all` lists the commands.")
    say("A referee's ledger for tabletop campaigns. Usage: campaign COMMAND …")
    if asked:
        _list_by_panel(list(commands.values()))
        _say_rows("Options", _OPTIONS, max(map(len, _OPTIONS)))
        say("\n`campaign help COMMAND` explains one command.")
    else:
        heading, fitting = _fitting(commands, file)
        say(heading)
        _list_by_panel(fitting)
        say(f"\n{_MORE}")


def _fitting(commands: dict[str, Command], file: Path | None) -> tuple[str, list[Command]]:
    """Choose the commands to list, with a sentence that says why these."""
    named = named_ledger(file)
    if not (named.exists() if named else ledgers_here()):
        heading = f"There is no campaign {f'at {named}' if named else 'in this folder'} yet."
        return heading, [commands[name] for name in _TO_START]
    try:
        path = find_ledger(file)
        rules, rescue = latest_rules(Campaign(path).history), False
        heading = f"These are the everyday commands of {path.name}."
    except LedgerError as error:
        rules, rescue = Rulebook(), isinstance(error, Unusable)
        heading = f"{error.message}\n{error.hint}".strip()
    return heading, [
        each for each in commands.values() if each.is_everyday(rules) or (rescue and each.name in _TO_RESCUE)
    ]


def _list_by_panel(listed: Sequence[Command]) -> None:
    panels: dict[str, dict[str, str]] = {}
    for each in listed:
        others = [alias for alias in each.aliases if alias.isalpha()]
        also = f" Also: {', '.join(others)}." if others else ""
        panels.setdefault(each.panel, {})[each.name] = each.summary + also
    for panel, rows in panels.items():
        _say_rows(panel, rows, max(len(each.name) for each in listed))


def _say_rows(title: str, rows: dict[str, str], width: int) -> None:
    say_list(f"\n{title}", (f"{name:{width}}  {text}" for name, text in rows.items()), hang=width + 4)
