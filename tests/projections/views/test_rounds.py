"""Who plays whom, as status, posts, reports and the page tell it."""

import re

from commands.app.chat.offers import present
from commands.app.posting.composing import compose
from commands.rules.referee import advise
from ledger.schema.core.orders import Battle, Pair
from projections.output.chats import messages
from projections.output.forums import bbcode, markdown
from projections.output.page.writing import page
from projections.output.terminal.tables import Paragraph, score_blocks
from projections.state.moments import locate
from projections.views.core.fixtures import fixtures_table
from projections.views.reports.gathering import gather
from projections.views.reports.sections import sections
from tests.support.table import Table

FIVE = "new League --rules league\njoin Red\njoin Blue\njoin Gold\njoin Green\njoin Grey\n"
SECOND_ROUND = (
    FIVE + "pair Red Blue\npair Gold Green\npair Blue Grey --turn 3\nbattle Red Blue --score 13-7\nend-turn\n"
    "pair Red Gold\nbye Green"
)
GROUPS = FIVE + (
    "group B Red Blue\ngroup A Gold Green\nbattle Red Blue --winner Blue\nbattle Gold Green --winner Gold"
)


def post(table, turn=None):
    return "\n".join(messages(compose(table.history, turn).post, "text"))


def tables(table):
    return {each.id: each for each in sections(gather(locate(table.history)))}


def pairing(table):
    return [(each.listed, each.automatic) for each in advise(table.state).choices if each.example == Pair()]


def test_pair_is_a_choice_until_the_turn_has_a_fixture_and_is_listed_once_the_club_has_had_one():
    table = Table(FIVE)
    assert pairing(table) == [(False, None)]
    assert pairing(table.play("pair Red Blue")) == []
    assert pairing(table.play("end-turn")) == [(True, None)]


def test_status_says_what_is_due_and_overdue_and_who_has_no_game():
    state = Table(SECOND_ROUND).state
    advice = advise(state)
    assert advice.owed == ["A result for Gold v Green (Round 1, overdue)", "A result for Red v Gold (Round 2)"]
    assert advice.facts == ["Bye: Green.", "No game in this round: Blue and Grey."]
    assert [*map(state.name, advice.waiting)] == ["Red", "Gold", "Green"]


def test_a_long_round_lists_few_commands_but_every_game_is_a_choice():
    lines = (f"join A{n}\njoin B{n}\npair A{n} B{n}" for n in range(10))
    advice = advise(Table("\n".join(["new League --rules league", *lines])).state)
    assert sum(isinstance(each, Battle) for each in advice.options) == 3
    assert {each.game for each in advice.choices} - {None} == set(range(10))
    assert len(advice.template) == 10


def test_a_post_has_the_round_and_the_overdue_games():
    table = Table(SECOND_ROUND)
    assert "Round 2, to play:\n• Red v Gold\n• Bye: Green.\n" in post(table)
    assert "Overdue games:\n• Gold v Green (Round 1)\n" in post(table)
    assert "• Round 1: Gold beats Green" in post(table.play("battle Gold Green --winner Gold"))


def test_a_turn_does_not_leave_the_next_one_s_fixtures_open():
    table = Table(SECOND_ROUND).play("end-turn")
    assert "Games left open:\n• Gold v Green (Round 1)\n• Red v Gold (Round 2)\n\n" in post(table, "S1T2")


def test_the_page_gives_a_player_their_games_and_the_line_to_report():
    table = Table(SECOND_ROUND)
    html = page(locate(table.history), present=present(table.state, table.entries))
    for text in ("Against Green · Round 1, overdue", "Against Grey · Round 3", "!won Gold", "You have a bye"):
        assert text in html
    assert not re.search("S1T[0-9]", html)


def test_a_late_game_is_listed_under_its_own_round():
    found = tables(Table(SECOND_ROUND).play("battle Gold Green --draw"))
    assert [row[1:3] for row in found["battles"].rows][-1] == ["Round 1", "Gold v Green"]
    assert [row[1:3] for row in found["to-play"].rows] == [["Round 2", "Red v Gold"]]
    assert [row[1:3] for row in found["later"].rows] == [["Round 3", "Blue v Grey"]]


def test_every_output_ranks_each_group_by_itself():
    table = Table(GROUPS)
    assert [(part.title, [row[:2] for row in part.rows]) for part in tables(table)["standings"].parts()] == [
        ("Group A", [["1", "Gold"], ["2", "Green"]]),
        ("Group B", [["1", "Blue"], ["2", "Red"]]),
        ("In no group", [["1", "Grey"]]),
    ]
    assert "Standings · Group B:\n1. Blue: 3 (+3)\n2. Red: 0\n" in post(table)
    report = gather(locate(table.history))
    assert "### Group B\n" in markdown(report, None)
    assert "[u]Group B[/u]\n[table]" in bbcode(report)
    assert Paragraph("\nGroup B", bold=True) in score_blocks(table.state, 80)


def test_a_double_round_robin_has_both_games_in_a_cell_with_the_row_s_score_first():
    table = Table(
        FIVE + "pair Red Blue\npair Red Gold --turn 2\npair Blue Gold --turn 3\npair Blue Red --turn 4"
    )
    table.play("battle Blue Red --score 7-13\nbattle Red Gold --forfeit Gold")
    assert tables(table)["cross-table"].rows == [
        ["1", "Red", "×", "W\xa013–7, R4", "W"],
        ["2", "Blue", "L\xa07–13, R4", "×", "R3"],
        ["3", "Gold", "F", "R3", "×"],
    ]


def test_a_final_keeps_its_name_in_a_later_turn_and_is_offered_no_draw():
    table = Table(FIVE + "pair --knockout 2\nend-turn")
    assert "Final, to play:\n• Red v Blue\n" in post(table)
    assert tables(table)["to-play"].rows[0][1:] == ["Final", "Red v Blue", "awaits its result"]
    red, *_ = present(table.state, table.entries).players.values()
    assert [each.head for each in red.offers if each.game == 0] == ["!won Blue", "!lost Blue", "!confirm Blue"]
    assert tables(table.play("battle Red Blue --winner Blue"))["battles"].rows[0][1] == "Final"


def test_a_few_fixtures_make_no_cross_table():
    assert "cross-table" not in tables(Table(SECOND_ROUND))


def test_a_wide_cross_table_goes_on_in_a_second_grid():
    names = " ".join(f"Clan{n}" for n in range(12))
    first, second = tables(Table(f"new L --rules league\njoin {names}\npair --round-robin"))[
        "cross-table"
    ].parts()
    assert (first.headings[2:], second.headings[2:]) == ([*"123456"], [*"789", "10", "11", "12"])
    assert [row[2 + at] for at, row in enumerate(second.rows[6:])] == ["×"] * 6


def test_the_last_post_says_why_the_champion_is_above_somebody_with_more_points():
    table = Table(FIVE + "battle Red Gold --winner Red\npair --knockout 2")
    assert "how far they got" not in post(table)
    assert "how far they got in the knockout" in post(table.play("battle Red Blue --winner Blue"))


def test_group_headings_are_all_of_one_form():
    table = Table("new Cup --rules league\njoin Red Blue\ngroup Север Red\ngroup Юг Blue")
    assert [part.title for part in tables(table)["standings"].parts()] == ["Север", "Юг"]


def test_a_knockouts_game_is_never_overdue_in_the_list_of_fixtures():
    table = Table(FIVE + "pair --knockout 2\nend-turn")
    assert fixtures_table(table.state).rows == [["Final", "Red v Blue", "to play"]]
