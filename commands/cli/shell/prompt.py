"""Runs the prompt that `campaign record` opens when given no file. It holds no lock while it waits."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from commands.app.campaign import Campaign
from commands.cli.shell import output
from commands.cli.shell.catalogue import COMMANDS, command_named, leaf_parser, options_with_values
from commands.cli.shell.command import Surroundings, find_ledger
from commands.files.play.words import command_words
from commands.files.text import STDIN, InputFiles, decode, read_bytes, refuse_secret
from commands.rules.referee import advise
from ledger import limits
from ledger.errors import BadInput, LedgerError, Refused
from ledger.words.text import key, printable
from projections.views.chronicle import journal
from projections.views.core.lines import quote

_WIDE = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_LONGEST = 4 * limits.LINE  # in bytes
Dispatch = Callable[[list[str], Path], int]  # runs a command on a ledger, and returns its exit status

_FAREWELLS = ("quit", "exit", "q")


class WatchedLedger:
    """The prompt keeps the ledger as it last saw it, to notice what other terminals record."""

    def __init__(self, path: Path) -> None:
        self.path, self._stamp = path, (0, 0)
        self.look()
        self.seen = self.stored

    def look(self) -> None:
        campaign = Campaign(self.path)
        self.history, state = campaign.history, campaign.state
        self.stored = campaign.session.history.log  # to compare, since secret orders are shown otherwise later
        advice = advise(state)
        where = "ended" if state.calendar.ending else f"S{state.calendar.season}T{state.calendar.turn}"
        parts = [where, advice.short_phase, advice.go and state.name(advice.go)]
        self._label = printable(" · ".join(filter(None, parts))) + "> "

    def label(self) -> str:
        """Return the prompt's label. It is asked for every second, so the ledger is read only if it changed."""
        with suppress(OSError, LedgerError):
            stat = self.path.stat()
            if self._stamp != (stamp := (stat.st_mtime_ns, stat.st_size)):
                self._stamp = stamp
                self.look()
        return self._label

    def report_news(self) -> None:
        self.look()
        if (same := self.seen.shared_with(self.stored)) < len(self.seen):
            raise Refused(
                f"{self.path} was replaced by another copy, which lacks what you saw after entry {same}.",
                "This line was not run. Look at `log`, and type it again if it still fits.",
            )
        if len(self.history.log) > same:
            for narrated in journal(self.history)[same:]:
                output.say(f"From another terminal, entry {narrated.number}: {narrated.text}", hang=2)


def _run_line(ledger: WatchedLedger, words: list[str], dispatch: Dispatch) -> int:
    if words[0].lower() in ("new", "demo") or [word.lower() for word in words] == ["record"]:
        raise BadInput(f"`{words[0]}` can't be run from inside the prompt.", "Type quit first.")
    status = dispatch(words, ledger.path)
    ledger.look()
    return status


def _typed_lines(ledger: WatchedLedger, dispatch: Dispatch) -> Iterator[str]:
    memory = ledger.path.with_name(f"{ledger.path.name}.history")
    try:
        memory.touch()
        history = FileHistory(memory)
    except OSError:
        history = None  # the lines are then kept in memory only
    session: PromptSession[str] = PromptSession(
        ledger.label,
        history=history,
        completer=LineCompleter(ledger.path),
        complete_while_typing=False,
        refresh_interval=1,
    )
    dispatch(["status"], ledger.path)
    output.say(
        "\nType orders without the word campaign. Tab completes, `help` lists the commands, `quit` leaves."
    )
    while True:
        try:
            yield from session.prompt().splitlines() or [""]
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def prompt(file: Path | None, dispatch: Dispatch) -> int:
    """Run lines until the referee quits. From a pipe it works the same way, and returns the worst status."""
    ledger, worst, typed = WatchedLedger(find_ledger(file)), 0, sys.stdin.isatty()
    for line in _typed_lines(ledger, dispatch) if typed else _piped_lines():
        try:
            remarks: list[str] = []
            words = command_words(line.lstrip("\ufeff"), remarks)
            for remark in remarks:
                output.say(remark)
            if words and words[0].lower() in _FAREWELLS:
                break
            if not words or words[0].lower() != "restore":  # which has to work on a damaged ledger
                ledger.report_news()
            worst = max(worst, _run_line(ledger, words, dispatch) if words else 0)
        except LedgerError as error:
            output.complain(error)
            worst = max(worst, error.status)
        ledger.seen = ledger.stored
    return 0 if typed else worst


def _piped_lines() -> Iterator[str]:
    """Yield each line as it arrives, decoded as a file would be. Stop at one that can't be read."""
    for number in count(1):
        if not (data := sys.stdin.buffer.readline(_LONGEST + 1)):
            return
        inputs = InputFiles()
        try:
            if len(data) > _LONGEST:
                limits.check(len(data), limits.LINE, "characters in a line", "Shorten it.")
            if data.startswith(_WIDE) or b"\0" in data:  # UTF-16 can't be cut at a byte
                data += read_bytes(STDIN, limits.PLAY_BYTES)
            refuse_secret(data, STDIN)
            text = decode(data, STDIN, inputs)
        except BadInput as error:
            raise BadInput(
                f"Line {number} of the pipe can't be read, so nothing was recorded from there on.",
                f"{error.message.removeprefix('-, line 1: ')}\n{error.hint}\n"
                "`campaign record -` reads a whole pipe, and takes --encoding.",
            ) from None
        for remark in inputs.remarks:
            output.say(remark)
        yield from text.removesuffix("\n").split("\n")


def _parameter_due(parser: Any, words: list[str]) -> Any:
    """Find the argument or option that the next word would fill."""
    takes_value = options_with_values(parser)
    if words and words[-1] in takes_value:
        return takes_value[words[-1]]
    pairs = zip(["", *words], words, strict=False)
    given = [word for before, word in pairs if before not in takes_value and word[:1] != "-"]
    arguments = [each for each in parser.params if each.param_type_name == "argument"]
    if len(given) < len(arguments):
        return arguments[len(given)]
    return arguments[-1] if arguments and arguments[-1].nargs == -1 else None


def candidates(words: list[str], begun: str, ledger: Path) -> list[str]:
    """List the commands, flags or values that may follow `words`. The caller picks those that fit `begun`."""
    name = command_named(words)
    if name == "help":
        return [] if command_named(words[1:]) else candidates(words[1:], begun, ledger)
    if name is None:
        prefix = "".join(f"{word.lower()} " for word in words)
        rests = (each.removeprefix(prefix) for each in COMMANDS if each.startswith(prefix))
        return list(dict.fromkeys(rest.split()[0] for rest in rests))
    parser, rest = leaf_parser(name), words[len(name.split()) :]
    parameter = _parameter_due(parser, rest)
    if parameter is None or begun.startswith("-"):
        return [flag for each in parser.params for flag in each.opts if flag.startswith("--")]
    context = parser.make_context(name, rest.copy(), resilient_parsing=True, obj=Surroundings(ledger))
    return [item.value for item in parameter.shell_complete(context, "") if item.value]


class LineCompleter(Completer):
    """The prompt completes words on Tab from the same parameters as the shell does."""

    def __init__(self, ledger: Path) -> None:
        self.ledger = ledger

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        start = text.rfind('"') if text.count('"') % 2 else text.rfind(" ") + 1
        begun = text[start:].lstrip('"')
        try:
            found = candidates(command_words(text[:start]), begun, self.ledger)
        except LedgerError:
            return
        for word in found:
            if key(word).startswith(key(begun)):
                gap = "" if word.endswith("=") else " "
                yield Completion(quote(word) + gap, start - len(text), display=word)
