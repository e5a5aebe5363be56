"""Works out who may challenge, and whom they must (E9, E10)."""

from collections.abc import Iterator

from msgspec import Struct

from commands.rules.empires.goes import settings
from commands.rules.engine.deciding import Breach
from ledger.schema.core.orders import Challenge
from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import phrase, tr
from ledger.words.text import whose
from projections.state.campaign import State
from projections.state.empires.progress import MapBattle

_MULTIPLE = phrase("empires.multiple_battles = true would allow it.")


class Front(Struct, frozen=True):
    """A place where a player could fight an opponent, by a line of E10."""

    line: int
    player: PlayerId
    opponent: PlayerId
    tile: TileId
    ally: PlayerId | None = None

    def order(self, fronts: list["Front"]) -> Challenge:
        """Make the shortest order that picks this front out from among `fronts`."""
        tiles = {each.tile for each in fronts if (each.opponent, each.ally) == (self.opponent, self.ally)}
        return Challenge(self.player, self.opponent, self.tile if len(tiles) > 1 else None, self.ally)


def has_challenged(state: State, player: PlayerId) -> bool:
    return any(challenge.challenger == player for challenge in state.progress.challenges())


def challenged_in(state: State, player: PlayerId) -> list[MapBattle]:
    battles = (battle for battle in state.progress.battles.values() if not battle.carried)
    return [
        battle for battle in battles if any(challenge.opponent == player for challenge in battle.challenges)
    ]


def meeting_of(state: State, player: PlayerId, other: PlayerId) -> MapBattle | None:
    """Find the battle in which two players meet, in person or by a stand-in. It may be a postponed one."""
    pair = {player, other}
    for battle in state.progress.battles.values():
        if pair <= set(battle.sides) or any(pair == {each.ally, each.opponent} for each in battle.challenges):
            return battle
    return None


def battle_to_join(state: State, opponent: PlayerId) -> MapBattle | None:
    battles = challenged_in(state, opponent) if settings(state).three_way else []
    return next((battle for battle in battles if battle.open), None)


def bars_to_challenging(state: State, player: PlayerId) -> Iterator[Breach]:
    name = state.name(player)
    if has_challenged(state, player):
        yield Breach("E9", tr("{name} has already made this turn's one challenge", name=name))
    if challenged_in(state, player) and not settings(state).multiple_battles:
        yield Breach("E9", tr("{name} has been challenged, and so may not challenge", name=name), tr(_MULTIPLE))


def bars_to_meeting(state: State, player: PlayerId, opponent: PlayerId) -> Iterator[Breach]:
    names = {"name": state.name(player), "other": state.name(opponent)}
    if state.alliances.allied(player, opponent):
        message = tr("{name} and {other} are allies", **names)
        yield Breach("E10", message, tr("`campaign unally` ends an alliance."))
    if (met := meeting_of(state, player, opponent)) and met.carried:
        message = tr("{name} and {other} can't meet until the turn after their postponed battle", **names)
        yield Breach("E16", message)
    elif met:
        yield Breach("E9", tr("{name} and {other} have already met this turn", **names))
    if has_challenged(state, opponent) and not settings(state).multiple_battles:
        yield Breach("E9", tr("{other} has challenged, and so may not be challenged", **names), tr(_MULTIPLE))
    if challenged_in(state, opponent) and not settings(state).three_way:
        hint = tr("empires.three_way = true would allow it.")
        yield Breach("E9", tr("{other} has already been challenged", **names), hint)
    if battle := battle_to_join(state, opponent):
        yield from _bars_to_joining(state, player, opponent, battle)


def _bars_to_joining(state: State, player: PlayerId, opponent: PlayerId, battle: MapBattle) -> Iterator[Breach]:
    if len(battle.sides) > 2:
        yield Breach("E9", tr("{whose} battle already has three sides", whose=whose(state.name(opponent))))
    for side in battle.sides:
        names = {"name": state.name(player), "side": state.name(side)}
        if side != opponent and state.alliances.allied(player, side):
            yield Breach("E9", tr("{name} can't join a battle in which an ally, {side}, is a side", **names))
        elif side not in (opponent, player) and meeting_of(state, player, side):
            yield Breach("E9", tr("{name} has already met {side}, who is a side in that battle", **names))


def contacts(state: State, player: PlayerId) -> list[Front]:
    """List every front where line 1, 2 or 3 of E10 holds between the player and anyone else."""
    land = state.land
    stands = {army.tile for army in state.armies.fielded(player) if army.tile}
    found = {
        Front(3, player, land.owners[tile], tile) for tile in stands if land.owners.get(tile, player) != player
    }
    for army in state.armies.fielded():
        if army.tile and army.player != player:
            if army.tile in stands:
                found.add(Front(1, player, army.player, army.tile))
            if land.owners.get(army.tile) == player:
                found.add(Front(2, player, army.player, army.tile))
    seats, tied = list(state.players.sheets), state.progress.tied_tiles()
    return sorted(
        (front for front in found if front.tile not in tied),
        key=lambda front: (front.line, seats.index(front.opponent), land.board.ranks[front.tile]),
    )


def _may_meet(state: State, player: PlayerId, opponent: PlayerId) -> bool:
    return not state.players[opponent].left and not any(bars_to_meeting(state, player, opponent))


def compulsory_fronts(state: State, player: PlayerId) -> list[Front]:
    """List the fronts of the first line of E10 that applies, against opponents whom E9 allows."""
    allowed = [front for front in contacts(state, player) if _may_meet(state, player, front.opponent)]
    return [front for front in allowed if front.line == allowed[0].line]


def stand_in_fronts(state: State, player: PlayerId) -> list[Front]:
    """List the fronts where the player could fight in an ally's place (E10, line 4)."""
    fronts = (
        Front(4, player, front.opponent, front.tile, ally)
        for ally in state.players.active()
        if state.alliances.allied(player, ally)
        for front in contacts(state, ally)
        if front.opponent != player
        and not state.alliances.allied(ally, front.opponent)
        and not meeting_of(state, ally, front.opponent)
        and _may_meet(state, player, front.opponent)
    )
    return list(dict.fromkeys(fronts))


def free_opponents(state: State, player: PlayerId) -> list[PlayerId]:
    """List the players whom this one may challenge with no tile at stake (E18)."""
    if not settings(state).free_challenges or compulsory_fronts(state, player):
        return []
    return [other for other in state.players.active() if other != player and _may_meet(state, player, other)]


def has_a_go(state: State, player: PlayerId) -> bool:
    if settings(state).banners:
        return False
    return player not in state.progress.passed and not any(bars_to_challenging(state, player))


def owed_fronts(state: State, player: PlayerId) -> list[Front]:
    return compulsory_fronts(state, player) if has_a_go(state, player) else []


def could_challenge(state: State, player: PlayerId) -> bool:
    ways = (compulsory_fronts, stand_in_fronts, free_opponents)
    return has_a_go(state, player) and any(way(state, player) for way in ways)
