"""Read the cells that tell how a game ended, in numbers or in words, and collect what they say."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from commands.files.results import cells, words
from commands.files.results.headers import OUTCOMES, ROLES, ColumnLayout, plain_meaning
from ledger.errors import BadInput
from ledger.words.dates import DateOrder
from ledger.words.scores import TypedScore, typed_points, typed_score
from ledger.words.text import key, plain, quoted

RowCells = Mapping[str, str]

Worth = Literal["win", "draw", "loss"]
CHESS: dict[float, Worth] = {1.0: "win", 0.5: "draw", 0.0: "loss"}
_NUMBER = r"[0-9]+(?:[.,][0-9]+)?"
_WITH_HALF_TIME = re.compile(r"([0-9]+) ?[-:] ?([0-9]+) *\((?:ht:? ?)?([0-9]+) ?[-:] ?([0-9]+)(?: ?ht)?\)")
_SCORE_IN_WORDS = re.compile(rf"(?:^|[ (])({_NUMBER}(?: ?[-:] ?{_NUMBER})+)(?:$|[ )])")


class ColumnHabits:
    """Tells what a sheet's columns, taken whole, say about cells that could be read two ways."""

    def __init__(self, rows: Sequence[RowCells], layout: ColumnLayout, score_dates: DateOrder | None) -> None:
        self.layout, self.score_dates = layout, score_dates
        self.seen: dict[str, set[str]] = {}  # the words in each column
        self.chess: set[str] = set()  # the columns whose lone numbers are 1, ½ and 0
        self.own_points = False  # the score column holds one side's points
        for field in layout.places.keys() & OUTCOMES:
            texts = {row[field] for row in rows}
            scores = [each.points for text in texts if (each := typed_score(text) or typed_points([text]))]
            self.seen[field] = set(map(key, texts))
            if field != "winner" and all(sum(each) <= 1 and set(each) <= CHESS.keys() for each in scores):
                self.chess.add(field)
            if field == "score" and scores and all(len(each) == 1 for each in scores):
                told = layout.places.keys() & {"winner", "result", "result2", "score1"}
                self.own_points = bool(told) or field not in self.chess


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
        return cells.leaders_of(self.points or ())

    def has_only(self, points: tuple[float, ...]) -> bool:
        """Tell whether the row gives this score, and neither a winner nor a forfeit."""
        given = self.points or ((0, 0) if typed_score(self.verdict_cell) else ())  # chess's 0-0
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

    def find_side(self, word: str) -> int | None:
        """Find the side that a name, or a word such as home, white or player 2, stands for."""
        if (named := self.side_named(word)) is not None:
            return named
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

    def set_score(self, text: str, score: TypedScore) -> None:
        """Note the score. A second one that differs only says who won."""
        if len(score.points) != len(self.sides):
            message = f"the score {quoted(text)} has {len(score.points)} numbers, for {len(self.sides)} sides."
            raise BadInput(message, "Give one number for each side. Partners share one cell, as Red+Gold.")
        if score.doubt:
            self.warnings.append(score.doubt)
        earlier, self.points = self.points, score.points
        if earlier and earlier != score.points:  # beside the points, as 1-0 or 15-5, it tells who won
            if not self.verdict_cell:
                self.set_winners(text, self.leaders())
            self.points = earlier

    def settle(self) -> None:
        """Work out who forfeited, if the row says only that somebody did, and refuse cells that disagree."""
        if self.forfeit and not self.forfeits:
            winners = self.winners if self.verdict_cell else None if self.winner_name else self.leaders()
            if winners is not None:
                self.forfeits = set(self.all - winners)
            elif not self.winner_name and all(self.sides):
                hint = f'Write "{self.sides[0]} forfeits", "1-0 ff" or "double forfeit".'
                raise BadInput("the row tells of a forfeit, but not by whom.", hint)
        if self.forfeits & (self.winners or set()) or (self.draw and len(self.all - self.forfeits) < 2):
            hint = "Keep one."
            raise BadInput(f"a side that forfeits loses, but the row says {quoted(self.verdict_cell)}.", hint)
        if self.winner_name and (self.draw or self.winners == frozenset()):
            message = f"the row has both a winner, {self.winner_name}, and {quoted(self.verdict_cell)}."
            raise BadInput(message, "Keep one.")
        if self.partial_score and not (self.has_verdict or self.points or self.forfeits or self.bye):
            raise BadInput(f"the score {quoted(self.partial_score)} lacks a number.", "Give one for each side.")
        if self.partial_score and not (self.forfeits or self.forfeit or self.bye):
            self.warnings.append(f"the score {quoted(self.partial_score)} lacks a number, and was left out.")


def read_cell(game: RowOutcome, field: str, text: str) -> None:
    """Read a cell that tells of the whole game: a winner, a score, a bye or a forfeit."""
    word = key(text).rstrip(".!") if len(text) > 1 else key(text)
    if (side := game.side_named(text)) is not None:
        game.set_winners(text, {side})
        game.winner_name = game.winner_name or text
    elif word in words.UNPLAYED or (word == "v" and field == "score"):
        if field == "result" and game.points and len(word) > 3:
            if any(game.points):
                raise BadInput(f"the row has a score, but says {quoted(text)}.", "Clear one of the two.")
            game.points = None  # the zeros only fill the cells
    elif words.BYE.fullmatch(word) or word.endswith(" a bye"):
        game.bye = True
    elif (tight := word.replace(" ", "")) == "-/-" or word in words.BOTH_FORFEIT:
        game.forfeits |= game.all
    elif tight in words.FIRST_FORFEITS | words.SECOND_FORFEITS:
        game.forfeits.add(1 if tight in words.SECOND_FORFEITS else 0)
    elif word in words.BOTH_LOST or (word == "lost" and game.habits.layout.exported):
        game.set_winners(text, set())
    elif cells.is_number(text) or word in ("x", "х"):
        _read_lone_number(game, field, text)
    elif game.has_verdict and words.RETIRED.search(word):
        game.notes.append(text)  # the last set wasn't finished, so the sets make no score
    elif len(game.sides) == 2 and cells.has_sets(text):
        _read_phrase(game, field, text)
    elif score := cells.read_score_cell(text, game.habits.score_dates, len(game.sides)):
        take_score(game, field, text, score)
    else:
        _read_phrase(game, field, text)


def _read_lone_number(game: RowOutcome, field: str, text: str) -> None:
    """Read a cell of one number or an X, as in chess (1, ½, 0) or on a football coupon (1, X, 2)."""
    seen = game.habits.seen[field]
    pools = field == "winner" or bool(seen & {"x", "х"})  # 1, X and 2, as on a football coupon
    number = typed_points([text])
    if not number:
        if not seen & {"1", "2"}:
            raise BadInput(f"{quoted(text)} could be a draw, or a game not played.", "Write draw, or clear it.")
        game.set_winners(text, None)
    elif pools and "0" not in seen and number.points[0] - 1 in game.seats:
        game.set_winners(text, {game.seats.index(int(number.points[0]) - 1)})
    elif not pools and field in game.habits.chess and len(game.sides) == 2:
        _read_words(game, field, text, CHESS[number.points[0]])
    else:
        hint = f'{cells.RETYPE} If 1 and 2 say which side won, add --column "winner=HEADER".'
        raise BadInput(f"{quoted(text)} is one number, not a score.", hint)


def take_score(game: RowOutcome, field: str, text: str, score: TypedScore) -> None:
    """Note a score that stood in one cell, unless the columns leave its order in doubt."""
    points, layout = score.points, game.habits.layout
    if len(points) == 3 and len(game.sides) == 2 and max(points) <= 5:
        if not any(points):
            game.warnings.append("0-0-0 was read as a draw. If the game wasn't played, clear it.")
        points = points[:2]  # games won, lost and drawn
    if layout.backwards and points != points[::-1]:
        raise BadInput(
            f"the score {quoted(text)} could start with either side, given the order of the columns.",
            'Name the side whose number comes first with --column "player=HEADER", and the other with '
            '--column "opponent=HEADER".',
        )
    if points == (0, 0) and "white" in layout.roles and field in game.habits.chess:
        game.warnings.append("0-0 was read as a loss for both, as in chess.")
        game.set_winners(text, set())
    else:
        game.set_score(text, TypedScore(points, score.doubt))


def _read_phrase(game: RowOutcome, field: str, text: str) -> None:
    """Read a cell such as `Red won 2-1`, `1-0 ff`, `2-1 (aet)` or `home win`."""
    word = re.sub(r"^\(([0-9]+)\) (.*) \(([0-9]+)\)$", r"\2 (\1-\3 pens)", key(text).rstrip("!"))
    if (shoot_out := words.SHOOT_OUT.search(word)) and len(game.sides) == 2:
        first, second = (int(each) for each in shoot_out.groups() if each)
        game.set_winners(text, None if first == second else {1 if second > first else 0})
        word = word[: shoot_out.start()]
        game.notes.append(f"on penalties, {first}-{second}")
    word, extra_time = words.EXTRA_TIME.subn(" ", word) if re.search("[0-9]", word) else (word, 0)
    if extra_time:
        game.notes.append("after extra time" if shoot_out else text)
    forfeit = words.FORFEIT.search(word)
    if forfeit:
        game.forfeit, word = True, word.replace(forfeit[0], " ", 1)
    word = word.strip()
    halves = _WITH_HALF_TIME.fullmatch(word)
    if halves and int(halves[3]) <= int(halves[1]) and int(halves[4]) <= int(halves[2]):
        word = f"{halves[1]}-{halves[2]}"
    if len(game.sides) == 2 and not extra_time:
        word = cells.with_sets_counted(word).strip()
    found = _SCORE_IN_WORDS.search(word)
    rest = " ".join((word.replace(found[0], " ", 1) if found else word).split()).strip(" ,.:-")
    if found and re.search("[0-9] ?[-:] ?[0-9]", rest):
        raise BadInput(f"{quoted(text)} is not a score, but several.", "Write only the one that counts.")
    had_points = game.points is not None  # from the sides' own columns, whose order is in no doubt
    if found and (score := typed_score(found[1])):
        take_score(game, field, text, score)
    if forfeit and field != "winner" and not forfeit[1] and (side := game.find_side(rest)) is not None:
        if forfeit[2]:  # a walkover beside a name could be either side's
            game.forfeits.add(side)
    elif rest:
        _read_words(game, field, text, rest)
        if found and not had_points and game.points and len(game.sides) == 2 and game.winners:
            game.points = game.points if game.winners == game.leaders() else game.points[::-1]
    elif forfeit and "поражение" in forfeit[0] and "player" in game.habits.layout.roles:
        told = found or game.verdict_cell or game.points
        if not told:
            game.forfeits.add(0)


def _read_words(game: RowOutcome, field: str, text: str, word: str) -> None:
    """Read the words that are left of a cell once its score is taken out, such as `draw` or `Red won`."""
    seen, roles = game.habits.seen.get(field, set()), game.habits.layout.roles
    word = word if game.side_named(word) is not None else words.DEGREE.sub("", word)
    word = "loss" if word == "п" and "в" in seen else word
    who, _, verb = word.rpartition(" ")
    lead, _, whom = word.replace(" for ", " ").replace(": ", " ").partition(" ")
    if (side := game.find_side(word)) is not None:
        game.set_winners(text, {side})
    elif "attacker" in roles and (word == "a" or (word == "d" and (field == "winner" or "a" in seen))):
        message = f"{quoted(text)} could be the {'attacker or away' if word == 'a' else 'defender or a draw'}."
        raise BadInput(message, "Write attacker, defender or draw in full.")
    elif word in words.DRAWN:
        game.set_winners(text, None)
    elif word in words.WON:
        if not game.winner_name:  # a name says more than "won"
            game.set_winners(text, {0})
    elif word in words.LOST:
        if word in ("conceded", "resigned") and (game.has_verdict or game.points):
            game.notes.append(text)
        else:
            game.set_loser(text, 0)
    elif (verb in words.WON and (side := game.find_side(who)) is not None) or (
        lead in words.WON and (side := game.find_side(whom)) is not None
    ):
        game.set_winners(text, {side})
    elif verb in words.LOST and (side := game.find_side(who)) is not None:
        game.set_loser(text, side)
    elif game.has_verdict:
        game.notes.append(text)  # such as "massacre", beside the winner
    elif field == "score" or re.search("[0-9] ?[-:/] ?[0-9]", text):
        raise BadInput(f"{quoted(text)} is not a score or a result.", "Write it as 13-7, draw, or who won.")
    else:
        name = who if who and verb in words.WON else word
        start = plain(text).casefold().find(name)
        game.winner_name = plain(text)[start : start + len(name)] if start >= 0 and name != key(text) else text
