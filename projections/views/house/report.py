"""Makes a report's tables of awards, rosters and marks."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.schema.ids import ArmyId, Kind, PlayerId, TileId, UnitId
from ledger.words.language import term, tr, trc
from ledger.words.titles import capitalised, label
from projections.state.campaign import State
from projections.state.numbers import Number
from projections.state.score import awards
from projections.views.reports.model import Report
from projections.views.table import Cell, Column, Table, player_column, text_table

_BEARERS: dict[Kind, str] = {PlayerId: "player", UnitId: "unit", ArmyId: "army", TileId: "tile"}


class AwardRow(Struct):
    award: str
    players: str
    value: Number


class UnitRow(Struct):
    player: str
    unit: str
    removed: bool
    marks: str | None
    rows: dict[str, int]  # its tracks, a column each


class MarkRow(Struct):
    mark: str
    on: str
    player: str | None
    name: str


def award_rows(state: State) -> list[AwardRow]:
    return [AwardRow(each.name, state.names.listing(each.players), each.value) for each in awards(state)]


def awards_table(won: list[AwardRow]) -> Table:
    rows = ([label(row.award), row.players, row.value] for row in won)
    return text_table("awards", tr("Awards"), [tr("Award"), tr("Held by"), tr("With")], rows)


def unit_rows(state: State) -> Iterator[UnitRow]:
    seats = {player: seat for seat, player in enumerate(state.players.sheets)}
    for unit in sorted(state.units.by_id.values(), key=lambda unit: seats[unit.player]):
        levels = {track: unit.tracks.get(track, 0) for track in state.rules.units.tracks}
        marks = ", ".join(state.marks.of(UnitId, unit.id)) or None
        yield UnitRow(state.name(unit.player), unit.name, unit.removed, marks, levels)


def mark_rows(state: State) -> Iterator[MarkRow]:
    """Yield a row for each mark on something that is still in play."""
    for (kind, holder), texts in state.marks.held.items():
        player, name = None, state.names.label(kind, holder)
        if kind is UnitId:
            if (unit := state.units[UnitId(holder)]).removed:
                continue
            player = unit.player
        elif kind is ArmyId:
            if not (army := state.army(ArmyId(holder))):
                continue
            player, name = army.player, state.names.army(army.id)
        elif kind is PlayerId:
            player = PlayerId(holder)
        yield from (MarkRow(text, _BEARERS[kind], state.name_if_any(player), name) for text in texts)


def _roster_line(row: UnitRow) -> list[Cell]:
    marks = row.marks and ", ".join(map(term, row.marks.split(", ")))
    return [row.player, row.unit, *row.rows.values(), marks, trc("a unit", "removed") if row.removed else None]


def house_sections(report: Report) -> Iterator[Table]:
    yield awards_table(report.rows_of(AwardRow))
    tracks = (capitalised(label(name)) for name in report.rules.units.tracks)
    columns: list[Column | str] = [player_column(), tr("Unit"), *tracks, tr("Marks"), trc("a unit", "Now")]
    yield text_table("rosters", tr("Rosters"), columns, map(_roster_line, report.rows_of(UnitRow)))
    marks = (
        [row.player, None if row.on == "player" else row.name, term(row.mark)]
        for row in report.rows_of(MarkRow)
        if row.on != "unit"
    )
    yield text_table("marks", tr("Marks"), [player_column(), trc("a mark", "On"), tr("Mark")], marks)
