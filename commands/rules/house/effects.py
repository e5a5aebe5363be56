"""Runs a rule's `do` (H6). Effects yield the ordinary events, each labelled with its rule."""

import math
from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from commands.rules.core.rolls import warn_of_what_only_mines_do
from commands.rules.core.tracks import Overflow, adjusted, change_track, set_track
from commands.rules.engine.deciding import (
    Breach,
    ConditionMet,
    Deciding,
    Decision,
    EffectRequest,
    RollCall,
    Subtask,
    Yielded,
    throw,
)
from commands.rules.engine.game import EffectCall, EffectRunner, Games
from commands.rules.house.units import marking
from ledger import limits
from ledger.boards.dice import Dice, read_dice
from ledger.errors import Refused
from ledger.formulas.effects import Effect, Quantity
from ledger.formulas.parser import Exact
from ledger.schema.core.events import TableRead, TrackChanged
from ledger.schema.core.settings import Row
from ledger.schema.house.events import ActionOwed, Marked, UnitRemoved
from ledger.schema.records import Event
from ledger.words.language import number, phrase, term, tr
from projections.state.campaign import State
from projections.state.house.environment import NeedsRoll, Scope
from projections.state.house.evaluator import Evaluator, bounded
from projections.views.core.game import row_words
from projections.views.house.game import roll_purpose


class RuleSource(Struct, frozen=True):
    """Says which rule a `do` belongs to, and how its rolls are keyed."""

    rule: str  # such as actions.annex
    key: str  # with its target: what the keys of its rolls begin with, so that a correction finds them again
    depth: int = 0  # how many tables were rolled to reach it

    @property
    def is_trigger(self) -> bool:
        return self.rule.startswith("triggers.")


def owing(state: State, action: str, scope: Scope) -> ActionOwed:
    """Make the event by which a player owes an action, which keeps the scope for later."""
    kept = scope.opponent, scope.tile_in(state), scope.army, scope.unit, scope.battle, scope.challengers
    return ActionOwed(state.debts.next_id(state.entry), scope.player, action, *kept)


class Runner:
    def __init__(self, state: State, games: Games) -> None:
        self.state, self.evaluator = state, Evaluator(state)
        own: dict[str, EffectRunner] = {
            "gain": lambda state, call: _change_track(state, call, max(0, call.amount), games),
            "lose": lambda state, call: _change_track(state, call, -max(0, call.amount), games),
            "set": lambda state, call: _change_track(state, call, None, games),
            "owe": lambda state, call: [owing(state, call.effect.name, call.scope)],
            "mark": _mark,
            "unmark": _mark,
            "disband": _remove_unit,
        }
        # The house rules come last, so that an army is not disbanded after its rule's unit has been.
        self._runners = [*(game.effects for game in games.on(state)), own]
        # One order may roll a table thousands of times, so each row is found and worded only once.
        self._read_row = cache(self._find_row)
        self._purpose = cache(roll_purpose)

    def emit(self, items: Iterable[Yielded], rule: str) -> Decision:
        """Pass on what an effect yields, labelling its events with the rule and telling the evaluator."""
        for item in items:
            if isinstance(item, Event):
                item.by_rule = rule
                yield item
                self.evaluator.notice(item)
            else:
                yield item

    def run(self, do: tuple[str, ...], scope: Scope, source: RuleSource) -> Decision:
        for line, text in enumerate(do, 1):
            item, key = self.evaluator.compiler.item(text), f"{source.key}:{line}"
            if item.condition and not (yield from self._value(item.condition, scope, source, key)):
                continue
            if item.condition:
                yield ConditionMet(source.rule, text)
            for place, effect in enumerate(item.effects, 1):
                if not (yield EffectRequest(source.is_trigger)):
                    return
                if aim := scope.swapped(self.state) if effect.swapped else scope:
                    step = self._roll if effect.type.argument == "table" else self._apply
                    yield from step(effect, aim, source, f"{key}.{place}")

    def _value(self, formula: Quantity, scope: Scope, source: RuleSource, key: str) -> Deciding[Exact | None]:
        """Evaluate a formula, rolling its dice as they are reached. Return None if a roll wasn't made."""
        rolls: dict[int, int] = {}
        while True:
            try:
                return self.evaluator.value(formula.text, scope, rolls)
            except NeedsRoll as unrolled:
                die = unrolled.die
            call = self._call(f"{key}d{die.position}", die.dice, scope, source.rule)
            if (total := (yield from throw(call)).total) is None:
                return None
            rolls[die.position] = total

    def _call(self, key: str, dice: Dice, scope: Scope, rule: str) -> RollCall:
        unit = scope.unit_in(self.state)
        about = self.state.units[unit].name if unit else scope.tile_in(self.state)
        return RollCall(key, dice, scope.player, self._purpose(rule, about), rule, about)

    def _apply(self, effect: Effect, scope: Scope, source: RuleSource, key: str) -> Decision:
        if effect.amount and effect.name in self.state.rules.units.tracks and not scope.unit_in(self.state):
            return
        amount = (yield from self._value(effect.amount, scope, source, key)) if effect.amount else 0
        if amount is None:
            return
        call = EffectCall(effect, scope, math.floor(amount), source.rule.partition(".")[2])
        try:
            for runners in self._runners:
                if effect.verb in runners:
                    yield from self.emit(runners[effect.verb](self.state, call), source.rule)
        except Overflow as overflow:
            if not source.is_trigger:
                raise
            # Nobody can decline a trigger, so a ruling must be able to go on without this effect.
            yield overflow.breach

    def _roll(self, effect: Effect, scope: Scope, source: RuleSource, key: str) -> Decision:
        if source.depth + 1 >= limits.NESTING:
            words = phrase("This order would roll tables {depth} deep, at {table} (rule H9).")
            message = tr(words, depth=limits.NESTING, table=term(effect.name))
            raise Refused(message, tr("Give that table a row that doesn't roll again."))
        table = self.state.rules.tables[effect.name]
        total = (yield from throw(self._call(key, read_dice(table.dice), scope, f"tables.{effect.name}"))).total
        if total is None:
            return
        change = (yield from self._value(effect.amount, scope, source, key)) if effect.amount else 0
        if change is None:
            return
        modifier = math.floor(bounded(change)) if change else 0
        row, words = self._read_row(effect.name, total + modifier)
        yield from self.emit([TableRead(effect.name, words, total + modifier, modifier)], source.rule)
        yield from warn_of_what_only_mines_do(row)
        if row.do:
            deeper = RuleSource(f"tables.{effect.name}", f"{key}>{row.roll}", source.depth + 1)
            yield Subtask(self.run(row.do, scope, deeper))

    def _find_row(self, table: str, total: int) -> tuple[Row, str]:
        row = self.state.rules.tables[table].row(total)
        return row, row_words(row)


def _change_track(state: State, call: EffectCall, change: int | None, games: Games) -> list[Event]:
    """Add `change` to the effect's track. With None, set the track to the effect's amount."""
    name = call.effect.name
    unit = call.scope.unit if name in state.rules.units.tracks else None
    player = state.units[unit].player if unit else call.scope.player
    if change is None:
        events: list[Event] = [set_track(state, player, name, call.amount, unit)]
    elif not change:
        return []
    elif unit:
        events = [change_track(state, player, name, change, unit)]
    elif name not in state.rules.tracks and change > limits.NUMBER:
        message = tr("This would give over {most} {name}", most=number(limits.NUMBER), name=term(name))
        raise Overflow(Breach("H9", message, tr("Check the rule's formula.")))
    else:
        events = adjusted(state, player, name, change, games)
    return [each for each in events if not (isinstance(each, TrackChanged) and each.was == each.level)]


def _mark(state: State, call: EffectCall) -> list[Marked]:
    bearer, scope, wanted = call.effect.name, call.scope, Marked(call.effect.mark, call.effect.verb == "mark")
    if bearer == "player":
        wanted.player = scope.player
    elif bearer == "tile" and (tile := scope.tile_in(state)):
        wanted.tile = tile
    elif bearer == "unit" and (unit := scope.unit_in(state)):
        wanted.player, wanted.unit = state.units[unit].player, unit
    elif bearer == "army" and (army := state.army(scope.army_in(state))):
        wanted.player, wanted.army = army.player, army.id
    else:
        return []
    return marking(state, wanted)


def _remove_unit(state: State, call: EffectCall) -> Decision:
    if unit := call.scope.unit_in(state):
        yield UnitRemoved(state.units[unit].player, unit)
