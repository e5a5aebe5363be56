"""What `status` offers, and what its template holds."""

import pytest

from commands.app.chat.offers import present
from commands.rules import referee
from commands.rules.referee import advise
from projections.views.core.lines import order_line
from tests.support.givens import facing, founded, league, monastery, placed
from tests.support.table import Table


def lines(table, orders, verbs):
    written = (order_line(each, table.state.names) for each in orders if not isinstance(each, str))
    return [line for line in written if not verbs or line.split()[0] in verbs]


def offered(table, *verbs):
    return lines(table, advise(table.state).options, verbs)


def template(table, *verbs):
    return lines(table, advise(table.state).template, verbs)


def test_joining_is_offered_until_the_first_army_is_placed():
    table = founded(players=2)
    assert offered(table, "join", "place") == ["place Red B2 B2 B2", "join ___ --capital ___"]
    assert template(table.play("place Red B2"), "place") == ["place Red ___ ___", "place Blue ___ ___ ___"]
    assert offered(table, "join", "place") == ["place Red B2 B2"]


def test_one_who_joins_late_is_offered_placing_in_any_phase():
    table = placed(players=2).play("hold Red\njoin Green --capital B6")
    assert offered(table, "place") == ["place Green B6 B6 B6"]


def test_the_template_lists_moves_in_the_order_of_goes():
    table = placed(players=2).play("hold Red 1")
    assert [line.split()[1:3] for line in template(table, "move")] == [
        each.split() for each in ("Blue 1", "Red 2", "Blue 2", "Red 3", "Blue 3")
    ]


def test_with_real_dice_only_an_offer_has_a_blank_for_them():
    assert offered(placed("dice.real_only=true"), "move")[0] == "move Red 1 --dice ___"
    assert offered(placed(), "move")[0] == "move Red 1"


def test_a_roll_offers_the_last_army_at_home_only_its_own_land():
    def reach(table):
        return advise(table.play("move Red 1 --dice 2").state).prompt

    assert "B4" in reach(placed()) and "B4" not in reach(facing("Red 2 D1, Red 3 D1"))


def test_challenges_name_a_tile_only_where_there_is_a_choice():
    table = facing("Red 1 F1, Red 2 F3, Red 3 B5, Gold 1 D6, Green 1 D6", players=4)
    table.play("hold Red\nhold Blue\nhold Green\nhold Gold")
    assert offered(table, "challenge") == [
        "challenge Red Blue --tile F1",
        "challenge Red Blue --tile F3",
        "challenge Red Green",
    ]
    assert template(table, "challenge") == ["challenge Red Blue --tile F1"]


def test_the_last_phase_offers_every_result_and_each_free_armys_expedition():
    table = facing("Red 1 D4, Blue 1 D4, Red 2 D1, Blue 2 F1", red="--mine B1", blue="--mine F3", players=2)
    table.play("challenge Red Blue\nroll-mines Red --dice 4")
    results = ("--winner Red", "--winner Blue", "--draw", "--unplayed")
    assert offered(table) == [
        "roll-mines Blue",
        *(f"battle Red Blue {each}" for each in results),
        "spend Red 100 gold",
        "claim Red D1",
        "build Blue F1 city",
    ]
    assert all(task in advise(table.state).prompt for task in ("mines", "battles", "claim or build"))


def test_with_several_battles_status_and_the_page_both_offer_spending_against_each_opponent():
    table = facing("Red 1 D4, Blue 1 D4, Green 1 B3", "empires.multiple_battles=true", red="--mine B1")
    table.play("challenge Red Blue\nchallenge Green Red\nroll-mines Red --dice 4")
    assert offered(table, "spend") == [
        "spend Red 100 gold --against Blue",
        "spend Red 100 gold --against Green",
    ]
    red = present(table.state, table.entries).players[table.state.players.active()[0]]
    assert [each.tail for each in red.offers if each.head == "!spend"] == [
        "gold --against Blue",
        "gold --against Green",
    ]


def test_a_choice_says_whether_it_is_owed_and_what_its_player_is_waited_for():
    table = facing("Red 1 D4, Blue 1 D4, Red 2 D1", red="--mine B1", players=2).play("challenge Red Blue")
    red = table.state.players.active()[0]
    own = (each for each in advise(table.state).choices if each.player == red)
    assert {each.example.command: (each.owed, each.task) for each in own} == {
        "roll-mines": (True, "to roll for mines"),
        "battle": (True, "to play Blue"),
        "postpone": (False, ""),
        "claim": (False, "to claim or build, if they wish"),
    }


def test_choices_that_status_does_not_list_are_worked_out_only_when_asked_for():
    advice = advise(league().state)
    assert not [each for each in advice.choices if each.example.command == "challenge"]
    challenges = [each for each in advice.all_choices() if each.example.command == "challenge"]
    assert [len(each.orders()) for each in challenges] == [2, 2, 2]
    assert challenges == [each for each in advice.all_choices() if each.example.command == "challenge"]


def test_the_monastery_offers_a_siege_only_with_an_opponent_and_counts_the_cards_in_hand():
    table = monastery().play("mission draw Crane first\nmission draw Tiger first")
    assert offered(table, "battle") == ["battle Crane Tiger --winner Tiger --siege"]
    assert "in hands 2)" in " ".join(advise(table.state).facts)
    assert offered(table.play("leave Tiger"), "battle", "fight") == ["fight start Crane"]


def test_a_fight_offers_the_stage_and_each_way_to_end_it():
    assert offered(monastery().play("fight start Crane\nstage enter Crane A1")) == [
        "stage add trap A2",
        "stage enter Crane A2",
        "stage move A1 A2",
        "stage remove A1",
        "fight end --winner Crane",
        "fight end --draw",
        "fight end --lost",
    ]


def test_disciples_are_offered_training_and_promotion_while_there_is_room():
    table = monastery().play("disciple add Crane\ndisciple add Crane\ndisciple train Crane 2")
    assert offered(table, "disciple")[1:] == ["disciple train Crane 1", "disciple promote Crane 2"]
    assert offered(table.play("set-tracks Crane fighters=10"), "disciple")[-1] == "disciple train Crane 1"


def test_two_players_are_offered_their_battle_a_fight_and_a_card():
    assert offered(league().play("leave Green"), "battle")[0] == "battle Red Blue --winner Red"
    assert offered(monastery(), "fight", "mission") == ["mission draw Crane first", "fight start Crane Tiger"]


def test_the_go_is_the_first_players_who_has_a_challenge_to_make():
    table = facing("Green 1 D6, Gold 1 D6").play("hold Red\nhold Blue\nhold Green\nhold Gold")
    assert table.state.name(advise(table.state).go) == "Green"


@pytest.mark.parametrize(
    "play",
    [
        "pair",
        "pair --round-robin\nskip Gold\nleave Grey",
        "pair --knockout 4\nteam Red North\nteam Blue North",
        "challenge Red Blue\ngain Green 2 gold",
    ],
)
def test_a_league_past_the_orders_that_are_tried_gets_the_same_offers_untried(monkeypatch, play):
    new = "new Club --rules league --set challenges.per_turn=1 --set tracks.gold.start=0"
    state = Table(f"{new}\njoin Red Blue Green Gold Grey\n{play}").state
    tried = present(state, 20)
    assert any(own.offers for own in tried.players.values())
    monkeypatch.setattr("commands.app.chat.offers._MOST_TRIED", 0)
    judged, judge = [], referee.judge
    monkeypatch.setattr(referee, "judge", lambda *args: judged.append(args[2]) or judge(*args))
    assert present(state, 20) == tried
    assert len(judged) == (6 if "challenge" in play else 0)  # the results of an open challenge
