"""Draws the players' page's map for one moment, as `templates/map.html` shows it."""

from msgspec import Struct

from ledger.words.language import tr
from projections.output.maps.drawing.legend import legend
from projections.output.page.atlas import Atlas
from projections.state.campaign import State
from projections.state.moments import Moment
from projections.views.reports.gathering import map_report


class DrawnMap(Struct):
    atlas: Atlas
    tiles: list[tuple[str, str]]  # in the drawing's order: the name, and what a screen reader says

    def legend(self) -> list[tuple[str, str]]:
        return [line for group in legend(self.atlas.drawing, self.atlas.frames) for line in group]


def map_at(moment: Moment, state: State | None = None, prefix: str = "") -> DrawnMap | None:
    """Draw the map, if there is one. A second map on a page needs a `prefix` for the ids of its shapes."""
    state = state or moment.state()
    if not state.rules.has_map:
        return None
    atlas, land = Atlas(map_report(moment, state)), state.land
    atlas.drawing.geometry.prefix = prefix
    owners = {tile: state.name(owner) for tile, owner in land.owners.items()}
    return DrawnMap(
        atlas, [(tile, f"{tile}, {owners.get(tile) or tr('Unclaimed')}") for tile in land.board.terrain]
    )
