"""C5: counters that stop at 0 and at their maximum."""

from commands.rules.deciding import Decision, decides
from commands.rules.game import games
from ledger.errors import BadInput
from ledger.events.core import TrackChanged
from ledger.orders.core import Gain, Lose, SetTracks
from ledger.text import pick
from projections.state import State


def set_track(state: State, player: str, track: str, wanted: int) -> TrackChanged:
    level = state.rules.tracks[track].clamp(wanted)
    return TrackChanged(player, track, state.players.level(player, track), level, stopped=level != wanted)


def change_track(state: State, player: str, track: str, change: int) -> TrackChanged:
    return set_track(state, player, track, state.players.level(player, track) + change)


@decides(Gain)
def gain(state: State, order: Gain) -> Decision:
    purses = [name for game in games(state) for name in game.purses(state)]
    yield from _adjust(state, order, [*state.rules.tracks, *purses], 1)


@decides(Lose)
def lose(state: State, order: Lose) -> Decision:
    yield from _adjust(state, order, list(state.rules.tracks), -1)


def _adjust(state: State, order: Gain | Lose, names: list[str], sign: int) -> Decision:
    for amount, word in order.amounts:
        if amount < 0:
            raise BadInput(f"{amount} is less than nothing.", "Use `gain` to add and `lose` to take away.")
        name = pick(word, names, "track")
        taken = (game.take_change(state, order.player, name, sign * amount) for game in games(state))
        yield from next(filter(None, taken), None) or [change_track(state, order.player, name, sign * amount)]


@decides(SetTracks)
def set_tracks(state: State, order: SetTracks) -> Decision:
    for word, level in order.levels.items():
        yield set_track(state, order.player, pick(word, state.rules.tracks, "track"), level)
