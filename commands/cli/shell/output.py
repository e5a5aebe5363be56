"""Prints text and tables. All text passes through `printable`, and nothing is ever read as markup."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import TextIO, TypeVar

import msgspec
import typer

from ledger.errors import BadInput, LedgerError, Problems
from ledger.words.language import tr
from ledger.words.text import printable
from projections.output.terminal.tables import Blocks, Paragraph, score_blocks
from projections.state.campaign import State
from projections.views.games import overlay
from projections.views.spans import Span
from projections.views.table import Table

Item = TypeVar("Item")

_LONG_JOB = 500


def width() -> int:
    return max(shutil.get_terminal_size().columns, 40)


def _coloured(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _write(text: str, stream: TextIO) -> None:
    try:
        typer.echo(text, file=stream, color=True)  # it knows how to colour a Windows console
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout:
            hint = "Whatever the command recorded is safe: see `campaign log`."
            raise BadInput(f"The output can't be written: {error.strerror}.", hint) from None


def _wrapped(text: str, hang: int, stream: TextIO) -> str:
    """Wrap text on a terminal only, so that a script still finds each sentence on one line."""
    if not stream.isatty():
        return text
    wrapper = textwrap.TextWrapper(width() - 1, break_long_words=False, break_on_hyphens=False)
    lines = []
    for line in text.split("\n"):
        wrapper.subsequent_indent = " " * (hang or len(line) - len(line.lstrip()))
        lines.append(line if line.lstrip().startswith("campaign ") else wrapper.fill(line))
    return "\n".join(lines)


def say(text: str = "", *, hang: int = 0, bold: bool = False, dim: bool = False) -> None:
    text = _wrapped(printable(text), hang, sys.stdout)
    styled = (bold or dim) and _coloured(sys.stdout)
    _write(typer.style(text, bold=bold, dim=dim) if styled else text, sys.stdout)


def say_list(title: str, lines: Iterable[object], hang: int = 0) -> None:
    """Print indented lines under a bold title, or nothing if there are none."""
    if text := "\n".join(f"  {line}" for line in lines):
        say(title, bold=True)
        say(text, hang=hang)


def verbatim(text: str) -> None:
    """Print text without wrapping it."""
    _write(printable(text.rstrip("\n")), sys.stdout)


def paint(lines: Iterable[Sequence[Span]]) -> None:
    """Print lines whose pieces each have a colour."""
    colours = _coloured(sys.stdout)

    def styled(text: str, colour: str | None) -> str:
        if not (colours and colour):
            return printable(text)
        # The 256-colour cube, which every terminal has; dark shades are lifted to show on black.
        red, green, blue = (round(value / 51) for value in bytes.fromhex(colour[1:]))
        return typer.style(
            printable(text), fg=16 + 36 * red + 6 * green + blue if red + green + blue > 3 else 244
        )

    _write("\n".join("".join(styled(*span) for span in line) for line in lines), sys.stdout)


def warn(text: str) -> None:
    _write(_wrapped(printable(text), 6, sys.stderr), sys.stderr)


def warn_of(*doubts: str) -> None:
    """Print each as a warning, in the reader's language."""
    for doubt in doubts:
        warn(tr("Warning: {text}", text=doubt))


def complain(error: LedgerError) -> None:
    """Print an error, or each of several, with its hint."""
    for each in error.errors if isinstance(error, Problems) else [error]:
        warn(tr("Error: {message}", message=each.message))
        if each.hint:
            warn(tr("Hint: {hint}", hint=str(each.hint).replace("\n", "\n      ")))
    if isinstance(error, Problems) and error.hint:
        warn(error.hint)


def as_json(data: object) -> None:
    import json

    text = msgspec.json.format(msgspec.json.encode(data)).decode()
    utf8 = (sys.stdout.encoding or "utf-8").lower().replace("-", "") == "utf8"
    verbatim(text if utf8 else json.dumps(json.loads(text), indent=2))


def table(shown: Table) -> None:
    """Print a table, with its numbers set to the right."""
    from rich.cells import cell_len

    cells = [
        [printable("" if cell is None else str(cell)) for cell in row] for row in [shown.headings, *shown.rows]
    ]
    left = [at for at, column in enumerate(shown.columns) if not column.numeric]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    across = sum(widths) + 2 * (len(widths) - 1)
    if across > width():
        _wrapped_table(cells, left)
        return

    def padded(at: int, text: str) -> str:
        gap = " " * (widths[at] - cell_len(text))
        return text + gap if at in left else gap + text

    first, *rest = ("  ".join(starmap(padded, enumerate(row))).rstrip() for row in cells)
    verbatim("\n".join([first, "─" * across, *rest]))


def _wrapped_table(cells: list[list[str]], left: Sequence[int]) -> None:
    """rich takes seconds over a long table, so it gets only those that don't fit."""
    import rich.table
    from rich import box
    from rich.console import Console
    from rich.text import Text

    grid = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for index, header in enumerate(cells[0]):
        grid.add_column(Text(header), justify="left" if index in left else "right", overflow="fold")
    for row in cells[1:]:
        grid.add_row(*map(Text, row))
    console = Console(width=width(), color_system=None)
    with console.capture() as capture:
        console.print(grid)
    verbatim("\n".join(line.rstrip() for line in capture.get().splitlines()))


def with_progress(items: list[Item], doing: str, least: int = _LONG_JOB) -> Iterable[Item]:
    if len(items) < least or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


@contextmanager
def working(size: int, doing: str) -> Iterator[None]:
    """Show a spinner during a long job whose steps can't be counted."""
    if size < _LONG_JOB or not sys.stderr.isatty():
        yield
        return
    from rich.console import Console

    with Console(stderr=True).status(doing):
        yield


def print_blocks(blocks: Blocks) -> None:
    for block in blocks:
        if isinstance(block, Paragraph):
            say(block.text, bold=block.bold, hang=block.hang)
        else:
            table(block)


def draw_map(state: State) -> None:
    from projections.output.terminal.maps import draw_map, region_blocks

    if state.land.board.hex_layout:
        paint(draw_map(state, overlay(state), width()))
    else:
        print_blocks(region_blocks(state, overlay(state), width()))


def show_score(state: State) -> None:
    print_blocks(score_blocks(state, width()))
