"""Find the columns of a results sheet, by their headers and by what their cells hold."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from commands.files.results.cells.rounds import numbered_round
from commands.files.results.cells.scores import has_sets, is_day, is_number
from commands.files.results.cells.words import DRAWN, LOST, UNPLAYED, WON
from commands.files.results.columns.headers import (
    HeaderMeaning,
    loose_meanings,
    member_of_side,
    plain_meaning,
    set_field,
    side_with_id,
)
from commands.files.results.columns.layout import COLUMNS, MOST_SIDES, RESULTS, SCORES, SIDES, has_sides
from commands.files.sheets import SheetTable, find_chosen, header_key
from ledger.errors import BadInput, LedgerError
from ledger.words.scores import typed_score
from ledger.words.text import find, key, quoted

_VERDICTS = {*WON, *LOST, *DRAWN, "yes", "no", "true", "false"}


def chosen_columns(columns: Sequence[str]) -> dict[str, str]:
    """Map each field that a `--column FIELD=HEADER` names to its header."""
    chosen = {}
    for choice in columns:
        word, equals, header = choice.partition("=")
        meaning = plain_meaning(word)
        field = find(word, COLUMNS) or (meaning and meaning.column)
        if not equals or not field:
            raise BadInput(f"{quoted(choice)} is not FIELD=HEADER.", f"FIELD is one of: {', '.join(COLUMNS)}.")
        chosen[field] = header.strip()
    return chosen


def header_likeness(row: list[str], chosen: Mapping[str, str]) -> int:
    """Score a row as a header. Two sides and a result get the top score, so the first table is read."""
    named = {header_key(header): field for field, header in chosen.items()}
    cells = [text for text in row[:300] if text]
    fields = [
        named.get(header_key(text)) or meaning.column
        for text in cells
        for meaning in [plain_meaning(text) or next(iter(loose_meanings(text)), HeaderMeaning(""))]
    ]
    sides = sum(field in (*SIDES, "winner", "loser") for field in fields)
    told = any(field in (*SCORES, *RESULTS, "score", "winner") for field in fields)
    return 6 if sides > 1 and told else min(sum(map(bool, fields)), 5)


def could_be_name(text: str) -> bool:
    """Tell whether a cell could be a name, being no number, day, score or verdict."""
    return not (
        is_number(text) or is_day(text) or key(text) in _VERDICTS or typed_score(text) or has_sets(text)
    )


class ColumnFinder:
    """Gives the fields their columns. Each `take_` step fills some of those that are still open."""

    def __init__(self, table: SheetTable, path: Path, chosen: Mapping[str, str]) -> None:
        self.table, self.path, self.chosen = table, path, chosen
        named = find_chosen(table, {field: [header] for field, header in chosen.items() if header}, path)
        self.places = {field: at for field, [at] in named.items()}
        self.errors: list[LedgerError] = []
        self.doubts: list[list[dict[str, int]]] = []  # for each question that was asked, its answers
        self.loose_partners: list[int] = []  # columns that don't say whose partner they hold
        self.repeated: set[int] = set()  # columns that only their place tells apart
        self.meanings = {at: found for at, text in enumerate(table.header) if (found := plain_meaning(text))}

    def take_all(self) -> None:
        """Run the steps, the surest first."""
        self.number_repeats()
        self.take_plain()
        self.take_partners()
        self.take_won_and_lost()
        self.take_sets()
        self.take_loose()
        self.take_ids()

    def cells(self, at: int) -> list[str]:
        """List a column's first cells, without those that say nothing."""
        return [text for text in self.table.column(at)[:2000] if key(text) not in UNPLAYED]

    def mostly(self, at: int, test: Callable[[str], object]) -> bool:
        """Tell whether over half of a column's cells pass the test."""
        cells = self.cells(at)
        return 2 * sum(bool(test(text)) for text in cells) > len(cells)

    def number_repeats(self) -> None:
        """Give a repeated header to the next side, as in Player, Score, Player, Score."""
        groups: dict[str, list[int]] = {}
        for at in self.meanings:
            groups.setdefault(header_key(self.table.header[at]), []).append(at)
        paired = any(each.field == "side2" for each in self.meanings.values())
        for columns in groups.values():
            first = self.meanings[columns[0]]
            kind = {"side1": "side", "score1": "score", "score": "score", "result": "result"}.get(first.field)
            if kind and 1 < len(columns) <= MOST_SIDES and not (kind == "side" and paired):
                self.repeated.update(columns)
                for number, at in enumerate(columns, 1):
                    self.meanings[at] = HeaderMeaning(f"{kind}{number}", first.rank)

    def take_plain(self) -> None:
        """Take the columns that have a known header. Two equally good ones for a field are a doubt."""
        rivals: dict[str, list[int]] = {}
        for at, meaning in self.meanings.items():
            if meaning.column not in self.chosen and at not in self.places.values():
                rivals.setdefault(meaning.column, []).append(at)
        for nth, at in enumerate(rivals.pop("notes", []), 1):
            self.places["notes" if nth == 1 else f"notes#{nth}"] = at
        self.loose_partners = rivals.pop("partner", [])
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
        """Prefer headers that come as a pair, such as Home and Away, to one that stands alone."""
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

    def _names(self, *fields: str) -> set[str]:
        return {
            key(text) for field in fields if field in self.places for text in self.cells(self.places[field])
        }

    def take_partners(self) -> None:
        """Read `player_A1`, `player_A2`, `player_B1` and `player_B2` as two sides of two."""
        members: dict[HeaderMeaning, dict[int, int]] = {}
        for at in self._free():
            if (found := member_of_side(self.table.header[at])) and not self.mostly(at, is_number):
                members.setdefault(found[0], {})[found[1]] = at
        fields = {side.column for side in members}
        if has_sides(self.places) or len(fields) < 2 or not all(1 in each for each in members.values()):
            return
        for side, columns in members.items():
            first, *partners = (at for _, at in sorted(columns.items()))
            if side.column not in self.chosen:
                self.places[side.column], self.meanings[first] = first, side
            for at in partners:
                self.add_partner(side.seat + 1, at)

    def add_partner(self, side_number: int, at: int) -> None:
        field = f"partner{side_number}"
        if field not in self.chosen:
            self.places[f"{field}#{at}" if field in self.places else field] = at

    def take_won_and_lost(self) -> None:
        """Read `Won` and `Lost` as winner and loser where they hold names. In a league table they count."""
        sides = self._names("player", "opponent") if has_sides(self.places) else None
        for at in self._free():
            field = {"won": "winner", "lost": "loser"}.get(header_key(self.table.header[at]))
            fits = self.mostly(at, lambda text: key(text) in sides if sides else could_be_name(text))
            if field and self._is_open(field) and fits:
                self.places[field] = at

    def take_ids(self) -> None:
        """Take an id as a side only where no column names that side."""
        if has_sides(self.places):
            return
        ids: dict[str, list[tuple[int, HeaderMeaning]]] = {}
        for at in self._free():
            if side := side_with_id(self.table.header[at]):
                ids.setdefault(side.column, []).append((at, side))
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
        """Take a column whose header has a known word among others, if its cells fit the field."""
        free = self._free()
        for field in (*SIDES, *SCORES, "winner", "result", "score", "date", "turn"):
            if not self._is_open(field) or (field == "score" and "score2" in self.places):
                continue
            found = []
            for at in free:
                fits = [each for each in loose_meanings(self.table.header[at]) if each.column == field]
                if fits and at not in self.places.values() and self._cells_fit(at, field):
                    found.append((at, fits[0]))
            if len(found) == 1:
                at, self.meanings[at] = found[0]
                self.places[field] = at

    def _cells_fit(self, at: int, field: str) -> bool:
        if field in SIDES:
            return self.mostly(at, could_be_name)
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

    def role(self, field: str) -> str:
        meaning = self.meanings.get(self.places[field])
        return meaning.role if meaning else ""
