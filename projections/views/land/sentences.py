"""Tells of tiles, buildings and changes to the map."""

from collections.abc import Iterable, Iterator

from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land import events as e
from ledger.schema.land.orders import ChangeMap
from ledger.words.language import phrase, term, tr, trc
from ledger.words.plurals import a_or_an
from ledger.words.text import listing, whose
from ledger.words.titles import label
from projections.state.core.names import Names
from projections.views.telling import Scene, says, stop, tells, tells_run

_CHANGES = {
    "founded": phrase("{owner} settles {tiles}."),
    "abandoned": phrase("Now unclaimed: {tiles}."),
    "inherited": phrase("The team keeps its land. {owner} now holds {tiles}."),
    "conquered": phrase("{owner} takes {tile} from {loser}{built}."),
    "claimed": phrase("{owner} claims {tile}{built}."),
    "built": phrase("{owner} builds {building} on {tile}."),
    "released": phrase("{tile} was {before}, and is now {after}."),
    "razed": phrase("The {ruin} on {tile} is razed."),
    "collapsed": phrase("The mine on {tile} collapses."),
    "edited": phrase("{tile} was {before}, and is now {after}."),
}


def _map_changes(event: e.MapChanged, scene: Scene) -> Iterator[str]:
    """Yield a sentence for each kind of difference that `change-map` made (L6)."""
    board = event.board
    if event.removed:
        yield tr("Taken off the map: {tiles}.", tiles=listing(event.removed))
    if event.renamed:
        renames = ", ".join(f"{old} → {new}" for old, new in event.renamed.items())
        yield tr("Renamed: {changes}.", changes=renames)
    if event.added:
        added = []
        for tile in event.added:
            facts = [board.labels.get(tile), term(board.terrain[tile]), *board.tags.get(tile, ())]
            added.append(f"{tile} ({', '.join(filter(None, facts))})")
        yield tr("New on the map: {tiles}.", tiles=listing(added))
    if event.opened:
        yield tr("New borders: {borders}.", borders=_borders(event.opened))
    if event.closed:
        yield tr("Borders taken away: {borders}.", borders=_borders(event.closed))
    if event.old_layout:
        yield tr("The hexes' layout: {before} → {after}.", before=event.old_layout, after=board.layout)
    if event.old_terrain:
        changes = ((tile, term(old), term(board.terrain[tile])) for tile, old in event.old_terrain.items())
        yield tr("Terrain: {changes}.", changes=_before_and_after(changes))
    # With no file, nobody could expect other terrain.
    if event.kept_terrain and isinstance(order := scene.step.order, ChangeMap) and order.file:
        tiles = listing(f"{tile} ({term(terrain)})" for tile, terrain in event.kept_terrain.items())
        yield tr("Terrain from an earlier edit stands: {tiles}.", tiles=tiles)
    if event.old_labels:
        changes = ((tile, old, board.labels.get(tile, "")) for tile, old in event.old_labels.items())
        yield tr("Place names: {changes}.", changes=_before_and_after(changes))
    if event.old_tags:
        changes = (
            (tile, ", ".join(old), ", ".join(board.tags.get(tile, ()))) for tile, old in event.old_tags.items()
        )
        yield tr("Tags: {changes}.", changes=_before_and_after(changes))
    if event.moved:
        yield tr("Drawn in another place or shape: {tiles}.", tiles=listing(event.moved))
    if event.reordered:
        yield tr("The regions are listed in another order.")


def _borders(borders: dict[TileId, tuple[TileId, ...]]) -> str:
    return ", ".join(f"{tile} – {other}" for tile, others in borders.items() for other in others)


def _before_and_after(changes: Iterable[tuple[TileId, str, str]]) -> str:
    """Put changes into words, listing together the tiles that changed alike."""
    alike: dict[tuple[str, str], list[TileId]] = {}
    nothing = trc("no value", "nothing")
    for tile, before, after in changes:
        alike.setdefault((before or nothing, after or nothing), []).append(tile)
    return "; ".join(f"{', '.join(tiles)} ({before} → {after})" for (before, after), tiles in alike.items())


def _with(text: str, building: str | None) -> str:
    return f"{text} ({label(building)})" if building else text


def holding(owner: PlayerId | None, building: str | None, names: Names) -> str:
    """Say whose a tile is and what stands on it, as in "Red's (city)"."""
    return _with(whose(names.player(owner)) if owner else trc("of a tile", "unclaimed"), building)


def with_its(building: str | None) -> str:
    """Return a clause about a building, to follow its tile's name."""
    return tr(", with its {building}", building=label(building)) if building else ""


def _tiles_changed(run: list[e.TileChanged], scene: Scene) -> str:
    event = run[0]
    building, ruin = a_or_an(event.building or "").replace("_", " "), label(event.old_building or "")
    if event.cause == "built" and event.by_rule:  # by anyone, on anyone's land
        words = phrase("{tile} gets {building}.")
        if ruin:
            words = phrase("{tile} gets {building}, in place of the {ruin}.")
        return tr(words, tile=event.tile, building=building, ruin=ruin)
    return tr(
        _CHANGES[event.cause],
        owner=scene.player(event.owner),
        loser=scene.player(event.old_owner),
        tile=event.tile,
        tiles=listing(_with(each.tile, each.building) for each in run),
        building=building,
        built=with_its(event.building),
        ruin=ruin,
        before=holding(event.old_owner, event.old_building, scene),
        after=holding(event.owner, event.building, scene),
    )


def _terrain_changed(event: e.TerrainChanged, scene: Scene) -> str:
    return tr("{tile} becomes {terrain}.", tile=event.tile, terrain=term(event.terrain))


def _tile_held(event: e.TileHeld, scene: Scene) -> str:
    player, building = whose(scene.player(event.player)), label(event.building)
    return tr("{whose} {building} on {tile} holds.", whose=player, building=building, tile=event.tile)


TELLERS = (
    tells_run(
        e.TileChanged,
        _tiles_changed,
        lambda event: event.cause if event.cause in ("founded", "abandoned", "inherited") else id(event),
    ),
    tells(e.TerrainChanged, _terrain_changed),
    says(e.PictureChanged, phrase("The map's picture is taken away."), size=phrase("The map gets a picture.")),
    tells(
        e.MapEdited, lambda event, scene: tr("The referee edits the map: {reason}", reason=stop(event.reason))
    ),
    tells(e.MapChanged, lambda event, scene: " ".join(_map_changes(event, scene))),
    tells(e.TileHeld, _tile_held),
)
