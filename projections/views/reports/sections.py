"""Builds a report's tables as players read them, on a page or in a forum. An empty one is left out."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import structs

from ledger.words.language import phrase, term, terms, tr, trc
from ledger.words.text import listing
from ledger.words.titles import capitalised, period_name
from projections.views.core.bracket import bracket_table
from projections.views.core.standings import teams_table
from projections.views.games import played
from projections.views.reports.model import BattleRow, Report
from projections.views.table import Column, Table, entry_column, player_column, text_table

_BATTLES = dict(zip(("battle", "fight"), terms("battles", "fights"), strict=True))
_MONTHS = phrase(
    "January, February, March, April, May, June, July, August, September, October, November, December"
)


def sections(report: Report) -> list[Table]:
    own = (each for game in played(report.rules) for each in game.sections(report))
    to_play, *not_now = _without_a_result(report)
    games = [to_play, report.cross_table, _battles(report)] if report.rounds else [_battles(report), to_play]
    found = [
        bracket_table(report.final),
        _standings(report),
        teams_table(report.teams),
        *games,
        *not_now,
        *own,
        _rulings(report),
        _dice(report),
    ]
    return [each for each in found if each.rows]


def _standings(report: Report) -> Table:
    """Add each player's change to the standings, after their total."""
    table = report.table
    # Within a league's first turn the change only repeats the total.
    moved = not report.rules.is_league or any(
        row.places_gained or row.change != row.total for row in report.shown
    )
    at = [column.role for column in table.columns].index("total") + 1
    changes = (
        f"{f'{row.change:+}' if row.change else 0} {row.arrow}".strip() if moved else None
        for row in report.shown
    )
    rows = ([*row[:at], change, *row[at:]] for row, change in zip(table.rows, changes, strict=True))
    columns = [*table.columns[:at], Column(tr("Change"), float), *table.columns[at:]]
    since = tr("Change is in points and places, since {start} or since joining.", start=report.since)
    note = f"{since} {table.note}" if moved and report.since else table.note
    worded = text_table("standings", table.title, columns, rows, note)
    return structs.replace(worded, remarks=table.remarks, groups=table.groups, apart=table.apart)


def _result(row: BattleRow) -> str:
    if row.outcome == "bye":
        return trc("a result", "bye")
    others = {
        "lost": tr("every side lost"),
        "drawn": trc("a result", "drawn"),
        "lapsed": trc("a result", "lapsed"),
    }
    result = tr("{winner} won", winner=row.winner) if row.winner else others[row.outcome]
    return tr("{result}; {absent} forfeited", result=result, absent=row.forfeited) if row.forfeited else result


def _notes(row: BattleRow) -> str:
    return "; ".join(filter(None, [None if row.in_knockout else row.kind, row.note]))


def _round(report: Report, row: BattleRow) -> str | None:
    return row.round or report.when(row)


def _round_column(report: Report) -> Column:
    return Column(trc("of fixtures", "Round"), role="round") if report.rounds else Column(tr("Turn"))


def _in_runs(table: Table, titles: Iterable[str]) -> Table:
    """Group the rows under a title for each, by which a page folds a long table."""
    groups = [(capitalised(title), len(list(run))) for title, run in groupby(titles)]
    return structs.replace(table, groups=groups if len(groups) > 1 else [])


def _battles(report: Report) -> Table:
    over = [row for row in report.battles if row.outcome not in ("open", "unplayed")]
    over = [row for row in over if not (row.due and row.outcome == "lapsed")]  # a fixture that was dropped
    by_month = report.has_dates and len({(row.season, row.turn) for row in over}) == 1
    if by_month:
        over.sort(key=lambda row: row.date)
    rows = (
        [
            row.entry,
            _round(report, row),
            row.date.isoformat() if report.has_dates else None,
            row.lineup,
            row.tile,
            _result(row),
            row.lineup_score,
            row.spent,
            _notes(row),
        ]
        for row in over
    )
    game = (entry_column(), _round_column(report), tr("Date"), Column(tr("Sides"), role="who"), tr("At"))
    columns = (*game, tr("Result"), trc("of a game", "Score"), tr("Spent"), tr("Notes"))
    found = text_table("battles", capitalised(term(_BATTLES[report.battle_word])), columns, rows)
    months = tr(_MONTHS).split(", ")
    if by_month:
        return _in_runs(found, (f"{months[row.date.month - 1]} {row.date.year}" for row in over))
    name = report.turn_name if report.rounds else period_name
    return _in_runs(found, (name(row.season, row.turn) for row in over))


def _without_a_result(report: Report) -> list[Table]:
    """List the games still to be played, and those that the campaign's end left unplayed (C9)."""

    def listed(id: str, title: str, if_open: str, games: list[BattleRow]) -> Table:
        def state(row: BattleRow) -> str:
            if row.outcome == "unplayed":
                return tr("not played in its turn")
            is_late = id == "to-play" and row.due and row.due < report.reached and not row.in_knockout
            return tr("overdue") if is_late else if_open

        rows = (
            [row.entry, _round(report, row), row.lineup, row.tile, state(row), _notes(row)] for row in games
        )
        sides = Column(tr("Sides"), role="who")
        columns = (entry_column(), _round_column(report), sides, tr("At"), tr("State"), tr("Notes"))
        table = text_table(id, title, columns, rows)
        return _in_runs(table, (row.round or tr("Other games") for row in games))

    games = [row for row in report.battles if row.outcome in ("open", "unplayed")]
    games.sort(key=lambda row: row.due or report.reached)
    to_come = [row for row in games if row.deciding or row.played_later or not report.ended]
    owed = [row for row in to_come if not row.due or row.due <= report.reached]
    later = [row for row in to_come if row.due and row.due > report.reached]
    missed = [row for row in games if report.ended and not (row.deciding or row.played_later)]
    to_play = listed("to-play", tr("Games still to be played"), tr("awaits its result"), owed)
    return [
        structs.replace(to_play, note=" ".join(report.idle)),
        listed("later", tr("Later rounds"), "", later),
        listed("unplayed", tr("Games that were not played"), tr("left without a result"), missed),
    ]


def _rulings(report: Report) -> Table:
    rows = ([row.entry, report.when(row), row.kind, row.reason, row.effect] for row in report.rulings)
    columns = (entry_column(), _round_column(report), tr("Kind"), tr("Reason"), tr("What it did"))
    return text_table("rulings", tr("Rulings and corrections"), columns, rows)


def _dice(report: Report) -> Table:
    rows = (
        [
            die.player or tr("The referee"),
            f"D{die.sides}",
            die.rolls,
            f"{sum(face * count for face, count in enumerate(die.counts, 1)) / die.rolls:.2f}",
            " ".join(map(str, die.counts)) if die.sides <= 20 else None,
            die.verdict if die.enough else tr("Too few to tell."),
        ]
        for die in report.dice
    )
    fair = listing(
        tr("{average} on a D{sides}", average=f"{(sides + 1) / 2:g}", sides=sides)
        for sides in sorted({die.sides for die in report.dice})
    )
    average = Column(tr("Average"), float)
    columns = (player_column(), tr("Die"), tr("Rolls"), average, tr("Faces"), tr("Against chance"))
    note = tr("Faces are counted from 1 up. Fair dice average {averages}.", averages=fair)
    return text_table("dice", tr("Dice"), columns, rows, note)
