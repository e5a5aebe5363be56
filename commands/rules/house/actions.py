"""Decides the `do` order: its targets (H3), whether it may be done, what it costs and what follows (H5)."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any, get_args

from msgspec import structs

from commands.rules.core.tracks import adjusted, change_track, level_of
from commands.rules.engine.deciding import Breach, Decision
from commands.rules.engine.game import Games
from commands.rules.house.effects import RuleSource, Runner
from ledger.errors import BadInput, Refused, Tip
from ledger.formulas.effects import Effect
from ledger.schema.house.events import ActionDone, ActionOwed
from ledger.schema.house.orders import Do
from ledger.schema.house.settings import Action, Rule, TargetKind
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from ledger.schema.records import Event
from ledger.words.language import term, terms, tr
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import counted, find, find_term, quoted, some, suggestion
from ledger.words.titles import label
from projections.state.campaign import State
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator, bounded, tiles_that_may_fit
from projections.views.house.in_words.explaining import cited, why_it_fails

# The field of a `do` order that holds each kind.
FIELDS = {kind: kind.removeprefix("own ") for kind in get_args(TargetKind)}

Arrangement = Callable[[Iterable[str]], Iterable[str]]  # puts targets in the order in which they are tested


def candidates(state: State, player: PlayerId, kind: TargetKind) -> list[str]:
    """List all the targets of one kind for a player, whatever the rule's `where` says."""
    match kind:
        case "own tile":
            return [*state.land.board.in_order(state.land.tiles_of(player))]
        case "tile":
            return [*state.land.board.terrain]
        case "unit":
            return [unit.id for unit in state.units.of(player)]
        case "army":
            return [army.id for army in state.armies_of(player)]
    return [other for other in state.players.active() if other != player]


def aimed(state: State, scope: Scope, kind: TargetKind, target: str) -> Scope:
    """Add a target to a scope."""
    if kind == "opponent":
        return structs.replace(scope, opponent=PlayerId(target))
    if kind == "army":
        army = state.army(ArmyId(target))
        assert army
        scope = structs.replace(scope, army=army.id, tile=None, stood=army.tile)
    elif kind == "unit":
        scope = structs.replace(scope, unit=UnitId(target))
    else:
        scope = structs.replace(scope, tile=TileId(target))
    return scope.with_opponent(state)


def fitting(
    evaluator: Evaluator, rule: Rule, scope: Scope, kind: TargetKind, arrange: Arrangement = iter
) -> Iterator[tuple[str, Scope]]:
    """Yield each target that fits the rule's `where`, with its scope."""
    tiles = tiles_that_may_fit(evaluator, rule.where, scope.player) if kind == "tile" else None
    for target in arrange(candidates(evaluator.state, scope.player, kind) if tiles is None else tiles):
        if evaluator.holds(rule.where, aim := aimed(evaluator.state, scope, kind, target)):
            yield target, aim


def runs(evaluator: Evaluator, rule: Rule, scope: Scope) -> list[tuple[str, Scope]]:
    """List a target and scope for each time that a rule's effects run. All are picked before any runs."""
    if rule.each:
        return list(fitting(evaluator, rule, scope, rule.each))
    return [("", scope.with_opponent(evaluator.state))]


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


def _effects(evaluator: Evaluator, action: Action) -> list[Effect]:
    return [effect for line in action.do for effect in evaluator.compiler.item(line).effects]


def sets_a_pace(state: State, word: str) -> bool:
    """Say whether the action so called changes how far an army goes, and so belongs before its move."""
    name = action_called(state, word)
    effects = _effects(Evaluator(state), state.rules.actions[name]) if name else []
    return any(effect.verb == "march" for effect in effects)


def with_target(state: State, order: Do) -> Do:
    """Move a typed order's target into the field for its kind: tile, unit, army or opponent."""
    # The first words of the target may end the action's name, so that a name of several words needs no quotes.
    words = [] if action_called(state, order.action) else (order.target or "").split()
    for count in range(min(len(words), _MOST_WORDS), 0, -1):
        if action_called(state, action := " ".join([order.action, *words[:count]])):
            order = structs.replace(order, action=action, target=" ".join(words[count:]) or None)
            break
    name = find_action(state, order.action)
    kind = state.rules.actions[name].choose
    if order.target and not kind:
        hint = Tip(tr("Leave out {words}.", words=quoted(order.target)))
        raise BadInput(tr("{action} takes no target (rule H3).", action=label(name)), hint)
    moved = {FIELDS[kind]: order.target} if kind and order.target else {}
    return structs.replace(order, action=name, target=None, **moved)


class Attempt:
    """Checks whether one player could do one action. An owed action takes its scope from its debt."""

    def __init__(
        self, evaluator: Evaluator, name: str, player: PlayerId, debt: ActionOwed | None = None
    ) -> None:
        self.evaluator, self.state, self.name, self.debt = evaluator, evaluator.state, name, debt
        self.action: Action = self.state.rules.actions[name]
        kept = (debt.opponent, debt.tile, debt.army, debt.unit, debt.battle, debt.challengers) if debt else ()
        self.player, self.scope = player, Scope(player, *kept)
        self.untargeted = self.scope.with_opponent(self.state)

    def aim(self, target: str | None) -> Scope:
        """Return the scope in which the action runs with this target."""
        kind = self.action.choose
        return aimed(self.state, self.scope, kind, target) if kind and target else self.untargeted

    def order(self, target: str | None = None) -> Do:
        kind = self.action.choose
        return structs.replace(Do(self.player, self.name), **({FIELDS[kind]: target} if kind else {}))

    def costs(self, scope: Scope) -> dict[str, int]:
        purses = self.evaluator.compiler.names.purses
        values = ((name, self.evaluator.value(formula, scope)) for name, formula in self.action.cost.items())
        return {find(name, purses) or name: max(0, math.floor(bounded(value))) for name, value in values}

    def choices(self, arrange: Arrangement = iter) -> Iterator[str | None]:
        """Yield each target that the action could be done with now. With no `choose`, that is None."""
        for target, scope in self.targets(arrange):
            if self.can_pay(scope) if target else not any(self.obstacles(None)):
                yield target

    def targets(self, arrange: Arrangement = iter) -> Iterator[tuple[str | None, Scope]]:
        """Yield each target that fits now, with its scope, whether or not the player can pay for it."""
        if any(self._general_obstacles()):
            return
        if kind := self.action.choose:
            fit = fitting(self.evaluator, self.action, self.scope, kind, arrange)
            yield from ((target, scope) for target, scope in fit if not self._comes_after_the_roll(scope))
        else:
            yield None, self.untargeted

    def can_pay(self, scope: Scope) -> bool:
        return not any(self._shortfalls(scope))

    @property
    def could_be_done(self) -> bool:
        return any(True for _ in self.choices())

    def obstacles(self, target: str | None) -> Iterator[Breach]:
        """Yield every reason why the action can't be done with this target."""
        action = self.action
        yield from self._general_obstacles()
        if action.each and not any(fitting(self.evaluator, action, self.scope, action.each)):
            words = self._words(kind=term(action.each))
            if action.where:
                words["condition"] = cited(action.where)
                yield Breach("H5", tr("For {player}, {action} finds no {kind} that fits {condition}", **words))
            else:
                yield Breach("H5", tr("For {player}, {action} finds no {kind} at all", **words))
        if action.choose and target:
            if target not in candidates(self.state, self.player, action.choose):
                words = self._words(kind=a_or_an(action.choose), target=self.label(target))
                yield Breach("H3", tr("{action} takes {kind}, and {target} is not one", **words), self.hint())
            elif action.where and not self.evaluator.holds(action.where, self.aim(target)):
                needs = why_it_fails(self.evaluator, action.where, self.aim(target))
                words = self._words(target=self.label(target), needs=needs)
                yield Breach("H3", tr("{target} doesn't fit {action}: it needs {needs}", **words), self.hint())
        if self._comes_after_the_roll(self.aim(target)):
            message = tr("{action} gives dice to move by, and the roll is already made", **self._words())
            yield Breach("H6", message, Tip(tr("Do it before the army rolls.")))
        yield from self._shortfalls(self.aim(target))

    def _comes_after_the_roll(self, scope: Scope) -> bool:
        """Say whether all that the action does is to give dice to armies that have their rolls."""
        effects, state = _effects(self.evaluator, self.action), self.state
        if not effects or any(each.verb != "march" for each in effects):
            return False
        scopes = [aim for _, aim in runs(self.evaluator, self.action, scope)] if self.action.each else [scope]
        aims = [(each.name, aim.swapped(state) if each.swapped else aim) for each in effects for aim in scopes]
        late = (aim and state.is_too_late_for(pace, aim.player, aim.army) for pace, aim in aims)
        return bool(aims) and all(late)

    def _words(self, **more: object) -> dict[str, Any]:
        """Return the values for a message about this attempt."""
        return {"player": self.state.name(self.player), "action": label(self.name), **more}

    def _general_obstacles(self) -> Iterator[Breach]:
        """Check the action's `if` and its `limit`, which don't depend on the target."""
        action = self.action
        if action.condition and not self.evaluator.holds(action.condition, self.untargeted):
            words = self._words(needs=why_it_fails(self.evaluator, action.condition, self.untargeted))
            yield Breach("H5", tr("{player} can't do {action} now: it needs {needs}", **words))
        if action.limit is not None and self.state.debts.done.get((self.player, self.name), 0) >= action.limit:
            words = self._words(times=counted(action.limit, "time"))
            yield Breach("H5", tr("{player} may do {action} only {times} in a turn", **words))

    def _shortfalls(self, scope: Scope) -> Iterator[Breach]:
        """Yield a breach for each cost that can't be paid."""
        state, rules = self.state, self.state.rules
        for purse, cost in self.costs(scope).items():
            unit = scope.unit_in(state) if purse in rules.units.tracks else None
            if purse in rules.units.tracks and not unit:
                words = self._words(track=term(purse))
                yield Breach("H5", tr("{action} costs a unit's {track}, and has no unit to pay it", **words))
                continue
            track = (rules.units if unit else rules).tracks.get(purse)
            payer = state.units[unit].player if unit else self.player
            has = level_of(state, payer, purse, unit) if track else state.purse(payer, purse).free
            if cost and has - cost < (least := track.min if track else 0):
                floor = tr(", which stops at {least}", least=least) if least else ""
                words = self._words(price=amount(cost, purse), payer=state.names.holder(payer, unit), has=has)
                message = tr("{action} costs {price}, and {payer} has {has}", **words)
                yield Breach("H5", message + floor, shows_roll=True)

    def label(self, target: str) -> str:
        names, kind = self.state.names, self.action.choose
        if kind == "army":
            return names.army(ArmyId(target))
        return names.label(UnitId if kind == "unit" else PlayerId if kind == "opponent" else None, target)

    def hint(self) -> str:
        """Write a hint that lists the possible targets."""
        targets = [self.label(each) for each in self.choices() if each]
        if not targets:
            return Tip(tr("It can't be done with any target now."))
        return Tip(tr("It could be done with: {targets}.", targets=some(targets, 20)))


def attempts(evaluator: Evaluator, name: str, player: PlayerId) -> list[Attempt]:
    """Return the player's one attempt at an action or, if it must be owed, one for each debt, oldest first."""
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
        message = tr("{action} takes no such target (rule H3).", action=label(name))
        raise Refused(message, tr("`campaign status` lists what can be done."))
    if not tries:
        message = tr("{player} doesn't owe {action}", player=state.name(order.player), action=label(name))
        yield Breach("H5", message, tr("`campaign status` lists what is owed."))
        tries = [Attempt(runner.evaluator, name, order.player)]
    if action.choose and not target:
        hint = next((each for each in tries if each.could_be_done), tries[0]).hint()
        words = {"action": label(name), "kind": term(action.choose)}
        raise Refused(tr("{action} needs its target: which {kind}? (rule H3)", **words), hint)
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
    """Pay one cost. Under a ruling, a player who has too little pays what they have."""
    unit = scope.unit_in(state) if purse in state.rules.units.tracks else None
    if unit or purse in state.rules.tracks:
        payer = state.units[unit].player if unit else scope.player
        return [structs.replace(change_track(state, payer, purse, -cost, unit), cause="spent")]
    if purse in state.rules.units.tracks:
        return []
    cost = min(cost, state.purse(scope.player, purse).free)
    return adjusted(state, scope.player, purse, -cost, games) if cost > 0 else []
