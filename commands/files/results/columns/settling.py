"""Settle which side each column of a results sheet belongs to, and refuse a sheet that leaves it open."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from commands.files.results.cells.rounds import season_number
from commands.files.results.cells.scores import is_number
from commands.files.results.cells.words import LOST, WON
from commands.files.results.columns.finding import ColumnFinder
from commands.files.results.columns.headers import FOR_AND_AGAINST, ROLES, sides_named
from commands.files.results.columns.layout import DECISIVE, RESULTS, SCORES, SIDES, ColumnLayout, has_sides
from commands.files.sheets import SheetTable, header_key
from ledger.errors import BadInput, LedgerError, Problems
from ledger.words.scores import typed_score
from ledger.words.text import key, listing, quoted

_RUNNING_TOTALS = ("pts", "points", "очки")


class UnknownColumns(Problems):
    """Refuses a header that leaves columns open, and carries those that it does settle."""

    def __init__(
        self, errors: list[LedgerError], places: dict[str, int], doubts: list[list[dict[str, int]]]
    ) -> None:
        super().__init__(errors)
        self.places, self.doubts = places, doubts


def settle_columns(table: SheetTable, path: Path, chosen: Mapping[str, str]) -> ColumnLayout:
    """Work out a sheet's layout. `chosen` has the headers that the referee named."""
    found = ColumnFinder(table, path, chosen)
    found.take_all()
    _split_score(found)
    _drop_strays(found)
    _seat_scores(found)
    _seat_partners(found)
    _check_whose_result(found)
    _match_roles(found)
    _check_complete(found)
    places, roles = dict(sorted(found.places.items(), key=lambda item: item[1])), _roles(found)
    numbered = tuple(_seats(found)[at] - 1 for at in _numbered_sides(found))
    if roles == ("winner", "loser"):
        places = {field: at for field, at in places.items() if field not in SIDES}
        return ColumnLayout(places, roles, False, False, numbered)
    exported = {"outcome", "winner", "spent"} <= set(map(key, table.header))
    return ColumnLayout(places, roles, exported, _is_backwards(found), numbered)


def _split_score(found: ColumnFinder) -> None:
    """Read a score column of single numbers as the first side's, if the second side's is there too."""
    places, header = found.places, found.table.header
    at = places.get("score")
    if at is not None and "score" not in found.chosen and found.mostly(at, is_number):
        following = range(at + 1, min(at + 3, len(header)))
        beside = [each for each in following if not any(header[at + 1 : each + 1])]
        halves = [each for each in beside if found.mostly(each, is_number)]
        if "score2" in places and ("score1" not in places or _rank(found, "score1") > _rank(found, "score2")):
            places["score1"] = places.pop("score")
        elif halves and "score2" not in places:  # one header, merged over both numbers
            places["score1"], places["score2"] = places.pop("score"), halves[0]
            header[halves[0]] = header[at]
            found.repeated.update((at, halves[0]))


def _drop_strays(found: ColumnFinder) -> None:
    """Leave out the columns that mean something only beside another, which is missing."""
    places, header = found.places, found.table.header
    bare = [
        field for field in SCORES if field in places and header_key(header[places[field]]) in _RUNNING_TOTALS
    ]
    if "result" in places and found.mostly(places["result"], _is_chess):
        for field in set(bare) - found.chosen.keys():
            del places[field]  # a pairing list gives each player's points so far
    if "score2" not in places and "score1" in places:
        own = places.pop("score1")
        if _roles(found) == ("player", "opponent"):
            places.setdefault("score", own)
    if "score1" not in places:
        places.pop("score2", None)
    for side, *others in list(zip(SIDES, SCORES, RESULTS, strict=True))[2:]:
        if side not in places and any(field in places for field in others):
            _refuse_unless_chosen(found, others, "there is no such side")
    if "season" in places and "season" not in found.chosen:
        seasons = set(found.cells(places["season"]))
        if len(seasons) == 1 and not season_number(seasons.pop()):
            del places["season"]  # such as 2025/26 on every row


def _seats(found: ColumnFinder) -> dict[int, int]:
    """Map each side's column to the side's number."""
    fields = ("winner", "loser") if _roles(found) == ("winner", "loser") else SIDES
    return {found.places[field]: seat for seat, field in enumerate(fields, 1) if field in found.places}


def _numbered_sides(found: ColumnFinder) -> list[int]:
    """List the sides' columns by the sides' own numbers, or else from the left."""
    seats = _seats(found)
    numbers = {at: each.field for at, each in found.meanings.items() if at in seats}
    tagged = any(found.meanings[at].role not in ROLES for at in numbers)  # as Player 1 or Team A
    numbered = tagged and len(set(numbers.values())) == len(seats) and _roles(found) != ("winner", "loser")
    return sorted(seats, key=numbers.__getitem__) if numbered else sorted(seats)


def _seat_scores(found: ColumnFinder) -> None:
    """Give the sides, in their order, the scores and results whose headers name no side."""
    seats = _seats(found)
    for fields in (SCORES[: len(seats)], RESULTS[: len(seats)]):
        if all(field in found.places and field not in found.chosen for field in fields):
            columns = [found.places[field] for field in fields]
            by_place = found.repeated.issuperset(columns)
            if by_place or not any(map(found.role, fields)):
                order = sorted(seats) if by_place else _numbered_sides(found)
                found.places.update(zip(fields, (columns[order.index(at)] for at in seats), strict=True))


def _seat_partners(found: ColumnFinder) -> None:
    """Give a column that is headed just Partner to the nearest side on its left."""
    seats = _seats(found)
    for at in found.loose_partners:
        nearest = max((each for each in seats if each < at), default=-1)
        found.add_partner(seats.get(nearest, 1), at)


def _match_roles(found: ColumnFinder) -> None:
    """Swap a pair of scores or results whose headers name the sides in the other order."""
    places, roles = found.places, _roles(found)
    for fields in (SCORES, RESULTS):
        pair = fields[:2]
        if not set(pair) <= places.keys():
            continue
        own = tuple(map(found.role, pair))
        if own == FOR_AND_AGAINST:
            continue
        if all(own) and own[0] != own[1] and own == roles[1::-1] and not set(pair) & found.chosen.keys():
            places[pair[0]], places[pair[1]] = places[pair[1]], places[pair[0]]
        elif (own == ("winner", "loser")) != (roles == ("winner", "loser")) and all(own):
            _refuse_unless_chosen(found, pair, "its header doesn't say of which side")


def _check_whose_result(found: ColumnFinder) -> None:
    """Ask whose result a column such as "Result for the defender" gives."""
    is_settled = "result" in found.chosen or "result2" in found.places
    if is_settled or set(_sides_named(found, "result")) != {"opponent"}:
        return
    at = found.places["result"]
    if any(key(text) in {*WON, *LOST} for text in found.cells(at)):
        message = f"{found.path}: {quoted(found.table.header[at])} could be either side's result."
        hint = 'Add --column "result=HEADER" for the first side, or --column "result2=HEADER" for the second.'
        found.errors.append(BadInput(message, hint))
        found.doubts.append([{"result": at}, {"result2": at}])


def _check_complete(found: ColumnFinder) -> None:
    places = found.places
    missing = [] if has_sides(places) else [field for field in SIDES[:2] if field not in places]
    if not places.keys() & DECISIVE:
        missing.append("result")
    if missing:
        what = listing([f"the {field}" for field in missing], "or")
        headers = listing(map(quoted, filter(None, found.table.header)))
        hint = (
            "The sheet needs a row for each game, with both sides and the result: a crosstable won't do, "
            "nor one player's list without their name. "
            f'If the column is there, name it with --column "{missing[0]}=HEADER".'
        )
        found.errors.append(
            BadInput(f"{found.path}: no column is plainly {what}. Its columns are {headers}.", hint)
        )
    if found.errors:
        raise UnknownColumns(found.errors, places, found.doubts)


def _is_backwards(found: ColumnFinder) -> bool:
    """Tell whether the header puts the second side first, so that a score could start with either."""
    told_so = any(_sides_named(found, field)[:2] == ["opponent", "player"] for field in ("score", "result"))
    return "player" not in found.chosen and (told_so or found.places["opponent"] < found.places["player"])


def _roles(found: ColumnFinder) -> tuple[str, ...]:
    """List what the header calls each side, such as home and away."""
    if not {"player", "opponent"} <= found.places.keys():
        return "winner", "loser"
    return tuple(found.role(field) for field in SIDES if field in found.places)


def _rank(found: ColumnFinder, field: str) -> int:
    """Rank the header of a field's column: the lower, the plainer."""
    return -1 if field in found.chosen else found.meanings[found.places[field]].rank


def _sides_named(found: ColumnFinder, field: str) -> list[str]:
    named = sides_named(found.table.header[found.places[field]]) if field in found.places else []
    return [each.column for each in named]


def _refuse_unless_chosen(found: ColumnFinder, fields: Sequence[str], cause: str) -> None:
    for field in fields:
        if field in found.places and field not in found.chosen:
            header = quoted(found.table.header[found.places[field]])
            hint = f'Name it with --column "FIELD=HEADER", or leave it out with --column "{field}=".'
            found.errors.append(BadInput(f"{found.path}: {header} could be the {field}, but {cause}.", hint))


def _is_chess(text: str) -> bool:
    """Tell whether a cell is 1-0, ½-½ or 0-1."""
    score = typed_score(text)
    return score is not None and sum(score.points) == 1
