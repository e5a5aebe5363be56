"""Every difference that `change-map` made, in words (L6)."""

from collections.abc import Iterable, Iterator

from ledger.schema.ids import TileId
from ledger.schema.land.events import MapChanged
from ledger.words.language import term, tr, trc
from ledger.words.text import listing


def changes_in_words(event: MapChanged) -> Iterator[str]:
    board = event.board
    if event.removed:
        yield tr("Taken off the map: {tiles}.", tiles=listing(event.removed))
    if event.renamed:
        yield tr(
            "Renamed: {changes}.", changes=", ".join(f"{old} → {new}" for old, new in event.renamed.items())
        )
    if event.added:
        yield tr("New on the map: {tiles}.", tiles=listing(_described(event, tile) for tile in event.added))
    if event.opened:
        yield tr("New borders: {borders}.", borders=_borders(event.opened))
    if event.closed:
        yield tr("Borders taken away: {borders}.", borders=_borders(event.closed))
    if event.old_layout:
        yield tr("The hexes' layout: {before} → {after}.", before=event.old_layout, after=board.layout)
    if event.old_terrain:
        changes = ((tile, term(old), term(board.terrain[tile])) for tile, old in event.old_terrain.items())
        yield tr("Terrain: {changes}.", changes=_before_and_after(changes))
    if event.kept_terrain:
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


def _described(event: MapChanged, tile: TileId) -> str:
    board = event.board
    facts = [board.labels.get(tile), term(board.terrain[tile]), *board.tags.get(tile, ())]
    return f"{tile} ({', '.join(filter(None, facts))})"


def _borders(borders: dict[TileId, tuple[TileId, ...]]) -> str:
    return ", ".join(f"{tile} – {other}" for tile, others in borders.items() for other in others)


def _before_and_after(changes: Iterable[tuple[TileId, str, str]]) -> str:
    """Tiles that changed alike are listed together."""
    alike: dict[tuple[str, str], list[TileId]] = {}
    nothing = trc("no value", "nothing")
    for tile, before, after in changes:
        alike.setdefault((before or nothing, after or nothing), []).append(tile)
    return "; ".join(f"{', '.join(tiles)} ({before} → {after})" for (before, after), tiles in alike.items())
