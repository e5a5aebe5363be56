"""Connects house rules to the rules engine, and runs their triggers when their moment comes (H4)."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import ClassVar

from commands.rules.engine.deciding import (
    CalendarMoved,
    Caution,
    ChallengeMade,
    ConditionMet,
    Decider,
    Decision,
    EffectRequest,
    ResultRecorded,
    RowReached,
    Signal,
)
from commands.rules.engine.game import Consequences, Finder, Game, Games
from commands.rules.house import actions, guide, units
from commands.rules.house.actions import runs
from commands.rules.house.chat_orders import CHAT_ORDERS
from commands.rules.house.effects import RuleSource, Runner, owing
from commands.settings.rule_warnings import rule_warnings
from ledger.schema.core.orders import Join
from ledger.schema.games import Rulebook
from ledger.schema.house import orders
from ledger.schema.house.events import ActionOwed
from ledger.schema.house.settings import Occasion
from ledger.schema.ids import Kind, PlayerId, UnitId
from ledger.schema.records import Order
from projections.state.campaign import State
from projections.state.house.environment import Scope


class House(Game):
    section = "actions"
    chat_orders = CHAT_ORDERS
    title = "a club's own rules"
    finders: ClassVar[Mapping[Kind, Finder]] = {UnitId: Finder(units.find_unit, units.check_unit)}
    advise = staticmethod(guide.advise)
    close_turn = staticmethod(guide.close_turn)
    on_ending = staticmethod(guide.end_campaign)

    def __init__(self, games: Games) -> None:
        """Keep the other games, which run some of the effects."""
        self.games = games
        self.deciders: Mapping[type[Order], Decider] = {
            orders.AddUnit: units.add_unit,
            orders.RemoveUnit: units.remove_unit,
            orders.RenameUnit: units.rename_unit,
            orders.Mark: units.mark,
            orders.Unmark: units.mark,
            orders.Do: partial(actions.do, games=games),
        }

    def is_on(self, rules: Rulebook) -> bool:
        return True

    def acts_at_close(self, rules: Rulebook) -> bool:
        debts_change = any(each.must_be_owed for each in rules.actions.values())
        return debts_change or any(each.on in ("turn-end", "season-end") for each in rules.triggers.values())

    def prepare(self, state: State, order: Order) -> Order:
        if isinstance(order, orders.Marking):
            return units.with_rules_mark(state, order)
        return actions.with_target(state, order) if isinstance(order, orders.Do) else order

    def on_join(self, state: State, player: PlayerId, order: Join) -> Decision:
        """Run the start triggers for one player. A leaver who comes back has had `join` already (C22)."""
        due: list[Occasion] = ["join"] if order.returning is None else []
        due += ["season-start", "turn-start"] if state.calendar.turn == 1 else ["turn-start"]
        for occasion in due:
            yield from _run_triggers(state, self.games, [(Scope(player), (occasion,))])

    def on_signal(self, state: State, signal: Signal) -> Decision:
        if isinstance(signal, CalendarMoved):
            everyone = ((Scope(each), (signal.occasion,)) for each in state.players.active())
            yield from _run_triggers(state, self.games, everyone)
        elif isinstance(signal, ChallengeMade):
            lineup = [(side,) for side in signal.sides]
            scopes = (
                Scope(each, _facing(each, lineup), signal.tile, challengers=signal.challengers)
                for each in signal.sides
            )
            yield from _run_triggers(state, self.games, ((scope, ("challenge",)) for scope in scopes))
        elif isinstance(signal, ResultRecorded) and signal.fought.outcome != "unplayed":
            yield from _run_triggers(
                state, self.games, (_in_battle(signal, player) for player in signal.fought.sides)
            )
        elif isinstance(signal, RowReached) and signal.row.do:
            scope = Scope(signal.player, tile=signal.tile, unit=signal.unit).with_opponent(state)
            source = RuleSource(f"tables.{signal.table}", f"row:{signal.key}>{signal.row.roll}", depth=1)
            yield from Runner(state, self.games).run(signal.row.do, scope, source)

    def on_leave(self, state: State, player: PlayerId) -> Consequences:
        return guide.lapse(state, lambda debt: debt.player == player)

    def on_new_rules(self, state: State) -> Consequences:
        def is_gone(debt: ActionOwed) -> bool:
            action = state.rules.actions.get(debt.action)
            return not action or not action.must_be_owed

        marks = (text for held in state.marks.held.values() for text in held)
        warnings = rule_warnings(state.rules, state.land.board, marks)
        return [*map(Caution, warnings), *guide.lapse(state, is_gone)]


Participant = tuple[Scope, tuple[Occasion, ...]]  # a player, and what the moment is for them
_RESULTS: dict[str | None, Occasion] = {"won": "win", "drawn": "draw", "lost": "loss"}


def _run_triggers(state: State, games: Games, participants: Iterable[Participant]) -> Decision:
    """Run one moment's triggers in order, each for every participant. Then make its actions owed."""
    rules = state.rules
    if not (rules.triggers or rules.actions):
        return
    by_player = {scope.player: (scope, occasions) for scope, occasions in participants}
    seated = [by_player[player] for player in state.players.active() if player in by_player]
    runner = Runner(state, games)
    for name, trigger in rules.triggers.items():
        for scope in (scope for scope, occasions in seated if trigger.on in occasions):
            yield ConditionMet(f"triggers.{name}", "on")
            if runner.evaluator.holds(trigger.condition, scope.with_opponent(state)):
                yield ConditionMet(f"triggers.{name}", "if")
                for _, aim in runs(runner.evaluator, trigger, scope):
                    yield ConditionMet(f"triggers.{name}", "ran")
                    yield from runner.run(trigger.do, aim, RuleSource(f"triggers.{name}", ""))
    for name, action in rules.actions.items():
        for scope in (scope.with_opponent(state) for scope, occasions in seated if action.on in occasions):
            yield ConditionMet(f"actions.{name}", "on")
            if runner.evaluator.holds(action.condition, scope):
                if not (yield EffectRequest(of_trigger=True)):
                    return
                yield from runner.emit([owing(state, name, scope)], f"actions.{name}")


def _facing(player: PlayerId, lineup: Iterable[tuple[PlayerId, ...]]) -> PlayerId | None:
    """Return the first player of the first other side."""
    return next((side[0] for side in lineup if player not in side), None)


def _in_battle(signal: ResultRecorded, player: PlayerId) -> Participant:
    fought = signal.fought
    scope = Scope(
        player, _facing(player, fought.lineup), signal.tile, battle=fought, challengers=signal.challengers
    )
    return scope, ("battle", _RESULTS[fought.result_of(player)])
