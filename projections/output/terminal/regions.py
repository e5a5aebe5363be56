"""Regions and cards in a terminal: a table, with only the columns that say something."""

import textwrap
from collections.abc import Iterator

from ledger.schema.ids import TileId
from ledger.words.language import phrase, term, terms, tr
from ledger.words.titles import label
from projections.output.terminal.hexes import holders, passable
from projections.output.terminal.tables import Grid, Text
from projections.state.campaign import State
from projections.views.heraldry import heraldry
from projections.views.land.overlay import Overlay
from projections.views.land.stakes import stakes

terms("port", "ore", "market", "racket", "clinic", "venue")  # the tags of the maps that come with the ledger
_NEIGHBOURS = phrase("Neighbours")
_MOST_WRAPPED = 300  # rows: wrapping a table's cells is slow


def _columns(state: State, overlay: Overlay) -> dict[str, list[str]]:
    """By their English titles."""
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
        phrase("Card") if board.is_deck else phrase("Region"): list[str](tiles),
        phrase("Terrain"): [
            passable(term(board.terrain[tile]), board.terrain[tile] in barred) for tile in tiles
        ],
        phrase("Owner"): [state.name_if_any(land.owner(tile)) or "" for tile in tiles],
        phrase("Building"): [label(land.buildings.get(tile, "")) for tile in tiles],
        phrase("Armies"): [" ".join(armies.get(tile, ())) for tile in tiles],
        _NEIGHBOURS: [", ".join(board.neighbours(tile)) for tile in tiles],
        phrase("Tags"): [", ".join(map(term, board.tags.get(tile, ()))) for tile in tiles],
        phrase("Marks"): [", ".join(state.marks.of(TileId, tile)) for tile in tiles],
        phrase("At stake"): [staked.get(tile, "") for tile in tiles],
    }
    return {title: cells for title, cells in columns.items() if any(cells)}


def _fits(columns: dict[str, list[str]], width: int) -> bool:
    """Whether it makes a table: with every cell on one line, but for the neighbours of a small map."""
    needed = {title: max(map(len, [tr(title), *cells])) for title, cells in columns.items()}
    if 0 < len(columns.get(_NEIGHBOURS, [])) <= _MOST_WRAPPED:
        needed[_NEIGHBOURS] = min(needed[_NEIGHBOURS], 18)
    return sum(needed.values()) + 2 * (len(needed) - 1) <= width


def region_blocks(state: State, overlay: Overlay, width: int) -> Iterator[Text | Grid]:
    columns = _columns(state, overlay)
    rows = list(zip(*columns.values(), strict=True))
    if _fits(columns, width):
        yield Grid([*map(tr, columns)], rows, left=tuple(range(len(columns))))
    else:
        lines = (line for row in rows for line in _in_words(dict(zip(columns, row, strict=True))))
        yield Text("\n".join(textwrap.fill(line, width, subsequent_indent="    ") for line in lines))
    if sums := [text for text, _ in holders(state, overlay, heraldry(state.players))]:
        yield Text("\n" + "\n".join(sums), hang=4)


def _in_words(row: dict[str, str]) -> Iterator[str]:
    name, terrain, *_ = row.values()
    facts = [f"{tr(title)}: {cell}." for title, cell in list(row.items())[2:] if cell and title != _NEIGHBOURS]
    yield " ".join([f"{name}, {terrain}.", *facts])
    if row.get(_NEIGHBOURS):
        yield f"  {tr(_NEIGHBOURS)}: {row[_NEIGHBOURS]}."
