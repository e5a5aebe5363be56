"""Gives each season's standings, and who has beaten whom."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations, product

from msgspec import structs

from ledger.schema.core.events import BattleFought, SeasonEnded, Standing
from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trc
from ledger.words.titles import capitalised, period_name
from projections.state.campaign import State
from projections.state.moments import Moment, locate
from projections.state.score import score_table
from projections.views.core.standings import rank, ranking_columns
from projections.views.game import Json
from projections.views.table import Table, text_table


def standings(state: State) -> tuple[Standing, ...]:
    return tuple(Standing(line.player, line.rank, line.total) for line in score_table(state))


def seasons_view(moment: Moment) -> Json:
    state = moment.state()
    closed: dict[int, tuple[Standing, ...]] = {}
    records: dict[tuple[PlayerId, PlayerId], Counter[str]] = {}
    for step in moment.steps():
        for event in step.standing_events:
            if isinstance(event, SeasonEnded):
                closed[event.season] = event.standings
                if moment.left_out:  # the stored standings count every game, whatever its date
                    end = locate(moment.history, f"S{event.season}")
                    closed[event.season] = standings(structs.replace(end, left_out=moment.left_out).state())
            elif isinstance(event, BattleFought):
                for side, others in permutations(event.lineup, 2):
                    if result := _result_against(event, side[0], others[0]):
                        for pair in product(side, others):
                            records.setdefault(pair, Counter())[result] += 1
    seats = {player: seat for seat, player in enumerate(state.players.sheets)}
    seasons = []
    for season in range(1, state.calendar.season + 1):
        lines = closed.get(season) or standings(state)
        table = [{"rank": each.rank, "player": state.name(each.player), "total": each.total} for each in lines]
        seasons.append({"season": season, "closed": season in closed, "table": table})
    head_to_head = [
        {"player": state.name(player), "opponent": state.name(other)}
        | {result: record[result] for result in ("wins", "draws", "losses")}
        for (player, other), record in sorted(records.items(), key=lambda each: [seats[x] for x in each[0]])
    ]
    return {"final": state.calendar.ending is not None, "seasons": seasons, "head_to_head": head_to_head}


def seasons_tables(view: Json) -> Iterator[Table]:
    """Turn what `seasons_view` gives into a table for each season, and one of who has beaten whom."""
    for season in view["seasons"]:
        title = capitalised(period_name(season["season"], None))
        rows = [[rank(line["rank"]), line["player"], line["total"]] for line in season["table"]]
        is_over = season["closed"] or view["final"]
        yield Table(title if is_over else tr("{season}, so far", season=title), rows, ranking_columns())
    if records := [list(record.values()) for record in view["head_to_head"]]:
        results = trc("games", "Won"), trc("games", "Drawn"), trc("games", "Lost")
        columns = [tr("Player"), tr("Against"), *results]
        yield text_table("head-to-head", tr("Head to head"), columns, records)


def _result_against(battle: BattleFought, player: PlayerId, other: PlayerId) -> str | None:
    own, theirs = battle.result_of(player), battle.result_of(other)
    if own != theirs:
        return "losses" if own == "lost" else "wins"  # even a side that drew did better than one that forfeited
    # Two who both lost to a third have settled nothing, but a double loss is a loss for each.
    return "draws" if own == "drawn" else "losses" if battle.outcome == "lost" else None
