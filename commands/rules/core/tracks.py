"""Change tracks: counters that stop at their minimum and their maximum, and may reset (C5 and C15)."""

from collections.abc import Sequence

from msgspec import structs

from commands.rules.engine.deciding import Breach, Caution, Decision
from commands.rules.engine.game import Games
from ledger import limits
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import TrackChanged
from ledger.schema.core.orders import Gain, Lose, SetTracks, Spend
from ledger.schema.ids import PlayerId, UnitId
from ledger.schema.records import Event
from ledger.words.language import number, phrase, term, terms, tr
from ledger.words.plurals import amount
from ledger.words.text import find, pick_term, whose
from projections.state.campaign import State

(_SPENDABLE,) = terms("track or mine resource")


def level_of(state: State, player: PlayerId, track: str, unit: UnitId | None = None) -> int:
    return state.units[unit].tracks.get(track, 0) if unit else state.players.level(player, track)


class Overflow(Refused):
    """A change would take a track or a pool beyond the largest number that a ledger keeps (H9)."""

    def __init__(self, breach: Breach) -> None:
        super().__init__(breach.cited(), breach.hint)
        self.breach = breach

    def at(self, place: str) -> Refused:
        """Return this refusal with the place in the rules that caused it."""
        return Refused(f"{place}: {self.message}", self.hint)


def set_track(
    state: State, player: PlayerId, track: str, wanted: int, unit: UnitId | None = None
) -> TrackChanged:
    level = (state.rules.units if unit else state.rules).tracks[track].clamp(wanted)
    was = level_of(state, player, track, unit)
    if abs(level) > max(limits.NUMBER, abs(was)):
        words = phrase("This would take {whose} {track} beyond ±{limit}")
        message = tr(words, whose=whose(state.name(player)), track=term(track), limit=number(limits.NUMBER))
        hint = tr("Count {track} in larger units, or give it a max.", track=term(track))
        raise Overflow(Breach("H9", message, hint))
    return TrackChanged(player, track, was, level, level != wanted, at_minimum=wanted < level != 0, unit=unit)


def change_track(
    state: State, player: PlayerId, track: str, change: int, unit: UnitId | None = None
) -> TrackChanged:
    return set_track(state, player, track, level_of(state, player, track, unit) + change, unit)


def adjusted(state: State, player: PlayerId, name: str, change: int, games: Games) -> list[Event]:
    """Return the events of a player's own gain or loss, which a game may handle in place of a track."""
    taken = (game.take_change(state, player, name, change) for game in games.on(state))
    return next(filter(None, taken), None) or [change_track(state, player, name, change)]


def _pick_track(
    state: State, word: str, unit: UnitId | None, purses: Sequence[str] = (), what: str = "track"
) -> str:
    own, units = [*state.rules.tracks, *purses], state.rules.units.tracks
    if not unit and not find(word, own) and (name := find(word, units)):
        message = tr("{name} is a track of units (rule C18).", name=term(name))
        raise Refused(message, tr("Say whose with --unit NAME."))
    if unit and (name := find(word, own)):
        message = tr("{name} belongs to the player, not to a unit (rule C18).", name=term(name))
        raise Refused(message, tr("Leave out --unit."))
    return pick_term(word, units, "unit's track") if unit else pick_term(word, own, what)


def gain_or_lose(state: State, order: Gain | Lose, games: Games) -> Decision:
    sign, purses = (1, state.purses) if isinstance(order, Gain) else (-1, [])
    for count, word in order.amounts:
        if count < 0:
            message = tr("{count} is less than nothing.", count=count)
            raise BadInput(message, tr("Use `gain` to add and `lose` to take away."))
        name = _pick_track(state, word, order.unit, purses)
        if order.unit:
            yield change_track(state, order.player, name, sign * count, order.unit)
        else:
            yield from adjusted(state, order.player, name, sign * count, games)


def set_tracks(state: State, order: SetTracks) -> Decision:
    for word, level in order.levels.items():
        yield set_track(state, order.player, _pick_track(state, word, order.unit), level, order.unit)


def what_is_spent(state: State, order: Spend) -> str:
    """Find the track or purse that the order names, and refuse a negative amount."""
    name = _pick_track(state, order.resource, order.unit, state.purses, _SPENDABLE if state.purses else "track")
    if order.amount < 0:
        message = tr("{count} is less than nothing.", count=order.amount)
        raise BadInput(message, tr("To give points back, use `campaign gain`."))
    return name


def spend(state: State, order: Spend) -> Decision:
    name = what_is_spent(state, order)
    if order.tile:
        yield Caution(tr("--tile did nothing: a track is spent on no one battle (rule C15)."))
    change = change_track(state, order.player, name, -order.amount, order.unit)
    if change.stopped:
        holder, has = state.names.holder(order.player, order.unit), amount(change.was, name)
        words = phrase("{holder} has {has}: too little to spend {amount}")
        if change.level:
            words = phrase("{holder} has {has}, and it stops at {level}: too little to spend {amount}")
        message = tr(words, holder=holder, has=has, level=change.level, amount=order.amount)
        setting = f"units.tracks.{name}.min" if order.unit else f"tracks.{name}.min"
        yield Breach("C15", message, tr("{setting} sets how low it may go.", setting=setting))
    yield structs.replace(change, cause="spent", against=order.against)


def reset_tracks(state: State, season_too: bool) -> Decision:
    players = [(player, None) for player in state.players.active()]
    units = [(unit.player, unit.id) for player, _ in players for unit in state.units.of(player)]
    for tracks, holders in ((state.rules.tracks, players), (state.rules.units.tracks, units)):
        for name, track in tracks.items():
            due = track.resets == "turn" or (track.resets and season_too)
            for player, unit in holders if due else ():
                change = set_track(state, player, name, track.clamp(track.start), unit)
                if change.level != change.was:
                    yield structs.replace(change, cause="reset")
