"""Carries a step into its next version, with its own ruling, its game, and its regions' new names (L6)."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import structs

from commands.rules.game_links import link_of
from commands.rules.land.naming import name_of_the_time
from ledger.schema.core.events import Corrected, Rolled
from ledger.schema.entries import Step
from ledger.schema.ids import BattleId, Kind, TileId, translated, with_tiles_renamed
from ledger.schema.land.orders import ChangeMap
from ledger.schema.records import Event, Order
from ledger.storage.history import History
from projections.state.campaign import State
from projections.state.core.game_link import GameLink
from projections.state.land.identities import Identities

NewNames = Mapping[TileId, TileId]


def revised(step: Step, **changes: Any) -> Step:
    """Make a new version of a step, without what only an entry has."""
    return Step(**{field: getattr(step, field) for field in Step.__struct_fields__} | changes)


class Versions:
    """Finds what earlier corrections did to an entry, as far as the next one has to know."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._replacements: dict[int, Step] = {}
        self._conflicts: set[tuple[int, int]] = set()  # a correction, and an entry that it struck out as one
        self._last_games: dict[int, frozenset[BattleId]] = {}
        for entry, first in history.corrections():
            if entry.number not in history.undone:
                self._conflicts.update((entry.number, each) for each in first.struck)
                for edit, step in zip(entry.events, entry.revisions, strict=False):
                    if isinstance(edit, Corrected) and edit.action in ("replace", "add"):
                        self._replacements[step.number] = step
                for step in entry.revisions:
                    self._note_game(step)

    def _note_game(self, step: Step) -> None:
        if not (link := link_of(step.order, step.events)):
            return
        retyped = step is self._replacements.get(step.number) and not link.required
        if link.battles or retyped:
            self._last_games[step.number] = link.battles

    def link(self, step: Step) -> GameLink | None:
        """Give the step's link to its game. If a correction took that game away, it may yet come back.

        An order that never had a game looks for one as a new order does, so it finds a forgotten challenge.
        """
        link = link_of(step.order, step.events)
        if link is None or link.battles:
            return link
        if (battles := self._last_games.get(step.number)) is None:
            entry = self._history.log.entry(step.number)
            first = link_of(entry.order, entry.events)
            battles = first.battles if first else frozenset()
        return structs.replace(link, battles=battles, preferred_only=not (battles or link.required))

    def as_ordered(self, number: int) -> Step:
        """Return an order as the referee last gave it. Any ruling in this version is their own."""
        return self._replacements.get(number) or self._history.log.entry(number)

    def fell_as_a_conflict(self, step: Step) -> bool:
        """Say whether a correction of another entry struck this step out."""
        by = self._history.revised_by.get(step.number) if step.struck else None
        return by is not None and (by[-1], step.number) in self._conflicts


def new_region_names(old: Identities, state: State) -> NewNames:
    """Find each region that had another name before the correction than it has in the corrected state."""
    if old == (new := state.land.identities):
        return {}
    names = ((old.name(each), new.name(each)) for each in {*old.renamed.values(), *new.renamed.values()})
    terrain = state.land.board.terrain
    return {TileId(was): TileId(now) for was, now in names if was and now != was and now in terrain}


def with_regions_renamed(step: Step, names: NewNames) -> Step:
    """Give the step with its regions' new names, or the very same step if it names none of them."""
    if not names:
        return step
    order = step.order
    order = _renamed_change(order, names) if isinstance(order, ChangeMap) else with_tiles_renamed(order, names)
    events = tuple(_renamed_event(event, names) for event in step.events)
    return step if (order, events) == (step.order, step.events) else revised(step, order=order, events=events)


def _renamed_change(order: ChangeMap, names: NewNames) -> ChangeMap:
    """Rename the regions in a later change of map, but for those that it gives a name itself."""
    own = {*order.renames, *order.renames.values()}
    kept = {old: new for old, new in names.items() if old not in own}
    board = order.board
    if board and set(kept.values()).isdisjoint(board.terrain.keys() - kept.keys()):
        board = board.renamed(kept)
    renames = {names.get(old, old): new for old, new in order.renames.items()}
    return structs.replace(order, renames=renames, board=board)


def _renamed_event(event: Event, names: NewNames) -> Event:
    if not isinstance(event, Rolled):
        return with_tiles_renamed(event, names)
    # A roll is found again by its key, such as `mine:Fen` or `do:raid:Fen:0d1`.
    tile_in_key = re.compile(f"(?<=:)(?:{'|'.join(map(re.escape, names))})(?=[:>]|$)")
    return structs.replace(event, key=tile_in_key.sub(lambda found: names[TileId(found[0])], event.key))


def with_names_of_the_time(order: Order, then: State, present: State) -> Order:
    """Let a correction's line call a region by today's name, which it did not have yet."""

    def earlier_name(kind: Kind, word: str) -> str:
        return name_of_the_time(word, then, present) if kind is TileId else word

    return translated(order, earlier_name) if present.land.identities.renamed else order
