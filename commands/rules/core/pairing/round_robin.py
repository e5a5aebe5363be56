"""Give each two players of a group a game, over as few turns as that takes (P4)."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from commands.rules.core.pairing.as_arranged import Lineup, as_arranged
from commands.rules.core.pairing.fixtures import arrange, last_turn
from commands.rules.core.pairing.matching import Match
from commands.rules.engine.deciding import Breach, Decision
from ledger.errors import Refused
from ledger.schema.core.orders import Pair
from ledger.schema.ids import NONE
from ledger.words.language import phrase, tr
from projections.state.campaign import State


def round_robin(state: State, order: Pair) -> Decision:
    groups = yield from as_arranged(state, order, lambda: _groups(state))
    schedules = [list(_rounds(group)) for group in groups]
    if order.twice:
        schedules = [each + [[(b, a) for a, b in games] for games in each] for each in schedules]
    now, needed, last = state.calendar.turn, max(map(len, schedules)), last_turn(state)
    if last and now + needed - 1 > last:
        words = phrase("The season is too short: this round robin would last until turn {turn} of {last}")
        hint = tr("Make smaller groups, or raise calendar.turns with `change-rules`.")
        yield Breach("P4", tr(words, turn=now + needed - 1, last=last), hint)
    players = set(chain(*groups))
    fixtures = (game for game in state.open_games.waiting.values() if game.is_fixture)
    if game := next((each for each in fixtures if players.intersection(each.sides)), None):
        message = tr("{sides} have a fixture open", sides=state.names.listing(game.sides))
        yield Breach("P4", message, tr("Record its result, or withdraw it with `unpair`."))
    for turn, rounds in enumerate(zip_longest(*schedules, fillvalue=()), now):
        for first, second in chain(*rounds):
            if NONE not in (first, second):
                yield arrange(state, first, second, turn)


def _groups(state: State) -> list[Lineup]:
    groups = [tuple(group) for group in state.players.groups().values() if len(group) > 1]
    if not groups:
        message = tr("A round robin needs two players in a group (rule P4).")
        raise Refused(message, tr("`campaign join` adds players, and `campaign group` moves them."))
    return groups


def _rounds(players: Lineup) -> Iterator[list[Match]]:
    """Yield each turn's games, by the circle method.

    An odd number sit in a circle. Each in turn rests, or meets the extra player of an even group, and their
    neighbours pair off outwards. Sides alternate with the distance, so everyone is named first by turns.
    """
    size = len(players) - 1 + len(players) % 2
    for resting in range(size):
        games = [
            (extra, players[resting]) if resting % 2 else (players[resting], extra) for extra in players[size:]
        ]
        for distance in range(1, size // 2 + 1):
            ahead, behind = players[(resting + distance) % size], players[(resting - distance) % size]
            games.append((ahead, behind) if distance % 2 else (behind, ahead))
        yield games
