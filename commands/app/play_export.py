"""The corrected orders as a play file that rebuilds the same campaign."""

import csv
import io

from msgspec import structs

from commands.app.rejudging import is_judged
from commands.files.play.sources import source_text
from commands.files.rules_files import rules_file
from commands.rules.engine.dice_sources import KeptDice
from commands.rules.referee import judge
from ledger.boards.hexes import Board
from ledger.schema.core.orders import ImportDice, New, Note
from ledger.schema.entries import Step
from ledger.storage.history import History
from projections.core.lines import order_line, step_line
from projections.render.sheets import as_text
from projections.state import State

OUT_OF_TURN = "a correction changed whose go it was"


def _map_table(board: Board) -> str:
    text = io.StringIO()
    rows = (
        [tile, as_text(terrain), as_text(board.labels.get(tile, ""))] for tile, terrain in board.terrain.items()
    )
    csv.writer(text, lineterminator="\n").writerows([["tile", "terrain", "name"], *rows])
    return text.getvalue()


def play_files(history: History, name: str) -> dict[str, str]:
    """The play file called `name`, and the files that go beside it."""
    files: dict[str, str] = {}
    lines = ["# To rebuild the campaign from its orders, as corrected: campaign record THIS-FILE"]
    state = State()
    for step in history.steps():
        source = step.source and source_text(step.source, state.names)
        if step.source and step.struck and step.number not in history.undone:
            # Or else the next import would bring the game back.
            struck = Note(f"The game in row {step.source.row} of {step.source.sheet} was struck out.")
            lines.append(order_line(struck, state.names, source=source))
        if not is_judged(step):
            continue
        step, options = _with_side_files(step, name, files)
        options["source"] = source
        plain_line, forced_line = (
            step_line(step, state.names, **options | {"force": force})
            for force in (step.force, step.force or OUT_OF_TURN)
        )
        judgement = judge(state, step.number, step.order, KeptDice(step.events))
        lines.append(forced_line if judgement.breaches else plain_line)
        state.fold([step])
    return files | {name: "\n".join(lines) + "\n"}


def _with_side_files(step: Step, name: str, files: dict[str, str]) -> tuple[Step, dict[str, object]]:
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
