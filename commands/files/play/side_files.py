"""Writes the rules, map, pictures and dice logs that go beside an exported play file."""

import csv
import io
from collections.abc import Iterator, Sequence

from msgspec import structs

from commands.files.maps.list_cells import list_cell
from commands.files.rules_files import rules_file
from ledger.boards.board import Board
from ledger.schema.core.orders import ImportDice, New
from ledger.schema.entries import Step
from ledger.schema.land.orders import ChangeMap, SetPicture
from ledger.schema.land.picture import Picture
from projections.views.core.lines import anchor_words

SideFiles = dict[str, str | bytes]


def _hex_rows(board: Board) -> Iterator[list[str]]:
    columns = ["tile", "terrain", "name", "tags"] if board.tags else ["tile", "terrain", "name"]
    yield columns
    for tile, terrain in board.terrain.items():
        label = list_cell([board.labels[tile]]) if tile in board.labels else ""
        yield [tile, list_cell([terrain]), label, list_cell(board.tags.get(tile, ()))][: len(columns)]


def _region_rows(board: Board) -> Iterator[list[str]]:
    yield ["region", "terrain", "neighbours", "tags", "x", "y", "outline"]
    for tile, terrain in board.terrain.items():
        lists: tuple[Sequence[str], ...] = ([tile], [terrain], board.neighbours(tile), board.tags.get(tile, ()))
        outline = "; ".join(f"{x} {y}" for x, y in board.outlines.get(tile, ()))
        yield [*map(list_cell, lists), *map(str, board.points.get(tile, ("", ""))), outline and f"({outline})"]


def _map_table(board: Board) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        _hex_rows(board) if board.hex_layout else _region_rows(board)
    )
    return text.getvalue()


def _picture_file(picture: Picture, stem: str, files: SideFiles) -> str:
    name = f"{stem}.{'png' if picture.media_type == 'image/png' else 'jpg'}"
    files[name] = picture.data
    return name


def _lining_up(picture: Picture) -> dict[str, object]:
    return {"hex": anchor_words(picture), "original": f"{picture.width}x{picture.height}"}


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def with_side_files(step: Step, name: str, files: SideFiles) -> tuple[Step, dict[str, object]]:
    """Add an entry's files to `files`, and return the entry and the options that name them."""
    order = step.order
    options: dict[str, object] = {}
    if isinstance(order, New):
        files[f"{name}.rules.toml"] = rules_file(order.rules)
        options["rules"] = f"{name}.rules.toml"
        if order.board:
            files[f"{name}.map.csv"] = _map_table(order.board)
            options |= {"map": f"{name}.map.csv", "layout": order.board.hex_layout}
        if order.picture:
            options["picture"] = _picture_file(order.picture, f"{name}.picture", files)
            options |= _lining_up(order.picture)
    elif isinstance(order, SetPicture) and order.picture:
        file = _picture_file(order.picture, f"{name}.picture-{step.number}", files)
        step = structs.replace(step, order=structs.replace(order, file=file))
        options |= _lining_up(order.picture)
    elif isinstance(order, ChangeMap):
        if order.board:
            file = f"{name}.map-{step.number}.csv"
            files[file] = _map_table(order.board)
            step = structs.replace(step, order=structs.replace(order, file=file))
        if order.picture:
            options["picture"] = _picture_file(order.picture, f"{name}.picture-{step.number}", files)
            options |= _lining_up(order.picture)
    elif isinstance(order, ImportDice):
        log = f"{name}.dice-{step.number}.txt"
        files[log] = "".join(f"{face}\n" for face in order.faces)
        step = structs.replace(step, order=structs.replace(order, log=log))
        options |= {"name": order.log, "new": True}
    return step, options
