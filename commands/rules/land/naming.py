"""Finds the tile, or the kind of building, that a referee's word names."""

from ledger.boards.board import Board
from ledger.boards.hexes import read_position, tile_name
from ledger.errors import BadInput, LedgerError, Refused, Tip
from ledger.schema.ids import TileId
from ledger.schema.land.events import Building
from ledger.words.language import term, tr
from ledger.words.lookalikes import skeleton
from ledger.words.text import find_term, key, listing, nearest, quoted, some, suggestion
from projections.state.campaign import State

_SHORTEST = 3  # letters of a region's beginning
_MOST_SUGGESTED = 5


def find_tile(state: State, word: str) -> TileId:
    board = state.land.board
    if word in board.terrain:
        return TileId(word)
    if not board.terrain:
        message = tr("This campaign has no map, so it has no tile {word}.", word=quoted(word))
        raise Refused(message, tr("See `campaign status`."))
    return _find_hex(board, word) if board.hex_layout else _find_region(board, word)


def is_tile(state: State, word: str) -> bool:
    try:
        find_tile(state, word)
    except LedgerError:
        return False
    return True


def name_of_the_time(word: str, then: State, present: State) -> str:
    """Give the earlier name of a region that is called by today's name (L6). Any other word stays."""
    if is_tile(then, word) or not is_tile(present, word):
        return word
    return then.land.identities.name(present.land.identities.of(find_tile(present, word))) or word


def _find_hex(board: Board, word: str) -> TileId:
    found = read_position(word)
    if found and tile_name(*found) in board.terrain:
        return tile_name(*found)
    labelled = [tile for tile, label in board.labels.items() if key(label) == key(word)]
    if len(labelled) == 1:
        return labelled[0]
    first, last = next(iter(board.terrain)), next(reversed(board.terrain))
    hint = tr("Tiles run from {first} to {last}: campaign map", first=first, last=last)
    raise Refused(tr("There is no tile {word} on the map (rule E1).", word=quoted(word)), hint)


def _find_region(board: Board, word: str) -> TileId:
    """Find a region by its whole or former name, or else by its beginning. Accents and punctuation may lack."""
    typed, bones = key(word), skeleton(word)
    # A coordinate is never a beginning: B12 is no way to name B120.
    may_begin = len(typed) >= _SHORTEST and not read_position(word)
    may_begin_loosely = may_begin and len(bones) >= _SHORTEST and not read_position(bones)
    former = board.former_names
    fits = (
        [tile for tile in board.terrain if key(tile) == typed]
        or [tile for tile in former if typed in map(key, former[tile])]
        or [tile for tile in board.terrain if skeleton(tile) == bones]
        or [tile for tile in former if bones in map(skeleton, former[tile])]
        or [tile for tile in board.terrain if may_begin and key(tile).startswith(typed)]
        or [tile for tile in board.terrain if may_begin_loosely and skeleton(tile).startswith(bones)]
        or [tile for tile in former if may_begin and any(key(name).startswith(typed) for name in former[tile])]
    )
    if len(fits) > 1:
        message = tr("{word} could be {names} (rule L1).", word=quoted(word), names=some(fits))
        raise Refused(message, Tip(tr("Type more of the name.")))
    if not fits:
        message = tr("There is no region called {word} (rule L1).", word=quoted(word))
        if board.is_deck:
            message = tr("There is no card called {word} (rule L1).", word=quoted(word))
        meant = listing(regions_like(board, word)[:_MOST_SUGGESTED], "or")
        hint = Tip(tr("Did you mean {name}?", name=meant)) if meant else suggestion(word, board.terrain)
        raise Refused(message, hint)
    return fits[0]


def regions_like(board: Board, word: str) -> list[str]:
    """List the regions with the word inside their name, or else the one that is spelt nearly so."""
    bones, regions = skeleton(word), list[str]([] if board.hex_layout else board.terrain)
    if holding := [tile for tile in regions if len(bones) >= _SHORTEST and bones in skeleton(tile)]:
        return holding
    return [near] if (near := nearest(word, regions)) else []


def check_tile(state: State, tile: TileId) -> None:
    if tile not in state.land.board.terrain:
        message = tr("There is no tile {word} on the map (rule E1).", word=quoted(tile))
        raise Refused(message, tr("See `campaign map`."))


def find_building(word: str, kinds: list[str]) -> Building:
    if not (found := find_term(word, kinds)):
        names = listing(map(term, kinds), "or")
        hint = tr("Choose {kinds}. [buildings.NAME] in the rules adds a kind.", kinds=names)
        raise BadInput(tr("{word} is not a kind of building here (rule L4).", word=quoted(word)), hint)
    return found
