"""C1 and C17: joining, leaving, absences, names and teams."""

from commands.rules.core.challenges import lapse_games
from commands.rules.engine.deciding import Breach, Decision
from commands.rules.engine.game import Games
from ledger import limits
from ledger.errors import Refused
from ledger.schema.core.events import Joined, Left, Noted, Renamed, Skipped, TeamChanged
from ledger.schema.core.orders import Join, Leave, Note, Rename, Skip, Team
from ledger.schema.ids import NONE, PlayerId
from ledger.words.colours import read_colour
from ledger.words.text import find, key
from projections.state import State


def _check_name_is_free(state: State, name: str, player: PlayerId) -> None:
    if key(name) == NONE:
        raise Refused("\"none\" means nobody, so it can't be a player's name.", "Choose another name.")
    if (other := state.players.called(name)) and other != player:
        taken = "has left, and keeps that name" if state.players[other].left else "has already joined"
        raise Refused(f"{state.name(other)} {taken} (rule C1).", "Choose another name.")


def join(state: State, order: Join, games: Games) -> Decision:
    player = PlayerId(str(state.entry))
    _check_name_is_free(state, order.name, player)
    limits.check(len(state.players.sheets) + 1, limits.PLAYERS, "players", "Run a second campaign beside it.")
    tracks = {name: track.clamp(track.start) for name, track in state.rules.tracks.items()}
    yield Joined(player, order.name, tracks, read_colour(order.colour) if order.colour else None)
    if order.team and key(order.team) != NONE:
        yield _joining_team(state, player, order.team)
    for game in games.on(state):
        yield from game.on_join(state, player, order)


def leave(state: State, order: Leave, games: Games) -> Decision:
    if state.players[order.player].left:
        raise Refused(f"{state.name(order.player)} has already left (rule C1).", "Nothing more is needed.")
    yield Left(order.player)
    yield from lapse_games(state, order.player)
    for game in games.on(state):
        yield from game.on_leave(state, order.player)


def _joining_team(state: State, player: PlayerId, name: str) -> TeamChanged:
    return TeamChanged(player, find(name, state.players.teams()) or name)


def team(state: State, order: Team) -> Decision:
    leaving = key(order.team) == NONE
    yield TeamChanged(order.player) if leaving else _joining_team(state, order.player, order.team)


def skip(state: State, order: Skip, games: Games) -> Decision:
    if order.player in state.players.skipped:
        yield Breach("C1", f"{state.name(order.player)} is already skipped this turn")
    yield Skipped(order.player)
    for game in games.on(state):
        yield from game.on_skip(state, order.player)


def rename(state: State, order: Rename) -> Decision:
    _check_name_is_free(state, order.name, order.player)
    yield Renamed(order.player, order.name, state.name(order.player))


def note(state: State, order: Note) -> Decision:
    yield Noted(order.text)
