"""Defines the effects with which a club's rules act on armies (H6)."""

from ledger.schema.house.effects import EffectType
from ledger.words.language import phrase

EFFECTS = (
    EffectType(
        "march DICE",
        "dice",
        "The army, or else all of the player's, moves by these dice or this plain number in this turn. A roll "
        "already made stands, unless `empires.march_overrides` lets a plain number replace it",
        phrase("movement is {name} this turn"),
        for_opponent=phrase("the opponent's movement is {name} this turn"),
        needs_armies=True,
    ),
    EffectType(
        "muster",
        "nothing",
        "A new army stands on the tile, or else at the capital. It is on top of those placed",
        phrase("raise a new army"),
        for_opponent=phrase("the opponent raises a new army"),
        needs_armies=True,
    ),
    EffectType(
        "recall",
        "nothing",
        "The army goes to its capital",
        phrase("the army returns to the capital"),
        targets=("army",),
    ),
    EffectType(
        "disband",
        "nothing",
        "The unit is removed, or the army leaves the map for the season",
        phrase("it is disbanded"),
        for_unit=phrase("the unit leaves the roster"),
        targets=("army", "unit"),
    ),
)
