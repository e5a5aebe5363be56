"""Read a sheet of battle results into games, or offer the ways in which it could be read."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import get_args

from msgspec import Struct, structs

from commands.files.results.cells import RETYPE, is_number
from commands.files.results.columns import ColumnFinder, UnknownColumns
from commands.files.results.headers import SIDES, chosen_columns, header_likeness, is_exported_fixtures
from commands.files.results.mirrors import join_mirrors
from commands.files.results.offers import choices_to_try, game_in_words, lacks_header
from commands.files.results.result import Result, ResultSheet
from commands.files.results.rows import IF_ZEROS_ARE_UNPLAYED, RowReader
from commands.files.sheets import SheetTable, read_content, table_of
from commands.files.text import InputFiles
from ledger import limits
from ledger.errors import Ambiguous, BadInput, LedgerError
from ledger.words.dates import DateOrder
from ledger.words.scores import stored_score, typed_score
from ledger.words.text import key, listing, quoted

_SAMPLE = 200  # rows on which a reading is tried before it is offered
_MOST_OFFERS = 8
_FIXTURE_TABS = ("fixture", "schedule", "pairing", "расписание", "календарь")


class SheetOptions(Struct):
    columns: Sequence[str] = ()
    tab: str | None = None
    score_dates: DateOrder | None = None
    unplayed: str | None = None  # the score that stands for a game not yet played
    fixtures: bool = False  # the sheet is read for its games to come


def read_results(
    path: Path, inputs: InputFiles, options: SheetOptions
) -> tuple[ResultSheet, list[Result], list[LedgerError]]:
    """Read a sheet. Return it, the games that could be read, and an error for each other row."""
    chosen = chosen_columns(options.columns)
    content = read_content(path, inputs)
    likeness = partial(header_likeness, chosen=chosen, fixtures=options.fixtures)
    table = table_of(content, path, inputs, likeness, options.tab, _FIXTURE_TABS if options.fixtures else ())
    table.body = [(number, ["" if text == "NaN" else text for text in row]) for number, row in table.body]
    try:
        return _read(table, inputs, options)
    except UnknownColumns as unknown:
        sample = structs.replace(table, body=table.body[:_SAMPLE])
        if lacks_header(sample, unknown.places):
            message = f"{path} has no header that says what its columns hold."
            raise BadInput(message, "Add a first row, such as Player, Opponent, Score.") from None
        offers = list(islice(_offers(sample, inputs, options, unknown), _MOST_OFFERS))
        if not offers:
            raise
        question = "Nothing was recorded. If one of these reads the game under it rightly, run it:"
        raise Ambiguous(unknown.message, question, offers) from None


def _offers(
    table: SheetTable, inputs: InputFiles, options: SheetOptions, unknown: UnknownColumns
) -> Iterator[tuple[list[str], str]]:
    """Try each reading, and give the options of those that work, with the first game that they would record."""
    for choice in choices_to_try(table, unknown, options.fixtures):
        known = {field for field in SIDES if field in choice and choice[field] == unknown.places.get(field)}
        headers = {field: "" if at is None else table.header[at] for field, at in choice.items()}
        named = [f"{field}={header}" for field, header in headers.items() if field not in known]
        tried = structs.replace(options, columns=[*options.columns, *named])
        flags = [word for each in named if each not in options.columns for word in ("--column", each)]
        if game := _first_game(table, inputs, tried):
            yield flags, game_in_words(game)
        elif not inputs.dates:  # the order of day and month may be in doubt too
            for order in get_args(DateOrder):
                if game := _first_game(table, inputs.with_options(dates=order), tried):
                    yield [*flags, "--dates", order], game_in_words(game)


def _first_game(table: SheetTable, inputs: InputFiles, options: SheetOptions) -> Result | None:
    """Find the first game that these options read, if they read the sheet but for a slip here and there."""
    try:
        _, results, errors = _read(table, structs.replace(inputs, remarks=[]), options)
    except LedgerError:
        return None
    games = [result for result in results if (result.played or options.fixtures) and not result.bye]
    against_self = [game for game in games if len(set(map(key, game.sides))) < len(game.sides)]
    return games[0] if games and 10 * (len(errors) + len(against_self)) <= len(results) else None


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
    table: SheetTable, inputs: InputFiles, options: SheetOptions
) -> tuple[ResultSheet, list[Result], list[LedgerError]]:
    """Read a table's games with these options, and join the rows that tell of one game from both sides."""
    score = typed_score(options.unplayed or "")
    if options.unplayed is not None and not score:
        message = f"--unplayed takes a score, and {quoted(options.unplayed)} is none."
        raise BadInput(message, "Write --unplayed 0-0.")
    unplayed = score.points if score else None
    table = structs.replace(table, header=table.header.copy())  # settling may fill in a merged header
    unused = {"date": ""} if options.fixtures else {}  # a fixture has a turn, and keeps no date
    finder = ColumnFinder(table, chosen_columns(options.columns) | unused, options.fixtures)
    layout = finder.settle()
    sheet = ResultSheet(table, layout, inputs.remarks)
    inputs.remarks.append(sheet.summary())
    if unread := [quoted(table.header[at]) for at in finder.unread_players()]:
        inputs.remarks.append(
            f"Warning: the players under {listing(unread)} were left out of the games. If they took part, "
            'add --column "partner1=HEADER" for a partner, or --column "player3=HEADER" for a third side.'
        )
    reader = RowReader(sheet, inputs, options.score_dates)
    reader.read_titles()
    refused: dict[int, LedgerError] = {}
    for (number, row), (_, cells) in zip(sheet.rows, table.body, strict=True):
        try:
            reader.read_row(number, dict(row), cells)
        except LedgerError as error:
            refused[number] = error
            if len(refused) >= limits.ERRORS:
                break
    results = [result for result in reader.finish(unplayed) if result.row not in refused]
    scored = sheet.rows if reader.habits.own_points else []
    own_points = {number: row["score"] for number, row in scored if is_number(row["score"])}
    # A refused row's mirror would seem to stand alone.
    if layout.roles == ("player", "opponent") and not refused and not is_exported_fixtures(table.header):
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
            header = quoted(sheet.used["score"])
            inputs.remarks.append(f"Left out {header}, which gives only one side's points.")
    else:
        for result in results:
            if result.row in own_points and not result.played:
                message = f"{quoted(own_points[result.row])} is one number, not a score."
                refused[result.row] = BadInput(message, RETYPE)
    if not results and not refused:
        raise BadInput(f"{table.path} has a header, but no games.", "Add a row for each game.")
    errors = [error.at(sheet.place(number)) for number, error in sorted(refused.items())]
    return sheet, [result for result in results if result.row not in refused], errors
