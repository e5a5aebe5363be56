"""Draws the map for a terminal: hexes in plain ASCII, and regions or cards as a table or as sentences."""

import textwrap
from collections.abc import Iterator
from itertools import groupby, permutations

from ledger.boards.board import tile_word
from ledger.boards.hexes import is_flat, is_shifted, position, tile_name
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import BUILDINGS
from ledger.words.language import phrase, term, tr, trc
from ledger.words.text import counted, listing
from ledger.words.titles import label
from projections.output.maps.terrain import WATER, building_signs, look_of
from projections.output.terminal.tables import Blocks, Paragraph
from projections.state.campaign import State
from projections.views.heraldry import Arms, heraldry, map_arms
from projections.views.land.landmarks import landmarks, road_links
from projections.views.land.overlay import Overlay, Piece, stakes
from projections.views.land.regions import passable, regions_table
from projections.views.spans import Line, Span
from projections.views.table import Table

_FLAT = ("  _____  ", " /     \\ ", "/       \\", "\\       /", " \\_____/ ")
_POINTY = ("   / \\   ", " /     \\ ", "|       |", "|       |", " \\     / ", "   \\ /   ")
_SIGNS = phrase("CAP city fort mine")  # four letters at most
_EDGE, _SEA, _INSIDE = "#999999", "#3399cc", 7
_MOST_WRAPPED = 300  # rows: wrapping a table's cells is slow


class _Canvas:
    def __init__(self) -> None:
        self.rows: dict[int, dict[int, Span]] = {}

    def put(self, x: int, y: int, spans: Line) -> None:
        row = self.rows.setdefault(y, {})
        for text, colour in spans:
            row.update({x + offset: (letter, colour) for offset, letter in enumerate(text) if letter != " "})
            x += len(text)

    def lines(self) -> Iterator[Line]:
        for y in sorted(self.rows):
            row = self.rows[y]
            cells = (row.get(x, (" ", None)) for x in range(max(row, default=-1) + 1))
            by_colour = groupby(cells, lambda cell: cell[1])
            yield [("".join(letter for letter, _ in run), colour) for colour, run in by_colour]


def _piece_marks(pieces: list[Piece], arms: dict[PlayerId, Arms]) -> Line:
    """Label a hex's pieces as fully as fits: `R#1 R#2`, `R#1,2,3`, `Rx3 Bx2`, or only the letters."""
    by_player = groupby(pieces, lambda each: each.player)
    groups = [(arms[player], [each.number for each in run]) for player, run in by_player]
    forms = [
        [(f"{own.letter}#{number}", own.colour) for own, numbers in groups for number in numbers],
        [(own.letter + "#" + ",".join(map(str, numbers)), own.colour) for own, numbers in groups],
        [(f"{own.letter}x{len(numbers)}", own.colour) for own, numbers in groups],
        [(own.letter, own.colour) for own, _ in groups],
    ]
    marks = next(
        (form for form in forms if sum(len(text) + 1 for text, _ in form) <= _INSIDE + 1),
        [(trc("inside a hex", "many"), _EDGE)],
    )
    return [(f" {text}" if index else text, colour) for index, (text, colour) in enumerate(marks)]


def _centred(spans: Line) -> Line:
    return [(" " * ((_INSIDE - sum(len(text) for text, _ in spans)) // 2), None), *spans]


def _building_signs(state: State) -> dict[str, str]:
    usual = dict(zip(BUILDINGS, tr(_SIGNS).split(), strict=True))
    return usual | building_signs([*state.rules.buildings, *state.land.buildings.values()], 4, usual.values())


def _faces(state: State, tile: TileId, arms: dict[PlayerId, Arms], signs: dict[str, str]) -> list[Line]:
    look = look_of(state.land.board.terrain[tile], state.rules)
    owner, building = state.land.owners.get(tile), state.land.buildings.get(tile)
    sign: Span = (look.sign, _SEA if look is WATER else _EDGE)
    has_room = len(tile) + len(look.sign) <= 5
    title: Line = [(f" {tile:<3}", None), sign] if has_room else [(tile.center(_INSIDE), None)]
    words = [f"[{arms[owner].letter}]" if owner else "", signs[building] if building else ""]
    if len("".join(words)) > _INSIDE:
        words[0] = words[0].strip("[]") + " "
    held: Line = [("".join(words), arms[owner].colour if owner else None)]
    if not any(words) and look.barred:
        held = [(look.sign[0] * 5, sign[1])]
    return [title, _centred(held)]


def draw_map(state: State, overlay: Overlay, width: int) -> Iterator[Line]:
    """Draw the hexes, in as many strips as the width needs."""
    board, arms = state.land.board, map_arms(state, heraldry(state.players))
    layout = board.hex_layout
    assert layout
    flat = is_flat(layout)
    across = max(1, (width - 2) // 7 if flat else (width - 5) // 8)
    pieces: dict[str | None, list[Piece]] = {}
    for each in sorted(overlay.pieces, key=lambda each: (arms[each.player].seat, each.player, each.number)):
        pieces.setdefault(each.tile, []).append(each)
    signs, staked = _building_signs(state), stakes(state)
    stake = trc("inside a hex", "stake")
    left = min(position(tile)[0] for tile in board.terrain)
    ordered = sorted(board.terrain, key=position)
    strips = [list(run) for _, run in groupby(ordered, lambda tile: (position(tile)[0] - left) // across)]
    for tiles in strips:
        canvas, (first, last) = _Canvas(), (position(tiles[end])[0] for end in (0, -1))
        for tile in tiles:
            column, row = position(tile)
            shift = is_shifted(layout, column, row)
            x = (column - first) * 7 if flat else (column - first) * 8 + 4 * shift
            y = row * 4 + 2 * shift if flat else row * 4
            for offset, outline in enumerate(_FLAT if flat else _POINTY):
                canvas.put(x, y + offset, [(outline, _EDGE)])
            marks: Line = [(stake, None)] if tile in staked else _piece_marks(pieces.get(tile, []), arms)
            for offset, face in enumerate([*_faces(state, tile, arms, signs), _centred(marks)], 1):
                canvas.put(x + 1, y + offset, face)
        if len(strips) > 1:
            start, end = (tile_name(column, 1)[:-1] for column in (first, last))
            yield [(tr("Columns {first} to {last}", first=start, last=end), None)]
        yield from canvas.lines()
    yield []
    for text, colour in _legend(state, overlay, arms):
        yield from ([(line, colour)] for line in textwrap.wrap(text, width, subsequent_indent="    "))


def holders(state: State, overlay: Overlay, arms: dict[PlayerId, Arms]) -> Iterator[Span]:
    """Yield a line for each player, in their colour, with their land, pieces and allies."""
    friends: dict[PlayerId, list[PlayerId]] = {}
    for one, other in (pair for alliance in overlay.allies for pair in permutations(alliance, 2)):
        friends.setdefault(one, []).append(other)
    fielded: dict[str, list[Piece]] = {}
    for each in overlay.pieces:
        fielded.setdefault(each.player, []).append(each)
    for player in state.players.active():
        own = arms[player]
        pieces = []
        for each in fielded.get(player, ()):
            name = f"{own.letter}#{each.number} {each.name or ''}".strip()
            pieces.append(tr("{piece} on {tile}", piece=name, tile=each.tile))
        allies = state.names.listing(sorted(friends.get(player, ()), key=lambda other: arms[other].seat))
        size = counted(state.land.size(player), tile_word(state.land.board))
        facts = [size, ", ".join(pieces), allies and tr("allied with {allies}", allies=allies)]
        yield f"[{own.letter}] {own.name}: {'; '.join(filter(None, facts))}", own.colour


def _supports(overlay: Overlay, arms: dict[PlayerId, Arms]) -> Iterator[str]:
    if given := [
        f"{arms[each.player].name}, {each.origin} → {each.tile}" for each in overlay.arrows if each.blunt
    ]:
        yield tr("Support: {tiles}.", tiles="; ".join(given))


def _legend(state: State, overlay: Overlay, arms: dict[PlayerId, Arms]) -> Iterator[Span]:
    yield from holders(state, overlay, arms)
    key = tr("[X] owner") + (f", X#1 {term(overlay.noun)}" if overlay.noun else "")
    buildings = _building_signs(state).items()
    named = (sign if sign == label(kind) else f"{sign} {label(kind)}" for kind, sign in buildings)
    yield f"{key}; {', '.join(named)}.", None
    marks = {tile: state.marks.of(TileId, tile) for tile in state.land.board.terrain}
    if marked := "; ".join(f"{tile}, {listing(texts)}" for tile, texts in marks.items() if texts):
        yield tr("Marked: {tiles}.", tiles=marked), None
    if staked := "; ".join(f"{tile}, {sides}" for tile, sides in stakes(state).items()):
        yield tr("At stake: {tiles}.", tiles=staked), None
    yield from ((line, None) for line in _supports(overlay, arms))
    board, shown = state.land.board, landmarks(state)
    if roads := {tile for link in road_links(board, shown.roads) for tile in link}:
        yield tr("Roads join: {tiles}.", tiles=", ".join(board.in_order(roads))), None
    for tag, tiles in shown.scoring.items():
        yield f"{tr('{tag} (scores)', tag=term(tag))}: {', '.join(board.in_order(tiles))}.", None
    signs: dict[tuple[str, bool], dict[str, None]] = {}
    for terrain in dict.fromkeys(state.land.board.terrain.values()):
        look = look_of(terrain, state.rules)
        signs.setdefault((look.sign, look.barred), {})[term(terrain)] = None
    named = (
        f"{sign or tr('no sign:')} {passable(listing(list(terrains)[:4], 'or'), barred)}"
        for (sign, barred), terrains in signs.items()
    )
    if list(signs) != [("", False)]:
        yield tr("Terrain: {signs}.", signs="; ".join(named)), None
    if 0 < len(state.land.board.labels) <= 20:
        places = ", ".join(f"{tile} {name}" for tile, name in state.land.board.labels.items())
        yield tr("Places: {places}.", places=places), None


def _fits(table: Table, width: int) -> bool:
    """Say whether every cell fits on one line. Only the neighbours on a small map may be wrapped."""
    needed = {cells[0]: max(map(len, cells)) for cells in zip(table.headings, *table.rows, strict=True)}
    if (neighbours := tr("Neighbours")) in needed and len(table.rows) <= _MOST_WRAPPED:
        needed[neighbours] = min(needed[neighbours], 18)
    return sum(needed.values()) + 2 * (len(needed) - 1) <= width


def region_blocks(state: State, overlay: Overlay, width: int) -> Blocks:
    table = regions_table(state, overlay)
    if _fits(table, width):
        yield table
    else:
        lines = (textwrap.fill(line, width, subsequent_indent="    ") for line in _in_words(table))
        yield Paragraph("\n".join(lines))
    arms = heraldry(state.players)
    if sums := [*(text for text, _ in holders(state, overlay, arms)), *_supports(overlay, arms)]:
        yield Paragraph("\n" + "\n".join(sums), hang=4)


def _in_words(table: Table) -> Iterator[str]:
    for name, terrain, *cells in table.rows:
        facts = dict(zip(table.headings[2:], cells, strict=True))
        neighbours = facts.pop(tr("Neighbours"), "")
        yield " ".join([f"{name}, {terrain}.", *(f"{title}: {fact}." for title, fact in facts.items() if fact)])
        if neighbours:
            yield f"  {tr('Neighbours')}: {neighbours}."
