"""Adds up who has beaten whom, in one campaign or in many."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations, product

from msgspec import Struct

from ledger.schema.core.events import BattleFought
from ledger.schema.ids import PlayerId

NamedGame = tuple[BattleFought, Mapping[PlayerId, str]]  # a game, and what its players are called


class Rivalry(Struct):
    player: str
    opponent: str
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def tally(self) -> str:
        return f"{self.wins}–{self.draws}–{self.losses}"


def result_against(battle: BattleFought, player: PlayerId, other: PlayerId) -> str | None:
    own, theirs = battle.result_of(player), battle.result_of(other)
    if own != theirs:
        return "losses" if own == "lost" else "wins"  # even a side that drew did better than one that forfeited
    # Two who both lost to a third have settled nothing, but a double loss is a loss for each.
    return "draws" if own == "drawn" else "losses" if battle.outcome == "lost" else None


def rivalries(games: Iterable[NamedGame], order: Iterable[str]) -> list[Rivalry]:
    """Count each player's results against each opponent. Both are listed in the given order of names."""
    met: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for game, called in games:
        for side, others in permutations(game.lineup, 2):
            if result := result_against(game, side[0], others[0]):
                for player, other in product(side, others):
                    met[called[player], called[other]][result] += 1
    place = {name: at for at, name in enumerate(order)}
    pairs = sorted(met, key=lambda pair: (place[pair[0]], place[pair[1]]))
    return [Rivalry(one, other, **met[one, other]) for one, other in pairs]
