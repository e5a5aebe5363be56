"""Writes and reads --source and --sent, which carry an entry's sheet row or chat lines through a play file."""

import msgspec

from ledger.errors import BadInput
from ledger.schema.entries import Sent, SheetRow
from ledger.schema.ids import PlayerId
from ledger.words.text import one_line, quoted
from projections.state.core.names import Names


def source_text(row: SheetRow, names: Names) -> str:
    named = msgspec.structs.replace(row, sides=tuple(names.label(PlayerId, side) for side in row.sides))
    return msgspec.json.encode(named).decode()


def read_source(text: str) -> SheetRow:
    try:
        row = msgspec.json.decode(text, type=SheetRow)
    except (ValueError, RecursionError):
        row = None
    words = [row.sheet, row.result, row.round, row.tab, row.file, *row.sides] if row else []
    if row is None or any(word and word != one_line(word) for word in words) or min(row.teams, default=1) < 1:
        raise BadInput(
            f"{quoted(text)} is not a sheet's row.", "Leave --source as it was exported, or delete it."
        )
    return row


def sent_text(sent: tuple[Sent, ...], names: Names) -> str | None:
    named = [msgspec.structs.replace(each, player=names.label(PlayerId, each.player)) for each in sent]
    return msgspec.json.encode(named).decode() if named else None


def read_sent(text: str) -> tuple[Sent, ...]:
    try:
        sent = msgspec.json.decode(text, type=tuple[Sent, ...])
    except (ValueError, RecursionError):
        sent = ()
    if not sent or any(each.at and not each.at.tzinfo for each in sent):
        raise BadInput(
            f"{quoted(text)} is not a line of a chat.", "Leave --sent as it was exported, or delete it."
        )
    return sent
