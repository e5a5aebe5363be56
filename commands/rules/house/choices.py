"""H5: each action that a player could do, with all its targets."""

from collections.abc import Iterator

from commands.rules.engine.choices import Choice
from commands.rules.house.actions import Attempt, attempts
from ledger.schema.ids import PlayerId, TileId
from projections.state.campaign import State
from projections.state.house.reckoning import Reckoning


def choices(state: State) -> Iterator[Choice]:
    reckoning = Reckoning(state)
    for player in state.players.active():
        for name in state.rules.actions:
            taken: set[str | None] = set()  # an order pays the oldest debt that it fits
            for attempt in attempts(reckoning, name, player):
                targets = [each for each in attempt.choices() if each not in taken]
                taken.update(targets)
                yield from _by_price(attempt, targets)


def _by_price(attempt: Attempt, targets: list[str | None]) -> Iterator[Choice]:
    alike: dict[tuple[tuple[str, int], ...], list[str | None]] = {}
    for target in targets:
        costs = attempt.costs(attempt.aim(target)) if attempt.action.cost else {}
        alike.setdefault(tuple(each for each in costs.items() if each[1]), []).append(target)
    player, kind = attempt.player, attempt.action.choose
    for price, run in alike.items():
        first, named = attempt.order(run[0]), list(filter(None, run))
        if kind in ("tile", "own tile"):
            yield Choice(player, first, tiles=[*map(TileId, named)], price=dict(price), checked=True)
        elif kind == "opponent":
            yield Choice(player, first, opponents=[*map(PlayerId, named)], price=dict(price), checked=True)
        else:
            yield from (
                Choice(player, attempt.order(target), price=dict(price), checked=True) for target in run
            )
