"""Reads Text Mapper files, as people write them."""

import re
from collections.abc import Iterator
from pathlib import Path

from commands.files.maps.hexes import Spot, board_of
from commands.files.text import InputFiles, numbered_lines
from ledger import limits
from ledger.boards.board import Board
from ledger.boards.hexes import Layout, layout_of, read_position
from ledger.errors import BadInput, LedgerError
from ledger.words.text import DASHES, listing, plain, quoted, some

_REGION = re.compile(
    r"(?:(?P<x>-?[0-9]{2})(?P<y>-?[0-9]{2})(?P<z>[0-9]{2})?"
    r"|(?P<X>-?[0-9]{2,5})\.(?P<Y>-?[0-9]{2,5})(?:\.(?P<Z>[0-9]{2,5}))?"
    r"|(?P<tile>[^\W\d_]{1,2}[0-9]{1,4}))(?:[ ;,:]+(?P<rest>.*))?"
)
_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_OPTION = re.compile(r"(?im)^[^\S\n]*option[^\S\n]+(\S+)")
_PATH = re.compile(r"-?[0-9][0-9.-]*-[0-9.]{4,}(?: .*)?")
_NOT_A_TILE = re.compile(
    r"(?i)#|<|(?:include|text|glow|label|license|other|url|option|map|id:)\b|\S+ (?:attributes|lib|xml|path)\b"
)
_LABEL = re.compile(r'(?:\b(?P<tag>[a-z]+)=)?["«](?P<text>[^"»]*)["»] ?[0-9]*(?: ?[a-z]+\([^)]*\))*')


def read_text_mapper(text: str, path: Path, inputs: InputFiles, layout: Layout | None) -> Board:
    options = {option.lower() for option in _OPTION.findall(text.translate(_DASHES))}
    own = layout_of(flat="horizontal" not in options, even="swap-even-odd" not in options)
    if layout and own not in (layout, "flat-even"):
        inputs.remarks.append(f"Warning: the file's options say {own}, but --layout says {layout}.")
    if re.search(r"(?im)^[^\S\n]*include\b.*gridmapper\.txt", text):
        inputs.remarks.append(
            "Warning: this file includes gridmapper.txt, so it may be a square grid. It is read as hexes."
        )
    return board_of(_layered(_spots(text, path, inputs), inputs), layout or own, path, inputs)


def _layered(spots: Iterator[Spot | LedgerError], inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    """Put together the terrain words of all the lines for one hex, as Text Mapper draws them all."""
    terrains: dict[tuple[int, int], list[str]] = {}
    added: dict[str, None] = {}
    for spot in spots:
        if isinstance(spot, Spot):
            below, words = terrains.get((spot.column, spot.row), []), spot.terrain.lower().split()
            if not set(below) <= set(words):
                if not set(words) <= set(below):
                    added[f"{spot.column:02}{spot.row:02}"] = None
                words = [*below, *(word for word in words if word not in below)]
            spot.terrain = " ".join(words)
            terrains[spot.column, spot.row] = words[: limits.NAME]
        yield spot
    if added:
        inputs.remarks.append(f"Put together the words of several lines for {some(list(added), 8)}.")


def _spots(text: str, path: Path, inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    skipped, level = [], None
    for number, raw in numbered_lines(text, path):
        place, line = f"{path}, line {number}", plain(raw[:2000])
        region = _REGION.fullmatch(line)
        if _NOT_A_TILE.match(line) or (not region and _PATH.fullmatch(line)):
            continue
        if not region:
            if re.match(r"-?[0-9]", line):
                hint = "Write the column and row as 0304, then the terrain."
                yield BadInput(f"{place}: {quoted(line)} is not a tile.", hint)
            else:
                skipped.append(number)
            continue
        floor = int(region["z"] or region["Z"] or 0)
        x, y = region["x"] or region["X"], region["y"] or region["Y"]
        where = read_position(region["tile"]) if region["tile"] else (int(x), int(y))
        level = floor if level is None else level
        if floor != level or not where:
            skipped.append(number)
            continue
        rest = region["rest"] or ""
        label = next((each["text"] for each in _LABEL.finditer(rest) if each["tag"] in (None, "name")), "")
        terrain = _LABEL.sub(" ", rest).partition("#")[0]
        if '"' in terrain:
            yield BadInput(f"{place}: a quote is opened and never closed.", 'Write a name as "Old Mill".')
        else:
            yield Spot(place, *where, re.sub("[;,]", " ", terrain), label)
    if skipped:
        lines = listing([*skipped[:8], *(["more"] if skipped[8:] else [])])
        inputs.remarks.append(
            f"Passed over what is no tile, or is on another level, in {path.name}: line {lines}."
        )
