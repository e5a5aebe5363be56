"""Read each row of a results sheet: its round, its date, its sides and how the game ended."""

import re
from datetime import date as Day
from datetime import timedelta

from commands.files.cells import UNSAVED, cell_fault
from commands.files.results import words
from commands.files.results.cells import (
    Round,
    is_knockout,
    read_round,
    round_heading,
    season_number,
    short_knockout_rounds,
)
from commands.files.results.endings import read_bye, read_outcome, says_bye
from commands.files.results.headers import OUTCOMES
from commands.files.results.outcome import ColumnHabits, RowCells, RowOutcome
from commands.files.results.result import Result, ResultSheet
from commands.files.sheets import is_total
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import BadInput, raise_all
from ledger.words.dates import DateOrder, date_span, looks_like_date, proven_order, read_date, with_year
from ledger.words.scores import score_text, typed_score
from ledger.words.text import clean_name, clean_note, key, quoted

_DAY_ZERO = Day(1899, 12, 30)  # a date that has lost its format is a count of days from this one
_NOBODY = {"", "-", "--", "---", "?", "n/a", "tbd", "tba", "tbc"}
_DECIDERS = {"et", "aet", "extra time", "p", "pen", "pens", "penalties", "пенальти"}
_SHOOT_OUT = re.compile(r"(?<![a-z])(?:pens?|penalt(?:y|ies)|pks?|pso|so)(?![a-z])|shoot.?out|пенальти|буллит")
_NO_VALUE = {"nan", "null", "none", "na"}  # as programs write a blank, though one alone could be a name
_ABSENT_SIDE = re.compile(rf"(.*?) ?\((?:{words.ABSENT})\)", re.I)
_SCORE_PART = re.compile(r"[0-9]+(?:$| ?[-:])")
_GAME_IN_ONE_CELL = re.compile(
    r"[;\t|].*[;\t|]|\S,\S.*,\S|\b(?:vs?\.?|beat) .*[0-9] ?[-:] ?[0-9]|\w [0-9]{1,2}[-:][0-9]{1,2} \w"
)
IF_ZEROS_ARE_UNPLAYED = (
    "If they haven't been played, add --unplayed 0-0 to every import of this sheet. "
    "For a draw that is already recorded, that gives the command to correct it."
)


def _with_partners(name: str, seat: int, row: RowCells) -> str:
    partners = [text for field, text in row.items() if field.partition("#")[0] == f"partner{seat + 1}"]
    return "+".join([name, *(text for text in partners if key(text) not in {*_NOBODY, "none", key(name)})])


class RowReader:
    """Reads a sheet's rows from the top, and keeps the round and the season that it has reached."""

    def __init__(self, sheet: ResultSheet, inputs: InputFiles, score_dates: DateOrder | None) -> None:
        table, layout = sheet.table, sheet.layout
        self.table, self.sheet, self.remarks = table, sheet, inputs.remarks
        self.side_fields = layout.side_fields
        self.last_field = {at: field for field, at in layout.places.items()}.get(len(table.header) - 1, "")
        told = layout.places.keys() & {"winner", "loser"}
        self.deciders = [] if told else [at for at, text in enumerate(table.header) if key(text) in _DECIDERS]
        self.shoot_out = [
            at for at, text in enumerate(table.header) if _SHOOT_OUT.search(key(text)) and text in sheet.ignored
        ]
        lone = (max(cells) for _, cells in (*table.above, *table.body) if sum(map(bool, cells)) == 1)
        self.spelt_out = short_knockout_rounds([*lone, *(row.get("turn", "") for _, row in sheet.rows)])
        games = [row for _, row in sheet.rows if self._names_sides(row)]
        self.habits = ColumnHabits(games, layout, score_dates)
        days = {row.get("date", "") for _, row in sheet.rows}
        self.dates = inputs.dates or proven_order(days)
        if self.dates and not inputs.dates:
            inputs.remarks.append(f"Read the dates {self.dates}, as some of them can only be.")
        self.span = date_span(days, self.dates)
        # A blank season or round means the same as above.
        self.season: int | None = None
        self.round = Round()
        self.outcomes: list[tuple[Result, RowOutcome]] = []

    def _names_sides(self, row: RowCells) -> bool:
        names = [row[field] for field in self.side_fields if key(row[field]) not in _NOBODY]
        if len(names) > 1 and _NO_VALUE.issuperset(map(key, names)):
            return False
        return not all(words.BYE.fullmatch(key(name)) or is_total(name) for name in names)

    def read_titles(self) -> None:
        """Pass over the rows above the header. One of them may be the first round's heading."""
        headed = any(self._heading(cells) for _, cells in self.table.body)
        for number, cells in self.table.above:
            if headed and (heading := self._heading(cells)):
                self.round = heading
                continue
            self.sheet.passed_over.append(number)
            if sum(map(bool, cells)) > 2:
                self.remarks.append(f"Warning: row {number} stands above the header, and was not read.")

    def _heading(self, cells: list[str]) -> Round | None:
        if sum(map(bool, cells)) > 2:
            return None
        filled = [text for text in cells if text and not looks_like_date(text)]
        return round_heading(self.spelt_out.get(key(filled[0]), filled[0])) if len(filled) == 1 else None

    def _holds_no_game(self, row: RowCells, cells: list[str]) -> bool:
        """Tell whether a row is a remark, a total or a game whose sides aren't known yet."""
        filled = [text for text in row.values() if text]
        if cells[0].startswith("# "):
            return True
        if sum(map(bool, cells)) == 1 and _GAME_IN_ONE_CELL.search(text := max(cells)[:500]):
            hint = "Spread it over the columns."
            raise BadInput(f"{quoted(text)} may be a game, but is all in one cell.", hint)
        if len(filled) == 1:  # a lone word may be a game half typed; a sentence is a remark
            return " " in filled[0] or looks_like_date(filled[0]) or not self._names_sides(row)
        told = [row.get(field, "") for field in OUTCOMES]
        awaited = any(key(row[field]) in ("tbd", "tba", "tbc", "?") for field in self.side_fields[:2])
        return not self._names_sides(row) or (awaited and all(key(text) in words.UNPLAYED for text in told))

    def read_row(self, number: int, row: dict[str, str], cells: list[str]) -> None:
        if name := self.spelt_out.get(key(row.get("turn", ""))):
            row["turn"] = name
        if heading := self._heading(cells):
            self.season, self.round = heading.season or self.season, heading
            return
        if self._holds_no_game(row, cells):
            self.sheet.passed_over.append(number)
            self.remarks.append(f"Passed over row {number}, which holds no game.")
            if row.get("turn") and not is_total(row["turn"]):
                self.round = round_heading(f"round {row['turn']}") or round_heading(row["turn"]) or self.round
            return
        notes = [row.pop(field) for field in list(row) if field.startswith("notes")]
        raise_all([fault for field, text in row.items() if (fault := cell_fault(text, self.sheet.used[field]))])
        if UNSAVED in notes:
            self.remarks.append(f"Warning: row {number}: the note is a formula with no saved value.")
        result, errors = Result(number, ()), []
        for step in (self._read_round, self._read_date, self._read_group, self._read_game):
            try:
                step(result, row)
            except BadInput as error:
                errors.append(error)
        raise_all(errors)
        if not result.sides:
            self.sheet.passed_over.append(number)
            return
        # A league may or may not count a score after extra time or penalties.
        found = [at for at in self.deciders if at < len(cells) and typed_score(cells[at])]
        _, outcome = self.outcomes[-1]
        if outcome.draw or (outcome.points and not (outcome.leaders() or outcome.has_verdict)):
            found += [
                at for at in self.shoot_out if at < len(cells) and key(cells[at]) not in {*words.NO, *_NO_VALUE}
            ]
        if found:
            self.remarks.append(
                f"Warning: row {number}: {quoted(self.table.header[found[-1]])} has "
                f"{quoted(cells[found[-1]])}, which was left out. "
                "If it decides the game, name the winner in a column Winner."
            )
        extra = [text for text in cells[len(self.table.header) :] if text]  # as an unquoted comma makes
        if self.last_field.startswith("notes"):
            notes += extra
        elif extra and self.last_field.startswith(("score", "result")) and _SCORE_PART.match(extra[0]):
            message = f"the row has more cells than the header, so {quoted(extra[0])} may belong to its score."
            hint = "Put quotes round a cell that holds a comma, or give the last column a header."
            raise BadInput(message, hint)
        if note := "; ".join(text for text in [result.note, *notes] if text and text != UNSAVED):
            result.note = clean_note(note)

    def _read_round(self, result: Result, row: RowCells) -> None:
        if (text := row.get("season")) and key(text) not in ("n/a", *_NO_VALUE):
            self.season = season_number(text)
            if not self.season:
                hint = 'Number the seasons from 1, or leave them out with --column "season=".'
                raise BadInput(f"{quoted(text)} is not a season.", hint)
        if (text := row.get("turn")) and key(text) not in ("n/a", *_NO_VALUE):
            self.round = Round() if key(text) in _NOBODY else read_round(text)
            self.season = self.round.season or self.season
        result.season, result.turn, result.round_name = self.season, self.round.turn, self.round.name
        if is_knockout(stage := row.get("stage", "")):
            result.turn, result.round_name = None, clean_name(stage)

    def _read_date(self, result: Result, row: RowCells) -> None:
        text = row.get("date", "")
        if re.fullmatch(r"[3-6][0-9]{4}([.,][0-9]+)?", text):
            result.date = _DAY_ZERO + timedelta(int(text[:5]))
        elif key(text) not in words.UNPLAYED:
            remedy = "Add --dates day-first or --dates month-first."
            result.date = read_date(with_year(text, self.dates, self.span), self.dates, remedy)

    def _read_group(self, result: Result, row: RowCells) -> None:
        text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", row.get("group", ""))
        if key(text) not in {*_NOBODY, *_NO_VALUE} and not is_knockout(text):
            result.group = clean_name(text)

    def _read_game(self, result: Result, row: RowCells) -> None:
        names = [row[field] for field in self.side_fields]
        if says_bye(row) and re.match(r"bye\b", key(names[1])):  # such as Bye Allocated
            names[1] = "bye"
        called_bye = any(words.BYE.fullmatch(key(name)) for name in names)
        names = ["" if words.BYE.fullmatch(key(name)) or key(name) in _NOBODY else name for name in names]
        names = [name and _with_partners(name, seat, row) for seat, name in enumerate(names)]
        seats = [seat for seat, name in enumerate(names) if name]
        if len(seats) < 2:
            seats = sorted([*seats, 1 if seats == [0] else 0])
        absent = [_ABSENT_SIDE.fullmatch(names[seat][: limits.NAME]) for seat in seats]
        sides = [match[1] if match else names[seat] for seat, match in zip(seats, absent, strict=True)]
        if strays := [name for name in sides if words.FORFEIT.fullmatch(key(name)) and len(name) > 2]:
            hint = "Name who forfeited, or write bye."
            raise BadInput(f"{quoted(strays[0])} stands in place of a side.", hint)
        drawn = any(len(name) > 2 and key(name) in words.DRAWN for name in sides)
        if drawn and self.side_fields[0] == "winner":
            raise BadInput("the row tells of a draw, but not whose.", "Name both sides, and add a column Draw.")
        outcome = RowOutcome(sides, seats, self.habits)
        outcome.forfeits = {at for at, match in enumerate(absent) if match}
        if all(sides):
            read_outcome(outcome, row)
            if outcome.bye:
                raise BadInput("the row tells of a bye, but names an opponent.", "Clear one of the two.")
            result.sides = tuple(sides)
            result.seats = tuple(seats) if seats[-1] >= len(seats) else ()
        elif worth := read_bye(outcome, row, called_bye):
            result.sides, result.bye = (sides[0] or sides[1],), True
            result.bye_as = None if worth == "win" else worth
        else:
            self.remarks.append(f"Passed over row {result.row}, which has no opponent and no result.")
            return
        self.outcomes.append((result, outcome))
        result.note = "; ".join(outcome.notes) or None

    def finish(self, unplayed: tuple[float, ...] | None) -> list[Result]:
        """Return the games, with their results filled in. A score equal to `unplayed` is no result."""
        games = [(result, outcome) for result, outcome in self.outcomes if not result.bye]
        self._flip_winner_first_scores([outcome for _, outcome in games])
        for result, outcome in games:
            if unplayed and outcome.has_only(unplayed):
                outcome.warnings.clear()
            else:
                _fill_result(result, outcome)
                if outcome.has_only((-1, -1)):
                    outcome.warnings.append(
                        "-1 for each side counts as a draw. If it marks a game not played, "
                        "add --unplayed=-1:-1 to every import of this sheet."
                    )
        for result, outcome in self.outcomes:
            self.remarks += [f"Warning: row {result.row}: {warning}" for warning in outcome.warnings]
        return [result for result, _ in self.outcomes]

    def _flip_winner_first_scores(self, outcomes: list[RowOutcome]) -> None:
        """Turn the scores round in a sheet that gives the winner's points first, whichever side won."""
        scored = [each for each in outcomes if each.points and len(each.sides) == 2]
        second_won = [each for each in scored if each.winners == frozenset({1}) and each.leaders()]
        never_ahead = all(each.leaders() != frozenset({1}) for each in scored)
        if "score1" not in self.sheet.used and len(second_won) > 1 and never_ahead:
            self.remarks.append("Read each score with the winner's points first, as all of them are written.")
            for each in second_won:
                each.points = each.points and each.points[::-1]


def _fill_result(result: Result, outcome: RowOutcome) -> None:
    """Copy a game's outcome into its result."""
    result.forfeits = tuple(sorted(outcome.forfeits))
    result.forfeited = outcome.forfeit and not outcome.forfeits
    if result.forfeits and len(result.sides) - len(result.forfeits) < 2:
        result.lost = outcome.winners == frozenset() and len(result.forfeits) < len(result.sides)
        return  # nothing was played, so a score is only the one awarded
    result.winner, result.draw, result.lost = outcome.winner_name, outcome.draw, outcome.winners == frozenset()
    result.winners = () if outcome.winner_name else tuple(sorted(outcome.winners or ()))
    if outcome.points and not result.forfeited:
        result.score = score_text(outcome.points)
        leaders = outcome.leaders()
        if leaders and (outcome.draw or (outcome.winners and not outcome.winners & leaders)):
            told = "a draw" if outcome.draw else f"a win for {result.sides[min(outcome.winners or [0])]}"
            doubt = f"the row gives {told}, against the score {result.score}. It counts as {told}."
            outcome.warnings.append(doubt)
        elif not leaders and not outcome.draw and outcome.habits.layout.roles == ("winner", "loser"):
            outcome.warnings.append(
                f"{result.score} is level, but counts as a win for {result.sides[0]}. "
                "If it was a draw, write yes in a column Draw."
            )
