"""Prints docs/commands.md from the commands themselves: `make reference`."""

import inspect
from typing import get_args

from commands.cli.shell import recording
from commands.cli.shell.catalogue import COMMANDS, PANELS, leaf_parser, own_parameters

HEAD = """# Commands

<!-- Written by `make reference`. Edit the commands, not this page. -->

In a campaign's folder, `campaign help` lists the everyday commands of its rules. `help all` lists them all.

Numbers such as E7 are [rules](rules.md). Names match in any letter case.

The ledger is the file named by `--file PATH`, before or after the command; else by `CAMPAIGN_FILE`; else the
only `*.campaign` in the current folder.

A **point** is an entry's number (just after it), `S2T1` (that turn's last moment, before its pools lapse and
its armies leave), `S2` (the same for the season's last turn) or a date.

| Exit status | Means |
| --- | --- |
| 0 | Done |
| 1 | Refused, or an audit found a fault |
| 2 | A wrong call, or a file that can't be read or written |
| 3 | The ledger is missing, damaged, busy, read-only or from a newer release |
| 130 | Interrupted with Ctrl-C |
"""


def _is_shown(parameter):
    return not getattr(parameter, "hidden", False)


def _word(parameter, annotation=None):
    kind = get_args(annotation)[0] if annotation else None
    choices = [each for part in (kind, *get_args(kind)) for each in get_args(part) if isinstance(each, str)]
    value = parameter.metavar or "|".join(choices)
    if parameter.param_type_name == "argument":
        value += "…" if parameter.nargs == -1 else ""
        return value if parameter.required else f"[{value}]"
    return f"{parameter.opts[0]} {value}".strip()


def _table(rows):
    escaped = ("| `" + word.replace("|", r"\|") + f"` | {help} |" for word, help in rows)
    return "\n".join(["| Takes | For |", "| --- | --- |", *escaped])


def _shared(title, name):
    own = {each.name for each in own_parameters(COMMANDS[name])} | {"file"}
    shared = (each for each in leaf_parser(name).params if each.name not in own and _is_shown(each))
    return [title, _table((_word(each), each.help) for each in shared)]


def _command(name, entry):
    annotations = {each.name: each.annotation for each in own_parameters(entry)}
    parameters = [each for each in leaf_parser(name).params if each.name != "file" and _is_shown(each)]
    rows = [(_word(each, annotations[each.name]), each.help) for each in parameters if each.name in annotations]
    shared = ", ".join(f"`{each.opts[0]}`" for each in parameters if each.name not in annotations)
    common = (
        " A recording command."
        if entry.prepare is recording.prepare
        else f" Also takes {shared}." * bool(shared)
    )
    about = " ".join(inspect.getdoc(entry.function).split())
    if aliases := [f"`{each}`" for each in entry.aliases]:
        about += f" Also called {', '.join(aliases)}."
    return [f"### {name}", about + common, f"    campaign {entry.example}", *([_table(rows)] if rows else [])]


def reference():
    blocks = [HEAD.rstrip(), *_shared("Every recording command takes these:", "undo")]
    blocks += _shared("Reading commands take these, where they say so:", "score")
    for panel in PANELS:
        blocks.append(f"## {panel}")
        blocks += [
            block for name, entry in COMMANDS.items() if entry.panel == panel for block in _command(name, entry)
        ]
    return "\n\n".join(blocks)


if __name__ == "__main__":
    print(reference())
