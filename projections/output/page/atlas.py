"""Draws the page's map with all its turns, and gives the data for tapping a tile and for printing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, product
from math import ceil, sqrt
from typing import TypeVar

from ledger.schema.ids import TileId
from ledger.words.language import term
from projections.output.maps.drawing.layers import MapDrawing, Stroke, inked
from projections.state.land.identities import Identity
from projections.views.game import Json
from projections.views.offers import chat_word
from projections.views.page.seats import runs
from projections.views.reports.model import Frame, Report

_SHEET = 760, 1020  # as much as a sheet of A4 or Letter holds with a hex's name at 6 pt
_SQUEEZED = 1.25  # a map that is only so much larger is better in one piece
_OVERLAP, _MOST_SHEETS = 50, 16

Source = TypeVar("Source")


def _singly(words: dict[TileId, tuple[str, ...]]) -> Iterator[tuple[TileId, str]]:
    return ((tile, word) for tile, each in words.items() for word in each)


class Atlas:
    def __init__(self, report: Report) -> None:
        self.titles = [chapter.title for chapter in report.chapters]
        self.frames = [chapter.frame for chapter in report.chapters if chapter.frame]
        self.drawing = MapDrawing(report, self.frames)
        self.scenes = list(self.drawing.scenes(self.frames))
        self.width = max(scene.geometry.width for scene, _ in self.scenes)
        self.height = max(scene.geometry.height for scene, _ in self.scenes)
        self.ranks: dict[str, int] = {tile: at for at, tile in enumerate(self.drawing.board.terrain)}
        # A tile keeps its number through renames. Those that are gone come after those of the last map.
        self.numbers: dict[Identity, int] = {}
        self._last_names: list[str] = []
        self._by_edition: dict[int, dict[TileId, int]] = {}
        for edition, frame in {frame.edition: frame for frame in reversed(self.frames)}.items():
            for tile in frame.board.terrain:
                if (identity := frame.identities.of(tile)) not in self.numbers:
                    self.numbers[identity] = len(self._last_names)
                    self._last_names.append(tile)
                self._by_edition.setdefault(edition, {})[tile] = self.numbers[identity]

    def shown_in(self, turns: Sequence[int], hiding: str = 'display="none"') -> str:
        """Write the attributes of an element that shows only in these turns. The page opens on the last."""
        hidden = "" if len(self.frames) - 1 in turns else f" {hiding}"
        return f'data-turn="{runs(turns)}"{hidden}'

    def svg(self) -> str:
        parts = []
        holders: dict[bytes, MapDrawing] = {}  # the first scene with each picture
        defined = {self.drawing.edition}
        for scene, run in self.scenes:
            if scene.edition not in defined:
                defined.add(scene.edition)
                parts.append(f"<defs>{scene.geometry.definitions()}</defs>")
            holder = scene.picture and scene.on_picture and holders.setdefault(scene.picture.data, scene)
            parts.append(self._scene(scene, run, holder if holder and holder is not scene else None))
        return "".join(parts)

    def _scene(self, scene: MapDrawing, run: dict[int, Frame], has_picture: MapDrawing | None) -> str:
        under = self._layers({turn: scene.under(frame) for turn, frame in run.items()})
        over = self._layers({turn: scene.over(frame) for turn, frame in run.items()})
        shapes, numbers = scene.geometry.stacked(scene.board.terrain), self._by_edition[scene.edition]
        tiles = "".join(f'<use {scene.geometry.shape(tile)} data-tile="{numbers[tile]}"/>' for tile in shapes)
        return (
            f"<g {self.shown_in(tuple(run))}>{scene.base(has_picture)}{under}{scene.borders()}"
            f'<g class="marks"></g>{scene.names()}<g class="tiles" fill="none">{tiles}</g>{over}</g>'
        )

    def _layers(self, by_turn: dict[int, list[list[Stroke]]]) -> str:
        """Draw each thing once for all the turns that have it, since most of a map stays as it was."""
        parts = []
        for layer in zip(*by_turn.values(), strict=True):
            turns: dict[Stroke, list[int]] = {}
            for turn, strokes in zip(by_turn, layer, strict=True):
                for stroke in strokes:
                    turns.setdefault(stroke, []).append(turn)
            alike: dict[tuple[int, ...], list[Stroke]] = {}
            for stroke, shown in turns.items():
                alike.setdefault(tuple(shown), []).append(stroke)
            parts += [f"<g {self.shown_in(shown)}>{inked(strokes)}</g>" for shown, strokes in alike.items()]
        return "".join(parts)

    def sheets(self) -> Iterator[tuple[int, int, str]]:
        """Yield the row, column and view box of each sheet to print, unless the map can be read on one."""
        wide, high = self.width / _SHEET[0], self.height / _SHEET[1]
        lettering = 1 if self.drawing.board.hex_layout else 1.4  # a region's name is set larger
        if max(wide, high) <= _SQUEEZED * lettering:
            return
        shrink = max(lettering, sqrt(wide * high / _MOST_SHEETS))
        across, down = ceil(wide / shrink), ceil(high / shrink)
        width, height = self.width / across, self.height / down
        for row, column in product(range(down), range(across)):
            left, top = column * width - _OVERLAP, row * height - _OVERLAP
            box = left, top, width + 2 * _OVERLAP, height + 2 * _OVERLAP
            yield row + 1, column + 1, " ".join(f"{each:.0f}" for each in box)

    def data(self) -> Json:
        frames, seats = self.frames, {player: str(own.seat) for player, own in self.drawing.arms.items()}
        boards = [frame.board for frame in frames]
        labels = {self.ranks[tile]: label for tile, label in boards[-1].labels.items()}
        return {
            "tiles": self._last_names,
            "words": {at: word for tile, at in self.ranks.items() if (word := chat_word(tile)) != tile},
            "places": labels,
            "terrain": self._by_turn(boards, lambda board: board.terrain.items()),
            "tags": self._by_turn(boards, lambda board: _singly(board.tags)),
            "marks": self._by_turn([each.marks for each in frames], _singly),
            "buildings": self._by_turn([each.buildings for each in frames], dict.items),
            "armies": self._armies(),
            "turns": [
                {
                    "title": title,
                    "owners": self._grouped(((t, seats[p]) for t, p in frame.owners.items()), frame),
                    "names": self._other_names(frame),
                    "allies": sorted(sorted(seats[each] for each in pair) for pair in frame.overlay.allies),
                    "teams": {seats[player]: team for player, team in frame.teams.items()},
                }
                for title, frame in zip(self.titles, frames, strict=True)
            ],
        }

    def _by_turn(
        self, sources: list[Source], facts: Callable[[Source], Iterable[tuple[TileId, str]]]
    ) -> list[tuple[str, str, str]]:
        """List each fact with its tiles and its turns. An unchanged source is read only once."""
        turns: dict[tuple[str, str], list[int]] = {}
        for (source, _), run in groupby(range(len(sources)), lambda at: (sources[at], self.frames[at].edition)):
            alike = list(run)
            for fact in self._grouped(facts(source), self.frames[alike[0]]):
                turns.setdefault(fact, []).extend(alike)
        return [(term(value), tiles, runs(shown)) for (value, tiles), shown in turns.items()]

    def _armies(self) -> list[tuple[int, int, str, dict[int, str]]]:
        """List each army by seat, number and label, with the turns that it ended on each tile."""
        stays: dict[tuple[int, int, str], dict[int, list[int]]] = {}
        for turn, frame in enumerate(self.frames):
            for piece in frame.overlay.pieces:
                tiles = stays.setdefault((self.drawing.arms[piece.player].seat, piece.number, piece.label), {})
                tiles.setdefault(self._by_edition[frame.edition][piece.tile], []).append(turn)
        return [
            (seat, number, label, {tile: runs(turns) for tile, turns in tiles.items()})
            for (seat, number, label), tiles in sorted(stays.items())
        ]

    def _other_names(self, frame: Frame) -> list[tuple[str, int]]:
        """List the tiles that had another name in this frame than their last, each with its number."""
        numbers = {} if frame.edition == self.drawing.edition else self._by_edition[frame.edition]
        return [(tile, number) for tile, number in numbers.items() if tile != self._last_names[number]]

    def _grouped(self, values: Iterable[tuple[TileId, str]], frame: Frame) -> list[tuple[str, str]]:
        tiles: dict[str, list[int]] = {}
        for tile, value in values:
            tiles.setdefault(value, []).append(self._by_edition[frame.edition][tile])
        return [(value, runs(each)) for value, each in tiles.items()]
