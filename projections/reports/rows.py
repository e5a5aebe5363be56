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
from projections.chronicle import NarratedEntry, overruled
from projections.reports import model as m
from projections.reports.model import dated
from projections.state import State

E = TypeVar("E", bound=Event)


def _each(steps: list[NarratedEntry], *kinds: type[E]) -> Iterator[tuple[NarratedEntry, E]]:
    for narrated in steps:
        for event in narrated.step.standing_events:
            if isinstance(event, kinds):
                yield narrated, event


def rolls(steps: list[NarratedEntry], state: State) -> Iterator[m.RollRow]:
    for narrated, roll in _each(steps, Rolled):
        player = state.name_if_any(roll.player)
        if isinstance(narrated.step.order, ImportDice):
            for face in roll.faces:
                yield m.RollRow(
                    *dated(narrated), player, f"D{roll.sides}", str(face), face, "real", roll.purpose
                )
        elif roll.faces and not roll.spare:
            faces = " ".join(map(str, roll.faces))
            yield m.RollRow(*dated(narrated), player, roll.dice, faces, roll.total, roll.source, roll.purpose)


def land(steps: list[NarratedEntry], state: State) -> Iterator[m.LandRow]:
    for narrated, change in _each(steps, TileChanged):
        owners = state.name_if_any(change.old_owner), state.name_if_any(change.owner)
        yield m.LandRow(*dated(narrated), change.tile, change.cause, *owners, change.building)


def pools(steps: list[NarratedEntry], state: State) -> list[m.PoolRow]:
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


def rulings(steps: list[NarratedEntry], history: History, entries: list[NarratedEntry]) -> list[m.RulingRow]:
    """All that the referee did by their own word. A correction counts where it was made, and where it acts."""
    found = [
        m.RulingRow(
            *dated(narrated),
            "ruling",
            narrated.step.force,
            f"{narrated.sentences[0]} {overruled(narrated.step)}",
        )
        for narrated in steps
        if narrated.step.force and not narrated.step.struck and narrated.number not in history.edits
    ]
    for narrated, edit in _each(steps, MapEdited):
        found.append(m.RulingRow(*dated(narrated), "map edit", edit.reason, " ".join(narrated.sentences[1:])))
    for narrated, change in _each(steps, RulesChanged):
        found.append(
            m.RulingRow(*dated(narrated), "change of rules", change.reason, ", ".join(change.settings))
        )
    numbers, turns = (
        {narrated.number for narrated in steps},
        {(narrated.season, narrated.turn) for narrated in steps},
    )
    for entry, corrected in history.corrections():
        narrated = entries[entry.number - 1]
        if not entry.is_late_result and (
            corrected.target in numbers or (narrated.season, narrated.turn) in turns
        ):
            kind = "correction, undone" if entry.number in history.undone else "correction"
            effect = narrated.text.replace(f": {corrected.reason.rstrip('.')}", "", 1)
            found.append(m.RulingRow(*dated(narrated), kind, corrected.reason, effect))
    return sorted(found, key=lambda row: row.entry)


def achievements(steps: list[NarratedEntry], state: State) -> Iterator[m.AchievementRow]:
    for narrated, won in _each(steps, AchievementWon):
        yield m.AchievementRow(*dated(narrated), won.achievement, state.name(won.player))


def disciples(steps: list[NarratedEntry], state: State) -> list[m.DiscipleRow]:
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
