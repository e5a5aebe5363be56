"""What a post tells."""

import re

import pytest

from commands.app.posting.composing import compose
from ledger.words.chat_text import units
from ledger.words.language import speaking
from projections.output.chats import messages
from tests.projections.leagues import big_league, four
from tests.support.givens import facing, founded, league, monastery, placed
from tests.support.table import Table

BY_POST = "empires.by_post=true"


def posted(table, service="text", **which):
    return messages(compose(table.history, **which).post, service)


def parts(table, **which):
    (text,) = posted(table, **which)
    return {block.split("\n")[0].rstrip(":"): block.split("\n")[1:] for block in text.split("\n\n")}


def at_war():
    table = facing("Red 1 E2", BY_POST, players=2, red="--mine B1")
    return table.play("next-phase\nnext-phase\nchallenge Red Blue\nroll-mines Red --dice 6")


def test_standings_show_points_and_places_gained_in_the_turn():
    table = four(
        "battle Red Blue --winner Red\nbattle Green Gold --draw\nend-turn\nbattle Gold Red --score 9-2"
    )
    post = parts(table)
    assert post["What happened"] == ["• Gold beats Red, 9-2."]
    assert post["Standings"] == ["1. Gold: 4 (+3, ▲1)", "2. Red: 3 (▼1)", "3. Green: 1 (▼1)", "4. Blue: 0"]


def test_nobody_falls_from_a_level_start():
    assert parts(four("battle Red Blue --winner Red"))["Standings"][:2] == ["1. Red: 3 (+3)", "2. Blue: 0"]


def test_a_turn_that_has_only_just_begun_tells_the_one_that_ended():
    table = four("battle Red Blue --winner Red\nend-turn\ndeadline Friday\nskip Gold")
    post = parts(table)
    assert post["The turn that ended (season 1, turn 1)"][-1] == "• Red beats Blue."
    assert post["The new turn"] == ["• Gold is absent, and is skipped this turn."]
    assert (post["Standings at its end"][0], post["Deadline"]) == ("1. Red: 3 (+3)", ["Friday"])
    assert "Red beats" not in posted(table, turn="S1T2")[0]
    assert "Red beats" not in posted(table.play("challenge Red Green"))[0]


def test_standings_of_an_ended_turn_come_before_a_reset():
    table = league('tracks.points.resets="turn"').play("gain Red 5 points\nend-turn")
    assert parts(table)["Standings at its end"][0] == "1. Red: 5 (+5)"


def test_before_the_moves_each_player_gets_rolls_and_tiles_in_reach():
    table = placed(BY_POST, players=2).play("hold Red\nhold Blue\nend-turn\nroll-moves --dice 1,2,3,1,1,1")
    post = parts(table.play("deadline Friday 20:00"))
    assert "Standings at its end" in post
    reach = post["Rolls, and where each army may go"]
    assert [line for line in reach if line[0] != "•"] == ["Red", "Blue"]
    assert reach[1] == "• army 1 on B2, 1 step: A2, A3, B1, B2, B3, C2, C3"
    assert post["Waiting for"] == ["• Red and Blue: to move army 1, army 2 and army 3"]


def test_marches_and_mines_are_summed_up_without_their_rolls():
    table = placed(BY_POST, players=2, red="--mine B1")
    table.play(
        "move Red 1 C2 --dice 1\nmove Red 2 A2 --dice 2\nnext-phase\nnext-phase\nroll-mines Red --dice 6"
    )
    post = parts(table)
    assert post["Armies"][0] == "• Red: army 1 → C2, army 2 → A2, army 3 → B2"
    assert post["From the mines"] == ["• Red: 150 gold, 50 iron"]
    assert "rolls" not in posted(table)[0]


def test_an_army_is_told_where_it_ended_up_and_in_the_order_of_numbers():
    table = facing("Red 1 D2, Red 3 D2", BY_POST, players=2).play("roll-moves --dice 1,1,1,1,1,1")
    table.play("end-turn\nroll-moves --dice 1,1,1,1,1,1\nmove Red 3 C2\nmove Red 1 E2\nnext-phase")
    assert parts(table)["Armies"] == ["• Red: army 1 → E2, army 3 → C2"]
    table.play("challenge Red Blue\nbattle Red Blue --winner Blue")
    assert parts(table)["Armies"] == ["• Red: army 1 → B2, army 3 → C2"]


def test_a_mine_that_yields_nothing_is_summed_up_too():
    table = placed(BY_POST, players=2, red="--mine B1").play("next-phase\nnext-phase\nnext-phase")
    post = parts(table.play("roll-mines Red --dice 1"))
    assert post["From the mines"] == ["• Red: nothing"]
    assert post["What happened"] == ["• Joined: Red and Blue."]


def test_a_long_absence_is_told_once_and_then_heads_each_turn():
    table = four("skip Gold --turns 2")
    assert posted(table)[0].count("Gold is absent") == 1 and "Absent this turn" not in posted(table)[0]
    (text,) = posted(table.play("end-turn"))
    assert text.count("Gold is absent") == 1 and text.split("\n")[1] == "Absent this turn: Gold."
    assert "Absent this turn" not in posted(table.play("end-turn"))[0]


def test_players_are_told_where_they_may_place_claim_and_build():
    table = founded(BY_POST, players=2).play("place Blue F2 F2 F2")
    assert parts(table)["To choose from"] == ["• Red may place on: B2, A2, A3, B1, B3, C2, C3"]
    table.play("place Red B2 B3 C3\nroll-moves --dice 1,1,1,1,1,1\nmove Red 3 C4")
    assert "To choose from" not in parts(table)
    assert parts(table.play("next-phase\nnext-phase"))["To choose from"] == [
        "• Red may build on: B3",
        "• Red may claim: C4",
    ]


def test_a_challenge_that_must_name_its_tile_says_so():
    table = facing("Red 1 E2, Red 2 E3", BY_POST, players=2).play("next-phase\nnext-phase")
    assert parts(table)["To choose from"][0] == "• Red may challenge Blue: --tile E2, --tile E3"
    assert "To choose from" not in parts(facing("Red 1 E2", BY_POST, players=2).play("next-phase\nnext-phase"))


def test_an_owed_action_comes_with_its_targets():
    table = Table(f"new War --rules badlands --set {BY_POST}\njoin Red --capital B2\nplace Red B2 B2 B2")
    assert parts(table.play("do Red event --dice 2,5"))["To choose from"] == [
        "• Red may do halt: army 1, army 2, army 3"
    ]


def test_a_game_is_listed_once_and_other_debts_beside_it():
    table = facing("Red 1 E2", BY_POST, players=2, red="--mine B1")
    post = parts(table.play("next-phase\nnext-phase\nchallenge Red Blue"))
    assert post["Games to play"] == ["• E2: Red v Blue"]
    assert post["Waiting for"] == ["• Red: to roll for mines"]


def test_a_past_turn_has_the_games_that_it_left_open():
    table = at_war().play("postpone Red Blue --until 2031-04-02\nend-turn\nbattle Red Blue --winner Red")
    assert parts(table, turn="s1t1")["Games left open"] == ["• E2: Red v Blue, postponed until 2 April 2031"]
    assert parts(table)["What happened"][0].startswith("• E2: Red beats Blue. Red takes E2 from Blue")


def test_the_monastery_tells_results_and_sums_up_tracks():
    table = monastery().play("gain Crane 3 glory\ngain Crane 2 glory\nfight start Crane Tiger")
    table.play("stage enter Crane A1")
    assert parts(table)["Games to play"] == ["• Crane v Tiger"]
    post = parts(table.play("fight end --winner Tiger"))
    assert post["What happened"] == ["• Joined: Crane and Tiger.", "• Tiger beats Crane."]
    assert post["Gains and losses"] == ["• Crane: glory 5 (+5)"]


def test_an_owed_action_is_waited_for_and_then_told(tmp_path):
    (tmp_path / "club.toml").write_text(
        'extends = "league"\n[actions.loot]\non = "win"\ndo = ["gain D6 points"]\n', encoding="utf-8"
    )
    table = Table("new Cup --rules club.toml\njoin Red\njoin Blue\nbattle Red Blue --winner Red", tmp_path)
    assert parts(table)["Waiting for"] == ["• Red: to do loot"]
    assert parts(table.play("do Red loot --dice 4"))["What happened"][-1] == (
        "• Red does loot. Red gains 4 points (now 4)."
    )


def test_what_was_undone_is_not_told_and_a_correction_is_told_in_its_own_turn():
    table = four("battle Red Blue --winner Red\nend-turn\nbattle Green Gold --draw\nundo\nbye Gold")
    table.play("correct 6 'battle Red Blue --winner Blue' --reason swapped")
    post = parts(table)
    assert post["What happened"] == ["• Gold has a bye, which counts as a win."]
    assert post["Corrections and late results"] == [
        "• Entry 6 is replaced: swapped. It now says: Blue beats Red."
    ]
    assert "swapped" not in posted(table, turn="S1T1")[0]


def test_a_correction_is_not_told_again_in_later_turns():
    table = four("battle Red Blue --winner Red\ncorrect 6 'battle Red Blue --winner Blue' --reason swapped")
    table.play("end-turn\nbye Gold\nend-turn\nbye Green")
    assert "swapped" in posted(table, turn="S1T1")[0]
    assert "swapped" not in posted(table, turn="S1T2")[0]
    assert "Corrections and late results" not in parts(table)


def test_a_correction_that_was_undone_is_not_told():
    table = four("battle Red Blue --winner Red\ncorrect 6 'battle Red Blue --winner Blue' --reason swapped")
    assert "Corrections and late results" in parts(table)
    assert "Corrections and late results" not in parts(table.play("undo"))
    assert "Corrections and late results" in parts(table.play("redo"))


def test_the_answer_to_a_dispute():
    table = four("battle Red Blue --winner Red\ncorrect 6 'battle Red Blue --winner Blue' --reason swapped")
    post = parts(table.play("bye Blue"), entry=7)
    assert (post["It said"], post["It now says"]) == (["Red beats Blue."], ["Blue beats Red."])
    assert "• Blue: 0 (rank 2) → 3 (rank 1)" in post["What changed (score)"]
    assert parts(table, entry=6)["The correction"] == ["Entry 6 is replaced: swapped."]


def test_a_ruling_gives_its_reason_its_rule_and_its_roll():
    table = placed(players=2).play("move Red 1 B6 --dice 1 --force 'a forced march'")
    post = parts(table, entry=table.entries)
    assert "rolls D3" in post["What happened"][0]
    assert re.fullmatch(r"a forced march\. Overruled: .*\(rule E\d+\)\.", post["The referee's ruling"][0])


def test_no_handle_is_ever_posted():
    table = league().play(
        """join Gold --handle '+7 916 555-01-02'
        handle Red red_hand77
        correct 6 'handle Red redder' --reason 'not red_hand77'
        note 'ask +7 (916) 5550102 or @Redder'
        correct 5 --void --reason 'never came'
        undo"""
    )
    texts = [posted(table)[0], *(posted(table, entry=n)[0] for n in range(1, table.entries + 1))]
    assert "ask Gold or Red" in texts[0]
    assert not re.search("555.?01|red_hand|redder", "\n".join(texts), re.I)


@pytest.fixture(scope="module")
def large():
    return big_league(74, 2)


@pytest.mark.parametrize(("service", "limit"), [("discord", 2000), ("telegram", 4096), ("whatsapp", 4096)])
def test_a_large_league_is_split_between_lines_and_loses_none(large, service, limit):
    texts = posted(large, service)
    assert len(texts) > 1 and max(map(units, texts)) <= limit
    lines = "\n".join(texts).replace("\\", "").split("\n")
    whole = [line for line in posted(large)[0].split("\n") if re.match("[•0-9]", line)]
    assert [line for line in lines if re.match("[•0-9]", line)] == whole and len(whole) == 37 + 74


def test_a_post_is_all_in_the_readers_language():
    table = Table("new Кубок --rules league\njoin Гномы\njoin Орки\nbye Орки\nend-turn\ndeadline завтра")
    table.play("correct 4 'bye Гномы' --reason ошибка")
    war = Table("new Война --size 3x3 --set empires.by_post=true\njoin Гномы --capital B2")
    war.play("place Гномы B2 B2 B2\nroll-moves")
    with speaking("ru"):
        texts = posted(table) + posted(table, entry=7) + posted(table, turn="S1T1") + posted(war)
    assert [re.findall("[A-Za-z]{2,}", text.rpartition("Печать: ")[0]) for text in texts] == [[]] * 4


def test_the_command_numbers_its_messages_and_gives_one_alone(large, campaign, tmp_path):
    large.save(tmp_path / "open.campaign")
    texts = campaign("post --for Discord --json").json["messages"]
    shown = re.split(r"\n*─+ Message \d of \d ─+\n+", campaign("post --for discord").out.rstrip())
    assert shown == ["", *texts]
    assert campaign("post --for discord --message 2").out == texts[1] + "\n"
    assert "Таблица" in campaign("post --json --lang ru").json["messages"][0]


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--turn S1", 2, "not a turn"),
        ("--turn S1T9", 1, "no season 1, turn 9"),
        ("--entry 0", 1, "no entry 0"),
        ("--entry 1 --turn S1T1", 2, "not both"),
        ("--message 2", 2, "has 1 message"),
    ],
)
def test_wrong_calls(campaign, tmp_path, options, status, words):
    league().save(tmp_path / "x.campaign")
    assert words in campaign(f"post {options}", status).err


def test_standings_say_which_tie_break_parted_two_players():
    table = four(
        "battle Red Blue --score 2-1\nbattle Gold Green --score 9-2", "--set standings.tiebreaks=scored"
    )
    assert "Gold is above Red on scored, 9 to 2." in parts(table)["Standings"]
