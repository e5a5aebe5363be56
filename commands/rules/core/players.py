"""Decide joining, leaving, coming back, absences, names, teams and groups (C1, C17, C22 and P2)."""

from commands.rules.core.pairing import knockout
from commands.rules.core.pairing.fixtures import drop_games_of, refuse_in_map_campaign
from commands.rules.engine.deciding import Breach, Caution, Decision, command
from commands.rules.engine.game import Games
from ledger import limits
from ledger.errors import BadInput, Refused
from ledger.schema.core import events as e
from ledger.schema.core.orders import Battle, Group, Handle, Join, Leave, Note, Rename, Skip, Team, Unpair
from ledger.schema.ids import NONE, PlayerId
from ledger.words.colours import read_colour
from ledger.words.language import phrase, tr, trc
from ledger.words.text import find, handle_key, key, whose
from projections.state.campaign import State


def check_not_none(name: str) -> None:
    if key(name) == NONE:
        raise Refused(tr("\"none\" means nobody, so it can't be a player's name."), tr("Choose another name."))


def _check_name_is_free(state: State, name: str, player: PlayerId) -> None:
    check_not_none(name)
    if (other := state.players.called(name)) and other != player:
        words = phrase("{other} has already joined (rule C1).")
        if state.players[other].left:
            words = phrase("{other} has left, and keeps that name (rule C1).")
        raise Refused(tr(words, other=state.name(other)), tr("Choose another name."))


def join(state: State, order: Join, games: Games) -> Decision:
    player = order.returning or PlayerId(str(state.entry))
    yield from (_come_back if order.returning else _add_player)(state, player, order)
    if order.handle:
        yield from handle(state, Handle(player, order.handle))
    for game in games.on(state):
        yield from game.on_join(state, player, order)


def _add_player(state: State, player: PlayerId, order: Join) -> Decision:
    _check_name_is_free(state, order.name, player)
    hint = tr("Run a second campaign beside it.")
    limits.check_order(len(state.players.sheets) + 1, limits.PLAYERS, trc("over the limit of", "players"), hint)
    tracks = {name: track.clamp(track.start) for name, track in state.rules.tracks.items()}
    yield e.Joined(player, order.name, tracks, read_colour(order.colour) if order.colour else None)
    if order.team and key(order.team) != NONE:
        yield _joining_team(state, player, order.team)


def _come_back(state: State, player: PlayerId, order: Join) -> Decision:
    sheet = state.players[player]
    if not sheet.left:
        message = tr("{other} has already joined (rule C1).", other=sheet.name)
        raise Refused(message, tr("Nothing more is needed."))
    yield e.Returned(player, read_colour(order.colour) if order.colour else None)
    # Leaving ended the alliance with their teammates, so they join even their old team anew.
    if team_name := order.team or sheet.team:
        yield from team(state, Team(player, team_name))


def handle(state: State, order: Handle) -> Decision:
    hint = tr("Give it as the chat shows it.")
    limits.check_order(len(order.handle), limits.NAME, trc("over the limit of", "characters in a name"), hint)
    if key(order.handle) == NONE:
        yield e.HandleChanged(order.player)
        return
    for other in state.players.sheets.values():
        if other.id != order.player and other.handle and handle_key(other.handle) == handle_key(order.handle):
            hint = tr("To free it: {command}", command=command(state, Handle(other.id, NONE)))
            message = tr("{name} already has that name in the chat, and no two share one.", name=other.name)
            raise Refused(message, hint)
        if other.id != order.player and not other.handle and handle_key(other.name) == handle_key(order.handle):
            shadowed = phrase("Orders from {handle} will not be {whose}, who needs a handle too.")
            yield Caution(tr(shadowed, handle=order.handle, whose=whose(other.name)))
    yield e.HandleChanged(order.player, order.handle)


def leave(state: State, order: Leave, games: Games) -> Decision:
    if state.players[order.player].left:
        message = tr("{player} has already left (rule C1).", player=state.name(order.player))
        raise Refused(message, tr("Nothing more is needed."))
    yield e.Left(order.player)
    yield from drop_games_of(state, order.player)
    for game in games.on(state):
        yield from game.on_leave(state, order.player)
    yield from knockout.move_along(state)


def _joining_team(state: State, player: PlayerId, name: str) -> e.TeamChanged:
    return e.TeamChanged(player, find(name, state.players.teams()) or name)


def team(state: State, order: Team) -> Decision:
    """Change a player's team. That closes no open game, so warn of any between the new teammates (C16)."""
    leaving = key(order.team) == NONE
    yield e.TeamChanged(order.player) if leaving else _joining_team(state, order.player, order.team)
    for each in state.open_games.waiting.values():
        if order.player in each.sides and state.players.are_teammates(*each.sides) and not each.round_of:
            words = phrase("{sides} are now teammates, but still have a game open.")
            if each.tile:
                words = phrase("{sides} are now teammates, but still have a game open for {tile}.")
            calling_off = Unpair(*each.sides) if each.is_fixture else Battle(each.sides, unplayed=True)
            remedy = tr("To call it off: {command}", command=command(state, calling_off))
            yield Caution(tr(words, sides=state.names.listing(each.sides), tile=each.tile) + " " + remedy)


def group(state: State, order: Group) -> Decision:
    refuse_in_map_campaign(state)
    known = filter(None, state.players.groups())
    name = None if key(order.name) == NONE else find(order.name, known) or order.name
    yield e.GroupChanged(tuple(dict.fromkeys(order.players)), name)


def skip(state: State, order: Skip) -> Decision:
    """Skip a player. With --turns, this may also lengthen, shorten or end an absence."""
    turns = 1 if order.turns is None else order.turns
    if not 0 <= turns <= limits.NUMBER:
        message = tr("Nobody is absent for {turns} turns (rule C1).", turns=turns)
        raise BadInput(message, tr("Give --turns 1 or more: this one counts. 0 ends an absence."))
    if turns == 0:
        if order.player not in state.players.skipped:
            message = tr("{player} is not absent", player=state.name(order.player))
            yield Breach("C22", message, tr("Nothing more is needed."))
        yield e.AbsenceEnded(order.player)
        return
    changes_it = order.turns and turns != state.players.away.get(order.player, 0) + 1
    if order.player in state.players.skipped and not changes_it:
        yield Breach("C1", tr("{player} is already skipped this turn", player=state.name(order.player)))
    yield e.Skipped(order.player, turns)


def continue_absences(state: State) -> Decision:
    """Skip, in the new turn, everyone who is still away."""
    for player, turns in list(state.players.away.items()):
        if turns and not state.players[player].left:
            yield e.Skipped(player, turns)


def rename(state: State, order: Rename) -> Decision:
    _check_name_is_free(state, order.name, order.player)
    yield e.Renamed(order.player, order.name, state.name(order.player))


def note(state: State, order: Note) -> Decision:
    yield e.Noted(order.text)
