"""Hold the games of a results sheet, and add the rules' figures to them, such as Home fouls (H7)."""

from collections.abc import Iterable, Sequence
from datetime import date as Day

from msgspec import Struct

from commands.files.results.cells import is_knockout
from commands.files.results.headers import FOR_AND_AGAINST, ColumnLayout, side_of_figure
from commands.files.results.words import UNPLAYED
from commands.files.sheets import Sheet, SheetTable, header_key
from ledger.errors import BadInput, LedgerError
from ledger.schema.core.events import ByeResult
from ledger.words.scores import typed_points, typed_score
from ledger.words.text import key, listing, quoted


class Result(Struct):
    """Tells who met whom in one row, when, and with what result."""

    row: int
    sides: tuple[str, ...]  # as the sheet spells them; exactly one for a bye
    season: int | None = None
    turn: int | None = None
    round_name: str | None = None  # such as Final; then there is no turn
    date: Day | None = None
    winner: str | None = None  # by name, as the sheet spells it
    winners: tuple[int, ...] = ()  # by position in `sides`
    draw: bool = False
    lost: bool = False  # by every side
    bye: bool = False
    bye_as: ByeResult | None = None  # where it is less than a win
    forfeits: tuple[int, ...] = ()  # by position in `sides`
    forfeited: bool = False  # by every side but the named winner
    score: str | None = None  # as it is stored; alone, the higher wins
    figures: dict[str, str] = {}  # each stored as a score is
    seats: tuple[int, ...] = ()  # which of the sheet's sides these are, where the row skips one
    note: str | None = None
    group: str | None = None
    mirror: int | None = None  # the row that told the same game from the other side

    @property
    def is_knockout(self) -> bool:
        return is_knockout(self.round_name or "")

    @property
    def played(self) -> bool:
        return any([self.winner, self.winners, self.draw, self.lost, self.bye, self.forfeits, self.score])


class ResultSheet(Sheet):
    """Keeps a sheet's cells, as only the campaign's rules can tell which columns are figures."""

    def __init__(self, table: SheetTable, layout: ColumnLayout, remarks: list[str]) -> None:
        super().__init__(table, layout.places)
        self.layout = layout
        self.remarks = remarks  # for the referee; the summary is among them
        self.passed_over: list[int] = []  # rows that hold nothing to record, such as titles and totals

    def add_figures(self, results: Sequence[Result], names: Iterable[str]) -> list[LedgerError]:
        """Give each game the figures that its row holds, and return an error for each that can't be read."""
        errors: list[LedgerError] = []
        for name in names:
            columns = self._columns_of(name)
            if not columns:
                continue
            place, cells = self.remarks.index(self.summary()), {}
            for seat, at in columns.items():
                cells[seat] = {number: row[at] for number, row in self.table.body if at < len(row)}
                label = f"{name} of side {seat + 1}" if len(columns) > 1 else f"the figure {name}"
                self.used[label] = self.table.header[at]
            self.ignored = [header for header in self.ignored if header not in self.used.values()]
            self.remarks[place] = self.summary()  # which now names the figure's columns too
            for result in results:
                if result.played and not result.bye:
                    try:
                        _add_figure(result, name, cells)
                    except BadInput as error:
                        errors.append(error.at(self.place(result.row)))
        return errors

    def _columns_of(self, name: str) -> dict[int, int]:
        """Find the figure's column for each side, by the side's position."""
        header, layout = self.table.header, self.layout
        bare = [at for at, text in enumerate(header) if header_key(text) == header_key(name)]
        if len(bare) == len(layout.sides):  # the same header again is the next side's
            return {layout.sides.index(side): at for side, at in zip(sorted(layout.sides), bare, strict=True)}
        columns = {0: bare[0]} if bare else {}
        for at, text in enumerate(header):
            if not (side := side_of_figure(text, name)):
                continue
            fits_roles = (side.role in ("winner", "loser")) == ("winner" in layout.roles)
            if side.role in layout.roles:
                columns[layout.roles.index(side.role)] = at
            elif side.role in FOR_AND_AGAINST:
                columns[side.seat] = at
            elif fits_roles and side.seat < len(layout.sides):
                columns[layout.numbered[side.seat]] = at
            else:
                message = f"{quoted(text)} holds the figure {name}, but not plainly for one of the sides."
                headers = listing(quoted(f"{header[each]} {name}") for each in layout.sides)
                raise BadInput(f"{self.path}: {message}", f"Head its columns {headers}.")
        return columns


def _add_figure(result: Result, name: str, cells: dict[int, dict[int, str]]) -> None:
    texts = [cells.get(seat, {}).get(result.row, "") for seat in result.seats or range(len(result.sides))]
    if result.mirror and list(cells) == [0]:  # each player's row gives their own
        texts[1] = cells[0].get(result.mirror, "")
    if all(key(text) in UNPLAYED for text in texts):
        return
    whole = typed_score(texts[0], len(texts)) if list(cells) == [0] else None
    figure = whole or typed_points(["0" if key(text) in UNPLAYED else text for text in texts])
    if not figure or len(figure.points) != len(texts) or (len(cells) == 1 and not (whole or result.mirror)):
        hint = f'Give each side a column of numbers, such as "Home {name}" and "Away {name}", or write 3-1.'
        raise BadInput(f"{listing(map(quoted, filter(None, texts)))} doesn't give each side's {name}.", hint)
    result.figures[name] = figure.text
