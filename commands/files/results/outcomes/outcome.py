"""Hold what the cells of a row have said so far about how its game ended."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from commands.files.results.cells.scores import leaders_of
from commands.files.results.columns.headers import ROLES, plain_meaning
from commands.files.results.columns.layout import OUTCOMES, ColumnLayout
from ledger.errors import BadInput
from ledger.words.dates import DateOrder
from ledger.words.scores import TypedScore, typed_points, typed_score
from ledger.words.text import key, quoted

RowCells = Mapping[str, str]

Worth = Literal["win", "draw", "loss"]
CHESS: dict[float, Worth] = {1.0: "win", 0.5: "draw", 0.0: "loss"}


class ColumnHabits(Struct):
    """Tells what a sheet's columns, taken whole, say about cells that could be read two ways."""

    layout: ColumnLayout
    score_dates: DateOrder | None
    seen: dict[str, set[str]]  # the words in each column
    chess: set[str]  # the columns whose lone numbers are 1, ½ and 0
    own_points: bool  # the score column holds one side's points

    @classmethod
    def of(
        cls, rows: Sequence[RowCells], layout: ColumnLayout, score_dates: DateOrder | None
    ) -> "ColumnHabits":
        fields = [field for field in OUTCOMES if field in layout.places]
        cells = {field: {row[field] for row in rows} for field in fields}
        scores = {
            field: [each.points for text in texts if (each := typed_score(text) or typed_points([text]))]
            for field, texts in cells.items()
        }
        chess = {
            field
            for field, found in scores.items()
            if field != "winner" and all(sum(each) <= 1 and set(each) <= CHESS.keys() for each in found)
        }
        lone = bool(scores.get("score")) and all(len(each) == 1 for each in scores["score"])
        told = bool(layout.places.keys() & {"winner", "result", "result2", "score1"})
        seen = {field: set(map(key, texts)) for field, texts in cells.items()}
        return cls(layout, score_dates, seen, chess, lone and (told or "score" not in chess))


class RowOutcome:
    """Collects the result of one game. A side is known by its position among those that the row fills."""

    def __init__(self, sides: Sequence[str], seats: Sequence[int], habits: ColumnHabits) -> None:
        self.sides, self.seats, self.habits = sides, seats, habits
        self.all = frozenset(range(len(sides)))
        self.winners: frozenset[int] | None = None  # none at all, if every side loses
        self.winner_name: str | None = None  # a winner's, as spelt
        self.draw = self.bye = self.forfeit = False
        self.forfeits: set[int] = set()
        self.points: tuple[float, ...] | None = None
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self.verdict_cell = ""  # the cell that gave the verdict
        self.partial_score = ""  # a score with a number missing, which will do only beside a verdict

    @property
    def has_verdict(self) -> bool:
        return bool(self.verdict_cell or self.winner_name)

    def leaders(self) -> frozenset[int] | None:
        return leaders_of(self.points or ())

    def has_only(self, points: tuple[float, ...]) -> bool:
        """Tell whether the row gives this score, and neither a winner nor a forfeit."""
        given = self.points or (
            (0, 0) if self.verdict_cell and typed_score(self.verdict_cell) else ()
        )  # chess's 0-0
        alike = given == points or (len(set(points)) == 1 and set(given) == set(points))
        return alike and not (self.winners or self.winner_name or self.forfeits or self.forfeit)

    def set_winners(self, text: str, winners: set[int] | frozenset[int] | None) -> None:
        """Note who won, as the cell `text` says. An empty set is a loss for all, and None is a draw."""
        if self.verdict_cell and (self.draw, self.winners) != (winners is None, winners):
            raise BadInput(
                f"the row says both {quoted(self.verdict_cell)} and {quoted(text)}, "
                "which are different results.",
                'Keep one, or leave a column out, as with --column "result=".',
            )
        self.verdict_cell, self.draw = text or "-", winners is None
        self.winners = None if winners is None else frozenset(winners)

    def set_loser(self, text: str, side: int) -> None:
        if len(self.sides) == 2:
            self.set_winners(text, self.all - {side})
        elif not (self.winners or self.winner_name or self.points):
            raise BadInput(f"{quoted(text)} doesn't say which of the other sides won.", "Name the winner.")

    def side_named(self, text: str) -> int | None:
        """Find the side that has this name, or a partner of this name."""
        for names in (self.sides, [re.sub(r" ?\(.*\)$", "", side) for side in self.sides]):
            found = [at for at, name in enumerate(names) if name and key(name) == key(text)]
            if len(found) == 1:
                return found[0]
        teams = {at: side.split("+") for at, side in enumerate(self.sides) if "+" in side}
        found = [at for at, team in teams.items() if key(text) in map(key, team)]
        return found[0] if text and len(found) == 1 else None

    def _side_with_role(self, word: str) -> int | None:
        """Find the side that a word such as home, white or player 2 stands for."""
        roles = self.habits.layout.roles
        letters = {"h": "home", "a": "a" if "a" in roles else "away", "b": "b" if "b" in roles else "black"}
        meaning = plain_meaning(letters.get(word, {"п1": "p1", "п2": "p2"}.get(word, word)))
        if word in ("a", "b") and word in roles:
            seat = roles.index(word)
        elif not meaning or not meaning.is_side or (word == "a" and "attacker" in roles):
            return None
        elif meaning.role and meaning.role in roles:
            seat = roles.index(meaning.role)
        elif word == "b" or (meaning.role in ROLES and self.habits.layout.backwards):
            return None
        else:
            seat = meaning.seat
        return self.seats.index(seat) if seat in self.seats else None

    def find_side(self, word: str) -> int | None:
        named = self.side_named(word)
        return self._side_with_role(word) if named is None else named

    def set_score(self, text: str, score: TypedScore) -> None:
        """Note the score. A second one that differs only says who won."""
        if len(score.points) != len(self.sides):
            raise BadInput(
                f"the score {quoted(text)} has {len(score.points)} numbers, for {len(self.sides)} sides.",
                "Give one number for each side. Partners share one cell, as Red+Gold.",
            )
        if score.doubt:
            self.warnings.append(score.doubt)
        earlier, self.points = self.points, score.points
        if earlier and earlier != score.points:  # beside the points, as 1-0 or 15-5, it tells who won
            if not self.verdict_cell:
                self.set_winners(text, self.leaders())
            self.points = earlier

    def check(self) -> None:
        if self.winner_name and (self.draw or self.winners == frozenset()):
            raise BadInput(
                f"the row has both a winner, {self.winner_name}, and {quoted(self.verdict_cell)}.", "Keep one."
            )
        if self.partial_score and not (self.has_verdict or self.points or self.forfeits or self.bye):
            raise BadInput(f"the score {quoted(self.partial_score)} lacks a number.", "Give one for each side.")
        if self.partial_score and not (self.forfeits or self.forfeit or self.bye):
            self.warnings.append(f"the score {quoted(self.partial_score)} lacks a number, and was left out.")

    def settle_forfeits(self) -> None:
        """Work out who forfeited, where the row says only that somebody did."""
        if self.forfeit and not self.forfeits:
            winners = self.winners if self.verdict_cell else None if self.winner_name else self.leaders()
            if winners is not None:
                self.forfeits = set(self.all - winners)
            elif not self.winner_name and all(self.sides):
                raise BadInput(
                    "the row tells of a forfeit, but not by whom.",
                    f'Write "{self.sides[0]} forfeits", "1-0 ff" or "double forfeit".',
                )
        if self.forfeits & (self.winners or set()) or (self.draw and len(self.all - self.forfeits) < 2):
            raise BadInput(
                f"a side that forfeits loses, but the row says {quoted(self.verdict_cell)}.", "Keep one."
            )
