"""Writes any order as the line that would record it."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal

from msgspec import structs

from ledger.boards.dice import UNKNOWN
from ledger.schema.core.events import Renamed, Rolled
from ledger.schema.core.orders import Battle, ImportDice, Join, New, Pair
from ledger.schema.entries import Step
from ledger.schema.house.events import UnitRenamed
from ledger.schema.ids import translated
from ledger.schema.land.orders import ChangeMap, SetPicture
from ledger.schema.land.picture import Picture
from ledger.schema.records import Order
from ledger.words.scores import written_score
from ledger.words.text import key, one_line
from projections.state.core.names import Names

BLANK = "___"  # where a template waits to be filled in
ON_WINDOWS = sys.platform == "win32"

_BARE = re.compile(r"[\w.,:=+/%@-]+")
# Read from files and far too long for a line, or typed as part of another field.
_UNPRINTED = {
    New: {"campaign", "rules", "board", "picture", "follows"},
    SetPicture: {"picture"},
    ChangeMap: {"board", "picture"},
    ImportDice: {"faces"},
    Battle: {"teams"},
    Join: {"returning"},
    Pair: {"arranged", "sizes"},
}


def quote(word: str) -> str:
    """Quote a word so that a play file reads it back unchanged, on every computer."""
    if _BARE.fullmatch(word):
        return word
    return _single_quoted(word) if '"' in word else f'"{word}"'


def _single_quoted(word: str) -> str:
    """Put a word in single quotes. A curly apostrophe is escaped too, since a play file ends them at one."""
    return "'" + re.sub("['’]+", r"""'"\g<0>"'""", word) + "'"


def _recorded_word(word: str) -> str:
    """Quote a recorded word, so that it isn't taken for a blank to fill in even if it looks like one."""
    return f'"{word}"' if BLANK in word and _BARE.fullmatch(word) else quote(word)


def _inner_word(word: str) -> str:
    """Quote a word within a quoted line. cmd and PowerShell differ on double quotes, but leave « » alone."""
    if _BARE.fullmatch(word):
        return word
    return _single_quoted(word) if "»" in word else f"«{word}»"


def shell_word(word: str) -> str:
    """Quote a word for a hint, which is pasted into this computer's shell."""
    if not ON_WINDOWS:
        return _single_quoted(word) if re.search(r"[$`!\\]", word) else quote(word)
    if _BARE.fullmatch(word) and not word.startswith("@"):
        return word
    # Windows halves the backslashes before a quote.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def _flat(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (f"{name}={level}" for name, level in value.items())
    elif isinstance(value, tuple):
        yield from (word for each in value for word in _flat(each))
    elif value is not None:
        yield one_line(str(value))


def anchor_words(picture: Picture) -> tuple[str, ...]:
    """Write a picture's anchors as `--hex` takes them, with every digit and no exponent."""
    return tuple(
        f"{tile}=" + ",".join(f"{Decimal(repr(each)):f}".removesuffix(".0") for each in point)
        for tile, point in picture.anchors
    )


def order_line(order: Order, names: Names, **extra: object) -> str:
    """Write an order as a play file's line. `extra` adds options, or overrides the order's own."""
    return _line(order, names, quote, extra)


def shell_line(order: Order, names: Names) -> str:
    """Write an order as it would be pasted into a shell, after the word `campaign`."""
    return _line(order, names, shell_word, {})


def nested_line(order: Order, names: Names, **extra: object) -> str:
    """Write an order as one word for this computer's shell, as `correct` takes it."""
    return shell_word(_line(order, names, _inner_word if ON_WINDOWS else quote, extra))


def _side_word(side: Sequence[str], names: Names) -> str:
    """Join partners with a plus, spaced apart where they would spell one player's name (C12)."""
    if len(side) == 1:
        return side[0]
    rivals = [key(name) for name in names.players.values() if "+" in name]
    for plus in ("+", " + ", " +", "+ "):
        word = plus.join(side)
        if all(key(word).count(name) == sum(key(each).count(name) for each in side) for name in rivals):
            break
    return word


def _line(order: Order, names: Names, quoting: Callable[[str], str], extra: dict[str, object]) -> str:
    named = translated(order, names.label)
    if isinstance(named, Battle):
        sides = tuple(_side_word(side, names) for side in named.lineup)
        named = structs.replace(named, sides=sides, score=named.score and written_score(named.score))
        named.figures = named.figures and {name: written_score(each) for name, each in named.figures.items()}
    if isinstance(named, Join) and named.returning:
        named = structs.replace(named, name=named.returning)
    if isinstance(order, SetPicture) and order.picture:
        extra = {"hex": anchor_words(order.picture)} | extra
    fields = zip(order.__struct_encode_fields__, order.__struct_fields__, strict=True)
    hidden = _UNPRINTED.get(type(order), set())
    values = [(option, getattr(named, field)) for option, field in fields if field not in hidden]
    arguments = [word for _, value in values[: order.positional] for word in _flat(value)]
    options = []
    for option, value in (dict(values[order.positional :]) | extra).items():
        flag = f"--{option.replace('_', '-')}"
        if isinstance(value, bool):
            options += [flag] if value else []
        else:
            options += [word for each in _flat(value) for word in (flag, each)]
    dashed = any(word.startswith("-") for word in arguments)
    words = [*options, "--", *arguments] if dashed else [*arguments, *options]
    return " ".join([order.command, *map(quoting, words)])


def step_line(step: Step, names: Names, **extra: object) -> str:
    """Write a step as a line with the faces that were rolled, so that it has the same result again."""
    rolls = [event for event in step.events if isinstance(event, Rolled) and not event.spare]
    options: dict[str, object] = {}
    if structs.asdict(step.order).get("dice", UNKNOWN) != UNKNOWN:
        options["dice"] = ",".join(",".join(map(str, roll.faces)) or "-" for roll in rolls) or None
    kept = {"date": step.date, "note": step.note, "force": step.force}
    for event in step.events:
        if isinstance(event, Renamed | UnitRenamed):  # a line that renames calls its subject by the old name
            names = Names(dict(names.players), dict(names.pieces))
            names.learn(structs.replace(event, name=event.was))
    return _line(step.order, names, _recorded_word, options | kept | extra)


def standing_options(order: Order, names: Names) -> dict[str, object]:
    """Give the options that make a line arrange the very games that this order did."""
    if not isinstance(order, Pair):
        return {}
    return {"arranged": translated(order, names.label).arranged, "sizes": order.sizes}


def bare_line(step: Step, names: Names) -> str:
    """Write a step's order and faces, without its date, note or ruling."""
    return step_line(step, names, date=None, note=None, force=None)
