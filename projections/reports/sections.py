"""A report's tables as players read them, on a page or in a forum. What is empty is left out."""

from itertools import groupby

from msgspec import structs

from ledger.words.text import listing
from projections.games import played
from projections.reports.layout import ENTRY, PLAYER, SIDES, TOTAL, Heading, Section, Signed, section, when
from projections.reports.model import BattleRow, LeagueTable, Report, ScoreRow


def sections(report: Report) -> list[Section]:
    teams = section("teams", "Teams", ["Rank", "Team", "Total", "Players"], map(structs.astuple, report.teams))
    own = (each for game in played(report.rules) for each in game.sections(report))
    found = [
        _standings(report),
        teams,
        _battles(report),
        _to_play(report),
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
    return f"Change is in points and places, since {report.since} or since joining. " if report.since else ""


def _league_standings(report: Report, league: LeagueTable) -> Section:
    # Within a first turn the change only repeats the total.
    moved = any(row.places_gained or row.change != row.total for row in report.score)
    counts = zip(*(column.texts for column in league.columns), strict=True)
    rows = (
        [row.rank or "left", row.player, *map(Signed, cells), row.total, _change(row) if moved else None]
        for row, cells in zip(report.score, counts, strict=True)
    )
    columns: list[Heading] = ["Rank", PLAYER, *(column.title for column in league.columns), TOTAL, "Change"]
    return section("standings", "Standings", columns, rows, _since(report) * moved + league.note)


def _points_standings(report: Report) -> Section:
    points = report.rules.score
    titles = [name.replace("_", " ") for name in points]
    rows = (
        [row.rank or "left", row.player, row.total, _change(row), *row.rows.values()] for row in report.score
    )
    each = ", ".join(f"{title} {value}" for title, value in zip(titles, points.values(), strict=True))
    note = _since(report) + (f"The other columns are in points. Points for each: {each}." if each else "")
    columns: list[Heading] = [
        "Rank",
        PLAYER,
        TOTAL,
        "Change",
        *(title[:1].upper() + title[1:] for title in titles),
    ]
    return section("standings", "Standings", columns, rows, note)


def _result(row: BattleRow) -> str:
    if row.outcome == "bye":
        return "bye"
    result = f"{row.winner} won" if row.winner else "every side lost" if row.outcome == "lost" else row.outcome
    return result + (f"; {row.forfeited} forfeited" if row.forfeited else "")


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
            "; ".join(filter(None, [row.kind, row.note])),
        ]
        for row in over
    )
    columns: list[Heading] = [ENTRY, "Turn", "Date", SIDES, "At", "Result", "Score", "Spent", "Notes"]
    found = section("battles", f"{report.battle_word.capitalize()}s", columns, rows)
    titles = (f"{row.date:%B %Y}" if by_month else f"Season {row.season}, turn {row.turn}" for row in over)
    parts = [(title, len(list(run))) for title, run in groupby(titles)]
    found.parts = parts if len(parts) > 1 else []
    return found


def _to_play(report: Report) -> Section:
    rows = (
        [
            row.entry,
            when(report, row),
            row.lineup,
            row.tile,
            "awaits its result" if row.outcome == "open" else "not played in its turn",
            "; ".join(filter(None, [row.kind, row.note])),
        ]
        for row in report.battles
        if row.outcome in ("open", "unplayed")
    )
    return section("to-play", "Games still to be played", [ENTRY, "Turn", SIDES, "At", "State", "Notes"], rows)


def _rulings(report: Report) -> Section:
    rows = ([row.entry, when(report, row), row.kind, row.reason, row.effect] for row in report.rulings)
    return section("rulings", "Rulings and corrections", [ENTRY, "Turn", "Kind", "Reason", "What it did"], rows)


def _dice(report: Report) -> Section:
    rows = (
        [
            die.player or "The referee",
            f"D{die.sides}",
            die.rolls,
            Signed(f"{sum(face * count for face, count in enumerate(die.counts, 1)) / die.rolls:.2f}"),
            " ".join(map(str, die.counts)) if die.sides <= 20 else None,
            die.verdict if die.enough else "Too few to tell.",
        ]
        for die in report.dice
    )
    fair = listing(f"{(sides + 1) / 2:g} on a D{sides}" for sides in sorted({die.sides for die in report.dice}))
    columns: list[Heading] = [PLAYER, "Die", "Rolls", "Average", "Faces", "Against chance"]
    return section("dice", "Dice", columns, rows, f"Faces are counted from 1 up. Fair dice average {fair}.")
