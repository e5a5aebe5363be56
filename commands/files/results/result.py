"""One row of a results sheet: who met whom, when, and with what result."""

from datetime import date as Day

from msgspec import Struct

from ledger.schema.core.events import ByeResult


class Result(Struct):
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
