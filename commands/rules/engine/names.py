"""From the names that a referee types to ids, and the check that an order's ids still mean something."""

from collections.abc import Callable
from functools import cache

from msgspec import structs

from commands.rules.engine.deciding import Breach, Decision
from commands.rules.engine.game import GAMES, games
from ledger import limits
from ledger.boards.hexes import position, read_position, tile_name
from ledger.errors import BadInput, Refused
from ledger.schema.core.orders import Battle, Rename
from ledger.schema.entries import SheetRow
from ledger.schema.ids import ArmyId, DiscipleId, Kind, Name, PlayerId, TileId, references, translated
from ledger.schema.records import Order
from ledger.words.text import clean_name, clean_note, key, listing, quoted, suggestion
from projections.state import State


def _called(state: State, word: str, aliases: dict[str, str] | None) -> str | None:
    former = (player for player, name in (aliases or {}).items() if key(name) == key(word))
    return state.players.called(word) or next((each for each in former if each in state.players.sheets), None)


def side_names(text: str, is_player: Callable[[str], object]) -> tuple[str, ...]:
    """The names in `Red+Gold` (C12). A player's own name comes first, so it may have a + in it."""
    if "+" not in text or is_player(text):
        return (text,)
    parts = text.split("+")
    limits.check(len(parts), limits.SIDE, "players on a side", "Name fewer.")

    @cache
    def readings(start: int) -> list[tuple[str, ...]]:
        names = (("+".join(parts[start:stop]).strip(), stop) for stop in range(len(parts), start, -1))
        found = [(name, *rest) for name, stop in names if is_player(name) for rest in readings(stop)]
        return found[:1] if start < len(parts) else [()]

    split = tuple(part.strip() for part in parts)
    return next(iter(readings(0)), split if all(split) else (text,))


def _with_sides(state: State, order: Battle, aliases: dict[str, str] | None) -> Battle:
    def sides(words: tuple[str, ...]) -> list[tuple[str, ...]]:
        return [side_names(word, lambda name: _called(state, name, aliases)) for word in words]

    lineup = sides(order.sides)
    players, winner, forfeit = (sum(each, ()) for each in (lineup, sides(order.winner), sides(order.forfeit)))
    teams = tuple(map(len, lineup)) if len(players) > len(lineup) else order.teams
    return structs.replace(order, sides=players, winner=winner, forfeit=forfeit, teams=teams)


def find_player(state: State, word: str, aliases: dict[str, str] | None = None) -> str:
    """`aliases` are today's names, for a correction of a time when a player was called something else."""
    if player := _called(state, word, aliases):
        return player
    names = [sheet.name for sheet in state.players.sheets.values()]
    hint = suggestion(word, names) if names else "Nobody has joined yet: campaign join NAME"
    raise Refused(f"There is no player called {quoted(word)} (rule C1).", hint)


def find_tile(state: State, word: str) -> str:
    terrain = state.land.board.terrain
    if word in terrain:
        return word
    if not terrain:
        raise Refused(f"This campaign has no map, so it has no tile {quoted(word)}.", "See `campaign status`.")
    found = read_position(word)
    if found and tile_name(*found) in terrain:
        return tile_name(*found)
    for tile, label in state.land.board.labels.items():
        if key(label) == key(word) and list(state.land.board.labels.values()).count(label) == 1:
            return tile
    ends = f"{min(terrain, key=position)} to {max(terrain, key=position)}"
    raise Refused(
        f"There is no tile {quoted(word)} on the map (rule E1).", f"Tiles run from {ends}: campaign map"
    )


def army_labels(state: State, player: PlayerId) -> list[str]:
    return [label for army in state.armies.roster(player) for label in (str(army.number), army.name) if label]


def find_army(state: State, player: PlayerId, word: str) -> str:
    roster = state.armies.roster(player)
    for army in roster:
        if key(word) in (str(army.number), key(army.name or str(army.number))):
            return army.id
    labels = army_labels(state, player)
    hint = suggestion(word, labels) if roster else "They have placed none this season. See `campaign status`."
    raise Refused(f"{state.name(player)} has no army {quoted(word)} (rule E5).", hint)


def _find_disciple(state: State, player: PlayerId, word: str) -> str:
    numbers = {str(state.names.number(DiscipleId, each)): each for each in state.monastery[player].disciples}
    if key(word) not in numbers:
        hint = f"Choose disciple {listing(numbers, 'or')}." if numbers else "They have none: campaign players"
        raise Refused(f"{state.name(player)} has no disciple {quoted(word)} (rule M4).", hint)
    return numbers[key(word)]


def resolve(state: State, order: Order, aliases: dict[str, str] | None = None) -> Order:
    check_game(state, order)
    if isinstance(order, Battle):
        order = _with_sides(state, order, aliases)
    owner = ""

    def to_id(kind: Kind, word: str) -> str:
        nonlocal owner
        match kind:
            case _ if kind is PlayerId:
                player = find_player(state, word, aliases)
                owner = owner or player
                return player
            case _ if kind is TileId:
                return find_tile(state, word)
            case _ if kind is ArmyId:
                return find_army(state, owner, word)
            case _ if kind is DiscipleId:
                return _find_disciple(state, owner, word)
        return clean_name(word) if kind == Name else clean_note(word)

    return translated(order, to_id)


def resolve_row(state: State, row: SheetRow | None) -> SheetRow | None:
    return row and structs.replace(row, sides=tuple(state.players.called(name) or name for name in row.sides))


def check_game(state: State, order: Order) -> None:
    for game in GAMES:
        if game.is_on(state.rules):
            continue
        asked = [f"--{field}" for field in game.options.get(type(order), ()) if getattr(order, field)]
        if type(order).__module__.split(".")[2] in (game.section, "land" * (game.section == "empires")):
            asked = [order.command]
        if asked:
            raise Refused(
                f"`{asked[0]}` belongs to {game.title}, and these rules have no [{game.section}] section.",
                "`campaign status` lists what can be recorded here.",
            )


def check_references(state: State, order: Order) -> Decision:
    """A correction can take away what a later order names."""
    owner = ""
    for kind, value in references(order):
        if kind is PlayerId:
            owner = owner or value
            if value not in state.players.sheets:
                raise Refused(f"The player of entry {value} has not joined (rule C1).")
            if state.players[value].left and not isinstance(order, Rename) and not _called_back(state, value):
                yield Breach("C1", f"{state.name(value)} has left the campaign")
        elif kind is TileId:
            find_tile(state, value)
        elif kind is ArmyId and (value not in state.armies.by_id or state.armies[value].player != owner):
            raise Refused(f"That army of {state.name(owner)} was never placed, or is gone (rule E5).")
        elif kind is DiscipleId and value not in state.monastery[owner].disciples:
            raise Refused(f"That disciple of {state.name(owner)} never arrived, or is gone (rule M4).")


def _called_back(state: State, player: PlayerId) -> bool:
    """A ruling can bring a leaver into a battle, which then has to get its result."""
    return any(game.is_a_side(state, player) for game in games(state))


def exactly_one(hint: str, *given: object) -> None:
    if sum(map(bool, given)) != 1:
        raise BadInput("Give one result." if any(given) else "The result is missing.", hint)
