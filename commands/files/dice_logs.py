"""Read a log of real rolls: one face a line, or a sheet with a column for each die or player."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from commands.files import sheets
from commands.files.cells import cell_fault
from commands.files.text import InputFiles, numbered_lines
from ledger import limits
from ledger.boards.dice import Dice, read_dice
from ledger.errors import BadInput, LedgerError, raise_all
from ledger.words.dates import looks_like_date
from ledger.words.text import key, listing, plain, quoted

Cells = list[tuple[int, str]]  # with their lines or rows

_DIE = re.compile(r"(?<![^\W_])[0-9]*[dдк](?:[0-9]{1,4}|%)(?![^\W_])", re.I)
_FACE = re.compile(r"([0-9]{1,9})(?:[.,]0{1,2})?")
_SMALL = re.compile(r"[0-9]{1,3}(?:\.0+)?")
_ASIDE = re.compile(
    "date|day|time|timestamp|turn|round|game|session|week|notes?|comments?|дата|время|ход|раунд|тур|примечание"
)
_COUNTER = re.compile("|n|no|nr|num|number|id|index|row|(?:roll|throw)(?:no|number)?|номер|бросок")
_WHOSE = re.compile("player|name|who|игрок|имя")
_WHICH = re.compile("die|dice|dietype|кубик|кость")


class DiceLog(Struct):
    column: str | None  # its header; None for a plain log of one face a line
    die: str
    label: str | None  # the header without its die
    faces: tuple[int, ...]


def _single_die(text: str) -> Dice:
    dice = read_dice(f"D{text}" if text.isdigit() else text)
    if dice != Dice(1, dice.sides, 1):
        raise BadInput(f"{quoted(text)} is not a single die.", "Give one such as --die D6.")
    return dice


def _log(path: Path, header: str | None, die: str | None, cells: Cells, unit: str) -> DiceLog:
    """Check one die's faces, and make a log of them. `unit` is "line" or "row", for the errors."""
    named = _DIE.search(header or "")
    if not (die := named[0] if named else die):
        where = f"the column {quoted(header)}" if header else "the log"
        raise BadInput(f"{path}: {where} doesn't say which die was rolled.", "Add --die D6, or head it D6.")
    dice, faces = _single_die(die), []
    errors: list[LedgerError] = []
    for number, text in cells:
        match = _FACE.fullmatch(text)
        if match and 1 <= int(match[1]) <= dice.sides:
            faces.append(int(match[1]))
        elif len(errors) < limits.ERRORS:
            under = f" under {quoted(header)}" if header else ""
            hint = f"Write one face a {unit}, from 1 to {dice.sides}, or check --die."
            if unit == "row":
                hint += ' If this column is no die, name those that are: --column "face=HEADER".'
            message = f"a {dice} has no face {quoted(text)}{under} (rule C3)."
            error = cell_fault(text, header or die) or BadInput(message, hint)
            errors.append(error.at(f"{path}, {unit} {number}"))
    raise_all(errors)
    label = " ".join(re.sub(r"\(\W*\)", " ", _DIE.sub(" ", header or "", 1)).split()).strip(" -:,_")
    return DiceLog(header, str(dice), re.sub("['’]s$", "", label) or None, tuple(faces))


def _plain_log(path: Path, die: str | None, lines: Cells, inputs: InputFiles) -> DiceLog:
    """Read a log of one face a line, which may have titles above it."""
    header, start = None, 0
    for number, line in lines:
        if not (re.search(r"[^\W\d]{2}", line) or _DIE.fullmatch(line)) or cell_fault(line, ""):
            break
        start += 1
        if _DIE.search(line):
            header = line
        else:
            inputs.remarks.append(f"Passed over line {number}, a title: {quoted(line)}.")
    if not lines[start:]:
        raise BadInput(f"{path} holds no faces.", "Write one face a line.")
    return _log(path, header, die, lines[start:], "line")


def _header_likeness(row: list[str]) -> int:
    """Score a row as a header by its number of cells. A row that holds a face scores 0."""
    cells = [text for text in row if text]
    return 0 if len(cells) < 2 or any(map(_FACE.fullmatch, cells)) else len(cells)


def _is_die(header: str, cells: Cells) -> bool:
    """Tell whether a column holds faces, and not dates, totals or the numbers of the rolls."""
    texts, name = [text for _, text in cells], sheets.header_key(header)
    if not texts or _DIE.search(header):
        return bool(texts)
    if _ASIDE.fullmatch(name) or sheets.is_total(header) or all(map(looks_like_date, texts)):
        return False
    numbers = [int(match[1]) for text in texts if (match := _FACE.fullmatch(text))]
    running = numbers and numbers == list(range(numbers[0], numbers[0] + len(texts)))
    if running and (len(numbers) > 6 or _COUNTER.fullmatch(name)):
        return False
    return bool(numbers) or any(cell_fault(text, header) for text in texts)


def _sheet_logs(
    table: sheets.SheetTable, die: str | None, inputs: InputFiles, chosen: list[int]
) -> list[DiceLog]:
    """Read the `chosen` columns, or else all that hold faces."""
    faces_above = any(_FACE.fullmatch(text) for _, row in table.above for text in row)
    if not chosen and (faces_above or not _header_likeness(table.header)):
        hint = "Head each column with its die or player, or write one face a line."
        raise BadInput(f"{table.path} has several columns, but no header.", hint)
    totals = {number for number, row in table.body if any(map(sheets.is_total, row))}
    inputs.remarks += [f"Passed over row {number}, a total." for number in sorted(totals)]
    rows = [(number, row) for number, row in table.body if number not in totals and not row[0].startswith("# ")]
    columns: dict[int, Cells] = {at: [] for at in range(len(table.header))}
    for number, row in rows:
        for at, text in enumerate(row):
            if text not in ("", "-"):
                columns.setdefault(at, []).append((number, text))
    headers = table.header + [""] * (max(columns) + 1 - len(table.header))
    if empty := [at for at in chosen if not columns[at]]:
        raise BadInput(f"{table.path}: the column {quoted(headers[empty[0]])} holds no faces.", "Leave it out.")
    dice = sorted(chosen) or [at for at, cells in columns.items() if _is_die(headers[at], cells)]
    if not dice:
        raise BadInput(f"{table.path} holds no faces.", "Give each die or player a column of faces.")
    if bare := [at + 1 for at in dice if not headers[at]]:
        raise BadInput(f"{table.path}: column {bare[0]} has no header.", "Head it with its die or player.")
    # A row for each roll: other columns say whose it was, and of which die.
    others = {at: sheets.header_key(headers[at]) for at in columns if at not in dice}
    tags = [at for kind in (_WHOSE, _WHICH) for at, header in others.items() if kind.fullmatch(header)]
    if ignored := [quoted(headers[at]) for at in columns if at not in (*dice, *tags) and headers[at]]:
        inputs.remarks.append(f"Ignored{'' if chosen else ', as holding no faces'}: {listing(ignored)}.")
    tagged = [dict(columns[at]) for at in tags]
    logs: dict[tuple[int, str], tuple[str, Cells]] = {}
    for at in dice:
        own = [headers[at]] if not tags or len(dice) > 1 or _DIE.search(headers[at]) else []
        for number, text in columns[at]:
            header = " ".join([*(each[number] for each in tagged if number in each), *own]) or headers[at]
            logs.setdefault((at, key(header)), (header, []))[1].append((number, text))
    return [_log(table.path, header, die, cells, "row") for header, cells in logs.values()]


def read_dice_logs(
    path: Path, die: str | None, inputs: InputFiles, columns: Sequence[str] = ()
) -> list[DiceLog]:
    """Read a log for each die or player. A header's die overrides `die`; `columns` has each `--column`."""
    if die:
        _single_die(die)
    chosen = sheets.read_choices(columns, {"face": "face|faces"})
    if chosen and not chosen["face"]:
        raise BadInput("--column names no header.", 'Give it once for each die, as in --column "face=Red die".')
    content = sheets.read_content(path, inputs)
    if isinstance(content, str):
        if not chosen and (lines := _plain_lines(content, path)) is not None:
            return [_plain_log(path, die, lines, inputs)]
        limits.check(sum(map(content.count, ",;\t|")), limits.CELLS, "cells", "Split the log.")
        content = re.sub(r"(?m)^# [^\W\d].*", "", content)  # comment lines
    table = sheets.table_of(
        content, path, inputs, lambda row: 1000 * sheets.count_chosen(row, chosen) + _header_likeness(row)
    )
    filled = (at for _, row in table.grid for at, text in enumerate(row) if text)
    if isinstance(content, bytes) and not chosen and len(set(filled)) < 2:
        return [_plain_log(path, die, [(number, max(row)) for number, row in table.grid], inputs)]
    return _sheet_logs(table, die, inputs, sheets.find_chosen(table, chosen).get("face", []))


def _plain_lines(text: str, path: Path) -> Cells | None:
    """List a log's lines without their comments, unless it is a sheet."""
    lines = []
    for number, raw in numbered_lines(text, path):
        bare = re.sub(r"#(?![A-ZА-Я/0]{3,}[!?]?\s*$).*", "", raw[:1000])
        if line := plain(bare.replace("\t", ";")).strip(" ,;\"'"):
            lines.append((number, line))
    # A title may hold a comma, but only a sheet has a face beside another cell.
    split = (re.split(r"[\"' ]*[,;|][\"' ]*", line) for _, line in lines if not _FACE.fullmatch(line))
    is_sheet = any(len(cells) > 1 and any(map(_SMALL.fullmatch, cells)) for cells in split)
    return None if is_sheet or re.search(r"(?m)^[,;\t]+[0-9]", text) else lines
