"""Writes the rules, map, pictures and dice logs that go beside an exported play file."""

import csv
import io
from collections.abc import Iterator, Sequence

from msgspec import structs

from commands.files.maps.list_cells import list_cell
from commands.files.play.sources import follows_text
from commands.files.rules_files import rules_file
from ledger.boards.board import Board
from ledger.schema.core.orders import ImportDice, New
from ledger.schema.entries import Step
from ledger.schema.land.orders import ChangeMap, SetPicture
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
    rows = _hex_rows(board) if board.hex_layout else _region_rows(board)
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_bytes(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content


def with_side_files(step: Step, name: str, files: SideFiles) -> tuple[Step, dict[str, object]]:
    """Add an entry's files to `files`, and return the entry and the options that name them."""
    order = step.order
    number = "" if isinstance(order, New) else f"-{step.number}"
    options: dict[str, object] = {}

    def add(kind: str, ending: str, content: str | bytes) -> str:
        file = f"{name}.{kind}{number}.{ending}"
        files[file] = content
        return file

    if isinstance(order, New):
        options["rules"] = add("rules", "toml", rules_file(order.rules))
        options["follows"] = follows_text(order)
        if order.board:
            options |= {"map": add("map", "csv", _map_table(order.board)), "layout": order.board.hex_layout}
    elif isinstance(order, ChangeMap) and order.board:
        order = structs.replace(order, file=add("map", "csv", _map_table(order.board)))
    elif isinstance(order, ImportDice):
        options |= {"name": order.log, "new": True}
        order = structs.replace(order, log=add("dice", "txt", "".join(f"{face}\n" for face in order.faces)))
    if isinstance(order, New | ChangeMap | SetPicture) and (picture := order.picture):
        file = add("picture", "png" if picture.media_type == "image/png" else "jpg", picture.data)
        if isinstance(order, SetPicture):
            order = structs.replace(order, file=file)
        else:
            options["picture"] = file
        options |= {"hex": anchor_words(picture), "original": f"{picture.width}x{picture.height}"}
    return (step if order is step.order else structs.replace(step, order=order)), options
