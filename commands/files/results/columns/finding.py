"""Which of a results sheet's columns holds what."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from commands.files.results.cells.rounds import numbered_round, season_number
from commands.files.results.cells.sets import has_sets
from commands.files.results.cells.words import DRAWN, LOST, UNPLAYED, WON
from commands.files.results.columns.headers import (
    FOR_AND_AGAINST,
    MOST_SIDES,
    ROLES,
    Meaning,
    loose_meanings,
    member_of_side,
    plain_meaning,
    set_field,
    side_with_id,
    sides_named,
)
from commands.files.sheets import Sheet, Table, header_key
from ledger.errors import BadInput, LedgerError, Problems
from ledger.words.dates import looks_like_date
from ledger.words.scores import typed_points, typed_score
from ledger.words.text import find, key, listing, quoted, suggestion

# The fields that --column takes. A third side's are player3, score3 and result3.
COLUMNS = (
    "season", "turn", "date", "player", "opponent", "winner", "loser", "result", "result2", "score", "score1",
    "score2", "draws", "forfeit", "status", "partner1", "partner2", "notes",
)  # fmt: skip
SIDES = ("player", "opponent", *(f"player{number}" for number in range(3, MOST_SIDES + 1)))
SCORES = tuple(f"score{number}" for number in range(1, MOST_SIDES + 1))
RESULTS = ("result", *(f"result{number}" for number in range(2, MOST_SIDES + 1)))
SETS = tuple(f"set{number}" for number in range(1, 10))
TELLING = {"winner", "loser", "result", "result2", "score", "score1", "set1"}  # a sheet needs one of these
_VERDICTS = {*WON, *LOST, *DRAWN, "yes", "no", "true", "false"}
_SO_FAR = ("pts", "points", "очки")
_FIELDS = {f"side{number}": field for number, field in enumerate(SIDES, 1)} | {"result1": "result"}


class Layout(Struct):
    places: dict[str, int]  # each field's column
    roles: tuple[str, ...]  # what the header calls each side
    exported: bool  # the ledger's own table of battles, whose "lost" is said of every side
    backwards: bool  # a header puts the second side before the first, and nobody has said which a score means
    numbered: tuple[int, ...]  # the positions of the sides that a header would call 1, 2 and so on

    @property
    def sides(self) -> list[int]:
        """List each side's column."""
        fields = [field for field in SIDES if field in self.places] or ["winner", "loser"]
        return [self.places[field] for field in fields]

    def from_the_left(self) -> list[int]:
        """List the sides' positions in the order of their columns."""
        return [self.sides.index(at) for at in sorted(self.sides)]


class ResultSheet(Sheet, kw_only=True):
    """A sheet that keeps its cells, as only the campaign's rules can tell which columns are figures."""

    table: Table
    layout: Layout
    remarks: list[str]  # for the referee; the summary is among them

    def note_figure(self, name: str, columns: dict[int, int]) -> None:
        """Restate the summary with these columns as a figure."""
        place = self.remarks.index(self.summary())
        for seat, at in columns.items():
            label = f"{name} of side {seat + 1}" if len(columns) > 1 else f"the figure {name}"
            self.used[label] = self.table.header[at]
        self.ignored = [header for header in self.ignored if header not in self.used.values()]
        self.remarks[place] = self.summary()


class UnknownColumns(Problems):
    """The header doesn't settle the columns. This carries what it does settle, to offer readings from."""

    def __init__(
        self, errors: list[LedgerError], places: dict[str, int], doubts: list[list[dict[str, int]]]
    ) -> None:
        super().__init__(errors)
        self.places, self.doubts = places, doubts


def _field(meaning: Meaning) -> str:
    return _FIELDS.get(meaning.field, meaning.field)


def chosen_columns(columns: Sequence[str]) -> dict[str, str]:
    chosen = {}
    for choice in columns:
        word, equals, header = choice.partition("=")
        meaning = plain_meaning(word)
        field = find(word, COLUMNS) or (meaning and _field(meaning))
        if not equals or not field:
            raise BadInput(f"{quoted(choice)} is not FIELD=HEADER.", f"FIELD is one of: {', '.join(COLUMNS)}.")
        chosen[field] = header.strip()
    return chosen


def header_likeness(row: list[str], chosen: Mapping[str, str]) -> int:
    """Two sides and a result make a header. More don't better it, so the first table is the one read."""
    named = {header_key(header): field for field, header in chosen.items()}
    cells = [text for text in row[:300] if text]
    fields = [
        named.get(header_key(text)) or _field(meaning)
        for text in cells
        for meaning in [plain_meaning(text) or next(iter(loose_meanings(text)), Meaning(""))]
    ]
    sides = sum(field in (*SIDES, "winner", "loser") for field in fields)
    told = any(field in (*SCORES, *RESULTS, "score", "winner") for field in fields)
    return 6 if sides > 1 and told else min(sum(map(bool, fields)), 5)


def is_number(text: str) -> bool:
    return typed_points([text]) is not None


def _is_chess(text: str) -> bool:
    score = typed_score(text)
    return score is not None and sum(score.points) == 1


def is_day(text: str) -> bool:
    return looks_like_date(text) or looks_like_date(f"{text} 2000") or bool(re.match(r"[3-6][0-9]{4}\b", text))


def holds_name(text: str) -> bool:
    """Tell whether a cell could be a name, being no number, day, score or verdict."""
    return not (
        is_number(text) or is_day(text) or key(text) in _VERDICTS or typed_score(text) or has_sets(text)
    )


class _Chooser:
    def __init__(self, table: Table, path: Path, chosen: Mapping[str, str]) -> None:
        self.table, self.path, self.chosen = table, path, chosen
        self.places: dict[str, int] = {}
        self.errors: list[LedgerError] = []
        self.doubts: list[list[dict[str, int]]] = []  # for each question that was asked, its answers
        self._loose_partners: list[int] = []  # columns that don't say whose partner they hold
        self._repeated: set[int] = set()  # columns that only their place tells apart
        self.meanings = {at: found for at, text in enumerate(table.header) if (found := plain_meaning(text))}

    def cells(self, at: int) -> list[str]:
        return [text for text in self.table.column(at)[:2000] if key(text) not in UNPLAYED]

    def mostly(self, at: int, test: Callable[[str], object]) -> bool:
        cells = self.cells(at)
        return 2 * sum(bool(test(text)) for text in cells) > len(cells)

    def take_chosen(self) -> None:
        header = self.table.header
        for field, name in self.chosen.items():
            found = [at for at, text in enumerate(header) if name and key(text) == key(name)]
            alike = (at for at, text in enumerate(header) if text and header_key(text) == header_key(name))
            found = found or list(alike)
            if free := [at for at in found if at not in self.places.values()]:
                self.places[field] = free[0]
            elif name:
                raise BadInput(
                    f"{self.path}, row {self.table.header_row}: there is no column {quoted(name)}.",
                    suggestion(name, filter(None, header)),
                )

    def number_repeats(self) -> None:
        """Player, Score, Player, Score: the same header again is the next side's."""
        groups: dict[str, list[int]] = {}
        for at in self.meanings:
            groups.setdefault(header_key(self.table.header[at]), []).append(at)
        paired = any(each.field == "side2" for each in self.meanings.values())
        for columns in groups.values():
            first = self.meanings[columns[0]]
            kind = {"side1": "side", "score1": "score", "score": "score", "result": "result"}.get(first.field)
            if kind and 1 < len(columns) <= MOST_SIDES and not (kind == "side" and paired):
                self._repeated.update(columns)
                for number, at in enumerate(columns, 1):
                    self.meanings[at] = Meaning(f"{kind}{number}", first.rank)

    def take_plain(self) -> None:
        rivals: dict[str, list[int]] = {}
        for at, meaning in self.meanings.items():
            if _field(meaning) not in self.chosen and at not in self.places.values():
                rivals.setdefault(_field(meaning), []).append(at)
        for nth, at in enumerate(rivals.pop("notes", []), 1):
            self.places["notes" + f"#{nth}" * (nth > 1)] = at
        self._loose_partners = rivals.pop("partner", [])
        if "date" in rivals:  # "Day" may hold Saturday, and "Played" a tick
            rivals["date"] = [
                at for at in rivals["date"] if not self.meanings[at].rank or self.mostly(at, is_day)
            ]
        self._keep_pairs(rivals, "player", "opponent")
        self._keep_pairs(rivals, "score1", "score2")
        for field, columns in rivals.items():
            ranks = {
                at: (field in SIDES and self.mostly(at, is_number), self.meanings[at].rank) for at in columns
            }
            best = [at for at in columns if ranks[at] == min(ranks.values())]
            if best:
                self.places[field] = best[0]
            if len(best) > 1 and field not in ("draws", "forfeit", "status"):
                first, second = (quoted(self.table.header[at]) for at in best[:2])
                hint = f'Say which with --column "{field}=HEADER".'
                self.errors.append(BadInput(f"{self.path}: {first} or {second} could be the {field}.", hint))
                self.doubts.append([{field: at} for at in best])

    def _keep_pairs(self, rivals: dict[str, list[int]], first: str, second: str) -> None:
        """A header whose fellow is there too goes before one that stands alone."""
        ranks = [{self.meanings[at].rank for at in rivals.get(field, [])} for field in (first, second)]
        if shared := ranks[0] & ranks[1]:
            for field in (first, second):
                rivals[field] = [at for at in rivals[field] if self.meanings[at].rank in shared]

    def _free(self) -> list[int]:
        """List the columns that have a header, but no meaning yet."""
        taken = {*self.meanings, *self.places.values()}
        return [at for at, text in enumerate(self.table.header) if text and at not in taken]

    def _is_open(self, field: str) -> bool:
        return field not in self.places and field not in self.chosen

    def _has_sides(self) -> bool:
        return self.places.keys() >= {"player", "opponent"} or self.places.keys() >= {"winner", "loser"}

    def _names(self, *fields: str) -> set[str]:
        return {
            key(text) for field in fields if field in self.places for text in self.cells(self.places[field])
        }

    def take_partners(self) -> None:
        """Read `player_A1`, `player_A2`, `player_B1` and `player_B2` as two sides of two."""
        members: dict[Meaning, dict[int, int]] = {}
        for at in self._free():
            if (found := member_of_side(self.table.header[at])) and not self.mostly(at, is_number):
                members.setdefault(found[0], {})[found[1]] = at
        fields = {side: side.role if side.role in ("winner", "loser") else _field(side) for side in members}
        if (
            self._has_sides()
            or len(set(fields.values())) < 2
            or not all(1 in each for each in members.values())
        ):
            return
        for side, columns in members.items():
            first, *partners = (at for _, at in sorted(columns.items()))
            if fields[side] not in self.chosen:
                self.places[fields[side]], self.meanings[first] = first, side
            partner = side.field.replace("side", "partner")
            for at in partners if partner not in self.chosen else ():
                self.places[f"{partner}#{at}" if partner in self.places else partner] = at

    def take_won_and_lost(self) -> None:
        """Read `Won` and `Lost` as winner and loser where they hold names. In a league table they count."""
        sides = self._names("player", "opponent") if self._has_sides() else None
        for at in self._free():
            field = {"won": "winner", "lost": "loser"}.get(header_key(self.table.header[at]))
            fits = self.mostly(at, lambda text: key(text) in sides if sides else holds_name(text))
            if field and self._is_open(field) and fits:
                self.places[field] = at

    def take_ids(self) -> None:
        """Take an id as a side only where no column names that side."""
        if self._has_sides():
            return
        ids: dict[str, list[tuple[int, Meaning]]] = {}
        for at in self._free():
            if side := side_with_id(self.table.header[at]):
                field = side.role if side.role in ("winner", "loser") else _field(side)
                ids.setdefault(field, []).append((at, side))
        # Names on one side and ids on the other would make two players of each.
        named = self._names(*(field for field in ids if field in self.places and field not in self.chosen))
        for field, [(at, side), *rivals] in ids.items():
            if self._is_open(field) and not rivals and (not named or named & set(map(key, self.cells(at)))):
                self.places[field], self.meanings[at] = at, side

    def take_sets(self) -> None:
        """Read `Set 1`, `Set 2` and so on, where no column has the score."""
        found = {field: at for at in self._free() if (field := set_field(self.table.header[at]))}
        if "set1" not in found or self.places.keys() & {"score", "score1"}:
            return
        if self.mostly(found["set1"], lambda text: re.search("[0-9] ?[-:] ?[0-9]", text) or is_day(text)):
            self.places |= found

    def take_loose(self) -> None:
        free = self._free()
        for field in ("player", "opponent", *SIDES[2:], *SCORES, "winner", "result", "score", "date", "turn"):
            if field in self.places or field in self.chosen or (field == "score" and "score2" in self.places):
                continue
            found = []
            for at in free:
                fits = [each for each in loose_meanings(self.table.header[at]) if _field(each) == field]
                if fits and at not in self.places.values() and self._bears_out(at, field):
                    found.append((at, fits[0]))
            if len(found) == 1:
                at, self.meanings[at] = found[0]
                self.places[field] = at

    def _bears_out(self, at: int, field: str) -> bool:
        if field in SIDES:
            return self.mostly(at, holds_name)
        if field in SCORES:
            return self.mostly(at, is_number)
        if field == "date":
            return self.mostly(at, is_day)
        if field == "turn":  # rounds run in order, unlike the turn in which a battle ended
            turns = [each.turn or 0 for text in self.cells(at) if (each := numbered_round(text))]
            return self.mostly(at, numbered_round) and turns == sorted(turns) and turns[0] == 1
        names = self._names(*SIDES)
        words = {*names, *DRAWN} if field == "winner" else {*names, *DRAWN, *WON, *LOST, "h", "a"}
        return self.mostly(at, lambda text: key(text) in words or (field != "winner" and typed_score(text)))

    def settle(self) -> None:
        """Drops or renames what means something only beside another column."""
        places, header = self.places, self.table.header
        at = places.get("score")
        if at is not None and "score" not in self.chosen and self.mostly(at, is_number):
            following = range(at + 1, min(at + 3, len(header)))
            beside = [each for each in following if not any(header[at + 1 : each + 1])]
            halves = [each for each in beside if self.mostly(each, is_number)]
            if "score2" in places and ("score1" not in places or self._rank("score1") > self._rank("score2")):
                places["score1"] = places.pop("score")
            elif halves and "score2" not in places:  # one header, merged over both numbers
                places["score1"], places["score2"] = places.pop("score"), halves[0]
                header[halves[0]] = header[at]
                self._repeated.update((at, halves[0]))
        bare = [field for field in SCORES if field in places and header_key(header[places[field]]) in _SO_FAR]
        if "result" in places and self.mostly(places["result"], _is_chess):
            for field in set(bare) - self.chosen.keys():
                del places[field]  # a pairing list gives each player's points so far
        if "score2" not in places and "score1" in places:
            own = places.pop("score1")
            if self.roles() == ("player", "opponent"):
                places.setdefault("score", own)
        if "score1" not in places:
            places.pop("score2", None)
        for side, *others in list(zip(SIDES, SCORES, RESULTS, strict=True))[2:]:
            if side not in places and any(field in places for field in others):
                self._refuse_unless_chosen(others, "there is no such side")
        if "season" in places and "season" not in self.chosen:
            seasons = set(self.cells(places["season"]))
            if len(seasons) == 1 and not season_number(seasons.pop()):
                del places["season"]  # such as 2025/26 on every row

    def seats(self) -> dict[int, int]:
        """Each side's column, with its number."""
        fields = ("winner", "loser") if self.roles() == ("winner", "loser") else SIDES
        return {self.places[field]: seat for seat, field in enumerate(fields, 1) if field in self.places}

    def numbered_sides(self) -> list[int]:
        """List the sides' columns by the sides' own numbers, or else from the left."""
        seats = self.seats()
        numbers = {at: each.field for at, each in self.meanings.items() if at in seats}
        tagged = any(self.meanings[at].role not in ROLES for at in numbers)  # as Player 1 or Team A
        numbered = tagged and len(set(numbers.values())) == len(seats) and self.roles() != ("winner", "loser")
        return sorted(seats, key=numbers.__getitem__) if numbered else sorted(seats)

    def seat_scores(self) -> None:
        """Scores that name no side run as the sides do."""
        seats = self.seats()
        for fields in (SCORES[: len(seats)], RESULTS[: len(seats)]):
            if all(field in self.places and field not in self.chosen for field in fields):
                columns = [self.places[field] for field in fields]
                by_place = self._repeated.issuperset(columns)
                if by_place or not any(map(self._role, fields)):
                    order = sorted(seats) if by_place else self.numbered_sides()
                    self.places.update(zip(fields, (columns[order.index(at)] for at in seats), strict=True))

    def seat_partners(self) -> None:
        """A plain Partner goes with the nearest side to its left."""
        seats = self.seats()
        for at in self._loose_partners:
            field = f"partner{seats.get(max((each for each in seats if each < at), default=-1), 1)}"
            if field not in self.chosen:
                self.places[f"{field}#{at}" if field in self.places else field] = at

    def _rank(self, field: str) -> int:
        return -1 if field in self.chosen else self.meanings[self.places[field]].rank

    def _refuse_unless_chosen(self, fields: Sequence[str], cause: str) -> None:
        for field in fields:
            if field in self.places and field not in self.chosen:
                header = quoted(self.table.header[self.places[field]])
                hint = f'Name it with --column "FIELD=HEADER", or leave it out with --column "{field}=".'
                self.errors.append(BadInput(f"{self.path}: {header} could be the {field}, but {cause}.", hint))

    def roles(self) -> tuple[str, ...]:
        if not {"player", "opponent"} <= self.places.keys():
            return "winner", "loser"
        return tuple(self._role(field) for field in SIDES if field in self.places)

    def _role(self, field: str) -> str:
        meaning = self.meanings.get(self.places[field])
        return meaning.role if meaning else ""

    def _sides_named(self, field: str) -> list[str]:
        named = sides_named(self.table.header[self.places[field]]) if field in self.places else []
        return [_field(each) for each in named]

    def is_backwards(self) -> bool:
        told_so = any(self._sides_named(field)[:2] == ["opponent", "player"] for field in ("score", "result"))
        return "player" not in self.chosen and (told_so or self.places["opponent"] < self.places["player"])

    def _check_whose_result(self) -> None:
        """In "Result for the defender", a win may not be the first side's."""
        if (
            set(self._sides_named("result")) != {"opponent"}
            or "result" in self.chosen
            or "result2" in self.places
        ):
            return
        at = self.places["result"]
        if any(key(text) in {*WON, *LOST} for text in self.cells(at)):
            message = f"{self.path}: {quoted(self.table.header[at])} could be either side's result."
            hint = (
                'Add --column "result=HEADER" for the first side, or --column "result2=HEADER" for the second.'
            )
            self.errors.append(BadInput(message, hint))
            self.doubts.append([{"result": at}, {"result2": at}])

    def check(self) -> None:
        self._check_whose_result()
        places, roles = self.places, self.roles()
        for fields in (SCORES, RESULTS):
            pair = fields[:2]
            if not set(pair) <= places.keys():
                continue
            own = tuple(map(self._role, pair))
            if own == FOR_AND_AGAINST:
                continue
            if all(own) and own[0] != own[1] and own == roles[1::-1] and not set(pair) & self.chosen.keys():
                places[pair[0]], places[pair[1]] = places[pair[1]], places[pair[0]]
            elif (own == ("winner", "loser")) != (roles == ("winner", "loser")) and all(own):
                self._refuse_unless_chosen(pair, "its header doesn't say of which side")
        sided = {"winner", "loser"} <= places.keys()
        missing = [field for field in SIDES[:2] if field not in places and not sided]
        if not places.keys() & TELLING:
            missing.append("result")
        if missing:
            what = listing([f"the {field}" for field in missing], "or")
            headers = listing(map(quoted, filter(None, self.table.header)))
            hint = (
                "The sheet needs a row for each game, with both sides and the result: a crosstable won't do, "
                "nor one player's list without their name. "
                f'If the column is there, name it with --column "{missing[0]}=HEADER".'
            )
            self.errors.append(
                BadInput(f"{self.path}: no column is plainly {what}. Its columns are {headers}.", hint)
            )
        if self.errors:
            raise UnknownColumns(self.errors, places, self.doubts)


def settle_columns(table: Table, path: Path, chosen: Mapping[str, str]) -> Layout:
    """Refuses what can't be told."""
    chooser = _Chooser(table, path, chosen)
    chooser.take_chosen()
    chooser.number_repeats()
    chooser.take_plain()
    chooser.take_partners()
    chooser.take_won_and_lost()
    chooser.take_sets()
    chooser.take_loose()
    chooser.take_ids()
    chooser.settle()
    chooser.seat_scores()
    chooser.seat_partners()
    chooser.check()
    places, roles = dict(sorted(chooser.places.items(), key=lambda item: item[1])), chooser.roles()
    numbered = tuple(chooser.seats()[at] - 1 for at in chooser.numbered_sides())
    if roles == ("winner", "loser"):
        places = {field: at for field, at in places.items() if field not in SIDES}
        return Layout(places, roles, False, False, numbered)
    exported = {"outcome", "winner", "spent"} <= set(map(key, table.header))
    return Layout(places, roles, exported, chooser.is_backwards(), numbered)
