"""Name the fields of a results sheet, and hold which column has each."""

from collections.abc import Collection

from msgspec import Struct

MOST_SIDES = 8
# The fields that --column takes. A third side's are player3, score3 and result3.
COLUMNS = (
    "season", "turn", "date", "player", "opponent", "winner", "loser", "result", "result2", "score", "score1",
    "score2", "draws", "forfeit", "status", "partner1", "partner2", "notes",
)  # fmt: skip
SIDES = ("player", "opponent", *(f"player{number}" for number in range(3, MOST_SIDES + 1)))
SCORES = tuple(f"score{number}" for number in range(1, MOST_SIDES + 1))
RESULTS = ("result", *(f"result{number}" for number in range(2, MOST_SIDES + 1)))
SETS = tuple(f"set{number}" for number in range(1, 10))
DECISIVE = {"winner", "loser", "result", "result2", "score", "score1", "set1"}  # a sheet needs one of these
OUTCOMES = ("winner", "score", *SCORES, *RESULTS)


class ColumnLayout(Struct):
    """Says which column of a sheet holds each field."""

    places: dict[str, int]  # each field's column
    roles: tuple[str, ...]  # what the header calls each side
    exported: bool  # the ledger's own table of battles, whose "lost" is said of every side
    backwards: bool  # a header puts the second side before the first, and nobody has said which a score means
    numbered: tuple[int, ...]  # the positions of the sides that a header would call 1, 2 and so on

    @property
    def side_fields(self) -> list[str]:
        return [field for field in SIDES if field in self.places] or ["winner", "loser"]

    @property
    def sides(self) -> list[int]:
        """List each side's column."""
        return [self.places[field] for field in self.side_fields]


def has_sides(fields: Collection[str]) -> bool:
    return ("player" in fields and "opponent" in fields) or ("winner" in fields and "loser" in fields)
