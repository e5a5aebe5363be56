"""Sentences for tiles and buildings."""

from ledger.schema.ids import PlayerId
from ledger.schema.land import events as e
from ledger.words.plurals import a_or_an
from ledger.words.text import listing, whose
from projections.core.names import Names
from projections.telling import Scene, stop, tells, tells_run


def holding(owner: PlayerId | None, building: str | None, names: Names) -> str:
    return (whose(names.player(owner)) if owner else "unclaimed") + (f" ({building})" if building else "")


def _tiles_changed(run: list[e.TileChanged], scene: Scene) -> str:
    event = run[0]
    owner, tile = scene.player(event.owner), event.tile
    tiles = listing(f"{each.tile} ({each.building})" if each.building else each.tile for each in run)
    with_building = f", with its {event.building}" if event.building else ""
    before = holding(event.old_owner, event.old_building, scene)
    after = holding(event.owner, event.building, scene)
    in_place = f", in place of the {event.old_building}" if event.by_rule and event.old_building else ""
    if event.cause == "built" and event.by_rule:  # by anyone, on anyone's land
        return f"{tile} gets {a_or_an(event.building or '')}{in_place}."
    return {
        "founded": f"{owner} settles {tiles}.",
        "abandoned": f"Now unclaimed: {tiles}.",
        "conquered": f"{owner} takes {tile} from {scene.player(event.old_owner)}{with_building}.",
        "claimed": f"{owner} claims {tile}{with_building}.",
        "built": f"{owner} builds {a_or_an(event.building or '')} on {tile}.",
        "released": f"{tile} was {before}, and is now {after}.",
        "razed": f"The {event.old_building} on {tile} is razed.",
        "collapsed": f"The mine on {tile} collapses.",
        "edited": f"{tile} was {before}, and is now {after}.",
    }[event.cause]


TELLERS = (
    tells_run(
        e.TileChanged,
        _tiles_changed,
        lambda event: event.cause if event.cause in ("founded", "abandoned") else id(event),
    ),
    tells(e.TerrainChanged, lambda event, scene: f"{event.tile} becomes {event.terrain}."),
    tells(
        e.PictureChanged,
        lambda event, scene: "The map gets a picture." if event.size else "The map's picture is taken away.",
    ),
    tells(e.MapEdited, lambda event, scene: f"The referee edits the map: {stop(event.reason)}"),
    tells(
        e.TileHeld,
        lambda event, scene: f"{whose(scene.player(event.player))} {event.building} on {event.tile} holds.",
    ),
)
