"""C5 and C15: counters that stop at their minimum and their maximum, and may reset."""

from msgspec import structs

from commands.rules.engine.deciding import Breach, Decision
from commands.rules.engine.game import Games
from ledger.errors import BadInput
from ledger.schema.core.events import TrackChanged
from ledger.schema.core.orders import Gain, Lose, SetTracks, Spend
from ledger.schema.ids import PlayerId
from ledger.words.plurals import amount
from ledger.words.text import pick
from projections.state import State


def set_track(state: State, player: PlayerId, track: str, wanted: int) -> TrackChanged:
    level = state.rules.tracks[track].clamp(wanted)
    was = state.players.level(player, track)
    return TrackChanged(player, track, was, level, level != wanted, at_minimum=wanted < level != 0)


def change_track(state: State, player: PlayerId, track: str, change: int) -> TrackChanged:
    return set_track(state, player, track, state.players.level(player, track) + change)


def gain(state: State, order: Gain, games: Games) -> Decision:
    yield from _adjust(state, order, [*state.rules.tracks, *games.purses(state)], 1, games)


def lose(state: State, order: Lose, games: Games) -> Decision:
    yield from _adjust(state, order, list(state.rules.tracks), -1, games)


def _adjust(state: State, order: Gain | Lose, names: list[str], sign: int, games: Games) -> Decision:
    for number, word in order.amounts:
        if number < 0:
            raise BadInput(f"{number} is less than nothing.", "Use `gain` to add and `lose` to take away.")
        name = pick(word, names, "track")
        taken = (game.take_change(state, order.player, name, sign * number) for game in games.on(state))
        yield from next(filter(None, taken), None) or [change_track(state, order.player, name, sign * number)]


def set_tracks(state: State, order: SetTracks) -> Decision:
    for word, level in order.levels.items():
        yield set_track(state, order.player, pick(word, state.rules.tracks, "track"), level)


def spend(state: State, order: Spend, games: Games) -> Decision:
    name = pick(order.resource, [*state.rules.tracks, *games.purses(state)], "track or mine resource")
    if order.amount < 0:
        raise BadInput(f"{order.amount} is less than nothing.", "To give points back, use `campaign gain`.")
    if name not in state.rules.tracks:
        for game in games.on(state):
            yield from game.spend(state, order, name)
        return
    change = change_track(state, order.player, name, -order.amount)
    if change.stopped:
        floor = f", and it stops at {change.level}" if change.level else ""
        has = f"{state.name(order.player)} has {amount(change.was, name)}"
        message = f"{has}{floor}: too little to spend {order.amount}"
        yield Breach("C15", message, f"tracks.{name}.min sets how low it may go.")
    yield structs.replace(change, cause="spent", against=order.against)


def reset_tracks(state: State, season_too: bool) -> Decision:
    for name, track in state.rules.tracks.items():
        if track.resets == "turn" or (track.resets and season_too):
            for player in state.players.active():
                change = set_track(state, player, name, track.clamp(track.start))
                if change.level != change.was:
                    yield structs.replace(change, cause="reset")
