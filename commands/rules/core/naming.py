"""Find the players, tracks, tables and figures that a referee's words name (C1, C12 and C22)."""

from collections.abc import Callable
from functools import cache

from msgspec import structs

from ledger import limits
from ledger.boards.dice import is_dice
from ledger.errors import BadInput, Refused
from ledger.schema.core.orders import Battle, Gain, Join, Lose, Roll, SetTracks, Spend
from ledger.schema.entries import Sent, SheetRow
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import tr, trc
from ledger.words.scores import typed_score
from ledger.words.text import key, quoted, stored_term, suggestion
from projections.state.campaign import State


def _called(state: State, word: str, aliases: dict[PlayerId, str] | None) -> PlayerId | None:
    former = (player for player, name in (aliases or {}).items() if key(name) == key(word))
    return state.players.called(word) or next((each for each in former if each in state.players.sheets), None)


def side_names(text: str, is_player: Callable[[str], object]) -> tuple[str, ...]:
    """Split a side such as `Red+Gold` into names (C12). A player's own name may have a + in it."""
    if "+" not in text or is_player(text):
        return (text,)
    parts = text.split("+")
    what = trc("over the limit of", "players on a side")
    limits.check_order(len(parts), limits.SIDE, what, tr("Name fewer."))

    @cache
    def readings(start: int) -> list[tuple[str, ...]]:
        names = (("+".join(parts[start:stop]).strip(), stop) for stop in range(len(parts), start, -1))
        found = [(name, *rest) for name, stop in names if is_player(name) for rest in readings(stop)]
        return found[:1] if start < len(parts) else [()]

    split = tuple(part.strip() for part in parts)
    return next(iter(readings(0)), split if all(split) else (text,))


def _with_score(state: State, order: Battle, aliases: dict[PlayerId, str] | None) -> Battle:
    """Read a last word such as 13-7 as the battle's score, unless a player has that name."""
    *sides, last = order.sides
    if len(sides) < 2 or _called(state, last, aliases) or not (typed := typed_score(last, len(sides))):
        return order
    if order.score:
        raise BadInput(tr("The score is given twice."), tr("Keep one of the two."))
    return structs.replace(order, sides=tuple(sides), score=typed.text)


def with_sides(state: State, order: Battle, aliases: dict[PlayerId, str] | None) -> Battle:
    """Return the battle with each side such as `Red+Gold` split into its players."""
    order = _with_score(state, order, aliases)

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
    """Find a player by name. In a correction, `aliases` gives the names that players have today."""
    if player := _called(state, word, aliases):
        return player
    names = [sheet.name for sheet in state.players.sheets.values()]
    hint = suggestion(word, names) if names else tr("Nobody has joined yet: campaign join NAME")
    raise Refused(tr("There is no player called {word} (rule C1).", word=quoted(word)), hint)


def with_terms(state: State, order: Order) -> Order:
    """Return the order with the rules' own names for the tracks, tables and figures that were typed."""
    rules = state.rules

    def track(word: str) -> str:
        return stored_term(word, [*rules.tracks, *state.purses, *rules.units.tracks])

    match order:
        case Gain() | Lose():
            return structs.replace(order, amounts=tuple((count, track(word)) for count, word in order.amounts))
        case SetTracks():
            return structs.replace(order, levels={track(word): level for word, level in order.levels.items()})
        case Spend():
            return structs.replace(order, resource=track(order.resource))
        case Roll() if not is_dice(order.what):
            return structs.replace(order, what=stored_term(order.what, rules.tables))
        case Battle() if order.figures:
            figures = {stored_term(word, rules.figures): text for word, text in order.figures.items()}
            if len(figures) < len(order.figures):
                raise BadInput(tr("A figure is given twice (rule H7)."), tr("Keep one of the two."))
            return structs.replace(order, figures=figures)
    return order


def resolve_row(state: State, row: SheetRow | None) -> SheetRow | None:
    """Return a sheet's row with its players' ids in place of their names."""
    return row and structs.replace(row, sides=tuple(state.players.called(name) or name for name in row.sides))


def resolve_sent(state: State, sent: tuple[Sent, ...]) -> tuple[Sent, ...]:
    """Return a chat's lines with their senders' ids in place of their names."""
    return tuple(
        structs.replace(each, player=state.players.called(each.player) or each.player) for each in sent
    )
