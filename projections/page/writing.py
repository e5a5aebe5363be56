"""A report as one HTML file that needs nothing else."""

from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger.boards.board import tile_word
from ledger.words.text import counted
from projections.land.drawing.layers import MapDrawing
from projections.land.drawing.legend import legend
from projections.land.report import LandRow, TileRow
from projections.page.chart import chart, chart_note
from projections.render.forums import KEEP_THE_SEAL
from projections.reports.model import Report
from projections.reports.sections import sections


def _headlines(report: Report, word: str) -> dict[tuple[int, int], str]:
    """What each turn amounted to."""
    battles = Counter(
        (row.season, row.turn) for row in report.battles if row.outcome in ("won", "drawn", "lost")
    )
    taken = Counter(
        (row.season, row.turn) for row in report.rows_of(LandRow) if row.cause in ("conquered", "claimed")
    )
    headlines = {}
    for chapter in report.chapters:
        turn = chapter.season, chapter.turn
        facts = [counted(len(chapter.lines), "entry", "entries")]
        facts += [counted(battles[turn], report.battle_word)] if battles[turn] else []
        facts += [f"{counted(taken[turn], word)} taken"] if taken[turn] else []
        headlines[turn] = " · ".join(facts)
    return headlines


def page(report: Report) -> str:
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    frames = [chapter.frame for chapter in report.chapters if chapter.frame]
    drawing = MapDrawing(report, frames) if frames else None
    word = tile_word(drawing.board) if drawing else "tile"
    return templates.get_template("page.html").render(
        report=report,
        sections=sections(report),
        frames=frames,
        tiles={row.tile: row for row in report.rows_of(TileRow)},
        drawing=drawing,
        scenes=list(drawing.scenes(frames)) if drawing else [],
        tile_word=word,
        legend=legend,
        chart=chart(report),
        chart_note=chart_note(report),
        headlines=_headlines(report, word),
        anchors={str(line.narrated.number) for chapter in report.chapters for line in chapter.lines},
        crests={own.name: (own.letter, own.colour) for own in report.arms.values()},
        keep_the_seal=KEEP_THE_SEAL,
    )
