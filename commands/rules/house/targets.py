"""Finds the targets of a trigger or an action (H3)."""

from collections.abc import Iterator
from typing import get_args

from msgspec import structs

from ledger.schema.house.settings import Rule, TargetKind
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator, tiles_that_may_fit
from projections.state.house.scope import Scope

# The field of a `do` order that holds each kind.
FIELDS = {kind: kind.removeprefix("own ") for kind in get_args(TargetKind)}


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


def fitting(evaluator: Evaluator, rule: Rule, scope: Scope, kind: TargetKind) -> Iterator[tuple[str, Scope]]:
    """Yield each target that fits the rule's `where`, with its scope."""
    tiles = tiles_that_may_fit(evaluator, rule.where, scope.player) if kind == "tile" else None
    for target in candidates(evaluator.state, scope.player, kind) if tiles is None else tiles:
        if evaluator.holds(rule.where, aim := aimed(evaluator.state, scope, kind, target)):
            yield target, aim


def runs(evaluator: Evaluator, rule: Rule, scope: Scope) -> list[tuple[str, Scope]]:
    """List a target and scope for each time that a rule's effects run. All are picked before any runs."""
    if rule.each:
        return list(fitting(evaluator, rule, scope, rule.each))
    return [("", scope.with_opponent(evaluator.state))]
