"""Lists every command, and builds the parser of each."""

import inspect
import os
import re
from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from operator import or_
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, NewType, Union, get_args, get_origin

import typer
from typer.core import TyperCommand, TyperGroup

from commands.cli.shell.command import FILE_HELP, Command, Surroundings, Task, takes
from commands.cli.shell.parameters import option
from commands.cli.verbs import (
    chat,
    core,
    demo,
    desk,
    games,
    helping,
    history,
    house,
    land,
    pairing,
    records,
    starting,
    transfers,
    trials,
    views,
)
from commands.cli.verbs.checking import safety, story
from ledger.errors import BadInput
from ledger.words.text import quoted, squeeze


def _in_order(*listed: Command) -> dict[str, Command]:
    """Order the commands for `--help`, moving each that asks to follow another."""
    ordered = [each for each in listed if not each.after]
    for moved in (each for each in listed if each.after):
        ordered.insert([each.name for each in ordered].index(moved.after) + 1, moved)
    return {each.name: each for each in ordered}


_EVERYDAY = (starting.verbs, views.verbs, core.verbs, *games.VERBS, land.verbs, house.verbs, trials.verbs)
_OCCASIONAL = (pairing.verbs, chat.verbs, history.verbs, story.verbs, safety.verbs, transfers.verbs)
_VERBS = (desk.verbs, demo.verbs, *_EVERYDAY, *_OCCASIONAL, records.verbs, helping.verbs)
COMMANDS = _in_order(*(each for verbs in _VERBS for each in verbs.commands))
ALIASES = {alias: name for name, each in COMMANDS.items() for alias in each.aliases}
PANELS = tuple(dict.fromkeys(each.panel for each in COMMANDS.values()))
GROUPS = {word: help for verbs in _VERBS for word, help in verbs.groups.items()}
_SUPPLIED = ("inputs", "view", "file", "parse", "commands")  # parameters that are filled in, and not typed
_NEGATION = re.compile(r"-(?!-|[hH]\Z)")  # one dash, but not -h
_NEGATIVE_SCORE = re.compile(r"-[0-9.,]+:")

FileOption = Annotated[str | None, option("--file", "PATH", FILE_HELP)]


def refuse_two(flag: str, first: str, second: str) -> None:
    """Refuse an option that is given twice, where Typer would silently keep the last."""
    if first != second:
        message = f"{flag} is given twice, as {quoted(first)} and as {quoted(second)}."
        raise BadInput(message, "It takes one value: keep one.")


def options_with_values(parser: Any) -> dict[str, Any]:
    return {flag: each for each in parser.params for flag in each.opts if flag[0] == "-" and not each.is_flag}


def _refuse_repeats(parser: Any, words: list[str], ends_at_argument: bool) -> None:
    options = options_with_values(parser)
    given: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        if word == "--" or (ends_at_argument and not word.startswith("-")):
            return
        flag, joined, attached = word.partition("=")
        if option := options.get(flag.lower()):
            value = attached if joined else next(rest, None)
            if value is not None and not option.multiple:
                refuse_two(flag.lower(), given.setdefault(option.name, value), value)


def _hide_types(parser: Any, context: Any) -> None:
    """Keep Python's types, such as <bool> and <str>, out of a help page. A list of choices stays."""
    for each in parser.get_params(context):
        if not each.type_descriptor.is_choice and (each.param_type_name == "argument" or each.is_flag):
            each.display_type_rich = lambda ctx: None


class StrictCommand(TyperCommand):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self, ctx)
        super().format_help(ctx, formatter)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if any(each.name == "formula" for each in self.params):  # a space keeps -wins from being an option
            args = [f" {word}" if _NEGATION.match(word) else word for word in args]
        elif self.name == "battle":  # and likewise a score such as -2:6
            args = [f" {word}" if _NEGATIVE_SCORE.match(word) else word for word in args]
        if not ctx.resilient_parsing:
            _refuse_repeats(self, args, ends_at_argument=False)
        return super().parse_args(ctx, args)


class PlainGroup(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_types(self, ctx)
        super().format_help(ctx, formatter)


class StrictGroup(PlainGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            _refuse_repeats(self, args, ends_at_argument=True)
        return super().parse_args(ctx, args)


def command_named(words: Sequence[str]) -> str | None:
    names = (" ".join(words[:count]).lower() for count in (2, 1))
    return next((ALIASES.get(name, name) for name in names if name in COMMANDS or name in ALIASES), None)


def own_parameters(entry: Command) -> list[inspect.Parameter]:
    """List the parameters that the referee types for this command alone."""
    parameters = inspect.signature(entry.function).parameters
    return [_annotated(each) for name, each in parameters.items() if name not in _SUPPLIED]


def _annotated(parameter: inspect.Parameter) -> inspect.Parameter:
    """Move a parameter's declaration from its default to its annotation. Left out, it is None or False."""
    if not isinstance(parameter.default, typer.models.ParameterInfo):
        return parameter
    kind = parameter.annotation
    absent = False if kind is bool else None
    return parameter.replace(annotation=Annotated[kind, parameter.default], default=absent)


def _as_text(annotation: Any) -> Any:
    """Replace our types of id, which Typer doesn't know, by `str`. An id is just text until it is recorded."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        return reduce(or_, map(_as_text, parts))
    if origin in (Annotated, list):
        return origin[_as_text(parts[0]), *parts[1:]]
    return str if isinstance(annotation, NewType) else annotation


def _ledger_path(file: str) -> Path:
    if file.endswith(("/", os.sep)):  # a Path would drop the slash, and so name a file
        raise BadInput(
            f"--file names a ledger, and {file} is a folder.", f"Give one such as {file}club.campaign."
        )
    return Path(file)


def _callback(entry: Command) -> Callable[..., Task]:
    """Build the function that Typer calls, with the command's own parameters and the shared options."""
    own = own_parameters(entry)
    shared = list(map(_annotated, inspect.signature(entry.prepare).parameters.values()))[2:]

    def callback(context: typer.Context, file: str | None, **values: Any) -> Task:
        if file and context.parent:
            refuse_two("--file", context.find_root().params.get("file") or file, file)
        call = partial(entry.function, **{each.name: values.pop(each.name) for each in own})
        around: Surroundings = context.obj
        if takes(entry.function, "parse"):
            call = partial(call, parse=around.parse)
        if takes(entry.function, "commands"):
            call = partial(call, commands=COMMANDS)
        path = _ledger_path(file) if file else around.file
        return entry.prepare(call, Surroundings(path, around.inputs), **values)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [
        inspect.Parameter("context", keyword, annotation=typer.Context),
        *(each.replace(kind=keyword, annotation=_as_text(each.annotation)) for each in [*own, *shared]),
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


_VERSION = typer.Option(
    "--version", metavar="", callback=_show_version, is_eager=True, help="Show the version."
)


def _root(context: typer.Context, file: FileOption = None, version: Annotated[bool, _VERSION] = False) -> None:
    if file:
        context.obj.file = _ledger_path(file)


@cache
def parser_for(only: str | None) -> Any:
    """Build the Typer parser of one command, or of all commands if given None."""
    settings = {"token_normalize_func": str.lower, "help_option_names": ["--help", "-h"]}
    app = typer.Typer(cls=StrictGroup, add_completion=only is None, context_settings=settings)
    app.callback()(_root)
    groups: dict[str, typer.Typer] = {}
    for name in [only] if only else sorted(COMMANDS, key=lambda each: PANELS.index(COMMANDS[each].panel)):
        entry, (group, _, word) = COMMANDS[name], name.rpartition(" ")
        if group and group not in groups:
            groups[group] = typer.Typer(cls=PlainGroup)
            app.add_typer(groups[group], name=group, rich_help_panel=entry.panel, help=GROUPS[group])
        groups.get(group, app).command(
            word,
            cls=StrictCommand,
            help=inspect.getdoc(entry.function),
            short_help=entry.summary,
            epilog=f"Example: campaign {entry.example}",
            rich_help_panel=None if group else entry.panel,
        )(_callback(entry))
    return typer.main.get_command(app)


@cache
def leaf_parser(name: str) -> Any:
    """Return the parser of the words that follow a command's name."""
    parser = parser_for(name)
    for word in name.split():
        parser = parser.commands[word]
    return parser


def usage_error(error: typer.TyperException, name: str | None) -> BadInput:
    path = getattr(getattr(error, "ctx", None), "command_path", "campaign")
    message = squeeze(error.format_message())  # it lists choices with tabs, which would print as unknown signs
    message = message.replace("Value error, ", "", 1)  # the validator's own label
    if name:
        hint = f"For example: campaign {COMMANDS[name].example}\n`campaign {name} --help` says more."
        return BadInput(message, hint)
    listing = "campaign help all" if path == "campaign" else f"{path} --help"
    return BadInput(message, f"`{listing}` lists the commands.")
