"""The land in a report: its tiles, and how they changed hands."""

from collections import defaultdict

from msgspec import Struct

from ledger.schema.ids import TileId
from ledger.words.language import phrase, tr, trc
from ledger.words.titles import label
from projections.views.reports.model import Dated, Report
from projections.views.table import Cell, Column, Table, player_column, text_table


class LandRow(Dated):
    tile: str
    cause: str
    old_owner: str | None
    owner: str | None
    building: str | None


class TileRow(Struct):
    tile: str
    terrain: str
    name: str | None
    owner: str | None
    building: str | None
    armies: str | None


def _by_player(rows: list[LandRow], role: str) -> dict[str, list[LandRow]]:
    found = defaultdict(list)
    for row in rows:
        found[getattr(row, role)].append(row)
    return found


def _passed(tile: str, words: str, player: str | None) -> str:
    return tr(words, tile=tile, player=player) if player else tile


def land_section(report: Report) -> Table:
    changes = [row for row in report.rows_of(LandRow) if row.cause != "founded"]
    ranks = frame.board.ranks if (frame := report.chapters[-1].frame) else {}
    moved = [row for row in changes if row.owner != row.old_owner]
    moved.sort(key=lambda row: ranks.get(TileId(row.tile), len(ranks)))  # a name that is gone comes last
    gains, losses = _by_player(moved, "owner"), _by_player(moved, "old_owner")
    works = _by_player([row for row in changes if row.cause == "built"], "owner")
    rows: list[list[Cell]] = []
    for player in (row.player for row in report.score):
        won = [_passed(row.tile, phrase("{tile} (from {player})"), row.old_owner) for row in gains[player]]
        lost = [_passed(row.tile, phrase("{tile} (to {player})"), row.owner) for row in losses[player]]
        built = [
            tr("{piece} on {tile}", piece=label(row.building or ""), tile=row.tile) for row in works[player]
        ]
        if won or lost or built:
            net = f"{len(won) - len(lost):+}".replace("+0", "0")
            rows.append([player, net, ", ".join(won), ", ".join(lost), ", ".join(built)])
    lists = trc("land", "Won"), trc("land", "Lost"), tr("Built")
    columns: list[Column | str] = [player_column(), Column(trc("land", "Tiles"), int), *lists]
    return text_table("land", tr("Land won and lost"), columns, rows)
