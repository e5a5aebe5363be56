"""The rules, the map and the dice logs that go beside an exported play file."""

import csv
import io

from msgspec import structs

from commands.files.rules_files import rules_file
from ledger.boards.board import Board
from ledger.schema.core.orders import ImportDice, New
from ledger.schema.entries import Step
from projections.render.sheets import as_text


def _map_table(board: Board) -> str:
    text = io.StringIO()
    rows = (
        [tile, as_text(terrain), as_text(board.labels.get(tile, ""))] for tile, terrain in board.terrain.items()
    )
    csv.writer(text, lineterminator="\n").writerows([["tile", "terrain", "name"], *rows])
    return text.getvalue()


def with_side_files(step: Step, name: str, files: dict[str, str]) -> tuple[Step, dict[str, object]]:
    order = step.order
    options: dict[str, object] = {}
    if isinstance(order, New):
        files[f"{name}.rules.toml"] = rules_file(order.rules)
        options["rules"] = f"{name}.rules.toml"
        if order.board:
            files[f"{name}.map.csv"] = _map_table(order.board)
            options |= {"map": f"{name}.map.csv", "layout": order.board.layout}
    elif isinstance(order, ImportDice):
        log = f"{name}.dice-{step.number}.txt"
        files[log] = "".join(f"{face}\n" for face in order.faces)
        step = structs.replace(step, order=structs.replace(order, log=log))
        options |= {"name": order.log, "new": True}
    return step, options
