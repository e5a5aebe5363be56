import pytest

from projections.views.core.lines import quote
from tests.support.random_campaigns import GAMES
from tests.support.simulator import Simulation, simulate

SEEDS = range(2 * len(GAMES))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_campaign_replays_the_same_reaches_its_end_and_can_be_read(seed, tmp_path, campaign):
    simulation = simulate(seed)
    table, chance = simulation.table, simulation.chance
    table.save(tmp_path / "x.campaign")
    assert campaign("score --json").json == table.score and table.score["final"]
    assert campaign("audit --json").json["remarks"] == []
    entry, player = chance.randint(1, table.entries), quote(chance.choice([*table.totals, "Nobody"]))
    for line in (
        "log",
        "replay",
        "seasons",
        "dice stats",
        f"show {entry}",
        f"diff {entry} S1",
        "export a.html --season 1",
    ):
        campaign(line)
    for view in ("status", "status --template", "map", "pools", "players", "score", "log", "export a.html"):
        campaign(f"{view} --at {entry}")
        campaign(f"{view} --at {entry} --as-recorded")
    campaign(f"why {player}", status=int(player == "Nobody"))


def test_paired_leagues_are_played_to_their_finals_with_leavers_and_corrections():
    missing = {"pair", "group", "leave", "correct", "late results"}
    for seed in range(GAMES.index("paired") + len(SEEDS), 30 * len(GAMES), len(GAMES)):
        if missing and (tally := simulate(seed).tally)["ended by knockout"]:
            missing -= set(+tally)
    assert missing == set()


def test_random_marches_meet_each_rule_of_secret_orders_support_retreats_and_shared_land():
    missing = {"support", "meetings on the road", "overruns", "retreats", "land left to a teammate"}
    for seed in range(GAMES.index("marches"), 30 * len(GAMES), len(GAMES)):
        if missing:
            missing -= set(+Simulation(seed).play(100).tally)
    assert missing == set()
