"""How a game ended, from all that its row says about it."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from commands.files.results.cells import words
from commands.files.results.cells.scores import read_score_cell
from commands.files.results.cells.sets import has_sets, score_of_sets, with_sets_counted
from commands.files.results.columns.finding import RESULTS, SCORES, SETS, Layout, is_number
from commands.files.results.columns.headers import ROLES, plain_meaning
from ledger.errors import BadInput
from ledger.words.dates import DateOrder
from ledger.words.scores import TypedScore, typed_points, typed_score
from ledger.words.text import key, plain, quoted

Row = Mapping[str, str]

_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_SCORE_IN_WORDS = re.compile(rf"(?:^|[ (])({_NUMBER}(?: ?[-:] ?{_NUMBER})+)(?:$|[ )])")
CHESS: dict[float, Literal["win", "draw", "loss"]] = {1.0: "win", 0.5: "draw", 0.0: "loss"}


class Habits(Struct):
    """What a sheet's columns, taken whole, say about cells that could be read two ways."""

    layout: Layout
    score_dates: DateOrder | None
    seen: dict[str, set[str]]  # the words in each column
    chess: set[str]  # the columns whose lone numbers are 1, ½ and 0
    own_points: bool  # the score column holds one side's points

    @classmethod
    def of(cls, rows: Sequence[Row], layout: Layout, score_dates: DateOrder | None) -> "Habits":
        fields = [field for field in ("winner", "score", *SCORES, *RESULTS) if field in layout.places]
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


def _without_placeholders(row: Row) -> Row:
    """Zeros only fill the cells of an unplayed game, and so does a draw worked out from them."""
    fields = [field for field in ("winner", "score", *SCORES, *RESULTS) if field in row]
    zeros = [field for field in fields if re.fullmatch(r"0[-–—:.,0 ]*", row[field])]
    draws = [field for field in fields if zeros and key(row[field]) in words.DRAWN]
    return {**row, **dict.fromkeys(zeros + draws, "")}


class Outcome:
    """Sides are told by their position among those that the row fills."""

    def __init__(self, sides: Sequence[str], seats: Sequence[int], habits: Habits) -> None:
        self.sides, self.seats, self.habits = sides, seats, habits
        self.all = frozenset(range(len(sides)))
        self.winners: frozenset[int] | None = None  # none at all, if every side loses
        self.name: str | None = None  # a winner's, as spelt
        self.draw = self.bye = self.forfeit = False
        self.forfeits: set[int] = set()
        self.points: tuple[float, ...] | None = None
        self.notes: list[str] = []
        self.warnings: list[str] = []
        self._told_by = ""  # the cell that gave the verdict
        self._half_told = ""  # a score with a number missing, which will do only beside a verdict

    def read(self, row: Row) -> None:
        status = row.get("status", "")
        said = key(status).rstrip(".!")
        opening = re.split(r" ?[(,:;]| - | to | until ", said)[0]
        called_off = all(self.sides) and bool({said, opening} & words.CALLED_OFF)
        if called_off:
            row = _without_placeholders(row)
        if self.habits.layout.roles == ("winner", "loser"):
            self._winner_and_loser(row)
        else:
            self._cell("winner", row.get("winner", ""))
            self._loser(row.get("loser", ""))
        if "score1" in row:
            self._each_side([row.get(SCORES[seat], "") for seat in self.seats], "score1")
        if not (self.habits.own_points and is_number(row["score"])):
            self._cell("score", row.get("score", ""))
        results = [row.get(RESULTS[seat], "") for seat in self.seats]
        if any(results[1:]):
            self._each_side(results, "result")
        else:
            self._cell("result", row.get("result", ""))
        if "set1" in row and not self.points:
            self._set_columns(row)
        self._forfeit_column(row.get("forfeit", ""))
        if self.habits.layout.roles != ("winner", "loser") and self._ticked_draw(row):
            self._verdict("draw", None)
        elif self.points == (0, 0) and row.get("draws") == "0" and not self._told_by:
            self.warnings.append("0-0 with no drawn games was read as a draw. If it wasn't played, clear it.")
        if called_off:
            if any(self.points or ()) or self._told_by or self.name or self.forfeits or self._half_told:
                raise BadInput(
                    f"the row has a result, but its status is {quoted(status)}.", "Clear one of the two."
                )
            self.points = None
        elif said in words.BOTH_FORFEIT:
            self.forfeits |= self.all
        elif forfeit := words.FORFEIT.search(said):
            self.forfeit = True
            who = said.replace(forfeit[0], "").strip(" :-").removeprefix("by ")
            if forfeit[2] and (side := self._side(who)) is not None:
                self.forfeits.add(side)
        elif said and said not in words.FINISHED and self.points == (0, 0):
            self.warnings.append(
                f"0-0 with the status {quoted(status)} was read as played. If it wasn't, clear it."
            )
        self._settle_forfeits()
        self._check()

    def leaders(self) -> frozenset[int] | None:
        """Who is ahead on points, unless all are level."""
        points = self.points or ()
        best = frozenset(at for at, each in enumerate(points) if each == max(points))
        return best if len(best) < len(points) else None

    def has_only(self, points: tuple[float, ...]) -> bool:
        """Tell whether the row gives this score, and neither a winner nor a forfeit."""
        given = self.points or ((0, 0) if self._told_by and typed_score(self._told_by) else ())  # chess's 0-0
        alike = given == points or (len(set(points)) == 1 and set(given) == set(points))
        return alike and not (self.winners or self.name or self.forfeits or self.forfeit)

    def _set_columns(self, row: Row) -> None:
        cells = [row[field] for field in SETS if field in row]
        if words.FORFEIT.search(key(cells[0])) or words.BYE.fullmatch(key(cells[0])):
            self._cell("score", cells[0])
        elif won := score_of_sets(cells, row.get("tiebreak", ""), self.habits.score_dates):
            self._one_cell_score("score", ", ".join(filter(None, cells)), TypedScore(won))

    def _ticked_draw(self, row: Row) -> bool:
        tick = key(row.get("draws", ""))
        # Beside a score, a number counts drawn games.
        counts = tick == "1" and row.keys() & {"score", "score1"}
        return tick in words.DRAWN or (tick in words.YES and not counts)

    def _winner_and_loser(self, row: Row) -> None:
        said = {key(row.get(field, "")) for field in ("result", "score")}
        if self._ticked_draw(row) or said & words.DRAWN:
            self._verdict("draw", None)
        else:
            self._verdict(row["winner"], {0})

    def _verdict(self, text: str, winners: set[int] | frozenset[int] | None) -> None:
        """No winners at all is a loss for every side, and None is a draw."""
        if self._told_by and (self.draw, self.winners) != (winners is None, winners):
            raise BadInput(
                f"the row says both {quoted(self._told_by)} and {quoted(text)}, which are different results.",
                'Keep one, or leave a column out, as with --column "result=".',
            )
        self._told_by, self.draw = text or "-", winners is None
        self.winners = None if winners is None else frozenset(winners)

    def _loses(self, text: str, side: int) -> None:
        if len(self.sides) == 2:
            self._verdict(text, self.all - {side})
        elif not (self.winners or self.name or self.points):
            raise BadInput(f"{quoted(text)} doesn't say which of the other sides won.", "Name the winner.")

    def _named(self, text: str) -> int | None:
        for names in (self.sides, [re.sub(r" ?\(.*\)$", "", side) for side in self.sides]):
            found = [at for at, name in enumerate(names) if name and key(name) == key(text)]
            if len(found) == 1:
                return found[0]
        teams = {at: side.split("+") for at, side in enumerate(self.sides) if "+" in side}
        found = [at for at, team in teams.items() if key(text) in map(key, team)]
        return found[0] if text and len(found) == 1 else None

    def _called(self, word: str) -> int | None:
        """The side that a word such as home, white or player 2 stands for."""
        roles = self.habits.layout.roles
        letters = {"h": "home", "a": "a" if "a" in roles else "away", "b": "b" if "b" in roles else "black"}
        meaning = plain_meaning(letters.get(word, {"п1": "p1", "п2": "p2"}.get(word, word)))
        if word in ("a", "b") and word in roles:
            seat = roles.index(word)
        elif not meaning or not meaning.field.startswith("side") or (word == "a" and "attacker" in roles):
            return None
        elif meaning.role and meaning.role in roles:
            seat = roles.index(meaning.role)
        elif word == "b" or (meaning.role in ROLES and self.habits.layout.backwards):
            return None
        else:
            seat = int(meaning.field[4:]) - 1
        return self.seats.index(seat) if seat in self.seats else None

    def _side(self, word: str) -> int | None:
        named = self._named(word)
        return self._called(word) if named is None else named

    def _loser(self, text: str) -> None:
        if (side := self._side(key(text))) is not None:
            self._loses(text, side)
        elif key(text) in words.DRAWN:
            self._verdict(text, None)
        elif key(text) not in words.UNPLAYED and not (self._told_by or self.name):
            raise BadInput(
                f"the loser, {quoted(text)}, is none of the row's sides.", "Spell it as the side is."
            )

    def _forfeit_column(self, text: str) -> None:
        names = [text] if self._named(text) is not None else re.split("[,;]", text)
        named = [self._side(key(name)) for name in names]
        if None not in named:
            self.forfeits |= {side for side in named if side is not None}
        elif key(text) in words.YES or words.FORFEIT.fullmatch(key(text)):
            self.forfeit = True
        elif key(text) not in words.NO:
            raise BadInput(
                f"{quoted(text)} doesn't say who forfeits.",
                'Name the side, or leave the column out with --column "forfeit=".',
            )

    def _cell(self, field: str, text: str) -> None:
        word = key(text).rstrip(".!") if len(text) > 1 else key(text)
        if (side := self._named(text)) is not None:
            self._verdict(text, {side})
            self.name = self.name or text
        elif word in words.UNPLAYED or (word == "v" and field == "score"):
            if field == "result" and self.points and len(word) > 3:
                self._called_off(text)
        elif words.BYE.fullmatch(word) or word.endswith(" a bye"):
            self.bye = True
        elif word.replace(" ", "") == "-/-" or word in words.BOTH_FORFEIT:
            self.forfeits |= self.all
        elif (tight := word.replace(" ", "")) in words.FIRST_FORFEITS | words.SECOND_FORFEITS:
            self.forfeits.add(int(tight in words.SECOND_FORFEITS))
        elif word in words.BOTH_LOST or (word == "lost" and self.habits.layout.exported):
            self._verdict(text, set())
        elif is_number(text) or word in ("x", "х"):
            self._lone_number(field, text)
        elif len(self.sides) == 2 and has_sets(text):
            self._phrase(field, text)
        elif score := read_score_cell(text, self.habits.score_dates, len(self.sides)):
            self._one_cell_score(field, text, score)
        else:
            self._phrase(field, text)

    def _called_off(self, text: str) -> None:
        if any(self.points or ()):
            raise BadInput(f"the row has a score, but says {quoted(text)}.", "Clear one of the two.")
        self.points = None  # the zeros only fill the cells

    def _lone_number(self, field: str, text: str) -> None:
        seen = self.habits.seen[field]
        pools = field == "winner" or bool(seen & {"x", "х"})  # 1, X and 2, as on a football coupon
        number = typed_points([text])
        if not number:
            if not seen & {"1", "2"}:
                raise BadInput(
                    f"{quoted(text)} could be a draw, or a game not played.", "Write draw, or clear it."
                )
            self._verdict(text, None)
        elif pools and "0" not in seen and number.points[0] - 1 in self.seats:
            self._verdict(text, {self.seats.index(int(number.points[0]) - 1)})
        elif not pools and field in self.habits.chess and len(self.sides) == 2:
            self._word(field, text, CHESS[number.points[0]])
        else:
            raise BadInput(
                f"{quoted(text)} is one number, not a score.",
                "Retype it as 13-7, in a cell formatted as text. "
                'If 1 and 2 say which side won, add --column "winner=HEADER".',
            )

    def _one_cell_score(self, field: str, text: str, score: TypedScore) -> None:
        points, layout = score.points, self.habits.layout
        if len(points) == 3 and len(self.sides) == 2 and max(points) <= 5:
            if not any(points):
                self.warnings.append("0-0-0 was read as a draw. If the game wasn't played, clear it.")
            points = points[:2]  # games won, lost and drawn
        if layout.backwards and points != points[::-1]:
            raise BadInput(
                f"the score {quoted(text)} could start with either side, given the order of the columns.",
                'Name the side whose number comes first with --column "player=HEADER", and the other with '
                '--column "opponent=HEADER".',
            )
        if points == (0, 0) and "white" in layout.roles and field in self.habits.chess:
            self.warnings.append("0-0 was read as a loss for both, as in chess.")
            self._verdict(text, set())
        else:
            self._score(text, TypedScore(points, score.doubt))

    def _score(self, text: str, score: TypedScore) -> None:
        if len(score.points) != len(self.sides):
            raise BadInput(
                f"the score {quoted(text)} has {len(score.points)} numbers, for {len(self.sides)} sides.",
                "Give one number for each side. Partners share one cell, as Red+Gold.",
            )
        self.warnings += filter(None, [score.doubt])
        earlier, self.points = self.points, score.points
        if earlier and earlier != score.points:  # beside the points, as 1-0 or 15-5, it tells who won
            if not self._told_by:
                self._verdict(text, self.leaders())
            self.points = earlier

    def _phrase(self, field: str, text: str) -> None:
        """Such as `Red won 2-1`, `1-0 ff`, `2-1 (aet)` or `home win`."""
        word = re.sub(r"^\(([0-9]+)\) (.*) \(([0-9]+)\)$", r"\2 (\1-\3 pens)", key(text).rstrip("!"))
        if (shoot_out := words.SHOOT_OUT.search(word)) and len(self.sides) == 2:
            first, second = (int(each) for each in shoot_out.groups() if each)
            self._verdict(text, None if first == second else {int(second > first)})
            word = word[: shoot_out.start()]
            self.notes.append(f"on penalties, {first}-{second}")
        word, extra_time = words.EXTRA_TIME.subn(" ", word) if re.search("[0-9]", word) else (word, 0)
        if extra_time:
            self.notes.append("after extra time" if shoot_out else text)
        forfeit = words.FORFEIT.search(word)
        if forfeit:
            self.forfeit, word = True, word.replace(forfeit[0], " ", 1)
        word = self._without_half_time(word.strip())
        if len(self.sides) == 2 and not extra_time:
            word = with_sets_counted(word).strip()
        found = _SCORE_IN_WORDS.search(word)
        rest = " ".join((word.replace(found[0], " ", 1) if found else word).split()).strip(" ,.:-")
        if found and re.search("[0-9] ?[-:] ?[0-9]", rest):
            raise BadInput(f"{quoted(text)} is not a score, but several.", "Write only the one that counts.")
        if found and (score := typed_score(found[1])):
            self._one_cell_score(field, text, score)
        if forfeit and field != "winner" and not forfeit[1] and (side := self._side(rest)) is not None:
            if forfeit[2]:  # a walkover beside a name could be either side's
                self.forfeits.add(side)
        elif rest:
            self._word(field, text, rest)
            if found and self.points and len(self.sides) == 2 and self.winners and self.leaders():
                self.points = self.points if self.winners == self.leaders() else self.points[::-1]
        elif forfeit and "поражение" in forfeit[0] and not found and "player" in self.habits.layout.roles:
            self.forfeits |= set() if self._told_by or self.points else {0}

    def _without_half_time(self, word: str) -> str:
        match = re.fullmatch(
            r"([0-9]+) ?[-:] ?([0-9]+) *\((?:ht:? ?)?([0-9]+) ?[-:] ?([0-9]+)(?: ?ht)?\)", word
        )
        if match and int(match[3]) <= int(match[1]) and int(match[4]) <= int(match[2]):
            return f"{match[1]}-{match[2]}"
        return word

    def _word(self, field: str, text: str, word: str) -> None:
        seen, roles = self.habits.seen.get(field, set()), self.habits.layout.roles
        word = word if self._named(word) is not None else words.DEGREE.sub("", word)
        word = "loss" if word == "п" and "в" in seen else word
        who, _, verb = word.rpartition(" ")
        lead, _, whom = word.replace(" for ", " ").replace(": ", " ").partition(" ")
        if (side := self._side(word)) is not None:
            self._verdict(text, {side})
        elif "attacker" in roles and (word == "a" or (word == "d" and (field == "winner" or "a" in seen))):
            raise BadInput(
                f"{quoted(text)} could be the {'attacker or away' if word == 'a' else 'defender or a draw'}.",
                "Write attacker, defender or draw in full.",
            )
        elif word in words.DRAWN:
            self._verdict(text, None)
        elif word in words.WON:
            if not self.name:  # a name says more than "won"
                self._verdict(text, {0})
        elif word in words.LOST:
            if word in ("conceded", "resigned") and (self._told_by or self.name or self.points):
                self.notes.append(text)
            else:
                self._loses(text, 0)
        elif (verb in words.WON and (side := self._side(who)) is not None) or (
            lead in words.WON and (side := self._side(whom)) is not None
        ):
            self._verdict(text, {side})
        elif verb in words.LOST and (side := self._side(who)) is not None:
            self._loses(text, side)
        elif self._told_by or self.name:
            self.notes.append(text)  # such as "massacre", beside the winner
        elif field == "score" or re.search("[0-9] ?[-:/] ?[0-9]", text):
            raise BadInput(f"{quoted(text)} is not a score or a result.", "Write it as 13-7, draw, or who won.")
        else:
            name = who if who and verb in words.WON else word
            start = plain(text).casefold().find(name)
            self.name = plain(text)[start : start + len(name)] if start >= 0 and name != key(text) else text

    def _each_side(self, cells: Sequence[str], field: str) -> None:
        """A column for each side's points, or for each side's result."""
        text, said = "-".join(cells), [words.DEGREE.sub("", key(cell)) for cell in cells]
        if score := typed_points(cells):
            if field == "result" and len(cells) > 2 and min(score.points) == 1:
                hint = 'Write win and loss, or for points add --column "score1=HEADER", and so on.'
                raise BadInput(f"the results {quoted(text)} could be places or points.", hint)
            if field == "result" and (self.points or self.habits.chess >= {"result", "result2"}):
                best = {at for at, each in enumerate(score.points) if each == max(score.points) and each}
                self._verdict(text, None if best == self.all else best)
            else:
                self._score(text, score)
            return
        if all(word in words.UNPLAYED for word in said):
            return
        if any(map(words.BYE.fullmatch, said)):
            self.bye = True
            return
        won, lost, drawn = set(), set(), set()
        for at, word in enumerate(said):
            forfeit = words.FORFEIT.search(word)
            rest = word.replace(forfeit[0], "").strip(" -,") if forfeit else word
            self.forfeit |= bool(forfeit) or word == "+"
            if rest in words.WON or word == "+":
                won.add(at)
            elif rest in words.LOST:
                lost.add(at)
            elif rest in words.DRAWN:
                drawn.add(at)
            elif word == "f" or (forfeit and forfeit[2] and not rest):
                self.forfeits.add(at)
            elif rest not in words.UNPLAYED and not is_number(rest):
                raise BadInput(
                    f"{quoted(cells[at])} is not a side's score or result.", "Write 13, win or loss."
                )
        if won == self.all or (drawn and (won or (lost and len(said) == 2))):
            raise BadInput(f"the sides' results, {quoted(text)}, don't fit together.", "Mend one of them.")
        if won or lost == self.all:
            self._verdict(text, won)
        elif drawn:
            self._verdict(text, drawn if lost else None)
        elif lost and self.forfeits:
            raise BadInput(f"{quoted(text)} doesn't say who won.", "Write win for one side, or loss for both.")
        elif lost:
            self._loses(text, min(lost))
        elif not (self.forfeit or self.forfeits) and all(self.sides):
            self._half_told = text

    def _check(self) -> None:
        if self.name and (self.draw or self.winners == frozenset()):
            raise BadInput(f"the row has both a winner, {self.name}, and {quoted(self._told_by)}.", "Keep one.")
        if self._half_told and not (self._told_by or self.name or self.points or self.forfeits or self.bye):
            raise BadInput(f"the score {quoted(self._half_told)} lacks a number.", "Give one for each side.")
        if self._half_told and not (self.forfeits or self.forfeit or self.bye):
            self.warnings.append(f"the score {quoted(self._half_told)} lacks a number, and was left out.")

    def _settle_forfeits(self) -> None:
        if self.forfeit and not self.forfeits:
            winners = self.winners if self._told_by else None if self.name else self.leaders()
            if winners is not None:
                self.forfeits = set(self.all - winners)
            elif not self.name and all(self.sides):
                raise BadInput(
                    "the row tells of a forfeit, but not by whom.",
                    f'Write "{self.sides[0]} forfeits", "1-0 ff" or "double forfeit".',
                )
        if self.forfeits & (self.winners or set()) or (self.draw and len(self.all - self.forfeits) < 2):
            raise BadInput(
                f"a side that forfeits loses, but the row says {quoted(self._told_by)}.", "Keep one."
            )
