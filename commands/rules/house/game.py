"""Connects house rules to the rules engine."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from commands.rules.engine.deciding import Caution, Decider, Decision, Signal
from commands.rules.engine.game import Consequences, Finder, Game, Games
from commands.rules.house import actions, guide, triggers, units
from commands.rules.house.chat_orders import CHAT_ORDERS
from commands.settings.rule_warnings import rule_warnings
from ledger.schema.core.orders import Join
from ledger.schema.games import Rulebook
from ledger.schema.house import orders
from ledger.schema.house.events import ActionOwed
from ledger.schema.house.settings import Occasion
from ledger.schema.ids import Kind, PlayerId, UnitId
from ledger.schema.records import Order
from projections.state.campaign import State
from projections.state.house.scope import Scope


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
            yield from triggers.run_triggers(state, self.games, [(Scope(player), (occasion,))])

    def on_signal(self, state: State, signal: Signal) -> Decision:
        return triggers.on_signal(state, self.games, signal)

    def on_leave(self, state: State, player: PlayerId) -> Consequences:
        return guide.lapse(state, lambda debt: debt.player == player)

    def on_new_rules(self, state: State) -> Consequences:
        def is_gone(debt: ActionOwed) -> bool:
            action = state.rules.actions.get(debt.action)
            return not action or not action.must_be_owed

        marks = (text for held in state.marks.held.values() for text in held)
        warnings = rule_warnings(state.rules, state.land.board, marks)
        return [*map(Caution, warnings), *guide.lapse(state, is_gone)]
