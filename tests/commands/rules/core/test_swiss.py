from collections import Counter
from itertools import combinations

import pytest

from commands.app.audit import Audit, _list_findings
from commands.app.copies.merging import Merge
from commands.app.disputes import explain
from commands.app.play_export import play_files
from commands.cli.shell.dispatch import parse
from projections.state.moments import locate
from tests.support.table import Table

NAMES = ["Red", "Blue", "Green", "Gold", "Grey", "Teal", "Pink", "Rust", "Jade"]


def club(players=4, play="", options=""):
    """Red joins with entry 2, Blue with 3, and so on."""
    joins = "".join(f"join {name}\n" for name in NAMES[:players])
    return Table(f"new Club --rules league {options}\n{joins}{play}")


def games(table, turn=None):
    fixtures = table.state.open_games.fixtures.values()
    return [" ".join(map(table.state.name, each.sides)) for each in fixtures if turn in (None, each.turn)]


def byes(table):
    return [sheet.name for sheet in table.state.players.sheets.values() for _ in range(sheet.byes)]


def why(table, player):
    return " ".join(explain(locate(table.history), table.state, player).pairing())


def audited(table):
    _list_findings(table.history, report := Audit(entries=table.entries), None)
    return report


def exported(table):
    lines = play_files(table.history, "club.play")["club.play"].split("\n")
    return "\n".join(["new Club --rules league", *lines[2:]])  # which needs no rules file beside it


def two_rounds():
    """Entry 6 pairs the first round, 7 is Red's win, and 10 pairs the second."""
    results = "battle Red Blue --winner Red\nbattle Green Gold --winner Green"
    return club(4, f"pair\n{results}\nend-turn\npair")


def test_p3_pairs_by_the_table_and_names_the_higher_first():
    assert games(two_rounds()) == ["Red Blue", "Green Gold", "Red Green", "Blue Gold"]


def test_p3_leaves_out_whoever_is_gone_skipped_or_provided_for():
    table = club(9, "leave Red\nskip Blue\nbye Green\npair Gold Grey\nbattle Gold Grey --draw\npair")
    assert (games(table), byes(table)) == (["Gold Grey", "Teal Pink", "Rust Jade"], ["Green"])
    table.refuses("pair", "Nobody is left to pair")


def test_p3_pairs_within_groups_with_a_bye_in_each_odd_one():
    table = club(6, "group East Red Green Grey\npair")
    assert (games(table), byes(table)) == (["Red Green", "Blue Gold"], ["Grey", "Teal"])
    assert table.inputs.remarks == []


def test_p3_counts_a_later_turns_fixture_but_no_partner_or_unplayed_game():
    assert games(club(4, "pair Red Blue --turn 3\npair"), 1) == ["Red Green", "Blue Gold"]
    table = club(4, "battle Red Blue --unplayed\nbattle Red+Blue Green+Gold --draw\npair")
    assert games(table) == ["Red Blue", "Green Gold"]


def test_p3_names_what_it_could_not_avoid_and_a_second_bye():
    table = club(2, "team Red North\nteam Blue North\npair\nend-turn\npair")
    assert "Red and Blue are teammates" in table.inputs.remarks[-2]
    assert "Red and Blue have a rematch" in table.inputs.remarks[-1]
    assert "second bye in this turn, after that of Green" in club(3, "pair\njoin Gold\npair").inputs.remarks[0]


def test_p3_lots_list_the_highest_first_and_level_players_roll_again():
    table = club(4, "pair --lots --dice 10,50,50,99,1,2")
    assert games(table) == ["Gold Green", "Blue Red"]
    assert "by lot" in why(table, "Red")
    assert "Blue (no. 3), who got Red (no. 4)" in why(table, "Red")
    club(4).refuses("pair --lots --dice 10,50,50,99", "Too few faces")


@pytest.mark.parametrize("players", range(2, 10))
def test_p4_gives_each_two_one_game_with_balanced_sides(players):
    table, turns = (
        club(players, "skip Red\nteam Red North\nteam Blue North\npair --round-robin"),
        players - 1 + players % 2,
    )
    sides = [game.split() for game in games(table)]
    assert Counter(map(frozenset, sides)) == Counter(map(frozenset, combinations(NAMES[:players], 2)))
    for turn in range(1, turns + 1):
        assert len(set(" ".join(games(table, turn)).split())) == 2 * len(games(table, turn)) == players // 2 * 2
    first, second = map(Counter, zip(*sides, strict=True))
    assert max(abs(first[name] - second[name]) for name in NAMES) <= 1
    assert byes(table) == []
    twice = club(players, "pair --round-robin --twice")
    for turn in range(1, turns + 1):
        assert games(twice, turns + turn) == [" ".join(each.split()[::-1]) for each in games(table, turn)]


def test_p4_needs_room_in_the_season_and_no_open_fixture():
    table = club(4, options="--set calendar.turns=3")
    table.refuses("pair --round-robin --twice", "too short", "turn 6 of 3")
    table.play("pair Red Blue --turn 2").refuses("pair --round-robin", "Red and Blue have a fixture open")
    assert len(games(table.play("unpair Red Blue\npair --round-robin"))) == 6
    club(1).refuses("pair --round-robin", "needs two players")


def test_a_corrected_table_pairs_nobody_anew_and_says_so():
    table = two_rounds()
    before = games(table)
    assert "--arranged" not in exported(table)
    table.play('correct 7 "battle Red Blue --winner Blue" --reason slip')
    assert (games(table), table.session.recorded[-1].correction.pairings) == (before, [10])
    assert games(Table(exported(table))) == before
    report = audited(table)
    assert ([each.entry for each in report.pairings], report.remarks) == ([10], [])
    assert "would now differ" in why(table, "Red")
    assert "Red (no. 1), who got Green (no. 2)" in why(table, "Red")


def test_a_correction_that_leaves_the_list_alone_says_nothing_of_pairings():
    table = two_rounds().play('correct 7 "battle Red Blue --winner Red --name Opener" --reason name')
    assert table.session.recorded[-1].correction.pairings == []


@pytest.mark.parametrize("order", ["pair", "pair --lots --dice 5,5,7,8,9,2,1", "pair --round-robin"])
@pytest.mark.parametrize("edit", ["2 --void", '6 --add "leave Red"', '6 --add "join Teal"'])
def test_a_corrected_field_loses_only_the_games_of_whoever_is_gone(order, edit):
    table = club(5, order)
    standing = [game for game in games(table) if "Teal" in edit or "Red" not in game]
    table.play(f"correct {edit} --reason slip")
    assert games(table) == games(Table(exported(table))) == standing
    assert audited(table).remarks == []


def test_a_join_that_is_brought_back_has_its_game_again():
    table = club(4, 'pair\ncorrect 2 --void --reason slip\ncorrect 2 "join Ruby" --reason slip')
    assert games(table) == ["Ruby Blue", "Green Gold"]


def test_another_copys_round_comes_over_as_it_was_arranged():
    here = club(4)
    there = Table(log=here.history.log.up_to(5)).play("pair")
    here.play("battle Gold Blue --winner Gold")
    here.play(Merge(here.history, there.history, "theirs.play", parse).files["theirs.play"])
    assert games(here) == games(there) == ["Red Blue", "Green Gold"]


def test_an_exported_line_that_was_edited_into_nonsense_is_refused():
    club(4).refuses("pair --arranged Red --arranged Red --sizes 2", "don't describe", status=2)


def test_why_says_who_was_passed_over_and_for_what():
    table = club(4, "team Red North\nteam Blue North\nbattle Red Green --draw\nbattle Blue Gold --draw\npair")
    told = why(table, "Red")
    assert "Red (no. 1) didn't get Blue (no. 2): they are teammates." in told
    assert "didn't get Green (no. 3): it would be a rematch (games so far, open ones too: 1)." in told
    assert "Red (no. 1) didn't get Blue (no. 2)" in why(table, "Blue")
    assert "more teammates would then have to meet" in why(
        club(4, "team Green North\nteam Gold North\npair"), "Red"
    )
    assert "the others would then have more rematches" in why(club(4, "challenge Green Gold\npair"), "Red")


def test_why_explains_the_bye_and_games_that_no_list_chose():
    table = club(3, "bye Green --as loss\nend-turn\npair")
    assert "No bye for Green (no. 3): they have had more byes (1)." in why(table, "Blue")
    assert "entry 6 paired this by hand" in why(club(4, "pair Red Gold"), "Gold")
    assert "round robin" in why(club(4, "pair --round-robin"), "Gold")
    assert why(club(4), "Gold") == ""


def test_the_audit_lists_pairings_by_hand_and_rounds_that_were_paired_again():
    table = club(4, "pair\nundo\npair Red Gold\npair")
    undone, by_hand = audited(table).pairings
    assert undone.message.startswith("Undone, and paired again by entry 8. It said: To play in turn 1: Red")
    assert (undone.entry, by_hand.entry, by_hand.message[:8]) == (6, 8, "By hand.")
    assert audited(two_rounds()).pairings == []


@pytest.mark.parametrize("by", ["swiss", "lots"])
def test_t2_advance_pairs_a_turn_that_has_no_fixture(by):
    table = club(5, options=f"--set pairings.by={by}")
    table.advance()
    table.advance()
    assert (len(games(table)), len(byes(table)), table.entries) == (2, 1, 7)
    table.advance(close=True)
    assert len(games(table, 2)) == 2


def test_the_answer_names_the_overdue_games(campaign, tmp_path):
    club(play="pair\nbattle Red Blue 2-1\nend-turn").save(tmp_path / "x.campaign")
    assert "Overdue, and still to be played: Green v Gold." in campaign("pair --dry-run").out
    campaign("battle Green Gold 2-1")
    assert "Overdue" not in campaign("pair").out


def test_a_corrected_fixture_leaves_the_round_after_it_standing_and_warns():
    table = club(6, 'pair Red Blue\npair\ncorrect 8 "pair Red Green" --reason slip')
    outcome = table.session.recorded[-1].correction
    assert games(table) == games(Table(exported(table))) == ["Red Green", "Green Gold", "Grey Teal"]
    assert (outcome.pairings, outcome.conflicts, audited(table).remarks) == ([9], [], [])
    assert outcome.warnings == ["Entry 9: Green already has a fixture in this turn (rule P3)."]


def test_a_round_is_a_conflict_once_a_correction_leaves_it_nobody_to_pair():
    club(4, "pair\nend-turn\npair").refuses("correct 7 --void --reason slip", "Entry 8 (pair)", "P3")


def test_t2_advance_says_which_roll_the_lots_need():
    table = club(5, options="--set pairings.by=lots --set dice.real_only=true")
    assert "`pair --lots` is left to you. This needs a 5D100" in table.advance().remarks[-1]
    table.refuses("pair --lots", "--dice FACE,FACE,FACE,FACE,…")
