"""Hold what was read from a results sheet."""

from datetime import date as Day

from msgspec import Struct

from commands.files.results.columns.layout import ColumnLayout
from commands.files.sheets import Sheet, SheetTable
from ledger.schema.core.events import ByeResult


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
    mirror: int | None = None  # the row that told the same game from the other side

    @property
    def played(self) -> bool:
        return bool(
            self.winner or self.winners or self.draw or self.lost or self.bye or self.forfeits or self.score
        )


class ResultSheet(Sheet, kw_only=True):
    """Keeps a sheet's cells, as only the campaign's rules can tell which columns are figures."""

    table: SheetTable
    layout: ColumnLayout
    remarks: list[str]  # for the referee; the summary is among them

    def note_figure(self, name: str, columns: dict[int, int]) -> None:
        """Restate the summary with these columns as a figure."""
        place = self.remarks.index(self.summary())
        for seat, at in columns.items():
            label = f"{name} of side {seat + 1}" if len(columns) > 1 else f"the figure {name}"
            self.used[label] = self.table.header[at]
        self.ignored = [header for header in self.ignored if header not in self.used.values()]
        self.remarks[place] = self.summary()
