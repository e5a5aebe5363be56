"""Lays out regions and cards for a terminal: as a table if that fits, or else as sentences."""

import textwrap
from collections.abc import Iterator

from ledger.words.language import tr
from projections.output.terminal.hexes import holders
from projections.output.terminal.tables import Blocks, Paragraph
from projections.state.campaign import State
from projections.views.heraldry import heraldry
from projections.views.land.overlay import Overlay
from projections.views.land.regions import regions_table
from projections.views.table import Table

_MOST_WRAPPED = 300  # rows: wrapping a table's cells is slow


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
        yield Paragraph(
            "\n".join(textwrap.fill(line, width, subsequent_indent="    ") for line in _in_words(table))
        )
    if sums := [text for text, _ in holders(state, overlay, heraldry(state.players))]:
        yield Paragraph("\n" + "\n".join(sums), hang=4)


def _in_words(table: Table) -> Iterator[str]:
    for name, terrain, *cells in table.rows:
        facts = dict(zip(table.headings[2:], cells, strict=True))
        neighbours = facts.pop(tr("Neighbours"), "")
        yield " ".join([f"{name}, {terrain}.", *(f"{title}: {fact}." for title, fact in facts.items() if fact)])
        if neighbours:
            yield f"  {tr('Neighbours')}: {neighbours}."
