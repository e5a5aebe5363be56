"""Each season's standings, and who has beaten whom."""

from collections import Counter
from itertools import permutations

from ledger.events.core import BattleFought, SeasonEnded, Standing
from projections.points import Moment
from projections.score import score_table
from projections.state import State
from projections.views import Json


def standings(state: State) -> tuple[Standing, ...]:
    return tuple(Standing(line.player, line.rank, line.total) for line in score_table(state))


def seasons_view(moment: Moment) -> Json:
    state = moment.state()
    closed: dict[int, tuple[Standing, ...]] = {}
    records: dict[tuple[str, str], Counter[str]] = {}
    for step in moment.history.steps(0, moment.stop):
        for event in step.standing_events:
            if isinstance(event, SeasonEnded):
                closed[event.season] = event.standings
            elif isinstance(event, BattleFought):
                for player, other in permutations(event.sides, 2):
                    if result := _result(event, player, other):
                        records.setdefault((player, other), Counter())[result] += 1
    seasons = [
        {
            "season": season,
            "closed": season in closed,
            "table": [
                {"rank": each.rank, "player": state.name(each.player), "total": each.total}
                for each in closed.get(season) or standings(state)
            ],
        }
        for season in range(1, state.calendar.season + 1)
    ]
    head_to_head = [
        {"player": state.name(player), "opponent": state.name(other)}
        | {result: record[result] for result in ("wins", "draws", "losses")}
        for player, other in permutations(state.players.sheets, 2)
        if (record := records.get((player, other)))
    ]
    return {"seasons": seasons, "head_to_head": head_to_head}


def _result(battle: BattleFought, player: str, other: str) -> str | None:
    if battle.outcome == "drawn":
        return "draws"
    if (player in battle.winners) == (other in battle.winners):
        return None
    return "wins" if player in battle.winners else "losses"
