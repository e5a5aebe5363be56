"""Keeps orders on their regions when a correction changes what those are called (L6)."""

import re
from collections.abc import Mapping

from msgspec import structs

from commands.app.corrections.versions import revised
from commands.rules.land.naming import name_of_the_time
from ledger.schema.core.events import Rolled
from ledger.schema.entries import Step
from ledger.schema.ids import Kind, TileId, translated, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from ledger.schema.land.orders import ChangeMap
from ledger.schema.records import Event, Order
from projections.state.campaign import State

NewNames = Mapping[TileId, TileId]


class RegionNames:
    """Follows the names that the regions had before the correction, as it walks along the timeline."""

    def __init__(self, state: State) -> None:
        self._old = state.land.identities

    def pass_over(self, old: Step) -> None:
        """Take in a step as it stood before the correction."""
        for event in old.standing_events:
            if isinstance(event, MapChanged):
                self._old = self._old.after(event.renamed)

    def changes(self, state: State) -> NewNames:
        """Find each region that the next step knows by another name than the corrected state does."""
        old, new = self._old, state.land.identities
        if old == new:
            return {}
        names = ((old.name(each), new.name(each)) for each in {*old.renamed.values(), *new.renamed.values()})
        terrain = state.land.board.terrain
        return {TileId(was): TileId(now) for was, now in names if was and now != was and now in terrain}


def with_regions_renamed(step: Step, names: NewNames) -> Step:
    """Give the step with its regions' new names, or the very same step if it names none of them."""
    if not names:
        return step
    order = (
        _renamed_change(step.order, names)
        if isinstance(step.order, ChangeMap)
        else with_tiles_renamed(step.order, names)
    )
    events = tuple(_renamed_event(event, names) for event in step.events)
    if (order, events) == (step.order, step.events):
        return step
    return revised(step, order=order, events=events)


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
