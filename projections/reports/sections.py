"""A report's tables as players read them, on a page or in a forum. What is empty is left out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby, islice

from msgspec import Struct

from ledger.boards.hexes import position
from ledger.words.text import listing
from projections.reports.league import LeagueTable
from projections.reports.model import BattleRow, Dated, LandRow, Number, Report, ScoreRow

Cell = str | Number | None

_LONG = 60  # rows, beyond which a page folds a list


class Section(Struct):
    id: str
    title: str
    columns: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    note: str = ""
    remarks: list[str] = []
    parts: list[tuple[str, int]] = []  # a long list's folds: each one's title, and how many rows it has

    def folds(self) -> list[tuple[str, list[list[str]]]]:
        """A list that has no parts of its own goes by the hundred."""
        size = len(self.rows)
        if size <= _LONG or self.id == "standings":
            return []
        parts = self.parts or [(f"{at + 1} to {min(at + 100, size)}", 100) for at in range(0, size, 100)]
        rows = iter(self.rows)
        return [(title, list(islice(rows, length))) for title, length in parts]


class Signed(str):
    """Text that is set like a number."""


def _section(
    id: str, title: str, columns: Sequence[str], rows: Iterable[Sequence[Cell]], note: str = ""
) -> Section:
    cells = list(rows)
    kept = [at for at in range(len(columns)) if any(row[at] not in (None, "") for row in cells)]
    numeric = [any(isinstance(row[at], int | float | Signed) for row in cells) for at in kept]
    texts = [["" if row[at] is None else str(row[at]) for at in kept] for row in cells]
    return Section(id, title, [columns[at] for at in kept], texts, numeric, note)


def sections(report: Report) -> list[Section]:
    parts = (_standings, _battles, _to_play, _land, _mines, _achievements, _disciples, _rulings, _dice)
    return [section for part in parts if (section := part(report)).rows]


def _when(report: Report, row: Dated) -> str | None:
    alone = len(report.chapters) == 1 and (row.season, row.turn) == (
        report.chapters[0].season,
        report.chapters[0].turn,
    )
    return None if alone else f"S{row.season}T{row.turn}"


def _change(row: ScoreRow) -> Signed:
    places = row.places_gained
    arrow = f" {'▲' if places > 0 else '▼'}{abs(places)}" if places else ""
    return Signed((f"{row.change:+}" if row.change else "0") + arrow)


def _standings(report: Report) -> Section:
    section = _league_standings(report, report.league) if report.league else _points_standings(report)
    section.remarks = report.partings
    return section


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
    columns = ["Rank", "Player", *(column.title for column in league.columns), "Total", "Change"]
    return _section("standings", "Standings", columns, rows, _since(report) * moved + league.note)


def _points_standings(report: Report) -> Section:
    points = report.rules.score
    titles = [name.replace("_", " ") for name in points]
    rows = (
        [row.rank or "left", row.player, row.total, _change(row), *row.rows.values()] for row in report.score
    )
    each = ", ".join(f"{title} {value}" for title, value in zip(titles, points.values(), strict=True))
    note = _since(report) + (f"The other columns are in points. Points for each: {each}." if each else "")
    columns = ["Rank", "Player", "Total", "Change", *(title[:1].upper() + title[1:] for title in titles)]
    return _section("standings", "Standings", columns, rows, note)


def _result(row: BattleRow) -> str:
    if row.outcome == "bye":
        return "bye"
    result = f"{row.winner} won" if row.winner else "every side lost" if row.outcome == "lost" else row.outcome
    return result + (f"; {row.forfeited} forfeited" if row.forfeited else "")


def _battles(report: Report) -> Section:
    played = [row for row in report.battles if row.outcome not in ("open", "unplayed")]
    by_month = report.has_dates and len({(row.season, row.turn) for row in played}) == 1
    if by_month:
        played.sort(key=lambda row: row.date)
    rows = (
        [
            row.entry,
            _when(report, row),
            row.date.isoformat() if report.has_dates else None,
            row.lineup,
            row.tile,
            _result(row),
            row.lineup_score,
            row.spent,
            "; ".join(filter(None, [row.kind, row.note])),
        ]
        for row in played
    )
    columns = ["Entry", "Turn", "Date", "Sides", "At", "Result", "Score", "Spent", "Notes"]
    section = _section("battles", f"{report.battle_word.capitalize()}s", columns, rows)
    titles = (f"{row.date:%B %Y}" if by_month else f"Season {row.season}, turn {row.turn}" for row in played)
    parts = [(title, len(list(run))) for title, run in groupby(titles)]
    section.parts = parts if len(parts) > 1 else []
    return section


def _to_play(report: Report) -> Section:
    rows = (
        [
            row.entry,
            _when(report, row),
            row.lineup,
            row.tile,
            "awaits its result" if row.outcome == "open" else "not played in its turn",
            "; ".join(filter(None, [row.kind, row.note])),
        ]
        for row in report.battles
        if row.outcome in ("open", "unplayed")
    )
    return _section(
        "to-play", "Games still to be played", ["Entry", "Turn", "Sides", "At", "State", "Notes"], rows
    )


def _by_player(rows: list[LandRow], role: str) -> dict[str, list[LandRow]]:
    found = defaultdict(list)
    for row in rows:
        found[getattr(row, role)].append(row)
    return found


def _land(report: Report) -> Section:
    changes = [row for row in report.land if row.cause != "founded"]
    moved = sorted((row for row in changes if row.owner != row.old_owner), key=lambda row: position(row.tile))
    gains, losses = _by_player(moved, "owner"), _by_player(moved, "old_owner")
    works = _by_player([row for row in changes if row.cause == "built"], "owner")
    rows: list[list[Cell]] = []
    for player in (row.player for row in report.score):
        won = [row.tile + (f" (from {row.old_owner})" if row.old_owner else "") for row in gains[player]]
        lost = [row.tile + (f" (to {row.owner})" if row.owner else "") for row in losses[player]]
        built = [f"{row.building} on {row.tile}" for row in works[player]]
        if won or lost or built:
            net = Signed(f"{len(won) - len(lost):+}".replace("+0", "0"))
            rows.append([player, net, ", ".join(won), ", ".join(lost), ", ".join(built)])
    return _section("land", "Land won and lost", ["Player", "Tiles", "Won", "Lost", "Built"], rows)


def _mines(report: Report) -> Section:
    unspent = any(pool.available for pool in report.pools)
    rows = (
        [pool.player, pool.resource, pool.gained, pool.spent, pool.lapsed, pool.available if unspent else None]
        for pool in report.pools
        if pool.gained
    )
    return _section(
        "mines", "Mine income", ["Player", "Resource", "Gained", "Spent", "Lapsed", "To spend"], rows
    )


def _achievements(report: Report) -> Section:
    rows = ([row.entry, _when(report, row), row.achievement, row.player] for row in report.achievements)
    return _section("achievements", "Achievements", ["Entry", "Turn", "First to reach", "Player"], rows)


def _disciples(report: Report) -> Section:
    rows = (
        [row.player, row.disciple, row.level, row.origin, "a fighter" if row.promoted else "in training"]
        for row in report.disciples
    )
    return _section("disciples", "Disciples", ["Player", "Disciple", "Level", "Came with", "Now"], rows)


def _rulings(report: Report) -> Section:
    rows = ([row.entry, _when(report, row), row.kind, row.reason, row.effect] for row in report.rulings)
    return _section(
        "rulings", "Rulings and corrections", ["Entry", "Turn", "Kind", "Reason", "What it did"], rows
    )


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
    columns = ["Player", "Die", "Rolls", "Average", "Faces", "Against chance"]
    return _section("dice", "Dice", columns, rows, f"Faces are counted from 1 up. Fair dice average {fair}.")
