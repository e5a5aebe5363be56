"""Find which column of a results sheet holds what, and refuse a sheet that leaves it open."""

import re
from collections.abc import Callable, Mapping, Sequence

from commands.files.results import headers
from commands.files.results.cells import (
    could_be_name,
    is_day,
    is_number,
    leaders_of,
    numbered_round,
    season_number,
)
from commands.files.results.headers import RESULTS, SCORES, SIDES, ColumnLayout, HeaderMeaning, has_sides
from commands.files.results.words import DRAWN, LOST, NO, UNPLAYED, WON, YES
from commands.files.sheets import SheetTable, find_chosen, header_key
from ledger.errors import BadInput, LedgerError, Problems
from ledger.words.scores import typed_points, typed_score
from ledger.words.text import key, listing, quoted

_RUNNING_TOTALS = ("pts", "points", "очки")
_TICKS = ("played", "finished", "completed", "isplayed", "isfinished", "сыграно")
Choice = Mapping[str, int | None]  # a column for each of some fields, or None to leave the field out
Doubts = list[Sequence[Choice]]  # for each question that was asked, its answers


class UnknownColumns(Problems):
    """Refuses a header that leaves columns open, and carries those that it does settle."""

    def __init__(self, errors: list[LedgerError], places: dict[str, int], doubts: Doubts) -> None:
        super().__init__(errors)
        self.places, self.doubts = places, doubts


class ColumnFinder:
    """Gives the fields their columns. Each `take_` step fills some of those that are still open."""

    def __init__(self, table: SheetTable, chosen: Mapping[str, str], fixtures: bool) -> None:
        """Start on a table. A list of `fixtures` needs no column for results, and may have one for groups."""
        self.table, self.chosen, self.fixtures = table, chosen, fixtures
        named = find_chosen(table, {field: [header] for field, header in chosen.items() if header})
        self.places = {field: at for field, [at] in named.items()}
        self.errors: list[LedgerError] = []
        self.doubts: Doubts = []
        self.loose_partners: list[int] = []  # columns that don't say whose partner they hold
        self.repeated: set[int] = set()  # columns that only their place tells apart
        self.meanings = {at: each for at, each in enumerate(map(headers.plain_meaning, table.header)) if each}

    def settle(self) -> ColumnLayout:
        """Work out the sheet's layout. The surest steps come first."""
        self.number_repeats()
        self.take_plain()
        self.take_partners()
        self.take_won_and_lost()
        self.take_sets()
        self.take_loose()
        self.take_ids()
        self.take_ticks()
        self.take_group()
        if headers.is_exported_fixtures(self.table.header):
            self.places["stage"] = list(map(key, self.table.header)).index("name")
        self._split_score()
        self._drop_strays()
        self._seat_scores()
        seats = self._seats()
        for at in self.loose_partners:  # a column headed just Partner is for the nearest side on its left
            nearest = max((each for each in seats if each < at), default=-1)
            self.add_partner(seats.get(nearest, 1), at)
        self._check_doubles()
        self._check_winner_id()
        self._check_whose_result()
        self._match_roles()
        self._check_complete()
        places, roles = dict(sorted(self.places.items(), key=lambda item: item[1])), self._roles()
        numbered = tuple(seats[at] - 1 for at in self._numbered_sides())
        if roles == ("winner", "loser"):
            places = {field: at for field, at in places.items() if field not in SIDES}
            return ColumnLayout(places, roles, False, False, numbered)
        exported = {"outcome", "winner", "spent"} <= set(map(key, self.table.header))
        told_so = any(self._sides_named(field)[:2] == ["opponent", "player"] for field in ("score", "result"))
        backwards = "player" not in self.chosen and (told_so or places["opponent"] < places["player"])
        return ColumnLayout(places, roles, exported, backwards, numbered)

    def _refuse(self, message: str, hint: str, *answers: Choice) -> None:
        """Note why the sheet can't be read, and any choices of columns that would settle it."""
        self.errors.append(BadInput(f"{self.table.path}: {message}", hint))
        if answers:
            self.doubts.append(answers)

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
            if kind and 1 < len(columns) <= headers.MOST_SIDES and not (kind == "side" and paired):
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
            days = rivals["date"]
            rivals["date"] = [at for at in days if not self.meanings[at].rank or self.mostly(at, is_day)]
        # Headers that come as a pair, such as Home and Away, are preferred to one that stands alone.
        for pair in (SIDES[:2], SCORES[:2]):
            own, other = ({self.meanings[at].rank for at in rivals.get(field, [])} for field in pair)
            if shared := own & other:
                for field in pair:
                    rivals[field] = [at for at in rivals[field] if self.meanings[at].rank in shared]
        for field, columns in rivals.items():
            is_side = field in SIDES
            ranks = {at: (is_side and self.mostly(at, is_number), self.meanings[at].rank) for at in columns}
            best = [at for at in columns if ranks[at] == min(ranks.values())]
            if best:
                self.places[field] = best[0]
            if len(best) > 1 and field not in ("draws", "forfeit", "status"):
                first, second = (quoted(self.table.header[at]) for at in best[:2])
                hint = f'Say which with --column "{field}=HEADER".'
                self._refuse(f"{first} or {second} could be the {field}.", hint, *({field: at} for at in best))

    def _free(self) -> list[int]:
        """List the columns that have a header, but no meaning yet."""
        taken = {*self.meanings, *self.places.values()}
        return [at for at, text in enumerate(self.table.header) if text and at not in taken]

    def _is_open(self, field: str) -> bool:
        return field not in self.places and field not in self.chosen

    def _names(self, *fields: str) -> set[str]:
        return {key(text) for field in self.places.keys() & fields for text in self.cells(self.places[field])}

    def take_partners(self) -> None:
        """Read `player_A1`, `player_A2`, `player_B1` and `player_B2` as two sides of two."""
        members: dict[HeaderMeaning, dict[int, int]] = {}
        for at in self._free():
            if (found := headers.member_of_side(self.table.header[at])) and not self.mostly(at, is_number):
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
            if side := headers.side_with_id(self.table.header[at]):
                ids.setdefault(side.column, []).append((at, side))
        # Names on one side and ids on the other would make two players of each.
        named = self._names(*(field for field in ids if field in self.places and field not in self.chosen))
        for field, [(at, side), *rivals] in ids.items():
            if self._is_open(field) and not rivals and (not named or named & set(map(key, self.cells(at)))):
                self.places[field], self.meanings[at] = at, side

    def take_ticks(self) -> None:
        """Read a column such as Played as the status, where it holds yes and no."""
        for at, text in enumerate(self.table.header):
            is_free = self._is_open("status") and at not in self.places.values()
            if is_free and header_key(text) in _TICKS and self.mostly(at, lambda cell: key(cell) in YES | NO):
                self.places["status"] = at

    def take_group(self) -> None:
        """Read the groups of a list of fixtures. Where divisions are split into pods, the pod is the group."""
        ranks = {at: headers.group_rank(self.table.header[at]) for at in self._free() if self.cells(at)}
        found = [(rank, at) for at, rank in ranks.items() if rank is not None]
        if self.fixtures and self._is_open("group") and found:
            self.places["group"] = min(found)[1]

    def take_sets(self) -> None:
        """Read `Set 1`, `Set 2` and so on, where no column has the score."""
        found = {field: at for at in self._free() if (field := headers.set_field(self.table.header[at]))}
        if "set1" not in found or self.places.keys() & {"score", "score1"}:
            return
        if self.mostly(found["set1"], lambda text: re.search("[0-9] ?[-:] ?[0-9]", text) or is_day(text)):
            self.places |= found

    def take_loose(self) -> None:
        """Take a column whose header has a known word among others, if its cells fit the field."""
        for field in (*SIDES, *SCORES, "winner", "result", "score", "date", "turn"):
            if not self._is_open(field) or (field == "score" and "score2" in self.places):
                continue
            found = {}
            for at in self._free():
                fits = [each for each in headers.loose_meanings(self.table.header[at]) if each.column == field]
                if fits and self._cells_fit(at, field):
                    found[at] = fits[0]
            if len(found) == 1:
                self.meanings |= found
                self.places[field] = min(found)

    def _cells_fit(self, at: int, field: str) -> bool:
        tests = dict.fromkeys(SIDES, could_be_name) | dict.fromkeys(SCORES, is_number) | {"date": is_day}
        if field in tests:
            return self.mostly(at, tests[field])
        if field == "turn":  # rounds run in order, unlike the turn in which a battle ended
            turns = [each.turn or 0 for text in self.cells(at) if (each := numbered_round(text))]
            return self.mostly(at, numbered_round) and turns == sorted(turns) and turns[0] == 1
        names = self._names(*SIDES)
        words = {*names, *DRAWN} if field == "winner" else {*names, *DRAWN, *WON, *LOST, "h", "a"}
        return self.mostly(at, lambda text: key(text) in words or (field != "winner" and typed_score(text)))

    def role(self, field: str) -> str:
        meaning = self.meanings.get(self.places[field])
        return meaning.role if meaning else ""

    def _split_score(self) -> None:
        """Read a score column of single numbers as the first side's, if the second side's is there too."""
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
                self.repeated.update((at, halves[0]))

    def _has_running_totals(self) -> bool:
        """Tell whether the points beside a result are each player's so far, as in a list of pairings."""
        if not {"result", *SCORES[:2]} <= self.places.keys() or self.chosen.keys() & SCORES:
            return False
        result, first, second = (self.places[field] for field in ("result", *SCORES[:2]))
        words = headers.header_words(self.table.header[first]).split()
        says_points, has_colours = any(word in _RUNNING_TOTALS for word in words), "white" in self._roles()
        if not (says_points or has_colours):
            return False
        scores = [score for text in self.cells(result) if (score := typed_score(text))]
        is_chess = 2 * sum(sum(score.points) == 1 for score in scores) > len(scores)
        if is_chess and says_points and (has_colours or len(words) == 1):
            return True
        misfits = []
        for text, *cells in zip(*map(self.table.column, (result, first, second)), strict=True):
            points, score = typed_points(cells), typed_score(text)
            if points and score:
                misfits.append(leaders_of(points.points) != leaders_of(score.points))
            elif points and key(text) in UNPLAYED:
                misfits.append(min(first, second) < result < max(first, second))
        return 4 * sum(misfits) > len(misfits) and (has_colours or sum(misfits) > 1)

    def _drop_strays(self) -> None:
        """Leave out the columns that mean something only beside another, which is missing."""
        places = self.places
        if self._has_running_totals():
            del places["score1"], places["score2"]
        if "score2" not in places and "score1" in places:
            own = places.pop("score1")
            if self._roles() == ("player", "opponent"):
                places.setdefault("score", own)
        if "score1" not in places:
            places.pop("score2", None)
        for side, *others in list(zip(SIDES, SCORES, RESULTS, strict=True))[2:]:
            if side not in places:
                self._refuse_unless_chosen(others, "there is no such side")
        if "season" in places and "season" not in self.chosen:
            seasons = set(self.cells(places["season"]))
            if len(seasons) == 1 and not season_number(seasons.pop()):
                del places["season"]  # such as 2025/26 on every row

    def _seats(self) -> dict[int, int]:
        """Map each side's column to the side's number."""
        fields = ("winner", "loser") if self._roles() == ("winner", "loser") else SIDES
        return {self.places[field]: seat for seat, field in enumerate(fields, 1) if field in self.places}

    def _numbered_sides(self) -> list[int]:
        """List the sides' columns by the sides' own numbers, or else from the left."""
        seats = self._seats()
        numbers = {at: each.field for at, each in self.meanings.items() if at in seats}
        tagged = any(self.meanings[at].role not in headers.ROLES for at in numbers)  # as Player 1 or Team A
        numbered = tagged and len(set(numbers.values())) == len(seats) and self._roles() != ("winner", "loser")
        return sorted(seats, key=numbers.__getitem__) if numbered else sorted(seats)

    def _seat_scores(self) -> None:
        """Give the sides, in their order, the scores and results whose headers name no side."""
        seats = self._seats()
        for fields in (SCORES[: len(seats)], RESULTS[: len(seats)]):
            if all(field in self.places and field not in self.chosen for field in fields):
                columns = [self.places[field] for field in fields]
                by_place = self.repeated.issuperset(columns)
                if by_place or not any(map(self.role, fields)):
                    order = sorted(seats) if by_place else self._numbered_sides()
                    self.places.update(zip(fields, (columns[order.index(at)] for at in seats), strict=True))

    def _match_roles(self) -> None:
        """Swap a pair of scores or results whose headers name the sides in the other order."""
        places, roles = self.places, self._roles()
        for pair in (SCORES[:2], RESULTS[:2]):
            if not set(pair) <= places.keys():
                continue
            own = tuple(map(self.role, pair))
            if own == headers.FOR_AND_AGAINST or not all(own):
                continue
            if own[0] != own[1] and own == roles[1::-1] and not set(pair) & self.chosen.keys():
                places[pair[0]], places[pair[1]] = places[pair[1]], places[pair[0]]
            elif (own[0] == "winner") != (roles == ("winner", "loser")):
                self._refuse_unless_chosen(pair, "its header doesn't say of which side")

    def unread_players(self) -> list[int]:
        """List the columns that no field has taken, though they seem to hold more of each game's players."""
        if not has_sides(self.places) or {"partner1", "partner2", "player3"} & self.chosen.keys():
            return []
        header = self.table.header
        columns = [list(map(key, self.table.column(at)[:2000])) for at in self._seats()]
        names = {name for column in columns for name in column}
        found = []
        for at in self._free():
            if headers.is_off_topic(header[at]) or not self.mostly(at, could_be_name):
                continue
            rows = zip(map(key, self.table.column(at)), *columns, strict=False)
            others = [name for name, *sides in rows if name not in UNPLAYED and name not in sides]
            plays_elsewhere = 2 * sum(name in names for name in others) > len(self.cells(at))
            if others and (plays_elsewhere or headers.is_numbered_side(header[at])):
                found.append(at)
        return found

    def _check_doubles(self) -> None:
        """Ask who played with whom, where four columns hold players but the header doesn't pair them."""
        places, header, seats = self.places, self.table.header, self._seats()
        if "partner1" in places or {"partner1", "player3"} & self.chosen.keys():
            return
        unread = self.unread_players()
        winning_team = "winner" in places and "team" in key(header[places["winner"]])
        result_for_two = winning_team or ("score2" in places and "score3" not in places)
        if len(seats) == len(unread) == 2:
            four = sorted([*seats, *unread])
        elif len(seats) == 4 and result_for_two:
            four = sorted(seats)
        else:
            return
        answers: list[Choice] = [*seatings(four, header)]
        if self._roles() == ("winner", "loser"):  # their partners stand in the same order
            answers = [{f"partner{seats[side]}": at for side, at in zip(sorted(seats), unread, strict=True)}]
        message = f"{listing(quoted(header[at]) for at in four)} all seem to hold players."
        hint = 'Name partners with --column "partner1=HEADER" and "partner2=HEADER", or none with "partner1=".'
        self._refuse(message, hint, *answers, {"partner1": None})

    def _check_winner_id(self) -> None:
        """Refuse a winner's id beside sides that are named, where 1 and 2 would pass for the sides' numbers."""
        ids = {
            at: side.column for at, text in enumerate(self.table.header) if (side := headers.side_with_id(text))
        }
        taken = {ids[at] for at in self.places.values() if at in ids}
        if "winner" in taken and "player" in set(ids.values()) - taken and "player" in self.places:
            hint = "Add a column Winner that holds the winner's name."
            self._refuse("the winner is given by id, but the sides by name.", hint)

    def _check_whose_result(self) -> None:
        """Ask whose result a column such as "Result for the defender" gives."""
        is_settled = "result" in self.chosen or "result2" in self.places
        if is_settled or set(self._sides_named("result")) != {"opponent"}:
            return
        at = self.places["result"]
        if any(key(text) in {*WON, *LOST} for text in self.cells(at)):
            message = f"{quoted(self.table.header[at])} could be either side's result."
            options = '--column "result=HEADER" for the first side, or --column "result2=HEADER" for the second'
            self._refuse(message, f"Add {options}.", {"result": at}, {"result2": at})

    def _check_complete(self) -> None:
        missing = [] if has_sides(self.places) else [field for field in SIDES[:2] if field not in self.places]
        if not (self.fixtures or self.places.keys() & headers.DECISIVE):
            missing.append("result")
        if missing:
            what = listing([f"the {field}" for field in missing], "or")
            present = listing(map(quoted, filter(None, self.table.header)))
            needs = "both sides" if self.fixtures else "both sides and the result"
            hint = (
                f"The sheet needs a row for each game, with {needs}: a crosstable won't do, "
                "nor one player's list without their name. "
                f'If the column is there, name it with --column "{missing[0]}=HEADER".'
            )
            if missing == ["result"]:
                hint += " If the games are still to be played, use `campaign import fixtures`."
            self._refuse(f"no column is plainly {what}. Its columns are {present}.", hint)
        if self.errors:
            raise UnknownColumns(self.errors, self.places, self.doubts)

    def _roles(self) -> tuple[str, ...]:
        """List what the header calls each side, such as home and away."""
        if not {"player", "opponent"} <= self.places.keys():
            return "winner", "loser"
        return tuple(self.role(field) for field in SIDES if field in self.places)

    def _rank(self, field: str) -> int:
        """Rank the header of a field's column: the lower, the plainer."""
        return -1 if field in self.chosen else self.meanings[self.places[field]].rank

    def _sides_named(self, field: str) -> list[str]:
        named = headers.sides_named(self.table.header[self.places[field]]) if field in self.places else []
        return [each.column for each in named]

    def _refuse_unless_chosen(self, fields: Sequence[str], cause: str) -> None:
        for field in fields:
            if field in self.places and field not in self.chosen:
                header = quoted(self.table.header[self.places[field]])
                hint = f'Name it with --column "FIELD=HEADER", or leave it out with --column "{field}=".'
                self._refuse(f"{header} could be the {field}, but {cause}.", hint)


def seatings(four: Sequence[int], header: Sequence[str]) -> list[dict[str, int]]:
    """List the ways in which four columns of players make two pairs, or four sides."""
    pairings = [("player", "partner1", "opponent", "partner2"), ("player", "opponent", "partner1", "partner2")]
    first, second, third, fourth = (headers.team_word(header[at]) for at in four)
    if first and first == second != third == fourth:  # Red 1, Red 2, Blue 1, Blue 2
        pairings = pairings[:1]
    elif first and first == third != second == fourth:  # Red attack, Blue attack, Red defence, Blue defence
        pairings = pairings[1:]
    return [dict(zip(fields, four, strict=True)) for fields in (*pairings, SIDES[:4])]
