"""Clauses that a sentence about a battle may have, or lack."""

from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import trc
from projections.state.campaign import State


def at(tile: TileId | None) -> str:
    return " " + trc("a battle", "at {tile}", tile=tile) if tile else ""


def against(state: State, opponent: PlayerId | None) -> str:
    return " " + trc("a battle", "against {opponent}", opponent=state.name(opponent)) if opponent else ""
