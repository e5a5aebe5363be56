"""Writes a campaign's map, as it stands, as the file that the page of `draw-map` opens."""

import msgspec

from commands.files.maps.markup import NEWEST, Dot, Grid, MapFile, OwnCampaign
from commands.rules.land.map_changes import tiles_in_use
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, position, tile_name
from ledger.schema.land.picture import Picture
from projections.output.map_editor import check_grid
from projections.output.maps.shapes.layout import lay_out
from projections.output.maps.shapes.plane import bounds
from projections.output.maps.shapes.regions import known_places
from projections.state.campaign import State
from projections.state.land.holdings import Holdings

_BORDER_LENGTH = 100  # in pixels, where the map gives no positions to go by


def marked_map(state: State, picture: Picture | None, ledger_name: str) -> str:
    """Write the file's text. `ledger_name` is for `--file`, and is empty where `change-map` won't need that."""
    land, board, held = state.land, state.land.board, tiles_in_use(state)
    drawn = land.drawn.terrain
    campaign = OwnCampaign(
        name=state.charter.name,
        entry=state.entry,
        file=ledger_name,
        armies=state.rules.has_armies,
        impassable=state.rules.impassable,
        held=tuple(held.items()),
        was_impassable=tuple(tile for tile in held if state.rules.bars(board.terrain[tile])),
        edited=tuple((tile, drawn[tile], now) for tile, now in board.terrain.items() if now != drawn[tile]),
        keeps_picture=picture is not None,
    )
    file = MapFile(NEWEST, "hexes" if board.hex_layout else "regions", campaign=campaign)
    if board.hex_layout:
        file.grid = _grid(board, board.hex_layout, picture)
    else:
        file.regions = _dots(land, picture)
        file.borders = tuple((board.ranks[tile], board.ranks[other]) for tile, other in board.border_pairs())
    if picture:
        file.picture, file.size = picture.data_url, picture.size
    return msgspec.json.encode(file).decode()


def _dots(land: Holdings, picture: Picture | None) -> tuple[Dot, ...]:
    """Make a dot for every region, so that those without a position too can be seen and dragged."""
    board, known = land.board, known_places(land.board)
    places = lay_out(board, known, _BORDER_LENGTH)
    if picture and not known:  # spread them over the picture
        corner, extent = bounds(places.values())
        scale = 0.8 * min(picture.width / (extent.real or 1), picture.height / (extent.imag or 1))
        middle = complex(*picture.size) / 2
        places = {tile: middle + (point - corner - extent / 2) * scale for tile, point in places.items()}
    return tuple(
        Dot(
            name=tile,
            at=board.points.get(tile, (places[tile].real, places[tile].imag)),
            terrain="" if terrain == "plains" else terrain,
            tags=board.tags.get(tile, ()),
            outline=board.outlines.get(tile, ()),
            guessed=tile not in board.points,
            was=tile,
            identity=land.identities.of(tile),
        )
        for tile, terrain in board.terrain.items()
    )


def _grid(board: Board, layout: Layout, picture: Picture | None) -> Grid:
    """Describe the smallest grid that holds the hexes, with its other hexes erased."""
    tiles = list(board.terrain)
    across, down = zip(*map(position, tiles), strict=True)
    columns, rows = range(min(across), max(across) + 1), range(min(down), max(down) + 1)
    check_grid(len(columns) * len(rows))
    names = (tile_name(column, row) for column in columns for row in rows)
    centres = dict(picture.anchors) if picture else {}
    first, second = centres or (tiles[0], tiles[-1])
    return Grid(
        layout=layout,
        start=(columns[0], rows[0]),
        columns=columns[-1],
        rows=rows[-1],
        anchors=(first, second),
        centres=tuple(centres.values()),
        terrain={tile: terrain for tile, terrain in board.terrain.items() if terrain != "plains"},
        erased=frozenset(name for name in names if name not in board.terrain),
        labels=dict(board.labels.items()),
        tags=dict(board.tags.items()),
    )
