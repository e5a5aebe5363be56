"""A report's tables as players read them, on a page or in a forum. What is empty is left out."""

from itertools import groupby

from msgspec import structs

from ledger.words.language import phrase, term, terms, tr, trc
from ledger.words.text import listing
from ledger.words.titles import capitalised, count_label, period_name
from projections.views.games import played
from projections.views.reports.layout import (
    ENTRY,
    PLAYER,
    SIDES,
    TOTAL,
    Heading,
    Section,
    Signed,
    rank,
    section,
    when,
)
from projections.views.reports.model import BattleRow, LeagueTable, Report, ScoreRow

_BATTLES = dict(zip(("battle", "fight"), terms("battles", "fights"), strict=True))
_MONTHS = phrase(
    "January, February, March, April, May, June, July, August, September, October, November, December"
)


def sections(report: Report) -> list[Section]:
    columns = [tr("Rank"), tr("Team"), tr("Total"), tr("Players")]
    teams = section("teams", tr("Teams"), columns, map(structs.astuple, report.teams))
    own = (each for game in played(report.rules) for each in game.sections(report))
    found = [
        _standings(report),
        teams,
        _battles(report),
        *_without_a_result(report),
        *own,
        _rulings(report),
        _dice(report),
    ]
    return [each for each in found if each.rows]


def _change(row: ScoreRow) -> Signed:
    places = row.places_gained
    arrow = f" {'▲' if places > 0 else '▼'}{abs(places)}" if places else ""
    return Signed((f"{row.change:+}" if row.change else "0") + arrow)


def _standings(report: Report) -> Section:
    found = _league_standings(report, report.league) if report.league else _points_standings(report)
    found.remarks = report.partings
    return found


def _since(report: Report) -> str:
    said = tr("Change is in points and places, since {start} or since joining.", start=report.since)
    return f"{said} " if report.since else ""


def _league_standings(report: Report, league: LeagueTable) -> Section:
    # Within a first turn the change only repeats the total.
    moved = any(row.places_gained or row.change != row.total for row in report.score)
    counts = zip(*(column.texts for column in league.columns), strict=True)
    rows = (
        [rank(row.rank), row.player, *map(Signed, cells), row.total, _change(row) if moved else None]
        for row, cells in zip(report.score, counts, strict=True)
    )
    titles = (column.title for column in league.columns)
    columns: list[Heading] = [tr("Rank"), PLAYER, *titles, TOTAL, tr("Change")]
    return section("standings", tr("Standings"), columns, rows, _since(report) * moved + league.note)


def _points_standings(report: Report) -> Section:
    rows = (
        [rank(row.rank), row.player, row.total, _change(row), *counts.values()]
        for row, counts in zip(report.score, report.counts, strict=True)
    )
    titles = [f"{capitalised(count_label(name))} ×{each}" for name, each in report.rules.score.items()]
    note = tr("The other columns are counts: ×2 in a heading means 2 points for each.") if titles else ""
    columns: list[Heading] = [tr("Rank"), PLAYER, TOTAL, tr("Change"), *titles]
    return section("standings", tr("Standings"), columns, rows, _since(report) + note)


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
    return "; ".join(filter(None, [row.kind, row.note]))


def _battles(report: Report) -> Section:
    over = [row for row in report.battles if row.outcome not in ("open", "unplayed")]
    by_month = report.has_dates and len({(row.season, row.turn) for row in over}) == 1
    if by_month:
        over.sort(key=lambda row: row.date)
    rows = (
        [
            row.entry,
            when(report, row),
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
    columns: list[Heading] = [ENTRY, tr("Turn"), tr("Date"), SIDES, tr("At"), tr("Result")]
    columns += [trc("of a game", "Score"), tr("Spent"), tr("Notes")]
    found = section("battles", capitalised(term(_BATTLES[report.battle_word])), columns, rows)
    months = tr(_MONTHS).split(", ")
    titles = (
        f"{months[row.date.month - 1]} {row.date.year}" if by_month else period_name(row.season, row.turn)
        for row in over
    )
    parts = [(capitalised(title), len(list(run))) for title, run in groupby(titles)]
    found.parts = parts if len(parts) > 1 else []
    return found


def _without_a_result(report: Report) -> list[Section]:
    """Once the campaign has ended, nothing is left to play but a deciding battle (C9)."""

    def listed(id: str, title: str, if_open: str, games: list[BattleRow]) -> Section:
        states = {"open": if_open, "unplayed": tr("not played in its turn")}
        rows = (
            [row.entry, when(report, row), row.lineup, row.tile, states[row.outcome], _notes(row)]
            for row in games
        )
        return section(id, title, [ENTRY, tr("Turn"), SIDES, tr("At"), tr("State"), tr("Notes")], rows)

    games = [row for row in report.battles if row.outcome in ("open", "unplayed")]
    owed = [row for row in games if row.deciding or row.played_later or not report.ended]
    missed = [row for row in games if report.ended and not (row.deciding or row.played_later)]
    return [
        listed("to-play", tr("Games still to be played"), tr("awaits its result"), owed),
        listed("unplayed", tr("Games that were not played"), tr("left without a result"), missed),
    ]


def _rulings(report: Report) -> Section:
    rows = ([row.entry, when(report, row), row.kind, row.reason, row.effect] for row in report.rulings)
    columns: list[Heading] = [ENTRY, tr("Turn"), tr("Kind"), tr("Reason"), tr("What it did")]
    return section("rulings", tr("Rulings and corrections"), columns, rows)


def _dice(report: Report) -> Section:
    rows = (
        [
            die.player or tr("The referee"),
            f"D{die.sides}",
            die.rolls,
            Signed(f"{sum(face * count for face, count in enumerate(die.counts, 1)) / die.rolls:.2f}"),
            " ".join(map(str, die.counts)) if die.sides <= 20 else None,
            die.verdict if die.enough else tr("Too few to tell."),
        ]
        for die in report.dice
    )
    fair = listing(
        tr("{average} on a D{sides}", average=f"{(sides + 1) / 2:g}", sides=sides)
        for sides in sorted({die.sides for die in report.dice})
    )
    columns: list[Heading] = [PLAYER, tr("Die"), tr("Rolls"), tr("Average"), tr("Faces"), tr("Against chance")]
    note = tr("Faces are counted from 1 up. Fair dice average {averages}.", averages=fair)
    return section("dice", tr("Dice"), columns, rows, note)
