"""Fills in a report's mines, and where and how its battles on the map were fought."""

from collections import Counter, defaultdict
from itertools import product

from msgspec import Struct

from ledger.schema.empires.events import BannersMet, Challenged, PoolChanged, Postponed, SideWithdrew
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.text import listing
from ledger.words.titles import label
from projections.state.campaign import State
from projections.views.core.sentences import versus
from projections.views.empires.sentences import amounts_text
from projections.views.reports.model import Battles, Report
from projections.views.table import Cell, Column, Table, player_column, text_table
from projections.views.telling import Story, events_of, long_date


class PoolRow(Struct):
    player: str
    resource: str
    gained: int = 0
    spent: int = 0
    lapsed: int = 0
    available: int = 0


def pool_rows(steps: Story, state: State) -> list[PoolRow]:
    """Total each pool over these steps. `available` is the closing figure, as points can be kept (E16)."""
    totals = {}
    for player, resource in product(state.players.sheets, state.pools.resources):
        available = state.pools.pool(player, resource).available
        totals[player, resource] = PoolRow(state.name(player), resource, available=available)
    for _, change in events_of(steps, PoolChanged):
        pool = totals[change.player, change.resource]
        setattr(pool, change.how, getattr(pool, change.how) + change.amount)
    return list(totals.values())


def _kept_from_before(pool: PoolRow) -> int:
    return pool.spent + pool.lapsed + pool.available - pool.gained


def mines_section(report: Report) -> Table:
    pools = [pool for pool in report.rows_of(PoolRow) if pool.gained or _kept_from_before(pool)]
    kept, unspent = any(map(_kept_from_before, pools)), any(pool.available for pool in pools)
    columns: dict[Column | str, list[Cell]] = {
        player_column(): [pool.player for pool in pools],
        tr("Resource"): [label(pool.resource) for pool in pools],
        tr("Kept from before"): [_kept_from_before(pool) if kept else None for pool in pools],
        tr("Gained"): [pool.gained for pool in pools],
        tr("Spent"): [pool.spent for pool in pools],
        tr("Lapsed"): [pool.lapsed for pool in pools],
        tr("Unspent") if report.ended else tr("To spend"): [
            pool.available if unspent else None for pool in pools
        ],
    }
    note = tr("These are totals since the campaign began.")
    if report.is_part:
        note = tr(
            "These figures are for {period} alone. The command “pools --at” gives totals since the "
            "campaign began, as they stood before that turn's points lapsed.",
            period=report.period,
        )
    return text_table("mines", tr("Mine income"), list(columns), zip(*columns.values(), strict=True), note)


def add_challenges(battles: Battles, steps: Story, state: State) -> None:
    challenges = defaultdict(list)
    for _, event in events_of(steps, Challenged):
        challenges[event.battle].append(event)
    for battle, made in challenges.items():
        row, stand_ins = battles.rows[battle], (each for each in made if each.ally)
        row.tiles = [*dict.fromkeys(each.tile for each in made if each.tile)]
        row.tile = listing(row.tiles) or None
        said = (
            tr("{player} stood in for {ally}", player=state.name(each.challenger), ally=state.name(each.ally))
            for each in stand_ins
        )
        row.kind = "; ".join(said) or None
    for _, fought, row in battles.fought:
        if not fought.battle:
            row.kind = tr("off the map")


def add_meetings(battles: Battles, steps: Story, state: State) -> None:
    for _, met in events_of(steps, BannersMet):
        battles.rows[met.battle].tile = met.tile
    for _, event in events_of(steps, SideWithdrew):
        if (row := battles.rows.get(event.battle)) and row.outcome == "open":
            names = list(map(state.name, event.sides))
            row.player, row.opponent, row.lineup = names[0], listing(names[1:]), versus(names)


def add_postponements(battles: Battles, steps: Story) -> None:
    for battle, event in {event.battle: event for _, event in events_of(steps, Postponed)}.items():
        row = battles.rows[battle]
        said = tr("postponed")
        if event.until and row.outcome == "open":
            said = tr("postponed until {day}", day=long_date(event.until))
        row.tile, row.kind = row.tile or event.tile, "; ".join(filter(None, [row.kind, said]))


def add_spending(battles: Battles, steps: Story, state: State) -> None:
    spent: dict[object, dict[PlayerId, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for narrated, event in events_of(steps, PoolChanged):
        if event.how == "spent":
            friendly = narrated.season, narrated.turn, frozenset((event.player, *event.against))
            spent[event.battle or friendly][event.player][event.resource] += event.amount
    for battle in spent.keys() & battles.rows.keys():
        battles.rows[battle].spent = "; ".join(
            f"{state.name(player)}: {amounts_text(amounts.items())}"
            for player, amounts in spent[battle].items()
        )
