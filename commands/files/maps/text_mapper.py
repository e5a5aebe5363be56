"""Text Mapper files, as people write them."""

import re
from collections.abc import Iterator
from pathlib import Path

from commands.files.maps.spots import Spot
from commands.files.text import InputFiles, numbered_lines
from ledger.boards.hexes import read_position
from ledger.errors import BadInput, LedgerError
from ledger.words.text import listing, plain, quoted

_REGION = re.compile(
    r"(?:(?P<x>-?[0-9]{2})(?P<y>-?[0-9]{2})(?P<z>[0-9]{2})?"
    r"|(?P<X>-?[0-9]{2,5})\.(?P<Y>-?[0-9]{2,5})(?:\.(?P<Z>[0-9]{2,5}))?"
    r"|(?P<tile>[^\W\d_]{1,2}[0-9]{1,4}))(?:[ ;,:]+(?P<rest>.*))?"
)
_PATH = re.compile(r"-?[0-9][0-9.-]*-[0-9.]{4,}(?: .*)?")
_NOT_A_TILE = re.compile(
    r"(?i)#|<|(?:include|text|glow|label|license|other|url|option|map|id:)\b|\S+ (?:attributes|lib|xml|path)\b"
)
_LABEL = re.compile(r'(?:\b(?P<tag>[a-z]+)=)?["«](?P<text>[^"»]*)["»] ?[0-9]*(?: ?[a-z]+\([^)]*\))*')


def text_mapper_spots(text: str, path: Path, inputs: InputFiles) -> Iterator[Spot | LedgerError]:
    skipped, level = [], None
    for number, raw in numbered_lines(text, path):
        place, line = f"{path}, line {number}", plain(raw[:2000])
        region = _REGION.fullmatch(line)
        if _NOT_A_TILE.match(line) or (not region and _PATH.fullmatch(line)):
            continue
        if not region:
            if re.match(r"-?[0-9]", line):
                yield BadInput(
                    f"{place}: {quoted(line)} is not a tile.",
                    "Write the column and row as 0304, then the terrain.",
                )
            else:
                skipped.append(number)
            continue
        floor = int(region["z"] or region["Z"] or 0)
        where = (
            read_position(region["tile"])
            if region["tile"]
            else (int(region["x"] or region["X"]), int(region["y"] or region["Y"]))
        )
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
