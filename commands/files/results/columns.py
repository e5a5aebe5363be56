"""Which of a results sheet's columns holds what."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from msgspec import Struct

from commands.files.results.headers import (
    FOR_AND_AGAINST,
    MOST_SIDES,
    ROLES,
    Meaning,
    loose_meanings,
    plain_meaning,
    sides_named,
)
from commands.files.results.outcome_words import DRAWN, LOST, UNPLAYED, WON
from commands.files.results.rounds import numbered_round, season_number
from commands.files.sheets import Table, header_key
from ledger.errors import BadInput, LedgerError, raise_all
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
_SO_FAR = ("pts", "points", "очки")
_FIELDS = {f"side{number}": field for number, field in enumerate(SIDES, 1)} | {"result1": "result"}


class Layout(Struct):
    places: dict[str, int]  # each field's column
    roles: tuple[str, ...]  # what the header calls each side
    exported: bool  # the ledger's own table of battles, whose "lost" is said of every side
    backwards: bool  # a header puts the second side before the first, and nobody has said which a score means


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


def _is_day(text: str) -> bool:
    return looks_like_date(text) or looks_like_date(f"{text} 2000") or bool(re.match(r"[3-6][0-9]{4}\b", text))


class _Chooser:
    def __init__(self, table: Table, path: Path, chosen: Mapping[str, str]) -> None:
        self.table, self.path, self.chosen = table, path, chosen
        self.places: dict[str, int] = {}
        self.errors: list[LedgerError] = []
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
                at for at in rivals["date"] if not self.meanings[at].rank or self.mostly(at, _is_day)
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

    def _keep_pairs(self, rivals: dict[str, list[int]], first: str, second: str) -> None:
        """A header whose fellow is there too goes before one that stands alone."""
        ranks = [{self.meanings[at].rank for at in rivals.get(field, [])} for field in (first, second)]
        if shared := ranks[0] & ranks[1]:
            for field in (first, second):
                rivals[field] = [at for at in rivals[field] if self.meanings[at].rank in shared]

    def take_loose(self) -> None:
        free = [at for at, text in enumerate(self.table.header) if text and at not in self.meanings]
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
            words = {*WON, *LOST, *DRAWN, "yes", "no", "true", "false"}
            return self.mostly(at, lambda text: not (is_number(text) or _is_day(text) or key(text) in words))
        if field in SCORES:
            return self.mostly(at, is_number)
        if field == "date":
            return self.mostly(at, _is_day)
        if field == "turn":  # rounds run in order, unlike the turn in which a battle ended
            turns = [each.turn or 0 for text in self.cells(at) if (each := numbered_round(text))]
            return self.mostly(at, numbered_round) and turns == sorted(turns) and turns[0] == 1
        names = {key(text) for side in SIDES if side in self.places for text in self.cells(self.places[side])}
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

    def _seats(self) -> dict[int, int]:
        """Each side's column, with its number."""
        fields = ("winner", "loser") if self.roles() == ("winner", "loser") else SIDES
        return {self.places[field]: seat for seat, field in enumerate(fields, 1) if field in self.places}

    def seat_scores(self) -> None:
        """Scores that name no side run as the sides do: by the sides' own numbers, or else from the left."""
        seats = self._seats()
        numbers = {at: each.field for at, each in self.meanings.items() if at in seats}
        tagged = any(self.meanings[at].role not in ROLES for at in numbers)  # as Player 1 or Team A
        numbered = tagged and len(set(numbers.values())) == len(seats) and self.roles() != ("winner", "loser")
        for fields in (SCORES[: len(seats)], RESULTS[: len(seats)]):
            if all(field in self.places and field not in self.chosen for field in fields):
                columns = [self.places[field] for field in fields]
                by_place = self._repeated.issuperset(columns)
                if by_place or not any(map(self._role, fields)):
                    order = (
                        sorted(seats) if by_place or not numbered else sorted(seats, key=numbers.__getitem__)
                    )
                    self.places.update(zip(fields, (columns[order.index(at)] for at in seats), strict=True))

    def seat_partners(self) -> None:
        """A plain Partner goes with the nearest side to its left."""
        seats = self._seats()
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
        if not places.keys() & {"winner", "loser", "result", "result2", "score", "score1"}:
            missing.append("result")
        headers = f"Its columns are {listing(map(quoted, filter(None, self.table.header)))}."
        crosstable = " The sheet needs a row for each game: a crosstable, with a row for each player, won't do."
        for field in missing:
            hint = f'Name it with --column "{field}=HEADER".' + crosstable * (field == "opponent")
            self.errors.append(BadInput(f"{self.path}: no column is plainly the {field}. {headers}", hint))
        raise_all(self.errors)


def settle_columns(table: Table, path: Path, chosen: Mapping[str, str]) -> Layout:
    """Refuses what can't be told."""
    chooser = _Chooser(table, path, chosen)
    chooser.take_chosen()
    chooser.number_repeats()
    chooser.take_plain()
    chooser.take_loose()
    chooser.settle()
    chooser.seat_scores()
    chooser.seat_partners()
    chooser.check()
    places, roles = dict(sorted(chooser.places.items(), key=lambda item: item[1])), chooser.roles()
    if roles == ("winner", "loser"):
        return Layout({field: at for field, at in places.items() if field not in SIDES}, roles, False, False)
    exported = {"outcome", "winner", "spent"} <= set(map(key, table.header))
    return Layout(places, roles, exported, chooser.is_backwards())
