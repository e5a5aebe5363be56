"""Fills the page's templates with a report."""

import re
from collections import Counter
from pathlib import Path
from types import CodeType

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache

from ledger.boards.board import tile_word
from ledger.words.language import language, term, tr, trc
from ledger.words.text import counted
from projections.output.forums import KEEP_THE_SEAL
from projections.output.maps.drawing.legend import legend
from projections.output.page.atlas import Atlas
from projections.output.page.bracket import bracket_parts, bracket_svg
from projections.output.page.chart import chart, chart_note
from projections.state.land.identities import TileHistory
from projections.state.moments import Moment, TurnPoint
from projections.views.land.game import LandRow
from projections.views.offers import SEND_PRIVATELY, Present
from projections.views.page.seats import Seats, accounts, runs
from projections.views.page.story import PageStory
from projections.views.reports.gathering import gather
from projections.views.reports.model import Report
from projections.views.reports.sections import sections
from projections.views.table import Table

_FOLDER = Path(__file__).parent
_UNFOLDED = 60  # rows, beyond which a table is folded
# Each comes after those that it imports.
_SCRIPTS = ("data", "dom", "link", "story", "sheet", "lines", "basket", "message", "score")
_MAP_SCRIPTS = ("camera", "gestures", "turns", "tiles", "marks", "steering", "aiming", "map")
_MODULE_WORDS = re.compile(r"^import [^;]*;\n|^export ", re.MULTILINE)


class CompiledTemplates(BytecodeCache):
    """Keeps compiled templates in memory, since compiling them takes longer than filling a small page."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = CompiledTemplates()


def _script(has_map: bool) -> str:
    """Join the script modules into one, since a file on a phone can load no other."""
    names = (*_SCRIPTS, *(_MAP_SCRIPTS if has_map else ()), "seat", "main")
    sources = ((_FOLDER / "scripts" / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return "".join(_MODULE_WORDS.sub("", source) for source in sources)


def _json(value: object) -> str:
    """Write JSON with nothing in it that could close the element around it."""
    return msgspec.json.encode(value).decode().replace("<", "\\u003c")


def _headlines(report: Report, word: str) -> dict[tuple[int, int], str]:
    """Sum up each turn: its entries, its battles and the land that was taken."""
    fought = (row for row in report.battles if row.outcome in ("won", "drawn", "lost"))
    gains = (row for row in report.rows_of(LandRow) if row.cause in ("conquered", "claimed"))
    battles, taken = (Counter((row.season, row.turn) for row in rows) for rows in (fought, gains))
    headlines = {}
    for chapter in report.chapters:
        turn = chapter.when
        facts = [counted(len(chapter.lines), "entry", "entries")]
        facts += [counted(battles[turn], report.battle_word)] if battles[turn] else []
        facts += [tr("{tiles} taken", tiles=counted(taken[turn], word))] if taken[turn] else []
        headlines[turn] = " · ".join(facts)
    return headlines


def _folds(table: Table) -> list[Table]:
    """Split a long table into titled runs of rows: its own groups, or else hundreds."""
    size = len(table.rows)
    if size <= _UNFOLDED or table.id == "standings" or table.apart:
        return []
    hundreds = (tr("{first} to {last}", first=at + 1, last=min(at + 100, size)) for at in range(0, size, 100))
    return msgspec.structs.replace(table, groups=table.groups or [(title, 100) for title in hundreds]).runs()


def with_total_beside_name(table: Table) -> Table:
    """Move a league's counts after its total, since a wide table's last columns are out of sight."""
    if table.id != "standings":
        return table
    roles = [column.role for column in table.columns]
    counts, total = roles.index("who") + 1, roles.index("total")
    return table.select([*range(counts), *range(total, len(roles)), *range(counts, total)])


def page_templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_FOLDER / "templates"),
        bytecode_cache=_COMPILED,
        autoescape=True,
        optimized=False,  # a command fills one page, so folding its constants costs more than it saves
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"tr": tr, "trc": trc, "term": term}
    return templates


def page(moment: Moment, period: TurnPoint | None = None, present: Present | None = None) -> str:
    report = gather(moment, period, now=period is None or present is not None)  # the heading names that turn
    accounted, story = accounts(report, moment, period), PageStory(report, moment)
    atlas = Atlas(report) if report.rules.has_map else None
    ranks, word = (atlas.ranks, tile_word(atlas.drawing.board)) if atlas else ({}, "tile")
    numbers, tile_history = atlas.numbers if atlas else {}, TileHistory(moment.history)

    def tile_runs(tiles: list[str], entry: int) -> str:
        identities = [tile_history.identity(tile, entry) for tile in tiles]
        return runs([numbers[each] for each in identities if each in numbers])

    seats = Seats(report, accounted, present, ranks)
    templates = page_templates()
    templates.globals |= {
        "report": report,
        "story": story,
        "folds": _folds,
        "bracket_parts": bracket_parts,
        "bracket_svg": bracket_svg,
        "tile_runs": tile_runs,
        "crests": {own.name: own for own in report.arms.values()},
    }
    return templates.get_template("page.html").render(
        language=language(),
        sections=[*map(with_total_beside_name, sections(report))],
        present=present if present and not accounted.state.calendar.ending else None,
        privately=tr(SEND_PRIVATELY) if present and present.is_secret else "",
        looks_back=not present,
        deadline=accounted.state.calendar.deadline,
        atlas=atlas,
        legend=legend(atlas.drawing, atlas.frames) if atlas else [],
        chart=chart(report),
        chart_note=chart_note(report),
        headlines=_headlines(report, word),
        keep_the_seal=KEEP_THE_SEAL,
        players=seats.data(),
        actions=seats.actions(),
        figures=seats.figures(),
        written_orders=seats.written_orders,
        result_example=seats.result_example(),
        json=_json,
        script=_script(bool(atlas)),
    )
