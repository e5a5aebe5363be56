"""Words the events of units, marks and actions, and adds them to the views and to a report's tables."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.schema.core.events import Rolled
from ledger.schema.house import events as e
from ledger.schema.ids import ArmyId, Kind, PlayerId, TileId, UnitId
from ledger.words.language import joined, term, tr, trc, trn
from ledger.words.text import some
from ledger.words.titles import capitalised, label
from projections.state.campaign import State
from projections.state.core.names import Names, owned
from projections.state.numbers import Number
from projections.state.score import awards
from projections.views.game import Facts, GameViews, Json
from projections.views.reports.model import Report
from projections.views.table import Cell, Column, Table, player_column, text_table
from projections.views.telling import Scene, tells, tells_run


def bearer(event: e.Marked, names: Names) -> str:
    """Name the tile, army, unit or player that a mark is on."""
    if event.tile or not event.player:
        return event.tile or ""
    return names.army_of(event.player, event.army) if event.army else names.holder(event.player, event.unit)


def _marked(run: list[e.Marked], scene: Scene) -> str:
    words = {"who": some([bearer(event, scene) for event in run]), "mark": term(run[0].text)}
    if run[0].on:
        return trn('{who} is marked "{mark}".', '{who} are marked "{mark}".', len(run), **words)
    return trn('{who} is no longer marked "{mark}".', '{who} are no longer marked "{mark}".', len(run), **words)


def particulars(event: e.ActionOwed | e.ActionDone, names: Names) -> str:
    """Name an action's unit, army, tile and opponent in brackets, or return "" if it has none."""
    words = [
        event.unit and names.unit(event.unit),
        event.army and names.army(event.army),
        event.tile,
        event.opponent and tr("against {player}", player=names.player(event.opponent)),
    ]
    return " (" + joined(", ", filter(None, words)) + ")" if any(words) else ""


def roll_purpose(rule: str, about: str | None) -> str:
    kind, _, name = rule.partition(".")
    purpose = tr("the {table} table", table=term(name)) if kind == "tables" else term(name)
    return trc("a roll's purpose", "{purpose} ({about})", purpose=purpose, about=about) if about else purpose


def _times(players: list[PlayerId], names: Names) -> list[str]:
    """Name each player once, with (×2) or the like after one who comes up more often."""
    return [names.player(each) + (f" (×{n})" if n > 1 else "") for each, n in Counter(players).items()]


def _owed(run: list[e.ActionOwed], scene: Scene) -> str:
    who = _times([event.player for event in run], scene)
    return trn(
        "{who} owes {action}.", "{who} owe {action}.", len(who), who=some(who), action=label(run[0].action)
    )


def _lapsed(run: list[e.DebtLapsed], scene: Scene) -> str:
    who = some(_times([event.player for event in run], scene))
    return tr("{who}: {action} is no longer owed.", who=who, action=label(run[0].action))


def _added(event: e.UnitAdded, scene: Scene) -> str:
    return tr("{player} recruits {unit}.", player=scene.player(event.player), unit=event.name)


def _renamed(event: e.UnitRenamed, scene: Scene) -> str:
    return tr("{was} is now called {name}.", was=owned(scene.player(event.player), event.was), name=event.name)


def _removed(event: e.UnitRemoved, scene: Scene) -> str:
    return tr("{unit} leaves the roster.", unit=scene.holder(event.player, event.unit))


def _done(event: e.ActionDone, scene: Scene) -> str:
    player, about = scene.player(event.player), particulars(event, scene)
    return tr("{player} does {action}{about}.", player=player, action=label(event.action), about=about)


TELLERS = (
    tells(e.UnitAdded, _added),
    tells(e.UnitRenamed, _renamed),
    tells(e.UnitRemoved, _removed),
    tells_run(e.Marked, _marked, lambda event: (event.text, event.on)),
    tells_run(e.ActionOwed, _owed, lambda event: event.action),
    tells(e.ActionDone, _done),
    tells_run(e.DebtLapsed, _lapsed, lambda event: event.action),
)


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
    """Yield each mark's text with its bearer and the bearer's player. Skip units and armies that are gone."""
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
