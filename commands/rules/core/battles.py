"""C6: battles are won, drawn or unplayed."""

import re

from commands.rules.deciding import Decision, decides
from commands.rules.game import Fixture, games
from commands.rules.names import exactly_one
from ledger.errors import BadInput, Refused
from ledger.events.core import BattleFought
from ledger.orders.core import Battle
from ledger.text import plain, quoted
from projections.state import State

_POINTS = r"[0-9]{1,9}(?:[.,][0-9]{1,3})?"


def read_score(text: str) -> list[str] | None:
    parts = re.split(r" ?[-:] ?", plain(text))
    valid = len(parts) > 1 and all(re.fullmatch(_POINTS, part) for part in parts)
    return [f"{float(part.replace(',', '.')):.12g}" for part in parts] if valid else None


@decides(Battle)
def battle(state: State, order: Battle) -> Decision:
    if len(set(order.sides)) < max(2, len(order.sides)):
        raise Refused("A battle needs two or more different sides (rule C6).", "Name each side once.")
    fixture = None
    for game in games(state):
        fixture = fixture or (yield from game.fixture(state, order))
    yield (fought := _result(state, order, fixture))
    for game in games(state):
        yield from game.after_battle(state, order, fought)


def _result(state: State, order: Battle, fixture: Fixture | None) -> BattleFought:
    by_score = order.score and not (order.winner or order.draw)
    exactly_one(
        "Add --winner PLAYER, --draw, --unplayed or --score 13-7.",
        order.winner,
        order.draw,
        order.unplayed,
        by_score,
    )
    sides = (*order.sides, *(side for side in (fixture.sides if fixture else ()) if side not in order.sides))
    score = read_score(order.score) if order.score else None
    if order.score and (not score or len(score) != len(order.sides)):
        message = f"{quoted(order.score)} is not a score for {len(order.sides)} sides."
        raise BadInput(message, "Give a number for each side, in the order named, such as 13-7.")
    winners = tuple(dict.fromkeys(order.winner))
    if score and by_score:
        best = max(map(float, score))
        winners = tuple(side for side, points in zip(order.sides, score, strict=True) if float(points) == best)
        if len(winners) == len(order.sides) or (fixture and len(winners) > 1):
            winners = ()
    if outsiders := [winner for winner in winners if winner not in sides]:
        message = f"{state.name(outsiders[0])} is not a side in this battle (rule C6)."
        raise Refused(message, f"The winner is {state.cast.names(sides, 'or')}.")
    if len(winners) == len(sides):
        raise Refused("Somebody has to lose a battle that is won (rule C6).", "If nobody did, use --draw.")
    if fixture and len(winners) > 1:
        raise Refused("A battle on the map has one winner (rule C6).", "Name one, or use --draw or --off-map.")
    fought = BattleFought(
        sides, "won", winners, "-".join(score) if score else None, fixture.battle if fixture else None
    )
    if not winners:
        fought.outcome = "unplayed" if order.unplayed else "drawn"
    return fought
