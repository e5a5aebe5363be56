"""Writes and reads --source, --sent and --follows, which tell in a play file where an entry came from."""

import msgspec

from ledger.errors import BadInput
from ledger.schema.core.events import Predecessor
from ledger.schema.core.orders import New
from ledger.schema.entries import Sent, SheetRow
from ledger.schema.ids import PlayerId, TileId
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


def follows_text(order: New) -> str | None:
    """Write the campaign that this one follows, and its regions' former names, which no map's file holds."""
    former_names = order.board.former_names if order.board else {}
    return msgspec.json.encode((order.follows, former_names)).decode() if order.follows else None


def with_follows(order: New, text: str) -> New:
    hint = "Leave --follows as it was exported, or delete it."
    try:
        old, former = msgspec.json.decode(text, type=tuple[Predecessor, dict[TileId, tuple[str, ...]]])
    except (ValueError, RecursionError):
        raise BadInput(f"{quoted(text)} is not a campaign's name and seal.", hint) from None
    if board := order.board:
        names = {tile: tuple(map(one_line, each)) for tile, each in former.items() if tile in board.terrain}
        board = msgspec.structs.replace(board, former_names=names)
    follows = Predecessor(one_line(old.name), one_line(old.seal))
    return msgspec.structs.replace(order, board=board, follows=follows)
