"""A sheet of battle results, as rows that say who met whom, when, and with what result."""

import re
from collections.abc import Iterator, Sequence
from datetime import date as Day
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import get_args

from msgspec import Struct, structs

from commands.files.cells import UNSAVED, cell_fault
from commands.files.results.cells import words
from commands.files.results.cells.rounds import Round, read_round, round_heading, season_number
from commands.files.results.columns import finding as columns
from commands.files.results.columns.finding import (
    RESULTS,
    SCORES,
    SIDES,
    Layout,
    ResultSheet,
    UnknownColumns,
    is_number,
)
from commands.files.results.columns.offers import choices_to_try, game_in_words, lacks_header
from commands.files.results.mirrors import join_mirrors
from commands.files.results.outcomes.byes import read_bye, says_bye
from commands.files.results.outcomes.outcome import Habits, Outcome, Row
from commands.files.results.result import Result
from commands.files.sheets import Sheet, Table, is_total, read_table, sheet_of
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import Ambiguous, BadInput, LedgerError, raise_all
from ledger.words.dates import DateOrder, date_span, looks_like_date, proven_order, read_date, with_year
from ledger.words.scores import score_text, stored_score, typed_score
from ledger.words.text import clean_note, key, quoted

_DAY_ZERO = Day(1899, 12, 30)  # a date that has lost its format is a count of days from this one
_NOBODY = {"", "-", "--", "---", "?", "n/a", "tbd", "tba", "tbc"}
_DECIDERS = {"et", "aet", "extra time", "p", "pen", "pens", "penalties", "пенальти"}
_NO_VALUE = {"nan", "null", "none", "na"}  # as programs write a blank, though one alone could be a name
_SAMPLE = 200  # rows on which a reading is tried before it is offered
_MOST_OFFERS = 8
_ABSENT_SIDE = re.compile(rf"(.*?) ?\((?:{words.ABSENT})\)", re.I)
_GAME_IN_ONE_CELL = re.compile(
    r"[;\t|].*[;\t|]|\S,\S.*,\S|\b(?:vs?\.?|beat) .*[0-9] ?[-:] ?[0-9]|\w [0-9]{1,2}[-:][0-9]{1,2} \w"
)

IF_ZEROS_ARE_UNPLAYED = (
    "If they haven't been played, add --unplayed 0-0 to every import of this sheet. "
    "For a draw that is already recorded, that gives the command to correct it."
)


class SheetOptions(Struct):
    columns: Sequence[str] = ()
    tab: str | None = None
    score_dates: DateOrder | None = None
    unplayed: str | None = None  # the score that stands for a game not yet played


def _with_partners(name: str, seat: int, row: Row) -> str:
    partners = [text for field, text in row.items() if field.partition("#")[0] == f"partner{seat + 1}"]
    return "+".join([name, *(text for text in partners if key(text) not in {*_NOBODY, "none", key(name)})])


class _Reader:
    def __init__(
        self, table: Table, sheet: Sheet, layout: Layout, inputs: InputFiles, options: SheetOptions
    ) -> None:
        self.table, self.sheet, self.layout, self.remarks = table, sheet, layout, inputs.remarks
        self.side_fields = [field for field in SIDES if field in sheet.used] or ["winner", "loser"]
        told = layout.places.keys() & {"winner", "loser"}
        self.deciders = [] if told else [at for at, text in enumerate(table.header) if key(text) in _DECIDERS]
        games = [row for _, row in sheet.rows if self._names_sides(row)]
        self.habits = Habits.of(games, layout, options.score_dates)
        days = {row.get("date", "") for _, row in sheet.rows}
        self.dates = inputs.dates or proven_order(days)
        if self.dates and not inputs.dates:
            inputs.remarks.append(f"Read the dates {self.dates}, as some of them can only be.")
        self.span = date_span(days, self.dates)
        # A blank season or round means the same as above.
        self.season: int | None = None
        self.round = Round()
        self.outcomes: list[tuple[Result, Outcome]] = []

    def _names_sides(self, row: Row) -> bool:
        names = [row[field] for field in self.side_fields if key(row[field]) not in _NOBODY]
        if len(names) > 1 and _NO_VALUE.issuperset(map(key, names)):
            return False
        return not all(words.BYE.fullmatch(key(name)) or is_total(name) for name in names)

    def titles(self) -> None:
        """The first round's heading may stand above the header, like those of the rounds after it."""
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
        return round_heading(filled[0]) if len(filled) == 1 else None

    def _holds_no_game(self, row: Row, cells: list[str]) -> bool:
        filled = [text for text in row.values() if text]
        if cells[0].startswith("# "):
            return True
        if sum(map(bool, cells)) == 1 and _GAME_IN_ONE_CELL.search(text := max(cells)[:500]):
            raise BadInput(
                f"{quoted(text)} may be a game, but is all in one cell.", "Spread it over the columns."
            )
        if len(filled) == 1:  # a lone word may be a game half typed; a sentence is a remark
            return " " in filled[0] or looks_like_date(filled[0]) or not self._names_sides(row)
        told = [row.get(field, "") for field in ("winner", "score", *RESULTS, *SCORES)]
        awaited = any(key(row[field]) in ("tbd", "tba", "tbc", "?") for field in self.side_fields[:2])
        return not self._names_sides(row) or (awaited and all(key(text) in words.UNPLAYED for text in told))

    def row(self, number: int, row: dict[str, str], cells: list[str]) -> None:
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
        for step in (self._when, self._date, self._game):
            try:
                step(result, row)
            except BadInput as error:
                errors.append(error)
        raise_all(errors)
        if not result.sides:
            self.sheet.passed_over.append(number)
            return
        self._warn_of_deciders(number, cells)
        notes += self._overflow(cells)
        if note := "; ".join(text for text in [result.note, *notes] if text and text != UNSAVED):
            result.note = clean_note(note)

    def _warn_of_deciders(self, number: int, cells: list[str]) -> None:
        """A league may or may not count what followed full time."""
        if found := [at for at in self.deciders if at < len(cells) and typed_score(cells[at])]:
            header = self.table.header[found[-1]]
            self.remarks.append(
                f"Warning: row {number}: {quoted(header)} has {quoted(cells[found[-1]])}, which was left out. "
                "If it decides the game, name the winner in a column Winner."
            )

    def _overflow(self, cells: list[str]) -> list[str]:
        """Cells beyond the header come from a comma that wasn't quoted."""
        last = len(self.table.header) - 1
        extra = [text for text in cells[last + 1 :] if text]
        field = next((field for field, at in self.layout.places.items() if at == last), "")
        if extra and field.startswith(("score", "result")) and re.match(r"[0-9]+(?:$| ?[-:])", extra[0]):
            raise BadInput(
                f"the row has more cells than the header, so {quoted(extra[0])} may belong to its score.",
                "Put quotes round a cell that holds a comma, or give the last column a header.",
            )
        return extra if field.startswith("notes") else []

    def _when(self, result: Result, row: Row) -> None:
        if text := row.get("season"):
            self.season = season_number(text)
            if not self.season:
                hint = 'Number the seasons from 1, or leave them out with --column "season=".'
                raise BadInput(f"{quoted(text)} is not a season.", hint)
        if (text := row.get("turn")) and key(text) not in ("n/a", *_NO_VALUE):
            self.round = Round() if key(text) in _NOBODY else read_round(text)
            self.season = self.round.season or self.season
        result.season, result.turn, result.round_name = self.season, self.round.turn, self.round.name

    def _date(self, result: Result, row: Row) -> None:
        text = row.get("date", "")
        if re.fullmatch(r"[3-6][0-9]{4}([.,][0-9]+)?", text):
            result.date = _DAY_ZERO + timedelta(int(text[:5]))
        elif key(text) not in words.UNPLAYED:
            remedy = "Add --dates day-first or --dates month-first."
            result.date = read_date(with_year(text, self.dates, self.span), self.dates, remedy)

    def _game(self, result: Result, row: Row) -> None:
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
            raise BadInput(
                f"{quoted(strays[0])} stands in place of a side.", "Name who forfeited, or write bye."
            )
        drawn = any(len(name) > 2 and key(name) in words.DRAWN for name in sides)
        if drawn and self.side_fields[0] == "winner":
            raise BadInput("the row tells of a draw, but not whose.", "Name both sides, and add a column Draw.")
        outcome = Outcome(sides, seats, self.habits)
        outcome.forfeits = {at for at, match in enumerate(absent) if match}
        if all(sides):
            outcome.read(row)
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
        games = [(result, outcome) for result, outcome in self.outcomes if not result.bye]
        self._turn_scores([outcome for _, outcome in games])
        for result, outcome in games:
            if unplayed and outcome.has_only(unplayed):
                outcome.warnings.clear()
            else:
                _record(result, outcome)
        for result, outcome in self.outcomes:
            self.remarks += [f"Warning: row {result.row}: {warning}" for warning in outcome.warnings]
        return [result for result, _ in self.outcomes]

    def _turn_scores(self, outcomes: list[Outcome]) -> None:
        """Some sheets always give the winner's points first, whichever side won."""
        second = frozenset({1})
        scored = [each for each in outcomes if each.points and len(each.sides) == 2]
        second_won = [each for each in scored if each.winners == second and each.leaders()]
        never_ahead = all(each.leaders() != second for each in scored)
        if "score1" not in self.sheet.used and len(second_won) > 1 and never_ahead:
            self.remarks.append("Read each score with the winner's points first, as all of them are written.")
            for each in second_won:
                each.points = each.points and each.points[::-1]


def _record(result: Result, outcome: Outcome) -> None:
    result.forfeits = tuple(sorted(outcome.forfeits))
    result.forfeited = outcome.forfeit and not outcome.forfeits
    if result.forfeits and len(result.sides) - len(result.forfeits) < 2:
        result.lost = outcome.winners == frozenset() and len(result.forfeits) < len(result.sides)
        return  # nothing was played, so a score is only the one awarded
    result.winner, result.draw, result.lost = outcome.name, outcome.draw, outcome.winners == frozenset()
    result.winners = () if outcome.name else tuple(sorted(outcome.winners or ()))
    if outcome.points and not result.forfeited:
        result.score = score_text(outcome.points)
        leaders = outcome.leaders()
        if leaders and (outcome.draw or (outcome.winners and not outcome.winners & leaders)):
            told = "a draw" if outcome.draw else f"a win for {result.sides[min(outcome.winners or [0])]}"
            outcome.warnings.append(
                f"the row gives {told}, against the score {result.score}. It counts as {told}."
            )


def read_results(
    path: Path, inputs: InputFiles, options: SheetOptions
) -> tuple[ResultSheet, list[Result], list[LedgerError]]:
    """Return the rows that could be read, and an error for each of the rest."""
    chosen = columns.chosen_columns(options.columns)
    table = read_table(path, inputs, lambda row: columns.header_likeness(row, chosen), options.tab)
    table.body = [(number, ["" if text == "NaN" else text for text in row]) for number, row in table.body]
    try:
        return _read(table, path, inputs, options)
    except UnknownColumns as unknown:
        sample = structs.replace(table, body=table.body[:_SAMPLE])
        if lacks_header(sample):
            message = f"{path} has no header that says what its columns hold."
            raise BadInput(message, "Add a first row, such as Player, Opponent, Score.") from None
        offers = list(islice(_offers(sample, path, inputs, options, unknown), _MOST_OFFERS))
        if not offers:
            raise
        question = "Nothing was recorded. If one of these reads the game under it rightly, run it:"
        raise Ambiguous(unknown.message, question, offers) from None


def _offers(
    table: Table, path: Path, inputs: InputFiles, options: SheetOptions, unknown: UnknownColumns
) -> Iterator[tuple[list[str], str]]:
    """Try each reading, and give the options of those that work, with the first game that they would record."""
    for choice in choices_to_try(table, unknown):
        known = {field for field in SIDES if field in choice and choice[field] == unknown.places.get(field)}
        named = [f"{field}={table.header[at]}" for field, at in choice.items() if field not in known]
        tried = structs.replace(options, columns=[*options.columns, *named])
        flags = [word for each in named if each not in options.columns for word in ("--column", each)]
        if game := _first_game(table, path, inputs, tried):
            yield flags, game_in_words(game)
        elif not inputs.dates:  # the order of day and month may be in doubt too
            for order in get_args(DateOrder):
                if game := _first_game(table, path, inputs.with_options(dates=order), tried):
                    yield [*flags, "--dates", order], game_in_words(game)


def _first_game(table: Table, path: Path, inputs: InputFiles, options: SheetOptions) -> Result | None:
    """Find the first game that these options read, if they read the sheet but for a slip here and there."""
    try:
        _, results, errors = _read(table, path, structs.replace(inputs, remarks=[]), options)
    except LedgerError:
        return None
    games = [result for result in results if result.played and not result.bye]
    against_self = [game for game in games if len(set(map(key, game.sides))) < len(game.sides)]
    return games[0] if games and 10 * (len(errors) + len(against_self)) <= len(results) else None


def _unplayed_score(text: str | None) -> tuple[float, ...] | None:
    if text is None:
        return None
    if not (score := typed_score(text)):
        raise BadInput(f"--unplayed takes a score, and {quoted(text)} is none.", "Write --unplayed 0-0.")
    return score.points


def _warn_of_zeros(results: list[Result], remarks: list[str]) -> None:
    """Warn where so many games are 0-0 that the zeros may only fill the rows of games to come."""
    games = [result for result in results if not result.bye]
    drawn = [game for game in games if not (game.winner or game.winners or game.lost or game.forfeits)]
    zeros = [game for game in drawn if set(stored_score(game.score or "") or ()) == {0}]
    if len(zeros) >= 3 and 4 * len(zeros) > len(games):
        remarks.append(
            f"Warning: {len(zeros)} of the {len(games)} games are 0-0, from row {zeros[0].row}, and count "
            f"as draws. {IF_ZEROS_ARE_UNPLAYED}"
        )


def _read(
    table: Table, path: Path, inputs: InputFiles, options: SheetOptions
) -> tuple[ResultSheet, list[Result], list[LedgerError]]:
    unplayed = _unplayed_score(options.unplayed)
    table = structs.replace(table, header=table.header.copy())  # settling may fill in a merged header
    layout = columns.settle_columns(table, path, columns.chosen_columns(options.columns))
    fields = structs.asdict(sheet_of(table, path, layout.places))
    sheet = ResultSheet(**fields, table=table, layout=layout, remarks=inputs.remarks)
    inputs.remarks.append(sheet.summary())
    reader = _Reader(table, sheet, layout, inputs, options)
    reader.titles()
    refused: dict[int, LedgerError] = {}
    for (number, row), (_, cells) in zip(sheet.rows, table.body, strict=True):
        try:
            reader.row(number, dict(row), cells)
        except LedgerError as error:
            refused[number] = error
            if len(refused) >= limits.ERRORS:
                break
    results = [result for result in reader.finish(unplayed) if result.row not in refused]
    scored = sheet.rows if reader.habits.own_points else []
    own_points = {number: row["score"] for number, row in scored if is_number(row["score"])}
    # A refused row's mirror would seem to stand alone.
    if layout.roles == ("player", "opponent") and not refused:
        results, strays = join_mirrors(results, own_points, inputs.remarks)
        refused |= strays
        for game in results:  # a mirrored game has only now got its score
            level = game.mirror and not (game.winner or game.winners)
            if unplayed and level and stored_score(game.score or "") == unplayed:
                game.score, game.draw = None, False
                own_points.pop(game.row, None)
    if not unplayed:
        _warn_of_zeros(results, inputs.remarks)
    if layout.places.keys() & {"winner", "loser", "result", "result2", "score1"}:
        if own_points and not any(result.score for result in results):
            inputs.remarks.append(
                f"Left out {quoted(sheet.used['score'])}, which gives only one side's points."
            )
    else:
        for result in results:
            if result.row in own_points and not result.played:
                message = f"{quoted(own_points[result.row])} is one number, not a score."
                refused[result.row] = BadInput(message, "Retype it as 13-7, in a cell formatted as text.")
    if not results and not refused:
        raise BadInput(f"{path} has a header, but no games.", "Add a row for each game.")
    errors = [error.at(sheet.place(number)) for number, error in sorted(refused.items())]
    return sheet, [result for result in results if result.row not in refused], errors
