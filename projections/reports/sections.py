"""A report's tables as players read them, on a page or in a forum. What is empty is left out."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ledger.hexes import position
from ledger.text import listing
from projections.reports.model import BattleRow, Dated, Number, Report, ScoreRow

Cell = str | Number | None


class Section(Struct):
    id: str
    title: str
    columns: list[str]
    rows: list[list[str]]
    numeric: list[bool]
    note: str = ""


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
    points = report.rules.score
    titles = [name.replace("_", " ") for name in points]
    rows = (
        [row.rank or "left", row.player, row.total, _change(row), *row.rows.values()] for row in report.score
    )
    each = ", ".join(f"{title} {value}" for title, value in zip(titles, points.values(), strict=True))
    note = f"Change is in points and places, since {report.since} or since joining. " if report.since else ""
    columns = ["Rank", "Player", "Total", "Change", *(title[:1].upper() + title[1:] for title in titles)]
    return _section(
        "standings", "Standings", columns, rows, note + (f"Points for each: {each}." if each else "")
    )


def _sides(row: BattleRow) -> str:
    return f"{row.player} v {row.opponent}"


def _battles(report: Report) -> Section:
    def result(row: BattleRow) -> str:
        return f"{row.winner} won" if row.winner else row.outcome

    rows = (
        [
            row.entry,
            _when(report, row),
            _sides(row),
            row.tile,
            result(row),
            row.score,
            row.spent,
            "; ".join(filter(None, [row.kind, row.note])),
        ]
        for row in report.battles
        if row.outcome not in ("open", "unplayed")
    )
    title = f"{report.battle_word.capitalize()}s"
    return _section(
        "battles", title, ["Entry", "Turn", "Sides", "At", "Result", "Score", "Spent", "Notes"], rows
    )


def _to_play(report: Report) -> Section:
    rows = (
        [
            row.entry,
            _when(report, row),
            _sides(row),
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


def _land(report: Report) -> Section:
    changes = [row for row in report.land if row.cause != "founded"]
    moved = sorted((row for row in changes if row.owner != row.old_owner), key=lambda row: position(row.tile))
    rows: list[list[Cell]] = []
    for player in (row.player for row in report.score):
        won = [
            row.tile + (f" (from {row.old_owner})" if row.old_owner else "")
            for row in moved
            if row.owner == player
        ]
        lost = [
            row.tile + (f" (to {row.owner})" if row.owner else "") for row in moved if row.old_owner == player
        ]
        built = [
            f"{row.building} on {row.tile}" for row in changes if row.cause == "built" and row.owner == player
        ]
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
