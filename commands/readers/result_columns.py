"""Which of a results sheet's columns holds what."""

from collections.abc import Sequence

from commands.readers.sheets import Sheet, header_key
from ledger.errors import BadInput, raise_all
from ledger.text import find, listing, quoted

_SIDE = (
    "player {0}|player {1}|side {0}|side {1}|team {0}|team {1}|army {0}|army {1}|"
    "faction {0}|faction {1}|p{0}|игрок {0}"
)
_POINTS = (
    "score {0}|score {1}|points {0}|points {1}|vp {0}|vp {1}|p{0} score|player {0} score|"
    "{2} score|{2} vp|{3} score|{3} vp|{4} score"
)
COLUMNS = {
    "season": "season|сезон",
    "turn": "turn|round|rd|rnd|week|turn no|round no|turn number|round number|campaign turn|ход|раунд|тур",
    "date": "date|played|date played|played on|day|when|дата",
    "player": "player|attacker|challenger|home|home team|first|player one|атакующий|игрок|"
    + _SIDE.format(1, "a"),
    "opponent": "opponent|defender|challenged|away|away team|second|player two|защитник|защищающийся|"
    f"противник|соперник|{_SIDE.format(2, 'b')}",
    "winner": "winner|won by|victor|победитель",
    "loser": "loser|проигравший",
    "result": "result|outcome|результат|итог",
    "score": "score|final score|vp|счёт|счет",
    "score1": _POINTS.format(1, "a", "attacker", "challenger", "home") + "|player score",
    "score2": _POINTS.format(2, "b", "defender", "opponent", "away"),
    "notes": "notes|note|comment|comments|remarks|примечание|примечания|заметки|комментарий",
}
_FIELD_ALIASES = {"round": "turn", "note": "notes"} | {
    name.replace(" ", ""): field for field in ("player", "opponent") for name in COLUMNS[field].split("|")
}


def chosen_columns(columns: Sequence[str]) -> dict[str, str]:
    chosen = {}
    for choice in columns:
        word, equals, header = choice.partition("=")
        field = find(word, COLUMNS) or _FIELD_ALIASES.get(header_key(word))
        if not equals or not field:
            raise BadInput(f"{quoted(choice)} is not FIELD=HEADER.", f"FIELD is one of: {', '.join(COLUMNS)}.")
        chosen[field] = header
    return chosen


def settle_columns(sheet: Sheet) -> None:
    """Renames the columns that mean something only in pairs, and refuses what can't be told."""
    renames = {}
    if "player#2" in sheet.used and "opponent" not in sheet.used:
        renames["player#2"] = "opponent"
    if "score#2" in sheet.used:
        renames |= {"score": "score1", "score#2": "score2"}
    sheet.used = {renames.get(field, field): header for field, header in sheet.used.items()}
    sheet.rows = [
        (number, {renames.get(field, field): text for field, text in row.items()}) for number, row in sheet.rows
    ]
    headers = f"Its columns are {listing(map(quoted, [*sheet.used.values(), *sheet.ignored]))}."
    errors = [
        BadInput(
            f"{sheet.path}: {quoted(sheet.used[field[:-2]])} or {quoted(header)} could be the {field[:-2]}.",
            f'Say which with --column "{field[:-2]}=HEADER".',
        )
        for field, header in sheet.used.items()
        if field.endswith("#2") and not field.startswith("notes")
    ]
    missing = (
        []
        if {"winner", "loser"} <= sheet.used.keys()
        else [each for each in ("player", "opponent") if each not in sheet.used]
    )
    if not (sheet.used.keys() & {"winner", "result", "score"} or {"score1", "score2"} <= sheet.used.keys()):
        missing.append("result")
    errors += [
        BadInput(
            f"{sheet.path}: no column is plainly the {field}. {headers}",
            f'Name it with --column "{field}=HEADER".',
        )
        for field in missing
    ]
    raise_all(errors)
    if len(halves := sheet.used.keys() & {"score1", "score2"}) == 1:  # one side's points say nothing
        sheet.ignored.append(sheet.used.pop(halves.pop()))
