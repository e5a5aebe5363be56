"""Defines the settings in which a club writes its own rules."""

from typing import Literal

from msgspec import field

from ledger.schema.core.settings import Track
from ledger.schema.records import Count, Formula, Section

Occasion = Literal[
    "join", "season-start", "turn-start", "turn-end", "season-end", "challenge", "battle", "win", "draw", "loss"
]
TargetKind = Literal["own tile", "tile", "unit", "army", "opponent"]


class UnitRules(Section, frozen=True):
    tracks: dict[str, Track] = {}


class Figure(Section, frozen=True):
    """A figure needs only its name (H7)."""


class Rule(Section, frozen=True):
    on: Occasion | None = None
    condition: Formula | None = field(default=None, name="if")
    each: TargetKind | None = None
    where: Formula | None = None
    do: tuple[str, ...] = ()

    @property
    def target(self) -> TargetKind | None:
        return self.each

    @property
    def costs(self) -> dict[str, str]:
        return {}


class Trigger(Rule, frozen=True):
    """A trigger is a rule that runs by itself on its occasion (H4)."""


class Action(Rule, frozen=True):
    """An action is a rule that a player chooses, or owes (H5)."""

    choose: TargetKind | None = None
    cost: dict[str, Formula] = {}
    limit: Count | None = None
    owed: bool = False

    @property
    def target(self) -> TargetKind | None:
        return self.choose or self.each

    @property
    def costs(self) -> dict[str, str]:
        return self.cost

    @property
    def must_be_owed(self) -> bool:
        return self.owed or self.on is not None
