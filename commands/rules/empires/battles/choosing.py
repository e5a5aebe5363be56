"""Finds the battle on the map that a result, a postponement or spent points go to."""

from collections.abc import Iterable

from commands.rules.empires.battles.banners import may_meet_this_turn
from ledger.schema.ids import TileId
from projections.state.campaign import State
from projections.state.core.game_link import linked_games
from projections.state.empires.progress import MapBattle


def narrowed(state: State, battles: Iterable[MapBattle], tile: TileId | None) -> list[MapBattle]:
    """Keep the battles that the order's --tile allows, or only its own if it already has one (C20)."""
    return linked_games(state.link, {each.id: each for each in battles}, tile, lambda battle: battle.tiles)


def needs_no_phase(state: State, battles: list[MapBattle]) -> bool:
    """Say whether an order for these battles leaves the turn's phase as it is.

    One for a battle of an earlier turn does (E16). One that has lost its battle may have been such an order,
    so it closes a phase only if it did so before, or if closing movement could yet arrange its battle (E19).
    """
    link = state.link
    if not battles and link and link.required:
        return not link.opened_phase and not any(may_meet_this_turn(state, each) for each in link.battles)
    return [each.carried for each in battles] == [True]
