"""Picks a report's rolls and rulings out of the steps of its period."""

from collections.abc import Iterator

from ledger.schema.core.events import Rolled, RulesChanged
from ledger.schema.core.orders import ImportDice
from ledger.schema.land.events import MapEdited
from ledger.storage.history import History
from ledger.words.language import tr
from projections.state.campaign import State
from projections.views.chronicle import overruled, worded
from projections.views.core.sentences import correction, retold
from projections.views.reports import model as m
from projections.views.reports.model import dated
from projections.views.telling import Story, events_of


def rolls(steps: Story, state: State) -> Iterator[m.RollRow]:
    rolled = {narrated.number: narrated for narrated, _ in events_of(steps, Rolled)}.values()
    told = ((each, event) for each in rolled for event in worded(each.step, state.names, each.rules))
    for narrated, roll in ((each, event) for each, event in told if isinstance(event, Rolled)):
        player = state.name_if_any(roll.player)
        if isinstance(narrated.step.order, ImportDice):
            for face in roll.faces:
                yield m.RollRow(
                    *dated(narrated), player, f"D{roll.sides}", str(face), face, "real", roll.purpose
                )
        elif roll.faces and not roll.spare:
            faces = " ".join(map(str, roll.faces))
            yield m.RollRow(*dated(narrated), player, roll.dice, faces, roll.total, roll.source, roll.purpose)


def rulings(steps: Story, history: History, entries: Story) -> list[m.RulingRow]:
    """List what the referee did by their own word. A correction counts where it was made and where it acts."""
    found = []
    for narrated in steps:
        if narrated.step.force and not narrated.step.struck and narrated.number not in history.edits:
            effect = f"{narrated.sentences[0]} {overruled(narrated.step)}"
            found.append(m.RulingRow(*dated(narrated), tr("ruling"), retold(narrated.step.force), effect))
    for narrated, edit in events_of(steps, MapEdited):
        found.append(
            m.RulingRow(*dated(narrated), tr("map edit"), edit.reason, " ".join(narrated.sentences[1:]))
        )
    for narrated, change in events_of(steps, RulesChanged):
        found.append(
            m.RulingRow(*dated(narrated), tr("change of rules"), change.reason, ", ".join(change.settings))
        )
    numbers = {narrated.number for narrated in steps}
    turns = {(narrated.season, narrated.turn) for narrated in steps}
    for entry, corrected in history.corrections():
        narrated = entries[entry.number - 1]
        in_period = corrected.target in numbers or (narrated.season, narrated.turn) in turns
        if in_period and not entry.is_late_result:
            kind = tr("correction, undone") if entry.number in history.undone else tr("correction")
            effect = " ".join([correction(corrected, with_reason=False), *narrated.sentences[1:]])
            found.append(m.RulingRow(*dated(narrated), kind, corrected.reason, effect))
    return sorted(found, key=lambda row: row.entry)
