"""The map campaign in a report: its mines, and where and how its battles were fought."""

from collections import Counter, defaultdict

from msgspec import Struct

from ledger.schema.empires.events import BannersMet, Challenged, PoolChanged, Postponed, SideWithdrew
from ledger.schema.ids import PlayerId
from ledger.words.text import listing
from projections.reports.layout import PLAYER, Section, section
from projections.reports.model import Battles, Report
from projections.state import State
from projections.telling import Story, events_of, long_date


class PoolRow(Struct):
    player: str
    resource: str
    gained: int = 0
    spent: int = 0
    lapsed: int = 0
    available: int = 0


def pool_rows(steps: Story, state: State) -> list[PoolRow]:
    totals = {
        (player, resource): PoolRow(state.name(player), resource)
        for player in state.players.sheets
        for resource in state.pools.resources
    }
    for _, change in events_of(steps, PoolChanged):
        pool = totals[change.player, change.resource]
        setattr(pool, change.how, getattr(pool, change.how) + change.amount)
        pool.available = pool.gained - pool.spent - pool.lapsed
    return list(totals.values())


def mines_section(report: Report) -> Section:
    unspent = any(pool.available for pool in report.rows_of(PoolRow))
    rows = (
        [pool.player, pool.resource, pool.gained, pool.spent, pool.lapsed, pool.available if unspent else None]
        for pool in report.rows_of(PoolRow)
        if pool.gained
    )
    return section("mines", "Mine income", [PLAYER, "Resource", "Gained", "Spent", "Lapsed", "To spend"], rows)


def add_challenges(battles: Battles, steps: Story, state: State) -> None:
    challenges = defaultdict(list)
    for _, event in events_of(steps, Challenged):
        challenges[event.battle].append(event)
    for battle, made in challenges.items():
        row, stand_ins = battles.rows[battle], (each for each in made if each.ally)
        row.tile = listing(dict.fromkeys(each.tile for each in made if each.tile)) or None
        said = (f"{state.name(each.challenger)} stood in for {state.name(each.ally)}" for each in stand_ins)
        row.kind = "; ".join(said) or None
    for _, fought, row in battles.fought:
        if not fought.battle:
            row.kind = "off the map"


def add_meetings(battles: Battles, steps: Story, state: State) -> None:
    for _, met in events_of(steps, BannersMet):
        battles.rows[met.battle].tile = met.tile
    for _, event in events_of(steps, SideWithdrew):
        if (row := battles.rows.get(event.battle)) and row.outcome == "open":
            names = list(map(state.name, event.sides))
            row.player, row.opponent, row.lineup = names[0], listing(names[1:]), " v ".join(names)


def add_postponements(battles: Battles, steps: Story) -> None:
    for battle, event in {event.battle: event for _, event in events_of(steps, Postponed)}.items():
        row = battles.rows[battle]
        until = f" until {long_date(event.until)}" if event.until and row.outcome == "open" else ""
        row.tile, row.kind = row.tile or event.tile, "; ".join(filter(None, [row.kind, f"postponed{until}"]))


def add_spending(battles: Battles, steps: Story, state: State) -> None:
    spent: dict[object, dict[PlayerId, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for narrated, event in events_of(steps, PoolChanged):
        if event.how == "spent":
            friendly = narrated.season, narrated.turn, frozenset((event.player, *event.against))
            spent[event.battle or friendly][event.player][event.resource] += event.amount
    for battle in spent.keys() & battles.rows.keys():
        battles.rows[battle].spent = "; ".join(
            f"{state.name(player)}: {listing(f'{amount} {resource}' for resource, amount in amounts.items())}"
            for player, amounts in spent[battle].items()
        )
