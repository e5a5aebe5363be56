"""Writes the corrected orders as a play file that rebuilds the same campaign."""

from collections.abc import Iterator

from msgspec import structs

from commands.app.rejudging import is_judged, judge_as_a_line, would_pair_otherwise
from commands.files.play.side_files import SideFiles, with_side_files
from commands.files.play.sources import sent_text, source_text
from ledger.schema.core.orders import Note
from ledger.schema.entries import Step
from ledger.storage.history import History
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.views.core.lines import standing_options, step_line
from projections.views.core.sentences import OUT_OF_TURN, ROW_STRUCK_OUT, TAKEN_BACK
from projections.views.veil import secret_entries


def stand_ins(history: History, step: Step) -> Iterator[Step]:
    """Make a note for a struck order's sheet row or chat lines. Or else the next import would bring it back."""
    blank = Step(number=step.number, at=step.at, order=step.order, events=())
    if step.source and step.struck and step.number not in history.undone:
        text = ROW_STRUCK_OUT.format(row=step.source.row, sheet=step.source.sheet)
        yield structs.replace(blank, order=Note(text), source=step.source)
    if step.sent and step.struck:
        yield structs.replace(blank, order=Note(TAKEN_BACK), sent=step.sent)


def origin(step: Step, names: Names) -> dict[str, object]:
    """Give the options that say which row of a sheet, or lines of a chat, an order came from."""
    return {"source": step.source and source_text(step.source, names), "sent": sent_text(step.sent, names)}


def play_files(history: History, name: str) -> SideFiles:
    """Write the text of the play file called `name`, and of the files that go beside it."""
    files: SideFiles = {}
    lines = ["# To rebuild the campaign from its orders, as corrected: campaign record THIS-FILE"]
    if secret_entries(history):
        lines.append("# It ends with secret orders. A referee who plays should not read on.")
    state = State()
    for step in history.steps():
        for note in stand_ins(history, step):
            lines.append(step_line(note, state.names, **origin(note, state.names)))
        if not is_judged(step):
            continue
        step, options = with_side_files(step, name, files)
        options |= origin(step, state.names)
        judgement, game = judge_as_a_line(state, step)
        if would_pair_otherwise(state, step):
            options |= standing_options(judgement.order, state.names)
        force = step.force or (OUT_OF_TURN if judgement.breaches else None)
        lines.append(step_line(step, state.names, **options, game=game, force=force))
        state.fold([step])
    return files | {name: "\n".join(lines) + "\n"}
