"""The monastery game in a report: its achievements and disciples."""

from collections.abc import Iterator

from msgspec import Struct

from ledger.schema.monastery.events import (
    AchievementWon,
    DiscipleArrived,
    DisciplePromoted,
    DiscipleRemoved,
    DiscipleTrained,
)
from ledger.words.language import tr, trc
from projections.state.campaign import State
from projections.views.monastery.sentences import achievement_name
from projections.views.reports.model import Dated, Report, dated
from projections.views.table import Column, Table, entry_column, player_column, text_table
from projections.views.telling import Story, events_of


class AchievementRow(Dated):
    achievement: str
    player: str


class DiscipleRow(Struct):
    player: str
    disciple: int
    level: int
    origin: str | None
    promoted: bool = False
    removed: bool = False


def achievement_rows(steps: Story, state: State) -> Iterator[AchievementRow]:
    for narrated, won in events_of(steps, AchievementWon):
        yield AchievementRow(*dated(narrated), won.achievement, state.name(won.player))


def disciple_rows(steps: Story, state: State) -> list[DiscipleRow]:
    found = {}
    for _, arrived in events_of(steps, DiscipleArrived):
        origin = arrived.card or arrived.disciple.partition(":")[2] or None
        found[arrived.disciple] = DiscipleRow(state.name(arrived.player), arrived.number, 1, origin)
    for _, trained in events_of(steps, DiscipleTrained):
        found[trained.disciple].level = trained.level
    for _, promoted in events_of(steps, DisciplePromoted):
        found[promoted.disciple].promoted = True
    for _, removed in events_of(steps, DiscipleRemoved):
        found[removed.disciple].removed = True
    seats = {sheet.name: seat for seat, sheet in enumerate(state.players.sheets.values())}
    return sorted(found.values(), key=lambda row: seats[row.player])


def achievements_section(report: Report) -> Table:
    rows = (
        [row.entry, report.when(row), achievement_name(row.achievement), row.player]
        for row in report.rows_of(AchievementRow)
    )
    return text_table(
        "achievements",
        tr("Achievements"),
        [entry_column(), tr("Turn"), tr("First to reach"), player_column()],
        rows,
    )


def _now(row: DiscipleRow) -> str:
    return tr("a fighter") if row.promoted else trc("a disciple", "gone") if row.removed else tr("in training")


def disciples_section(report: Report) -> Table:
    won = {row.achievement: achievement_name(row.achievement) for row in report.rows_of(AchievementRow)}
    rows = (
        [row.player, row.disciple, row.level, won.get(row.origin or "", row.origin), _now(row)]
        for row in report.rows_of(DiscipleRow)
    )
    columns: list[Column | str] = [player_column(), tr("Disciple"), tr("Level"), tr("Came with"), tr("Now")]
    return text_table("disciples", tr("Disciples"), columns, rows)
