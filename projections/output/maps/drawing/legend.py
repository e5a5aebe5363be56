"""Makes the map's legend."""

from collections import Counter
from collections.abc import Iterator
from html import escape

from ledger.boards.board import tile_word
from ledger.words.language import number, term, terms, things, tr
from ledger.words.text import counted, listing
from projections.output.maps.drawing import art
from projections.output.maps.drawing.art import PAPER, place_size
from projections.output.maps.drawing.layers import MOST_CROSSINGS, MapDrawing, unplaced
from projections.output.maps.terrain import Look
from projections.views.heraldry import Arms
from projections.views.land.landmarks import road_links
from projections.views.reports.model import Frame

# What the games' overlays and the maps call things.
_WORDS = (
    *terms("march", "retreat, or moved", "battle", "at stake in an open game", "army", "road"),
    *things("tile", "region", "card"),
)
_NOTICE = '<text y="6" font-size="17" font-weight="700" fill="#a8201a">!</text>'


def legend(drawing: MapDrawing, frames: list[Frame]) -> list[dict[tuple[str, str], list[int]]]:
    """List what the frames show, as groups of drawings with their meanings. Each is 34 by 28, centred.

    Each comes with the numbers of the frames in which it holds, since empires and alliances come and go.
    """
    empires: dict[tuple[str, str], list[int]] = {}
    bonds: dict[tuple[str, str], list[int]] = {}
    for turn, frame in enumerate(frames):
        for line in _empires(drawing, frame, with_sizes=len(frames) == 1):
            empires.setdefault(line, []).append(turn)
        for line in _teams_and_allies(drawing, frame):
            bonds.setdefault(line, []).append(turn)
    always = [*range(len(frames))]
    others = (dict.fromkeys(lines(drawing, frames), always) for lines in (_marks, _terrains, _borders))
    return [empires, bonds, *others]


def _empires(drawing: MapDrawing, frame: Frame, with_sizes: bool) -> Iterator[tuple[str, str]]:
    sizes = Counter(frame.owners.values())
    shown = {*sizes, *(piece.player for piece in frame.overlay.pieces)}
    for player, own in sorted(frame.map_arms.items(), key=lambda each: each[1].seat):
        if player in shown:
            size = f", {counted(sizes[player], tile_word(drawing.board))}" if with_sizes else ""
            box = '<rect x="-15" y="-11" width="30" height="22" rx="3"'
            hatch = f'{box} fill="url(#{art.hatch_id(own)})" stroke="{own.colour}" stroke-width="2.5"/>'
            pen = f'font-size="14" font-weight="700" fill="{own.colour}"'
            yield f'{box} fill="{PAPER}"/>{hatch}<text y="5" {pen}>{escape(own.letter)}</text>', own.name + size


def _teams_and_allies(drawing: MapDrawing, frame: Frame) -> Iterator[tuple[str, str]]:
    teams: dict[str, list[Arms]] = {}
    for player, team in frame.teams.items():
        teams.setdefault(team, []).append(frame.map_arms[player])
    for team, members in teams.items():
        names = listing(own.name for own in members)
        yield _band(members), tr("Team {team}: {players}", team=team, players=names)
    allies = frame.overlay.allies
    pairs = ([own for player, own in frame.map_arms.items() if player in pair] for pair in allies)
    for pair in sorted(pairs, key=lambda pair: [own.seat for own in pair]):
        yield _band(pair), tr("Allies: {players}", players=listing(own.name for own in pair))


def _band(members: list[Arms]) -> str:
    """Draw the members' colours side by side, with their letters if there is room."""
    width, parts = 32 / len(members), []
    for at, own in enumerate(members):
        left, size = at * width - 16, min(12, width / art.text_width(own.letter, 1.1))
        parts.append(f'<rect x="{left:.1f}" y="-10" width="{width:.1f}" height="20" fill="{own.colour}"/>')
        if size >= 7:
            pen = f'font-size="{size:.1f}" font-weight="700" fill="#fff"'
            parts.append(f'<text x="{left + width / 2:.1f}" y="4" {pen}>{escape(own.letter)}</text>')
    return "".join(parts)


def _marks(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    built = {building for frame in frames for building in frame.buildings.values()}
    yield from (
        (f'<use href="#art-{sign}"/>', term(name)) for name, sign in drawing.buildings.items() if name in built
    )
    for tag, sign in drawing.prizes.items():
        yield art.prize(sign), tr("{tag} (scores)", tag=term(tag))
    if any(road_links(frame.board, frame.landmarks.roads) for frame in frames):
        yield art.roads([((-13, 0), (13, 0))]), term("road")
    for frame in [frame for frame in frames if frame.overlay.pieces][:1]:
        own = frame.map_arms[frame.overlay.pieces[0].player]
        icon = f'<g transform="scale(.9)">{art.shield(own.letter, "1", own.colour)}</g>'
        yield icon, tr("{piece}, and its number", piece=term(frame.overlay.noun))
    kinds = {(each.blunt, each.dashed, each.meaning) for frame in frames for each in frame.overlay.arrows}
    for blunt, dashed, meaning in sorted(kinds):
        yield art.arrow((-15, 0), (16, 0), "#77705f", dashed, 0, blunt), term(meaning)
    for drawn in [frame.overlay for frame in frames if frame.overlay.battle_tiles][:1]:
        yield '<use href="#art-battle"/>', term(drawn.contested)


def _terrains(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    alike: dict[Look, list[str]] = {}
    shown = {terrain for frame in (frames[0], frames[-1]) for terrain in frame.board.terrain.values()}
    if drawing.on_picture and shown == {"plains"}:
        shown = set()  # the map gives no terrain, and the picture shows its own
    for terrain in sorted(shown):
        alike.setdefault(drawing.look(terrain), []).append(terrain)
    for look, terrains in list(alike.items())[:24]:
        box = '<rect x="-15" y="-12" width="30" height="24" rx="3" fill="{}"/>'
        swatch, sign = box.format(look.fill), drawing.sign(terrains[0], 0, 0)
        names = listing([*map(term, terrains[:3]), *([tr("the like")] if len(terrains) > 3 else [])])
        if drawing.on_picture and look.barred:
            swatch += box.format("url(#impassable)") + f'<circle r="9" fill="{look.fill}"/>'
        elif drawing.on_picture and sign:
            swatch = art.disc(look.fill, 0)
        elif drawing.on_picture:
            names = tr("{terrain} (no sign)", terrain=names)
        yield swatch + sign, tr("{terrain} (impassable)", terrain=names) if look.barred else names
    labels = drawing.board.labels if drawing.board.hex_layout else {}
    long = [(tile, label) for tile, label in labels.items() if not place_size(label)]
    for tile, label in long[:40]:
        yield f'<text y="4" font-size="11" fill="#857e6e">{tile}*</text>', label


def _borders(drawing: MapDrawing, frames: list[Frame]) -> Iterator[tuple[str, str]]:
    geometry = drawing.geometry
    if geometry.barriers:
        yield art.barrier("M-12 3-4-3 4 3 12-3"), tr("not neighbours, though they touch")
    if geometry.crossings:
        meaning = tr("neighbours, though they lie apart") if geometry.has_coast else tr("neighbours")
        yield art.crossings([(-12 + 0j, 12 + 0j)]), meaning
    if more := len(geometry.crossings[MOST_CROSSINGS:]):
        notice = tr("{count} more borders aren't drawn: `campaign map` lists them all.", count=number(more))
        yield _NOTICE, notice
    if drawing.picture and not drawing.on_picture:
        missing: list[str] = [*unplaced(drawing.board)]
        if len(missing) > 3:
            missing[3:] = [tr("{count} more", count=number(len(missing) - 3))]
        names = listing(missing)
        notice = tr("The map's picture isn't shown, because the map gives no x and y for {names}.", names=names)
        yield _NOTICE, notice
