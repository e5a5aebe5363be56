"""Plays a campaign as an animated GIF: the map with the standings beside it, or else the table."""

from collections.abc import Iterator
from io import BytesIO
from math import sqrt

from PIL import Image

from projections.output.maps.drawing.layers import MapDrawing
from projections.output.page.bracket import depth
from projections.output.pictures import standings
from projections.output.pictures.blocks import (
    GOLD,
    SOFT,
    Block,
    as_png,
    document,
    paragraph,
    side_by_side,
    stacked,
)
from projections.output.pictures.posters import RIBBON, map_block, ribbon, seal
from projections.views.core.bracket import BracketGame
from projections.views.reports.model import Report, Still

_MOST_BYTES = 7_900_000  # chats refuse 8 MB
_MOST_STILLS, _MOST_ROWS, _ROUNDS = 60, 20, 4
_PIXELS = 800_000  # of a frame
_MAP_WIDTH, _MAP_HEIGHT, _PANEL_WIDTH, _WIDEST_TABLE = 440, 520, 210, 624
_SMALLEST_NAMED = 0.25  # the scale of a map whose names can still be read
_TURN_MS, _END_MS = 1200, 5000


def _maps(report: Report, stills: list[Still]) -> Iterator[Block]:
    """Draw the map of each still's turn, with the standings beside it."""
    by_turn = {chapter.when: chapter.frame for chapter in report.chapters if chapter.frame}
    frames = [by_turn[still.when] for still in stills]
    for scene, run in MapDrawing(report, frames, tinted=True).scenes(frames):
        scale = min(_MAP_WIDTH / scene.geometry.width, _MAP_HEIGHT / scene.geometry.height)
        for number, frame in run.items():
            still = stills[number]
            panel = standings.tables(still, standings.crests(still), _PANEL_WIDTH, _PANEL_WIDTH, _MOST_ROWS)
            yield side_by_side([map_block(scene, frame, scale >= _SMALLEST_NAMED).scaled(scale), panel])


def _tables(stills: list[Still], width: float) -> Iterator[Block]:
    """Draw each still's table or, once any player has reached them, the last rounds of its knockout."""
    for earlier, still in zip([stills[0], *stills], stills, strict=False):
        if still.final and _is_reached(still.final, _ROUNDS):
            yield standings.last_rounds(still.final, min(_ROUNDS, depth(still.final)))
        else:
            yield standings.tables(still, standings.movements(still, earlier), width, most=_MOST_ROWS)


def _is_reached(game: BracketGame, rounds: int) -> bool:
    earlier = game.feeders if rounds > 1 else []
    return any(side.name for side in game.sides) or any(_is_reached(each, rounds - 1) for each in earlier)


def _caption(still: Still, progress: float, width: float) -> Block:
    """Name the turn over a bar that shows how far the film has got, or else announce the result."""
    if still.result:
        return ribbon(still, width)
    bar = '<rect y="31" width="{:.0f}" height="5" rx="2.5" fill="{}"/>'
    bars = bar.format(width, "#e6dfcc") + bar.format(width * progress, GOLD)
    return Block(paragraph(still.title, 18, width, SOFT, 500).at(0, 2) + bars, width, RIBBON)


def frames_of(report: Report) -> list[Block]:
    """Draw each frame as an SVG file. All have the same size."""
    stills = report.stills(_MOST_STILLS)
    bodies = list(_maps(report, stills) if report.rules.has_map else _tables(stills, standings.WIDTH))
    width = max(standings.WIDTH, *(body.width for body in bodies))
    if not report.rules.has_map:  # again, so that the table's edges stand still
        bodies = list(_tables(stills, min(width, _WIDEST_TABLE)))
        width = max(width, *(body.width for body in bodies))
    name, foot = paragraph(report.name, 24, width, weight=700), seal(report, width)
    pages = [
        stacked([name, _caption(still, number / len(stills), width), body.centred(width)], 8)
        for number, (still, body) in enumerate(zip(stills, bodies, strict=True), 1)
    ]
    height = max(page.height for page in pages)
    return [document(stacked([Block(page.svg, width, height), foot], 8), report.name) for page in pages]


def _palette(samples: list[Image.Image]) -> Image.Image:
    """Choose the colours that all frames share, so that a frame need hold only what has changed."""
    strip = Image.new("RGB", (samples[0].width, samples[0].height * len(samples)))
    for number, sample in enumerate(samples):
        strip.paste(sample, (0, number * sample.height))
    # One of a GIF's 256 colours is kept to mean "as before".
    return strip.quantize(255, Image.Quantize.FASTOCTREE)


def gif(report: Report) -> bytes:
    frames = frames_of(report)
    zoom = min(2, sqrt(_PIXELS / (frames[0].width * frames[0].height)))

    def painted(frame: Block) -> Image.Image:
        return Image.open(BytesIO(as_png(frame.svg, zoom))).convert("RGB")

    samples = {
        frame: painted(frame) for frame in dict.fromkeys([frames[0], frames[len(frames) // 2], frames[-1]])
    }
    palette = _palette(list(samples.values()))
    images = [
        (samples.get(frame) or painted(frame)).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames
    ]
    while True:
        durations = [_TURN_MS] * (len(images) - 1) + [_END_MS]
        images[0].save(
            film := BytesIO(), "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0
        )
        if film.tell() <= _MOST_BYTES:
            return film.getvalue()
        images = images[::-2][::-1]  # every other one, with the last; a single frame always fits
