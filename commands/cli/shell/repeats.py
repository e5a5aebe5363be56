"""Refuses an option that is given twice, where Typer would silently keep the last."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

from ledger.errors import BadInput
from ledger.words.text import quoted


def refuse_two(flag: str, first: str, second: str) -> None:
    if first != second:
        raise BadInput(
            f"{flag} is given twice, as {quoted(first)} and as {quoted(second)}.",
            "It takes one value: keep one.",
        )


def _check(parameters: list[Any], words: list[str], ends_at_argument: bool) -> None:
    options = {flag: each for each in parameters for flag in each.opts if flag[0] == "-" and not each.is_flag}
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


def _is_negation(word: str) -> bool:
    return word.startswith("-") and not word.startswith("--") and word.lower() != "-h"


class StrictCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if any(each.name == "formula" for each in self.params):  # a space keeps -wins from being an option
            args = [f" {word}" if _is_negation(word) else word for word in args]
        if not ctx.resilient_parsing:
            _check(self.params, args, ends_at_argument=False)
        return super().parse_args(ctx, args)


class StrictGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if not ctx.resilient_parsing:
            _check(self.params, args, ends_at_argument=True)
        return super().parse_args(ctx, args)
