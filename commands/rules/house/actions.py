"""H5: what a player may `do`, and what stands in the way."""

import math
from collections.abc import Iterator

from msgspec import structs

from commands.rules.core.tracks import adjusted, change_track, level_of
from commands.rules.engine.deciding import Breach, Decision
from commands.rules.engine.game import Games
from commands.rules.house.effects import RuleSource, Runner
from commands.rules.house.targets import FIELDS, aimed, candidates, fitting, runs
from ledger.errors import BadInput, Refused, Tip
from ledger.schema.house.events import ActionDone, ActionOwed
from ledger.schema.house.orders import Do
from ledger.schema.house.settings import Action
from ledger.schema.ids import ArmyId, PlayerId, UnitId
from ledger.schema.records import Event
from ledger.words.language import term, terms, tr
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import counted, find, find_term, quoted, some, suggestion
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator, bounded
from projections.state.house.scope import Scope
from projections.views.house.in_words.explaining import cited, why_it_fails

terms("own tile", "tile", "unit", "army", "opponent")
_MOST_WORDS = 8  # after the first, in the name of an action that is typed without quotes


def action_called(state: State, word: str) -> str | None:
    known = state.rules.actions
    return find(word, known) or find(word.replace(" ", "_").replace("-", "_"), known) or find_term(word, known)


def find_action(state: State, word: str) -> str:
    if not (name := action_called(state, word)):
        known = [*map(term, state.rules.actions)]
        hint = suggestion(word, known) if known else tr("A section [actions.NAME] in the rules adds one.")
        raise Refused(tr("These rules have no action called {name} (rule H5).", name=quoted(word)), hint)
    return name


def _regrouped(state: State, order: Do) -> Do:
    """An action of several words needs no quotes: the longest that fits takes its words from the target."""
    words = (order.target or "").split()
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        if action_called(state, action := " ".join([order.action, *words[:count]])):
            return structs.replace(order, action=action, target=" ".join(words[count:]) or None)
    return order


def with_target(state: State, order: Do) -> Do:
    """A typed order, with its target in the field for its kind."""
    order = order if action_called(state, order.action) else _regrouped(state, order)
    name = find_action(state, order.action)
    kind = state.rules.actions[name].choose
    if order.target and not kind:
        raise BadInput(
            tr("{action} takes no target (rule H3).", action=term(name)),
            Tip(tr("Leave out {words}.", words=quoted(order.target))),
        )
    moved = {FIELDS[kind]: order.target} if kind and order.target else {}
    return structs.replace(order, action=name, target=None, **moved)


def scope_of(debt: ActionOwed) -> Scope:
    return Scope(debt.player, debt.opponent, debt.tile, debt.army, debt.unit, debt.battle, debt.challengers)


class Attempt:
    """One player's try at one action, with what its debt keeps if it is owed."""

    def __init__(
        self, evaluator: Evaluator, name: str, player: PlayerId, debt: ActionOwed | None = None
    ) -> None:
        self.evaluator, self.state, self.name, self.debt = evaluator, evaluator.state, name, debt
        self.action: Action = self.state.rules.actions[name]
        self.player, self.scope = player, scope_of(debt) if debt else Scope(player)
        self.untargeted = self.scope.with_opponent(self.state)

    def aim(self, target: str | None) -> Scope:
        kind = self.action.choose
        return aimed(self.state, self.scope, kind, target) if kind and target else self.untargeted

    def order(self, target: str | None = None) -> Do:
        kind = self.action.choose
        return structs.replace(Do(self.player, self.name), **({FIELDS[kind]: target} if kind else {}))

    def costs(self, scope: Scope) -> dict[str, int]:
        purses = self.evaluator.compiler.names.purses
        values = ((name, self.evaluator.value(formula, scope)) for name, formula in self.action.cost.items())
        return {find(name, purses) or name: max(0, math.floor(bounded(value))) for name, value in values}

    def choices(self) -> Iterator[str | None]:
        """Each target with which it could be done; or None alone, if it could be and needs no choice."""
        if any(self._bars()):
            return
        if not self.action.choose:
            yield from [] if any(self.obstacles(None)) else [None]
            return
        for target, scope in fitting(self.evaluator, self.action, self.scope, self.action.choose):
            if not any(self._shortfalls(scope)):
                yield target

    @property
    def could_be_done(self) -> bool:
        return any(True for _ in self.choices())

    def obstacles(self, target: str | None) -> Iterator[Breach]:
        state, action, name = self.state, self.action, term(self.name)
        yield from self._bars()
        if action.each and not any(fitting(self.evaluator, action, self.scope, action.each)):
            who, kind = state.name(self.player), term(action.each)
            if action.where:
                message = tr(
                    "For {player}, {action} finds no {kind} that fits {condition}",
                    player=who,
                    action=name,
                    kind=kind,
                    condition=cited(action.where),
                )
            else:
                message = tr(
                    "For {player}, {action} finds no {kind} at all", player=who, action=name, kind=kind
                )
            yield Breach("H5", message)
        if action.choose and target:
            if target not in candidates(state, self.player, action.choose):
                message = tr(
                    "{action} takes {kind}, and {target} is not one",
                    action=name,
                    kind=a_or_an(action.choose),
                    target=self.label(target),
                )
                yield Breach("H3", message, self.hint())
            elif action.where and not self.evaluator.holds(action.where, self.aim(target)):
                needs = why_it_fails(self.evaluator, action.where, self.aim(target))
                message = tr(
                    "{target} doesn't fit {action}: it needs {needs}",
                    target=self.label(target),
                    action=name,
                    needs=needs,
                )
                yield Breach("H3", message, self.hint())
        yield from self._shortfalls(self.aim(target))

    def _bars(self) -> Iterator[Breach]:
        """Whatever the target."""
        action, name, who = self.action, term(self.name), self.state.name(self.player)
        if action.condition and not self.evaluator.holds(action.condition, self.untargeted):
            needs = why_it_fails(self.evaluator, action.condition, self.untargeted)
            message = tr(
                "{player} can't do {action} now: it needs {needs}", player=who, action=name, needs=needs
            )
            yield Breach("H5", message)
        if action.limit is not None and self.state.debts.done.get((self.player, self.name), 0) >= action.limit:
            message = tr(
                "{player} may do {action} only {times} in a turn",
                player=who,
                action=name,
                times=counted(action.limit, "time"),
            )
            yield Breach("H5", message)

    def _shortfalls(self, scope: Scope) -> Iterator[Breach]:
        state, rules, name = self.state, self.state.rules, term(self.name)
        for purse, cost in self.costs(scope).items():
            unit = scope.unit_in(state) if purse in rules.units.tracks else None
            if purse in rules.units.tracks and not unit:
                message = tr(
                    "{action} costs a unit's {track}, and has no unit to pay it", action=name, track=term(purse)
                )
                yield Breach("H5", message)
                continue
            track = (rules.units if unit else rules).tracks.get(purse)
            payer = state.units[unit].player if unit else self.player
            has = level_of(state, payer, purse, unit) if track else state.purse(payer, purse).free
            if cost and has - cost < (least := track.min if track else 0):
                floor = tr(", which stops at {least}", least=least) if least else ""
                message = tr(
                    "{action} costs {price}, and {payer} has {has}",
                    action=name,
                    price=amount(cost, purse),
                    payer=state.names.holder(payer, unit),
                    has=has,
                )
                yield Breach("H5", message + floor, shows_roll=True)

    def label(self, target: str) -> str:
        names, kind = self.state.names, self.action.choose
        if kind == "army":
            return names.army(ArmyId(target))
        return names.label(UnitId if kind == "unit" else PlayerId if kind == "opponent" else None, target)

    def hint(self) -> str:
        targets = [self.label(each) for each in self.choices() if each]
        return Tip(
            tr("It could be done with: {targets}.", targets=some(targets, 20))
            if targets
            else tr("It can't be done with any target now.")
        )


def attempts(evaluator: Evaluator, name: str, player: PlayerId) -> list[Attempt]:
    """One for each debt, oldest first, if the action must be owed."""
    state = evaluator.state
    if not state.rules.actions[name].must_be_owed:
        return [Attempt(evaluator, name, player)]
    debts = (each for each in state.debts.owed.values() if (each.player, each.action) == (player, name))
    return [Attempt(evaluator, name, player, debt) for debt in debts]


def do(state: State, order: Do, games: Games) -> Decision:
    name, runner = find_action(state, order.action), Runner(state, games)
    action, tries = state.rules.actions[name], attempts(runner.evaluator, name, order.player)
    target = getattr(order, FIELDS[action.choose]) if action.choose else None
    if not target and (order.tile or order.unit or order.army or order.opponent):
        raise Refused(
            tr("{action} takes no such target (rule H3).", action=term(name)),
            tr("`campaign status` lists what can be done."),
        )
    if not tries:
        message = tr("{player} doesn't owe {action}", player=state.name(order.player), action=term(name))
        yield Breach("H5", message, tr("`campaign status` lists what is owed."))
        tries = [Attempt(runner.evaluator, name, order.player)]
    if action.choose and not target:
        hint = next((each for each in tries if each.could_be_done), tries[0]).hint()
        message = tr(
            "{action} needs its target: which {kind}? (rule H3)", action=term(name), kind=term(action.choose)
        )
        raise Refused(message, hint)
    attempt = next((each for each in tries if not any(each.obstacles(target))), tries[0])
    yield from attempt.obstacles(target)
    scope = attempt.aim(target)
    targets = runs(runner.evaluator, action, attempt.scope) if action.each else [(target or "", scope)]
    costs, rule = attempt.costs(scope), f"actions.{name}"
    debt = attempt.debt.debt if attempt.debt else None
    yield ActionDone(order.player, name, debt, order.tile, order.unit, order.army, order.opponent)
    for purse, cost in costs.items():
        yield from runner.emit(_payment(state, scope, purse, cost, games) if cost else (), rule)
    for each, aim in targets:
        yield from runner.run(action.do, aim, RuleSource(rule, f"do:{name}:{each}"))


def _payment(state: State, scope: Scope, purse: str, cost: int, games: Games) -> list[Event]:
    """Under a ruling, no more than there is."""
    if purse in state.rules.tracks:
        return [structs.replace(change_track(state, scope.player, purse, -cost), cause="spent")]
    if purse in state.rules.units.tracks:
        unit = scope.unit_in(state)
        paid = [change_track(state, state.units[unit].player, purse, -cost, unit)] if unit else []
        return [structs.replace(each, cause="spent") for each in paid]
    cost = min(cost, state.purse(scope.player, purse).free)
    return adjusted(state, scope.player, purse, -cost, games) if cost > 0 else []
