"""The map on the page: all its turns in one drawing, what a tapped tile says, and its sheets for printing."""

from collections.abc import Iterator
from itertools import product
from math import ceil, sqrt

from ledger.schema.ids import TileId
from ledger.words.language import term
from projections.game import Json
from projections.games import overlay
from projections.land.drawing.layers import MapDrawing, Stroke, inked
from projections.page.wording import chat_word, runs
from projections.reports.model import Chapter, Frame, Report
from projections.state import State

_SHEET = 760, 1020  # as much as a sheet of A4 or Letter holds with a hex's name at 6 pt
_SQUEEZED = 1.25  # a map that is only so much larger is better in one piece
_OVERLAP, _MOST_SHEETS = 50, 16


def up_to_date(report: Report, state: State) -> None:
    """A turn in which nothing has been played yet is still the one that the heading names."""
    now, land, last = state.calendar, state.land, report.chapters[-1]
    if (last.season, last.turn) < (now.season, now.turn):
        frame = Frame(land.board, dict(land.owners), dict(land.buildings), overlay(state))
        report.chapters.append(Chapter(now.season, now.turn, [], frame if last.frame else None))


class Atlas:
    def __init__(self, report: Report) -> None:
        self.titles = [chapter.title for chapter in report.chapters]
        self.frames = [chapter.frame for chapter in report.chapters if chapter.frame]
        self.drawing = MapDrawing(report, self.frames)
        self.scenes = list(self.drawing.scenes(self.frames))
        self.width = self.drawing.geometry.width
        self.height = max(scene.geometry.height for scene, _ in self.scenes)
        self.ranks: dict[str, int] = {tile: at for at, tile in enumerate(self.drawing.board.terrain)}

    def shown_in(self, turns: tuple[int, ...]) -> str:
        hidden = "" if len(self.frames) - 1 in turns else ' display="none"'
        return f'data-turn="{runs(turns)}"{hidden}'

    def svg(self) -> str:
        return "".join(self._scene(scene, run) for scene, run in self.scenes)

    def _scene(self, scene: MapDrawing, run: dict[int, Frame]) -> str:
        under = self._layers({turn: scene.under(frame) for turn, frame in run.items()})
        over = self._layers({turn: scene.over(frame) for turn, frame in run.items()})
        shapes = scene.geometry.stacked(scene.board.terrain)
        tiles = "".join(
            f'<use {scene.geometry.shape(tile)} data-tile="{self.ranks[tile]}"/>' for tile in shapes
        )
        return (
            f"<g {self.shown_in(tuple(run))}>{scene.base()}{under}{scene.borders()}"
            f'<g class="marks"></g>{scene.names()}<g class="tiles" fill="none">{tiles}</g>{over}</g>'
        )

    def _layers(self, by_turn: dict[int, list[list[Stroke]]]) -> str:
        """Most of a map stays as it was, so each thing is drawn once, for all the turns that have it."""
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
        """Each one's row, column and view box. None, if the whole map can be read on one."""
        wide, high = self.width / _SHEET[0], self.height / _SHEET[1]
        lettering = 1 if self.drawing.board.hex_layout else 1.4  # a region's name is set larger
        if max(wide, high) <= _SQUEEZED * lettering:
            return
        shrink = max(lettering, sqrt(wide * high / _MOST_SHEETS))
        across, down = ceil(wide / shrink), ceil(high / shrink)
        width, height = self.width / across, self.height / down
        for row, column in product(range(down), range(across)):
            box = (
                column * width - _OVERLAP,
                row * height - _OVERLAP,
                width + 2 * _OVERLAP,
                height + 2 * _OVERLAP,
            )
            yield row + 1, column + 1, " ".join(f"{each:.0f}" for each in box)

    def data(self) -> Json:
        now, arms = self.frames[-1], self.drawing.arms
        labels = {self.ranks[tile]: label for tile, label in now.board.labels.items()}
        return {
            "tiles": list(self.ranks),
            "words": {at: word for tile, at in self.ranks.items() if (word := chat_word(tile)) != tile},
            "places": labels,
            "terrain": self._grouped({tile: term(kind) for tile, kind in now.board.terrain.items()}),
            "buildings": self._grouped({tile: term(kind) for tile, kind in now.buildings.items()}),
            "turns": [
                {
                    "title": title,
                    "owners": self._grouped({t: str(arms[p].seat) for t, p in frame.owners.items()}),
                }
                for title, frame in zip(self.titles, self.frames, strict=True)
            ],
        }

    def _grouped(self, values: dict[TileId, str]) -> list[tuple[str, str]]:
        tiles: dict[str, list[int]] = {}
        for tile, value in values.items():
            tiles.setdefault(value, []).append(self.ranks[tile])
        return [(value, runs(each)) for value, each in tiles.items()]
