"""Adds up a club's campaigns by its players' names: titles, games and head to head (Y2)."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import date
from itertools import groupby

from msgspec import Struct

from ledger.schema.core.events import BattleFought
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.storage.seals import seal_of
from ledger.words.language import tr
from ledger.words.text import key
from projections.state.campaign import State
from projections.state.score import COUNT_OF
from projections.views.core.head_to_head import NamedGame, Rivalry, rivalries
from projections.views.core.standings import ALWAYS, usual_column
from projections.views.table import Column, Table, player_column


class Volume:
    """A volume is one campaign in the club's records, with the games that stand in it."""

    def __init__(self, history: History, state: State) -> None:
        self.history, self.state, self.name = history, state, state.charter.name
        self.findings: list[str] = []  # what the audit and the next campaign's seal have to say of it
        self.games: list[BattleFought] = []
        days: list[date] = []
        for step in history.steps():
            for event in step.standing_events:
                if isinstance(event, BattleFought) and event.outcome != "unplayed":
                    self.games.append(event)
                    days.append(step.day)
        # The games' own dates put a season that was typed in years later in its place.
        days = days or [history.step(1).day]
        self.first_day, self.last_day = min(days), max(days)


class Career(Struct):
    player: str
    campaigns: int = 0
    titles: int = 0
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Records(Struct):
    players: list[Career]  # the best first
    head_to_head: list[Rivalry]

    def rivals(self) -> dict[str, list[Rivalry]]:
        return {player: [*own] for player, own in groupby(self.head_to_head, lambda each: each.player)}


ClubNames = dict[str, str]  # by the `key` of a name in any campaign, the name that the records give


def seated(volume: Volume, names: ClubNames) -> dict[PlayerId, str]:
    """Give each of a campaign's players, leavers too, their name in the records."""
    return {sheet.id: names[key(sheet.name)] for sheet in volume.state.players.sheets.values()}


def add_up(volumes: Sequence[Volume], names: ClubNames) -> Records:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    games: list[NamedGame] = []
    for volume in volumes:
        called = seated(volume, names)
        for name in set(called.values()):
            counts[name]["campaigns"] += 1
        if winner := volume.state.calendar.winner:
            counts[called[winner]]["titles"] += 1
        for game in volume.games:
            for player in game.sides:
                counts[called[player]].update(("played", COUNT_OF[game.result_of(player)]))
            games.append((game, called))
    careers = [Career(name, **own) for name, own in counts.items()]
    careers.sort(key=lambda each: (_merit(each), key(each.player)))
    return Records(careers, rivalries(games, (each.player for each in careers)))


def _merit(career: Career) -> tuple[int, ...]:
    return -career.titles, -career.wins, -career.draws, career.losses


def records_tables(volumes: Sequence[Volume], names: ClubNames, records: Records) -> list[Table]:
    """Build the roll of champions, the all-time table, head to head and the seals. An empty one is left out."""
    seals = [
        [each.name, seal_of(each.history.log), " ".join(each.findings) or tr("No faults.")] for each in volumes
    ]
    tables = [
        _champions(volumes, names),
        _all_time(records.players),
        _head_to_head(records.rivals()),
        Table(tr("Seals"), seals, [_campaign_column(), Column(tr("Seal")), Column(tr("The audit"))], "seals"),
    ]
    return [table for table in tables if table.rows]


def _campaign_column() -> Column:
    return Column(tr("Campaign"), role="round")


def years(volumes: Sequence[Volume]) -> str:
    first, last = min(each.first_day for each in volumes).year, max(each.last_day for each in volumes).year
    return str(first) if first == last else f"{first}–{last}"


def _champions(volumes: Sequence[Volume], names: ClubNames) -> Table:
    rows = []
    for volume in reversed(volumes):
        calendar = volume.state.calendar
        nobody = tr("No winner") if calendar.ending and not calendar.tied else tr("Still in play")
        champion = seated(volume, names)[calendar.winner] if calendar.winner else nobody
        rows.append([years([volume]), volume.name, champion])
    columns = [Column(tr("Year")), _campaign_column(), Column(tr("Champion"), role="who")]
    return Table(tr("The roll of champions"), rows, columns, "champions")


def _all_time(careers: list[Career]) -> Table:
    ranks: dict[tuple[int, ...], int] = {}
    rows = []
    for at, each in enumerate(careers, 1):
        numbers = each.titles, each.campaigns, each.played, each.wins, each.draws, each.losses
        rows.append([ranks.setdefault(_merit(each), at), each.player, *numbers])
    columns = [Column("#", int), player_column(), Column(tr("Titles"), int, "total")]
    columns += [Column(tr("Campaigns"), int), *map(usual_column, ALWAYS)]
    note = tr("Ranked by titles, then wins, draws and fewest losses. Byes and deciding battles don't count.")
    return Table(tr("The all-time table"), rows, columns, "standings", note)


def _head_to_head(rivals: dict[str, list[Rivalry]]) -> Table:
    """Give each player one row, since a row for each pair would run to pages."""
    rows = [[name, ", ".join(f"{each.opponent} {each.tally}" for each in own)] for name, own in rivals.items()]
    note = tr("After each opponent: the games that the player won, drew and lost against them.")
    return Table(tr("Head to head"), rows, [player_column(), Column(tr("Against"))], "head-to-head", note)
