"""Completes words on Tab at the prompt, from the same parameters as the shell's completion."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from commands.cli.shell.catalogue import COMMANDS, command_named, leaf_parser
from commands.cli.shell.command import Surroundings
from commands.files.play.words import command_words
from ledger.errors import LedgerError
from ledger.words.text import key
from projections.views.core.lines import quote


def _parameter_due(parser: Any, words: list[str]) -> Any:
    """Find the argument or option that the next word would fill."""
    takes_value = {
        flag: each for each in parser.params for flag in each.opts if flag[0] == "-" and not each.is_flag
    }
    if words and words[-1] in takes_value:
        return takes_value[words[-1]]
    pairs = zip(["", *words], words, strict=False)
    given = [word for before, word in pairs if before not in takes_value and word[:1] != "-"]
    arguments = [each for each in parser.params if each.param_type_name == "argument"]
    if len(given) < len(arguments):
        return arguments[len(given)]
    return arguments[-1] if arguments and arguments[-1].nargs == -1 else None


def candidates(words: list[str], begun: str, ledger: Path) -> list[str]:
    name = command_named(words)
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
                yield Completion(
                    quote(word) + ("" if word.endswith("=") else " "), start - len(text), display=word
                )
