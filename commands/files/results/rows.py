"""One row of a results sheet: who met whom, when, and with what result."""

from datetime import date as Day

from msgspec import Struct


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
    forfeits: tuple[int, ...] = ()  # by position in `sides`
    forfeited: bool = False  # by every side but the named winner
    score: str | None = None  # as it is stored; alone, the higher wins
    note: str | None = None
    mirror: int | None = None  # the row that told the same game from the other side

    @property
    def played(self) -> bool:
        return bool(
            self.winner or self.winners or self.draw or self.lost or self.bye or self.forfeits or self.score
        )
