"""C1, C12 and C22: the players that a referee's words name."""

from collections.abc import Callable
from functools import cache

from msgspec import structs

from ledger import limits
from ledger.errors import Refused
from ledger.schema.core.orders import Battle, Join
from ledger.schema.entries import Sent, SheetRow
from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trc
from ledger.words.text import key, quoted, suggestion
from projections.state.campaign import State


def _called(state: State, word: str, aliases: dict[PlayerId, str] | None) -> PlayerId | None:
    former = (player for player, name in (aliases or {}).items() if key(name) == key(word))
    return state.players.called(word) or next((each for each in former if each in state.players.sheets), None)


def side_names(text: str, is_player: Callable[[str], object]) -> tuple[str, ...]:
    """The names in `Red+Gold` (C12). A player's own name comes first, so it may have a + in it."""
    if "+" not in text or is_player(text):
        return (text,)
    parts = text.split("+")
    limits.check_order(
        len(parts), limits.SIDE, trc("over the limit of", "players on a side"), tr("Name fewer.")
    )

    @cache
    def readings(start: int) -> list[tuple[str, ...]]:
        names = (("+".join(parts[start:stop]).strip(), stop) for stop in range(len(parts), start, -1))
        found = [(name, *rest) for name, stop in names if is_player(name) for rest in readings(stop)]
        return found[:1] if start < len(parts) else [()]

    split = tuple(part.strip() for part in parts)
    return next(iter(readings(0)), split if all(split) else (text,))


def with_sides(state: State, order: Battle, aliases: dict[PlayerId, str] | None) -> Battle:
    def sides(words: tuple[PlayerId, ...]) -> list[tuple[PlayerId, ...]]:
        split = (side_names(word, lambda name: _called(state, name, aliases)) for word in words)
        return [tuple(map(PlayerId, side)) for side in split]

    lineup = sides(order.sides)
    players, winner, forfeit = (sum(each, ()) for each in (lineup, sides(order.winner), sides(order.forfeit)))
    teams = tuple(map(len, lineup)) if len(players) > len(lineup) else order.teams
    return structs.replace(order, sides=players, winner=winner, forfeit=forfeit, teams=teams)


def with_leaver(state: State, order: Join, aliases: dict[PlayerId, str] | None) -> Join:
    """Mark a join under a leaver's name as their return, which then outlives a correction of that name."""
    player = _called(state, order.name, aliases)
    is_back = player is not None and state.players[player].left
    return structs.replace(order, returning=PlayerId(order.name) if is_back else None)


def find_player(state: State, word: str, aliases: dict[PlayerId, str] | None = None) -> PlayerId:
    """`aliases` are today's names, for a correction of a time when a player was called something else."""
    if player := _called(state, word, aliases):
        return player
    names = [sheet.name for sheet in state.players.sheets.values()]
    hint = suggestion(word, names) if names else tr("Nobody has joined yet: campaign join NAME")
    raise Refused(tr("There is no player called {word} (rule C1).", word=quoted(word)), hint)


def resolve_row(state: State, row: SheetRow | None) -> SheetRow | None:
    return row and structs.replace(row, sides=tuple(state.players.called(name) or name for name in row.sides))


def resolve_sent(state: State, sent: tuple[Sent, ...]) -> tuple[Sent, ...]:
    return tuple(
        structs.replace(each, player=state.players.called(each.player) or each.player) for each in sent
    )
