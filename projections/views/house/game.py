"""Adds units, marks and actions to the views."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.schema.core.events import Rolled
from ledger.schema.ids import PlayerId, UnitId
from ledger.words.language import term, tr
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.views.game import Facts, GameViews, Json
from projections.views.house.report import AwardRow, MarkRow, UnitRow, house_sections, mark_rows
from projections.views.house.sentences import TELLERS, roll_purpose
from projections.views.reports.model import Report
from projections.views.table import Table
from projections.views.telling import Scene

TABLES: dict[str, type[Struct]] = {"units": UnitRow, "marks": MarkRow, "awards": AwardRow}


class HouseGame(GameViews):
    tellers, tables = TELLERS, TABLES

    def purpose(self, roll: Rolled, scene: Scene) -> str | None:
        return roll.by_rule and roll_purpose(roll.by_rule, roll.about)

    def constant_player_keys(self, state: State, player: PlayerId) -> Json:
        units = [
            {
                "unit": unit.name,
                "tracks": {track: unit.tracks.get(track, 0) for track in state.rules.units.tracks},
                "marks": list(state.marks.of(UnitId, unit.id)),
            }
            for unit in state.units.of(player)
        ]
        return {"marks": list(state.marks.of(PlayerId, player)), "units": units}

    def sheet(self, view: Json) -> dict[str, str]:
        units = {
            tr("Unit {name}", name=each["unit"]): ", ".join(
                [*(f"{term(name)} {n}" for name, n in each["tracks"].items()), *map(term, each["marks"])]
            )
            or tr("on the roster")
            for each in view["units"]
        }
        return {tr("Marks"): ", ".join(map(term, view["marks"])), **units}

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        facts: Facts = {}
        for unit in state.units.present():
            holder = state.names.holder(unit.player, unit.id)
            facts[UnitId, unit.id] = holder, tr("on the roster")
            facts |= {
                (UnitId, unit.id, track): (f"{holder}, {term(track)}", str(n))
                for track, n in unit.tracks.items()
            }
        for row in mark_rows(state):
            bearer = row.name if row.on in ("player", "tile") else f"{row.player}, {row.name}"
            held_by = state.land.identities.of(row.name) if row.on == "tile" else bearer
            facts[row.on, held_by, row.mark] = tr("{bearer}, mark", bearer=bearer), term(row.mark)
        return {"players": facts}

    def sections(self, report: Report) -> Iterable[Table]:
        return house_sections(report)
