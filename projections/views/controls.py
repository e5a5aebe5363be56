"""Describes what a game lays out for the referee to click, as plain data. The rules judge each click later."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.schema.ids import PlayerId
from ledger.schema.records import Order


class Control(Struct):
    """A control is a button that gives an order, which may first need a click on a tile or a cell."""

    label: str
    order: Order
    hint: str = ""  # what it does, where its label is only a sign
    takes: str = ""  # the order's field that a click on one of the targets fills in
    targets: Sequence[str] = ()
    is_rare: bool = False  # it stays out of sight until it is looked for, or one of its targets is clicked
    asks: tuple[str, str] | None = None  # the order's field that may be typed, and the words beside its box
    counts: str = ""  # the track, if its order is for an amount of one that the referee may change
    rolls: bool = False  # it also works with no target, and its targets are those of the best roll


class Actor(Struct):
    """An actor is a piece on a tile or a cell, or a player, with the controls that a click on it shows."""

    title: str
    player: PlayerId | None
    controls: list[Control]
    at: str | None = None
    number: int | None = None  # on its shield
    note: str = ""
    is_next: bool = False  # play waits for it, so it needs no click


class Gauge(Struct):
    """A gauge is one line of a player's sheet."""

    label: str
    value: str
    controls: list[Control]


class Cell(Struct):
    name: str
    kind: str = ""  # of what stands there
    sign: str = ""
    player: PlayerId | None = None
    words: str = ""


class Grid(Struct):
    """A grid is a small board of square cells, on which something is being played out."""

    title: str
    rows: list[list[Cell]]
    actors: list[Actor]
    gauges: list[Gauge]
    facts: list[str]
    endings: list[Control]


class Tabletop(Struct):
    sheets: dict[PlayerId, list[Gauge]]
    grid: Grid | None
    covers: tuple[type[Order], ...]  # the orders that need no other button
