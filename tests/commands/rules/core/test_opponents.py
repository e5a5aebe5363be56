"""Opponents' strength (P6), and the short ways to type a list of players and a score."""

from fractions import Fraction

import pytest

from commands.app.disputes import explain
from commands.settings.rule_warnings import rule_warnings
from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate
from projections.state.moments import locate
from projections.views.house.in_words.rulebook import plain_rules
from tests.support.table import Table

GAMES = """
    battle Red Blue 2-0
    battle Gold Green 1-1
    bye Grey
    end-turn
    battle Blue Red 0-1
    battle Grey Gold --forfeit Grey
    battle Green Red --unplayed
"""  # Red 6, Gold 4, Grey 3, Green 1, Blue 0


def league(*settings):
    options = " ".join(f"--set '{each}'" for each in settings)
    return Table(f"new Open --rules league {options}\njoin Red Blue Gold Green Grey")


def value(table, formula, player):
    return evaluate(table.state, formula, Scope(table.state.players.called(player)))


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("opponents(total)", {"Blue": 12, "Gold": 4, "Green": 4, "Grey": 4, "Red": 0}),
        ("opponents(1)", {"Blue": 2, "Green": 1, "Grey": 1}),
        ("opponents_mean(max(1/3, wins / played))", {"Red": Fraction(1, 3), "Gold": Fraction(2, 3)}),
        ("wins + OPPONENTS (wins) / 3", {"Gold": Fraction(4, 3)}),
    ],
)
def test_p6_each_played_battle_adds_its_opponent(formula, values):
    table = league().play(GAMES)
    assert {player: value(table, formula, player) for player in values} == values


def test_p6_a_leaver_counts_a_partner_does_not_and_nobody_gives_0():
    table = league().play("battle Red+Blue Gold+Green --winner Gold\nleave Gold")
    assert [value(table, "opponents(total)", each) for each in ("Red", "Green")] == [6, 0]
    assert value(table, "opponents_mean(total)", "Grey") == 0


def test_p6_buchholz_parts_level_players_and_is_explained():
    table = league("standings.tiebreaks=Buchholz").play("battle Blue Gold 1-0\nbattle Gold Grey 1-0\nbye Red")
    assert table.ranks[:3] == [(1, "Blue"), (1, "Gold"), (3, "Red")]
    said = "Gold has played Blue (3) and Grey (0). In brackets: the opponent's total."
    assert explain(locate(table.history), table.state, "Gold").opponents == [said]
    detail = explain(locate(table.history), table.state, "Gold", "buchholz")
    assert (detail.answer, detail.opponents) == ("Gold's buchholz: 3.", [said])


def test_p6_a_count_of_opponents_can_be_added_up_over_opponents():
    table = league("counts.schedule=opponents(wins)").play(GAMES)
    assert [value(table, "opponents(schedule)", each) for each in ("Red", "Blue")] == [8, 0]


def test_p6_in_plain_words():
    table = league('standings.tiebreaks=["buchholz", "opponents_mean(wins)"]')
    assert plain_rules(table.state.rules)["Winning"][-1] == (
        "Ties go by Buchholz, which is the sum of your opponents' totals, "
        "then the opponent's wins, averaged over your opponents."
    )


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("awards.a=opponents(1 + opponents_mean(wins))", "can't stand inside"),
        ("counts.a=opponents(total)", "A count can't use total"),
        ("counts.a=opponents(a)", "depends on itself"),
        ("awards.a=opponents(D6)", "No dice"),
        ("awards.a=opponents(wins, draws)", "takes one value"),
        ("awards.a=opponent.opponents(wins)", "no word before it"),
        ("awards.a=buchholz", "write opponents(total)"),
    ],
)
def test_p6_refusals(setting, words):
    league().refuses(f"change-rules --reason x --set '{setting}'", words, status=2)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("standings.tiebreaks=beat", "standings.tiebreaks: beat is always 0"),
        ("counts.a=battle.score", "counts.a: battle.score is always 0"),
        ("awards.a=opponents(total * battle.lost)", "awards.a: battle.lost is always 0 inside opponents"),
    ],
)
def test_p6_warns_of_what_is_always_0(setting, words):
    (warning,) = rule_warnings(league(setting).state.rules, None)
    assert warning.startswith(words)


@pytest.mark.parametrize(
    ("settings", "format"),
    [
        (["standings.tiebreaks=buchholz"], 3),
        (["awards.a=Opponents_Mean (wins)"], 3),
        (["standings.tiebreaks=buchholz", "counts.buchholz=wins"], 2),
        (["tracks.opponents.start=1", "awards.a=opponents"], 2),
        (['tables.t={dice="D2", rows=[{roll="1-2", text="Your opponents (all) flee"}]}'], 1),
    ],
)
def test_p6_needs_format_3_only_where_it_is_used(settings, format):
    assert league(*settings).history.log.entry(1).format == format


@pytest.mark.parametrize("name", ["buchholz", "Buchholz"])
def test_p6_a_clubs_own_names_keep_their_meaning(name):
    table = league(f"tracks.{name}.start=0", "tracks.opponents.start=7", "standings.tiebreaks=buchholz")
    assert table.play("gain Grey 1 buchholz").ranks[:2] == [(1, "Grey"), (2, "Red")]
    assert value(table.play("battle Red Blue 1-0"), "opponents + opponents(opponents)", "Red") == 14


def test_several_join_with_an_entry_each_and_the_lines_options():
    table = Table("new Open --rules league\njoin Red, 'Blue Host' , Gold --team North --note founders")
    assert [*table.totals] == ["Red", "Blue Host", "Gold"]
    assert [table.history.log.entry(number).note for number in (2, 3, 4)] == ["founders"] * 3
    assert table.sheet("Gold")["team"] == "North"


def test_join_says_when_two_words_became_two_players():
    assert (
        'goes in quotes: join "Red Baron"'
        in Table("new Open --rules league\njoin Red Baron").inputs.remarks[-1]
    )


@pytest.mark.parametrize("option", ["--colour teal", "--handle red", "--capital B2", "--tile B2"])
def test_join_refuses_one_players_option_for_several(option):
    league().refuses(f"join Red Baron {option}", "belongs to one player", 'join "Red Baron"', status=2)


def test_join_records_all_or_nobody(campaign):
    campaign("new Open --rules league")
    campaign("join Red")
    assert "Nobody has joined" in campaign("join Blue Red Gold", status=1).err
    assert "Blue" not in campaign("players").out


@pytest.mark.parametrize("line", ["Red Blue {}13-7", "Red Blue {}-2:6", "Red+Gold Blue Grey {}1-3-½"])
def test_a_score_needs_no_flag(line):
    short, long = (
        league().play(f"battle {line.format(flag)}").history.log.entry(7) for flag in ("", "--score ")
    )
    assert (short.order, short.events) == (long.order, long.events)


def test_a_score_without_its_flag_in_a_correction_twice_and_as_a_name():
    table = league().play("battle Red Blue 1-0\ncorrect 7 'battle Red Blue 0-1' --reason swapped")
    assert table.totals["Blue"] == 3
    table.refuses("battle Red Blue 1-0 --score 2-0", "given twice", status=2)
    assert table.play("join 13-7\nbattle Red Blue 13-7 --winner 13-7").totals["13-7"] == 3


def test_p6_a_knockout_game_adds_no_opponent():
    table = league().play("battle Red Blue 1-0\nbye Gold\npair --knockout 2\nbattle Red Gold 1-0")
    assert [value(table, "opponents(1)", each) for each in ("Red", "Gold")] == [1, 0]
