"""Lists a map of regions or a deck of cards as a table."""

from ledger.schema.ids import TileId
from ledger.words.language import term, terms, tr
from ledger.words.titles import label
from projections.state.campaign import State
from projections.views.heraldry import heraldry
from projections.views.land.overlay import Overlay, stakes
from projections.views.table import Table, text_table

terms("port", "ore", "market", "racket", "clinic", "venue")  # the tags of the maps that come with the ledger


def passable(terrain: str, barred: bool) -> str:
    """Name a terrain, and say so if it is impassable."""
    return tr("{terrain} (impassable)", terrain=terrain) if barred else terrain


def regions_table(state: State, overlay: Overlay) -> Table:
    land, board, arms = state.land, state.land.board, heraldry(state.players)
    tiles = list(board.terrain)
    if board.is_deck:
        tiles.sort(key=lambda tile: arms[owner].seat if (owner := land.owner(tile)) else len(arms))
    armies: dict[TileId, list[str]] = {}
    for piece in sorted(overlay.pieces, key=lambda piece: (arms[piece.player].seat, piece.number)):
        armies.setdefault(piece.tile, []).append(f"{arms[piece.player].letter}#{piece.number}")
    barred = {terrain for terrain in set(board.terrain.values()) if state.rules.bars(terrain)}
    staked = stakes(state)
    columns = {
        tr("Card") if board.is_deck else tr("Region"): list[str](tiles),
        tr("Terrain"): [passable(term(board.terrain[tile]), board.terrain[tile] in barred) for tile in tiles],
        tr("Owner"): [state.name_if_any(land.owner(tile)) or "" for tile in tiles],
        tr("Building"): [label(land.buildings.get(tile, "")) for tile in tiles],
        tr("Armies"): [" ".join(armies.get(tile, ())) for tile in tiles],
        tr("Neighbours"): [", ".join(board.neighbours(tile)) for tile in tiles],
        tr("Tags"): [", ".join(map(term, board.tags.get(tile, ()))) for tile in tiles],
        tr("Marks"): [", ".join(state.marks.of(TileId, tile)) for tile in tiles],
        tr("At stake"): [staked.get(tile, "") for tile in tiles],
    }
    return text_table("regions", "", list(columns), zip(*columns.values(), strict=True))
