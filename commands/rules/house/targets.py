"""H3: the targets of a rule."""

from collections.abc import Iterator

from msgspec import structs

from ledger.schema.house.settings import Rule, TargetKind
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from projections.state.campaign import State
from projections.state.house.evaluator import Reckoning
from projections.state.house.scope import Focus
from projections.state.house.tile_filter import worth_trying

# The field of a `do` order that holds each kind.
FIELDS: dict[TargetKind, str] = {
    "own tile": "tile",
    "tile": "tile",
    "unit": "unit",
    "army": "army",
    "opponent": "opponent",
}


def candidates(state: State, player: PlayerId, kind: TargetKind) -> list[str]:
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


def aimed(state: State, focus: Focus, kind: TargetKind, target: str) -> Focus:
    if kind == "opponent":
        return structs.replace(focus, opponent=PlayerId(target))
    if kind == "army":
        army = state.army(ArmyId(target))
        assert army
        focus = structs.replace(focus, army=army.id, tile=None, stood=army.tile)
    elif kind == "unit":
        focus = structs.replace(focus, unit=UnitId(target))
    else:
        focus = structs.replace(focus, tile=TileId(target))
    return focus.with_opponent(state)


def fitting(reckoning: Reckoning, rule: Rule, focus: Focus, kind: TargetKind) -> Iterator[tuple[str, Focus]]:
    sifted = worth_trying(reckoning, rule.where, focus.player) if kind == "tile" else None
    for target in candidates(reckoning.state, focus.player, kind) if sifted is None else sifted:
        if reckoning.holds(rule.where, aim := aimed(reckoning.state, focus, kind, target)):
            yield target, aim


def runs(reckoning: Reckoning, rule: Rule, focus: Focus) -> list[tuple[str, Focus]]:
    """Each time that a rule's effects run, all picked before the first."""
    return (
        list(fitting(reckoning, rule, focus, rule.each))
        if rule.each
        else [("", focus.with_opponent(reckoning.state))]
    )
