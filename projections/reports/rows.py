"""A report's rows, picked out of the steps of its period. `state` is the one that they leave."""

from collections.abc import Iterator
from typing import TypeVar

from ledger.schema.core.events import Rolled, RulesChanged
from ledger.schema.core.orders import ImportDice
from ledger.schema.empires.events import PoolChanged
from ledger.schema.land.events import MapEdited, TileChanged
from ledger.schema.monastery.events import AchievementWon, DiscipleArrived, DisciplePromoted, DiscipleTrained
from ledger.schema.records import Event
from ledger.storage.history import History
from projections.chronicle import Told, overruled
from projections.reports import model as m
from projections.reports.model import dated
from projections.state import State

E = TypeVar("E", bound=Event)


def _each(steps: list[Told], *kinds: type[E]) -> Iterator[tuple[Told, E]]:
    for told in steps:
        for event in told.step.standing_events:
            if isinstance(event, kinds):
                yield told, event


def rolls(steps: list[Told], state: State) -> Iterator[m.RollRow]:
    for told, roll in _each(steps, Rolled):
        player = state.name_if_any(roll.player)
        if isinstance(told.step.order, ImportDice):
            for face in roll.faces:
                yield m.RollRow(*dated(told), player, f"D{roll.sides}", str(face), face, "real", roll.purpose)
        elif roll.faces and not roll.spare:
            faces = " ".join(map(str, roll.faces))
            yield m.RollRow(*dated(told), player, roll.dice, faces, roll.total, roll.source, roll.purpose)


def land(steps: list[Told], state: State) -> Iterator[m.LandRow]:
    for told, change in _each(steps, TileChanged):
        owners = state.name_if_any(change.old_owner), state.name_if_any(change.owner)
        yield m.LandRow(*dated(told), change.tile, change.cause, *owners, change.building)


def pools(steps: list[Told], state: State) -> list[m.PoolRow]:
    totals = {
        (player, resource): m.PoolRow(state.name(player), resource)
        for player in state.players.sheets
        for resource in state.pools.resources
    }
    for _, change in _each(steps, PoolChanged):
        pool = totals[change.player, change.resource]
        setattr(pool, change.how, getattr(pool, change.how) + change.amount)
        pool.available = pool.gained - pool.spent - pool.lapsed
    return list(totals.values())


def tiles(frame: m.Frame | None, state: State) -> list[m.TileRow]:
    if frame is None:
        return []
    armies: dict[str | None, list[str]] = {}
    for army in frame.armies:
        armies.setdefault(army.tile, []).append(f"{state.name(army.player)} {army.number}")
    return [
        m.TileRow(
            tile,
            terrain,
            frame.board.labels.get(tile),
            state.name_if_any(frame.owners.get(tile)),
            frame.buildings.get(tile),
            ", ".join(armies.get(tile, ())) or None,
        )
        for tile, terrain in frame.board.terrain.items()
    ]


def rulings(steps: list[Told], history: History, entries: list[Told]) -> list[m.RulingRow]:
    """All that the referee did by their own word. A correction counts where it was made, and where it acts."""
    found = [
        m.RulingRow(*dated(told), "ruling", told.step.force, f"{told.sentences[0]} {overruled(told.step)}")
        for told in steps
        if told.step.force and not told.step.struck and told.number not in history.edits
    ]
    for told, edit in _each(steps, MapEdited):
        found.append(m.RulingRow(*dated(told), "map edit", edit.reason, " ".join(told.sentences[1:])))
    for told, change in _each(steps, RulesChanged):
        found.append(m.RulingRow(*dated(told), "change of rules", change.reason, ", ".join(change.settings)))
    numbers, turns = {told.number for told in steps}, {(told.season, told.turn) for told in steps}
    for entry, corrected in history.corrections():
        told = entries[entry.number - 1]
        if not entry.is_late_result and (corrected.target in numbers or (told.season, told.turn) in turns):
            kind = "correction, undone" if entry.number in history.undone else "correction"
            effect = told.text.replace(f": {corrected.reason.rstrip('.')}", "", 1)
            found.append(m.RulingRow(*dated(told), kind, corrected.reason, effect))
    return sorted(found, key=lambda row: row.entry)


def achievements(steps: list[Told], state: State) -> Iterator[m.AchievementRow]:
    for told, won in _each(steps, AchievementWon):
        yield m.AchievementRow(*dated(told), won.achievement, state.name(won.player))


def disciples(steps: list[Told], state: State) -> list[m.DiscipleRow]:
    found = {}
    for _, arrived in _each(steps, DiscipleArrived):
        origin = arrived.card or arrived.disciple.partition(":")[2] or None
        found[arrived.disciple] = m.DiscipleRow(state.name(arrived.player), arrived.number, 1, origin)
    for _, trained in _each(steps, DiscipleTrained):
        found[trained.disciple].level = trained.level
    for _, promoted in _each(steps, DisciplePromoted):
        found[promoted.disciple].promoted = True
    seats = {sheet.name: seat for seat, sheet in enumerate(state.players.sheets.values())}
    return sorted(found.values(), key=lambda row: seats[row.player])
