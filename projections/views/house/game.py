"""Adds units, marks, awards and actions to the views and to a report's tables."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.schema.core.events import Rolled
from ledger.schema.ids import ArmyId, Kind, PlayerId, TileId, UnitId
from ledger.words.language import term, tr, trc
from ledger.words.titles import capitalised, label
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.numbers import Number
from projections.state.score import awards
from projections.views.game import Facts, GameViews, Json
from projections.views.house.sentences import TELLERS, roll_purpose
from projections.views.reports.model import Report
from projections.views.table import Cell, Column, Table, player_column, text_table
from projections.views.telling import Scene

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


TABLES: dict[str, type[Struct]] = {"units": UnitRow, "marks": MarkRow, "awards": AwardRow}


class HouseGame(GameViews):
    tellers, tables = TELLERS, TABLES

    def purpose(self, roll: Rolled, scene: Scene) -> str | None:
        return roll.by_rule and roll_purpose(roll.by_rule, roll.about)

    def constant_player_keys(self, state: State, player: PlayerId) -> Json:
        units = []
        for unit in state.units.of(player):
            levels = {track: unit.tracks.get(track, 0) for track in state.rules.units.tracks}
            units.append({"unit": unit.name, "tracks": levels, "marks": list(state.marks.of(UnitId, unit.id))})
        return {"marks": list(state.marks.of(PlayerId, player)), "units": units}

    def sheet(self, view: Json) -> dict[str, str]:
        sheet = {tr("Marks"): ", ".join(map(term, view["marks"]))}
        for unit in view["units"]:
            notes = [*(f"{term(name)} {n}" for name, n in unit["tracks"].items()), *map(term, unit["marks"])]
            sheet[tr("Unit {name}", name=unit["unit"])] = ", ".join(notes) or tr("on the roster")
        return sheet

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        facts: Facts = {}
        for unit in state.units.present():
            holder = state.names.holder(unit.player, unit.id)
            facts[UnitId, unit.id] = holder, tr("on the roster")
            for track, level in unit.tracks.items():
                facts[UnitId, unit.id, track] = f"{holder}, {term(track)}", str(level)
        for row in mark_rows(state):
            bearer = row.name if row.on in ("player", "tile") else f"{row.player}, {row.name}"
            held_by = state.land.identities.of(row.name) if row.on == "tile" else bearer
            facts[row.on, held_by, row.mark] = tr("{bearer}, mark", bearer=bearer), term(row.mark)
        return {"players": facts}

    def sections(self, report: Report) -> Iterable[Table]:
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
