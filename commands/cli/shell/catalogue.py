"""The catalogue of commands, and the options that each kind of command shares."""

import inspect
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from msgspec import Struct

from commands.files.text import InputFiles
from ledger.errors import BadInput, Unusable
from ledger.words.text import listing

Function = TypeVar("Function", bound=Callable[..., Any])
Task = Callable[[], int | None]

START, TABLE, EMPIRES, MONASTERY = (
    "Start a campaign",
    "Record play",
    "Record the map campaign",
    "Record the monastery game",
)
LOOK, MEND, DISPUTES, FILES = (
    "See where things stand",
    "Mend mistakes",
    "Settle disputes",
    "Reports, imports and backups",
)
PANELS = (START, LOOK, TABLE, EMPIRES, MONASTERY, MEND, DISPUTES, FILES)
GROUPS = {
    "mission": (MONASTERY, "Draw and play Mission cards."),
    "disciple": (MONASTERY, "Add, train and promote disciples."),
    "fight": (MONASTERY, "Open and close a fight on the stage."),
    "stage": (MONASTERY, "Play out the open fight, and show it."),
    "dice": (DISPUTES, "Verifiable dice, and faces against chance."),
    "import": (FILES, "Bring in results, dice logs or an exported ledger."),
}
HELP = """A referee's ledger for tabletop campaigns.

New here? `campaign demo` shows it all. Then `campaign new NAME`, and `campaign status` says what to do next."""

FileOption = Annotated[
    str | None,
    typer.Option(
        "--file", metavar="PATH", help="The ledger; else CAMPAIGN_FILE, else the only .campaign file here."
    ),
]


class Setting(Struct):
    """What surrounds a command: the ledger named before it, and how its files are read."""

    file: Path | None = None
    inputs: InputFiles | None = None


class Command(Struct):
    function: Callable[..., Any]
    panel: str
    example: str
    # Takes the function with its own arguments bound, and then the shared options. It only prepares a task:
    # nothing is read or written while Typer is parsing, so a play file can use the same parser.
    prepare: Callable[..., Task]


COMMANDS: dict[str, Command] = {}
_SUPPLIED = ("inputs", "defaults", "view", "file")  # parameters that `prepare` fills in


def command(
    name: str, panel: str, example: str, prepare: Callable[..., Task]
) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        COMMANDS[name] = Command(function, panel, example, prepare)
        return function

    return register


def on_file(call: "partial[int | None]", setting: Setting) -> Task:
    """For a command that shares no option but `--file`."""
    return partial(call, file=setting.file) if takes(call.func, "file") else call


@cache
def takes(function: Callable[..., Any], parameter: str) -> bool:
    return parameter in inspect.signature(function).parameters


def named_ledger(file: Path | None) -> Path | None:
    return file or (Path(name) if (name := os.environ.get("CAMPAIGN_FILE")) else None)


def find_ledger(file: Path | None) -> Path:
    if path := named_ledger(file):
        return path
    found = sorted(Path().glob("*.campaign"))
    if not found:
        raise Unusable(
            "There is no ledger in this folder.", "Start one with `campaign new NAME`, or give --file PATH."
        )
    if len(found) > 1:
        raise BadInput(
            f"This folder has several ledgers: {listing(found)}.", "Choose with --file PATH or CAMPAIGN_FILE."
        )
    return found[0]


def own_parameters(entry: Command) -> list[inspect.Parameter]:
    return [
        each for each in inspect.signature(entry.function).parameters.values() if each.name not in _SUPPLIED
    ]


def _callback(entry: Command) -> Callable[..., Task]:
    own = own_parameters(entry)
    shared = list(inspect.signature(entry.prepare).parameters.values())[2:]

    def callback(context: typer.Context, file: str | None, **values: Any) -> Task:
        call = partial(entry.function, **{each.name: values.pop(each.name) for each in own})
        setting: Setting = context.obj
        return entry.prepare(call, Setting(Path(file) if file else setting.file, setting.inputs), **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter("context", keyword, annotation=typer.Context),
        *(each.replace(kind=keyword) for each in [*own, *shared]),
        inspect.Parameter("file", keyword, annotation=FileOption, default=None),
    ]
    callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in parameters}
    return callback


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"campaign-ledger {version('campaign-ledger')}")
        raise typer.Exit


def _root(
    context: typer.Context,
    file: FileOption = None,
    version: Annotated[
        bool,
        typer.Option("--version", metavar="", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if file:
        context.obj.file = Path(file)


@cache
def parser_for(only: str | None) -> Any:
    """The Typer command that parses one command's words, or, given None, any."""
    settings = {"token_normalize_func": str.lower, "help_option_names": ["--help", "-h"]}
    app = typer.Typer(help=HELP, add_completion=only is None, context_settings=settings)
    app.callback()(_root)
    groups: dict[str, typer.Typer] = {}
    for name in [only] if only else sorted(COMMANDS, key=lambda each: PANELS.index(COMMANDS[each].panel)):
        entry, (group, _, word) = COMMANDS[name], name.rpartition(" ")
        if group and group not in groups:
            groups[group] = typer.Typer()
            app.add_typer(groups[group], name=group, rich_help_panel=GROUPS[group][0], help=GROUPS[group][1])
        groups.get(group, app).command(
            word,
            help=inspect.getdoc(entry.function),
            epilog=f"Example: campaign {entry.example}",
            rich_help_panel=None if group else entry.panel,
        )(_callback(entry))
    return typer.main.get_command(app)


@cache
def leaf_parser(name: str) -> Any:
    """The parser of the words that follow a command's name."""
    parser = parser_for(name)
    for word in name.split():
        parser = parser.commands[word]
    return parser


def usage_error(error: typer.TyperException, name: str | None) -> BadInput:
    path = getattr(getattr(error, "ctx", None), "command_path", "campaign")
    hint = (
        f"For example: campaign {COMMANDS[name].example}\n`campaign {name} --help` says more." if name else ""
    )
    return BadInput(error.format_message(), hint or f"`{path} --help` lists the commands.")
