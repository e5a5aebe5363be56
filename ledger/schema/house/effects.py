"""Defines the effects that any club's rules may use (H6). A game declares its own in the same way.

The parser, the checks, `rules --plain` and the reference all read these. A replay may not reach the rules,
so the function that runs an effect is in the `effects` of a game, in commands/rules.
"""

from typing import Literal

from msgspec import Struct

from ledger.words.language import phrase

Argument = Literal["nothing", "gain", "loss", "level", "table", "action", "building", "mark", "dice"]


class EffectType(Struct, frozen=True):
    """Defines one effect. Its wording may use {name}, {amount}, {quantity}, {bearer} and {mark}."""

    form: str  # how it is written, starting with its verb
    argument: Argument  # how the words after its verb are parsed
    summary: str  # for the reference
    wording: str  # for players
    for_opponent: str | None = None  # the wording with `for opponent`, if that differs
    for_unit: str | None = None  # the wording when it acts on a unit, if that differs
    targets: tuple[str, ...] = ()  # it does nothing without one of these
    needs_armies: bool = False

    @property
    def verb(self) -> str:
        return self.form.partition(" ")[0]


EFFECTS = (
    EffectType(
        "gain N TRACK",
        "gain",
        "Adds to a track, or to a mine resource for this turn",
        phrase("gain {quantity}"),
        for_opponent=phrase("the opponent gains {quantity}"),
        for_unit=phrase("gain {quantity} for the unit"),
    ),
    EffectType(
        "lose N TRACK",
        "loss",
        "Takes from a track",
        phrase("lose {quantity}"),
        for_opponent=phrase("the opponent loses {quantity}"),
        for_unit=phrase("lose {quantity} for the unit"),
    ),
    EffectType(
        "set TRACK to N",
        "level",
        "Puts a track at N",
        phrase("set {name} to {amount}"),
        for_opponent=phrase("set the opponent's {name} to {amount}"),
        for_unit=phrase("set {name} to {amount} for the unit"),
    ),
    EffectType(
        "roll TABLE",
        "table",
        "Rolls, and does the row's own `do`. Add `+ N` or `- N` to shift the result",
        phrase("roll on the {name} table"),
        for_opponent=phrase("the opponent rolls on the {name} table"),
    ),
    EffectType(
        "owe ACTION",
        "action",
        "The player owes the action",
        phrase("you must do {name}"),
        for_opponent=phrase("the opponent must do {name}"),
    ),
    EffectType(
        "take",
        "nothing",
        "The tile becomes the player's, with its building. A capital becomes a city",
        phrase("take the tile"),
        for_opponent=phrase("the opponent takes the tile"),
        targets=("tile",),
    ),
    EffectType(
        "release",
        "nothing",
        "The tile becomes unclaimed, likewise",
        phrase("the tile becomes unclaimed"),
        targets=("tile",),
    ),
    EffectType(
        "build KIND",
        "building",
        "Replaces the tile's building",
        phrase("the tile's building is now: {name}"),
        targets=("tile",),
    ),
    EffectType(
        "raze",
        "nothing",
        "Removes the tile's building",
        phrase("the tile's building is razed"),
        targets=("tile",),
    ),
    EffectType(
        "mark player|tile|unit|army TEXT", "mark", "Puts a mark on", phrase('mark the {bearer} "{mark}"')
    ),
    EffectType(
        "unmark player|tile|unit|army TEXT",
        "mark",
        "Takes a mark off",
        phrase('take the mark "{mark}" off the {bearer}'),
    ),
)
