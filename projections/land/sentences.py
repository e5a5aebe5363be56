"""Sentences for tiles and buildings."""

from ledger.schema.ids import PlayerId
from ledger.schema.land import events as e
from ledger.words.text import listing, whose
from projections.core.names import Names
from projections.telling import stop, tells, tells_run


def holding(owner: PlayerId | None, building: str | None, names: Names) -> str:
    return (whose(names.player(owner)) if owner else "unclaimed") + (f" ({building})" if building else "")


@tells_run(e.TileChanged, lambda event: event.cause if event.cause in ("founded", "abandoned") else id(event))
def _tiles_changed(run: list[e.TileChanged], names: Names) -> str:
    event = run[0]
    owner, tile = names.player(event.owner), event.tile
    tiles = listing(f"{each.tile} ({each.building})" if each.building else each.tile for each in run)
    with_building = f", with its {event.building}" if event.building else ""
    before, after = (
        holding(event.old_owner, event.old_building, names),
        holding(event.owner, event.building, names),
    )
    return {
        "founded": f"{owner} settles {tiles}.",
        "abandoned": f"Now unclaimed: {tiles}.",
        "conquered": f"{owner} takes {tile} from {names.player(event.old_owner)}{with_building}.",
        "claimed": f"{owner} claims {tile}{with_building}.",
        "built": f"{owner} builds a {event.building} on {tile}.",
        "collapsed": f"The mine on {tile} collapses.",
        "edited": f"{tile} was {before}, and is now {after}.",
    }[event.cause]


@tells(e.TerrainChanged)
def _terrain_changed(event: e.TerrainChanged, names: Names) -> str:
    return f"{event.tile} becomes {event.terrain}."


@tells(e.MapEdited)
def _map_edited(event: e.MapEdited, names: Names) -> str:
    return f"The referee edits the map: {stop(event.reason)}"


@tells(e.TileHeld)
def _tile_held(event: e.TileHeld, names: Names) -> str:
    return f"{whose(names.player(event.player))} {event.building} on {event.tile} holds."
