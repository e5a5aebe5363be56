"""`try-rules`: it finds what is broken, and raises no alarm over what is sound."""

from pathlib import Path
from random import Random

import pytest

from commands.app.trials.club import Club, RuleSummary
from commands.app.trials.playing import Playthrough
from commands.app.trials.trial import FEWEST, FinalScores, Trial, chance_range, seats
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.boards.board import plains
from projections.state.house.environment import Scope
from projections.state.house.evaluator import Evaluator, tiles_that_may_fit
from tests.support.table import Table


def write(text, preset="league"):
    Path("club.toml").write_text(f'extends = "{preset}"\n{text}', encoding="utf-8")


def tried(text, campaigns=4, turns=4):
    write(text)
    trial = Trial(read_rules("club.toml", [], InputFiles()), None, 4, turns, seed=1)
    for _ in range(campaigns):
        trial.play_one()
    return trial.findings()


def test_each_idle_rule_is_named_with_its_cause_and_what_only_the_referee_can_give():
    found = tried("""
tracks.gold = {}
tracks.fame = {}
awards.Miser = "gold"
triggers.sound = { on = "win", do = ["gain 1 fame", "if wins < 0: gain 1 fame"] }
triggers.cursed = { on = "loss", if = "has(Cursed)", do = ["lose 1 fame"] }
actions.buy = { cost = { gold = 1 }, do = ["roll wares"] }
actions.duel = { choose = "opponent", where = "opponent.wins < 0", do = ["gain 1 fame"] }
actions.tax = { owed = true, do = ["lose 1 fame"] }
tables.wares = { dice = "D2", rows = [{ roll = "1-2" }] }
actions.pray = { limit = 1, do = ["roll omens + gold"] }
tables.omens = { dice = "D2", rows = [{ roll = "1-2" }, { roll = "3" }] }
""")
    assert [(each.rule, each.part, each.cause, each.waits_on) for each in found.never] == [
        ("triggers.sound", "if wins < 0: gain 1 fame", "if", []),
        ("triggers.cursed", None, "if", ["the player mark Cursed"]),
        ("actions.buy", None, "cost", ["the track gold"]),
        ("actions.duel", None, "target", []),
        ("actions.tax", None, "unowed", []),
        ("tables.wares", None, "unrolled", []),
        ("tables.omens", "row 3", "out of reach", []),
        ("awards.Miser", None, "unwon", ["the track gold"]),
    ]


def test_players_recruit_and_give_the_names_scores_and_figures_that_rules_ask_for():
    found = tried(
        """
tracks.fame = {}
units.tracks.xp = {}
figures.slain = {}
dice.real_only = true
triggers.siege = { on = "win", if = "battle.has(siege)", each = "unit", do = ["gain 1 xp"] }
triggers.rout = { on = "win", if = "battle.margin > 500", do = ["gain 1 fame"] }
triggers.gore = { on = "win", do = ["if battle.slain > 30: gain 1 fame"] }
triggers.bold = { on = "challenge", if = "challenger", do = ["gain 1 fame"] }
actions.drill = { choose = "unit", cost = { xp = 1 }, do = ["gain D3 fame"] }
""",
        turns=8,
    )
    assert (found.never, found.problems) == ([], [])


def test_a_debt_that_owes_itself_is_a_turn_without_end():
    found = tried('actions.again = { on = "turn-start", do = ["owe again"] }', campaigns=1)
    assert [(each.kind, each.message) for each in found.problems] == [
        ("endless", "Most of them were `do again`.")
    ]


def test_a_turn_that_cannot_end_is_reported_with_what_holds_it_up(campaign, monkeypatch):
    monkeypatch.setattr(Club, "_settle_a_debt", lambda club: False)  # no sound rules leave them without a way
    write('actions.tithe = { on = "turn-start" }')
    said = " ".join(campaign("try-rules club.toml --campaigns 2 --out stuck.play").out.split())
    assert "In 2 campaigns, the turn couldn't end, and nothing else could be done: Red owes tithe" in said
    text = Path("stuck.play").read_text(encoding="utf-8")
    assert text.endswith("# campaign end-turn\n")
    Table(text).refuses("end-turn", "Red owes tithe")


def test_h9_a_refusal_comes_with_a_play_file_that_leads_to_it(campaign):
    write("""actions.pray = { on = "win", do = ["roll omens"] }
tables.omens = { dice = "D2", rows = [{ roll = "1-2", do = ["roll omens"] }] }""")
    found = campaign("try-rules club.toml --campaigns 2 --out stuck.play --json").json
    assert [(each["kind"], each["campaigns"]) for each in found["problems"]] == [("refused", 2)]
    text = Path("stuck.play").read_text(encoding="utf-8")
    Table(text).refuses(text.splitlines()[-1].removeprefix("# campaign "), "32 deep")


def test_a_seat_stands_out_only_beyond_chance():
    def standing_out(first, second):
        finishes = [FinalScores([1, 0], [3, 1])] * first + [FinalScores([0, 1], [1, 3])] * second
        return [(seat.wins_stand_out, seat.total_stands_out) for seat in seats(finishes)]

    assert standing_out(58, 42) == standing_out(10, 0) == [(False, False)] * 2
    assert standing_out(70, 30) == [(True, True)] * 2


def test_a_lead_must_clear_students_t_and_a_share_of_wins_the_exact_binomial():
    def stands_out(lead):
        """The standard error is 1. For 29 degrees of freedom the bar is 3.31, where the normal has 3.02."""
        finishes = [FinalScores([0.5, 0.5], [2 * (lead + sign * 29**0.5), 0]) for sign in (1, -1)] * 15
        return seats(finishes)[0].total_stands_out

    assert (stands_out(3.28), stands_out(3.34)) == (False, True)
    assert chance_range(2, 30) == (7 / 30, 23 / 30)
    assert chance_range(12, 30) == (0, 9 / 30)


def test_the_players_favour_no_seat():
    found = tried("tracks.gold = {}\nscore.gold = 1", campaigns=FEWEST, turns=2)
    assert [seat.seat for seat in found.seats if seat.wins_stand_out or seat.total_stands_out] == []


def test_with_no_rules_named_it_tries_the_ledgers_own(campaign):
    Table("new Club --rules territories --size 3x2\njoin Red\njoin Blue").save(Path("x.campaign"))
    found = campaign("try-rules --campaigns 2 --turns 3 --json").json
    assert (found["players"], [each["longest"] for each in found["endings"]]) == (2, [3])
    campaign("try-rules --players 7", status=2)
    campaign("try-rules --campaigns 0", status=2)


@pytest.mark.parametrize(
    "where", ["touching", "not touching", "2 <= distance < 4 and tile.bare", "distance > 3 or tile.has(C3)"]
)
def test_sifting_the_map_loses_no_tile_that_fits(where):
    state = Table("new Club --rules territories --size 7x6\njoin Red --tile B2 --tile C2\njoin Blue").state
    evaluator = Evaluator(state)
    for player in state.players.active():
        fit = [tile for tile in plains("7x6").terrain if evaluator.holds(where, Scope(player, tile=tile))]
        assert [tile for tile in tiles_that_may_fit(evaluator, where, player) if tile in fit] == fit


def test_the_players_pick_their_targets_and_stakes_from_all_over_the_map():
    write('actions.survey = { choose = "tile", limit = 1, do = ["mark tile Seen"] }', "territories")
    summary = RuleSummary(read_rules("club.toml", [], InputFiles()))
    steps = Playthrough(summary, plains("12x12"), Random(1)).play(players=4, turns=12).steps
    for command in ("do", "challenge"):
        tiles = [step.order.tile for step in steps if step.order.command == command]
        assert len({tile[0] for tile in tiles if tile}) >= 6


def paired(way, rules=""):
    write(f'pairings.by = "{way}"\n{rules}')
    return Playthrough(RuleSummary(read_rules("club.toml", [], InputFiles())), None, Random(1)).play(5, turns=3)


@pytest.mark.parametrize("way", ["swiss", "lots"])
def test_a_league_that_pairs_its_turns_plays_those_games_and_no_others(way):
    played = paired(way)
    orders = [step.order for step in played.steps]
    assert [each.lots for each in orders if each.command == "pair"] == [way == "lots"] * 3
    assert [each.is_open for each in played.state.open_games.fixtures.values()] == [False] * 6
    assert [each.command for each in orders if each.command in ("battle", "bye", "challenge")] == ["battle"] * 6


def test_a_paired_league_has_challenges_too_where_a_rule_waits_for_them():
    played = paired("swiss", 'triggers.bold = { on = "challenge", do = ["gain 1 points"] }')
    assert played.passed["triggers.bold", "changed"]


def marched(settings):
    """The orders of a campaign on a small map."""
    write(f"[empires]\n{settings}", "empires")
    summary = RuleSummary(read_rules("club.toml", [], InputFiles()))
    played = Playthrough(summary, plains("5x4"), Random(1)).play(players=2, turns=4)
    assert played.failure is None
    return [step.order for step in played.steps]


@pytest.mark.parametrize("setting", ["by_post", "secret"])
def test_by_post_every_army_is_rolled_for_and_gets_one_order_a_turn(setting):
    moves = [each for each in marched(f"{setting} = true") if each.command == "move"]
    assert len(moves) == 2 * 3 * 4 and all(each.tile for each in moves)


@pytest.mark.parametrize(("rule", "is_used"), [('overrun = "support > 0"', True), ("", False)])
def test_armies_give_support_where_a_rule_has_a_use_for_it(rule, is_used):
    orders = marched(f"banners = true\nsecret = true\n{rule}")
    assert any(each.command == "support" for each in orders) == is_used
