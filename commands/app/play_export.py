"""The corrected orders as a play file that rebuilds the same campaign."""

from commands.app.rejudging import is_judged
from commands.files.play.side_files import SideFiles, with_side_files
from commands.files.play.sources import sent_text, source_text
from commands.rules.engine.dice_sources import KeptDice
from commands.rules.referee import judge
from ledger.schema.core.orders import Note
from ledger.storage.history import History
from projections.core.lines import order_line, step_line
from projections.core.stock_words import OUT_OF_TURN, ROW_STRUCK_OUT, TAKEN_BACK
from projections.state import State


def play_files(history: History, name: str) -> SideFiles:
    """The play file called `name`, and the files that go beside it."""
    files: SideFiles = {}
    lines = ["# To rebuild the campaign from its orders, as corrected: campaign record THIS-FILE"]
    state = State()
    for step in history.steps():
        source = step.source and source_text(step.source, state.names)
        if step.source and step.struck and step.number not in history.undone:
            # Or else the next import would bring the game back.
            struck = Note(ROW_STRUCK_OUT.format(row=step.source.row, sheet=step.source.sheet))
            lines.append(order_line(struck, state.names, source=source))
        sent = sent_text(step.sent, state.names)
        if sent and step.struck:
            lines.append(order_line(Note(TAKEN_BACK), state.names, sent=sent))
        if not is_judged(step):
            continue
        step, options = with_side_files(step, name, files)
        options |= {"source": source, "sent": sent}
        plain_line, forced_line = (
            step_line(step, state.names, **options | {"force": force})
            for force in (step.force, step.force or OUT_OF_TURN)
        )
        judgement = judge(state, step.number, step.order, KeptDice(step.events))
        lines.append(forced_line if judgement.breaches else plain_line)
        state.fold([step])
    return files | {name: "\n".join(lines) + "\n"}
