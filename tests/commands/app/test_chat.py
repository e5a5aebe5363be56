"""Orders in a chat."""

import random
from collections import Counter
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.files.chat.messages import ChatMessage
from commands.files.chat.orders import order_texts
from commands.rules.referee import advise
from projections.views.core.lines import bare_line
from tests.support.givens import facing, founded, league, monastery, placed
from tests.support.table import Table, views_of

BY_POST = "empires.by_post=true"
SOON = datetime.now().astimezone().replace(second=0, microsecond=0) + timedelta(hours=1)


def send(table, text, trust=False, at=None, since=None):
    """Lines of `Name: text`; `at` gives each its minutes after SOON. Gives the lines that were recorded."""
    lines = [line.strip().split(": ", 1) for line in text.strip().split("\n")]
    times = [None] * len(lines) if at is None else [SOON + timedelta(minutes=each) for each in at]
    messages = [ChatMessage((name,), time, words) for (name, words), time in zip(lines, times, strict=True)]
    receipt = table.import_chat(messages, since, trust)
    table.reply = "\n".join(receipt.reply)
    return [bare_line(each.entry, table.state.names) for each in receipt.recorded]


def rolled(*more, players=2):
    return placed(BY_POST, *more, players=players).play(f"roll-moves --dice {','.join('333' * players)}")


def at_war():
    table = facing("Red 1 E2", BY_POST, players=2, red="--mine B1")
    return table.play("next-phase\nnext-phase\nchallenge Red Blue")


@pytest.mark.parametrize(
    "typed",
    [
        "!move 1 C4", "!Move 1 c4.", "! move Red 1 C4", "!move 1 С4 👍", "!MOVE army 1 to C4!",
        " \u200e！move 1 “C4”", "!move\u00a01 C 4", "!move: 1, C4",
    ],
)  # fmt: skip
def test_it_is_kind_to_a_phone(typed):
    table = rolled()
    send(table, f"Red: {typed}")
    assert table.armies("Red")[1] == "C4"


def test_names_of_several_words_need_no_quotes():
    Path("map.csv").write_text(
        "Region,Neighbours\nNorth Den,Old Mill\nOld Mill,Far Fen\nFar Fen,\nEnd,Far Fen\n"
    )
    table = Table(f"new War --map map.csv --set {BY_POST} --set empires.movement=1 --set empires.armies=2")
    table.play('join North --capital "North Den"\njoin "Iron Hills" --capital End --handle iron')
    chat = """
        North: !place North Den Old Mill --name Old Guard
        North: !move Old Guard Old Mill
        North: !move North 2 far fen
        iron: !place Iron Hills End End
        iron: !hold
        North: !challenge Iron Hills
        North: !won @iron 13 - 7
        iron: !confirm
    """
    assert send(table, chat)[-2:] == [
        'challenge North "Iron Hills"',
        'battle North "Iron Hills" --winner North --score 13-7',
    ]
    assert table.armies("North") == {1: "Old Mill", 2: "Far Fen"}


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("!move Blue 1 E2", "nobody else"),
        ("!hold Blue", "nobody else"),
        ("!challenge Blue Red", "nobody else"),
        ("!move 1 C4 --force please", "can't use the option"),
        ("!move 1 C4 —dice 3", "can't use the option"),
        ("!move 1 C4 --file other.campaign", "can't use the option"),
        ("!hold -h", "can't use the option"),
        ("!do --owed", "can't use the option"),
        ("!claim C4 --for Blue", "doesn't take --for. It takes no options."),
        ("!won Blue --until 2026-03-28", "It takes --tile, --name and --figure."),
        ("!challenge Blue --tile A1 --tile A2", "--tile is given twice."),
        ("!postpone Blue --until 3/4/26", "Write it like: --until 2026-03-28"),
        ("!place B2 --name=-x", '"-x" can\'t be a name.\n'),
        ("!won Blue --name", "needs a value"),
        ("!won Red", "not yourself"),
        ("!won Blue+Red", "no player"),
        ("!record secrets.play", "not an order"),
        ("!end-turn", "not an order"),
        ("!mvoe 1 C4", "Did you mean move"),
        ('!move 1 "C4', "never closed"),
        ("!move 1", "Write it like"),
        ("!move 1 C4 !hold", "each order on a line of its own"),
        ("!move 1 C4 — if Blue stays", "any remark on a line of its own"),
        ("!place B2 (sorry, on a train)", "any remark on a line of its own"),
        ("!hold - the rest", "any remark on a line of its own"),
        ("!postpone Blue till next week", "any remark on a line of its own"),
        ("!move " + "11 " * 400, "over the limit"),
    ],
)
def test_a_player_reaches_nothing_else_and_stops_nobody(typed, why):
    table = rolled()
    assert send(table, f"Red: {typed}\nBlue: !move 1 E2") == ["move Blue 1 E2"]
    assert why in table.reply


@pytest.mark.parametrize(
    ("chat", "ending"),
    [
        ("Red: !move 9 C4", "(rule E5). Choose from: 1, 2, 3."),
        ("Red: !challenge Blue [the] campaign", "Did you mean Blue [the] campaign ace?"),
        ("Red: !hold\nblue: !hold\nRed: !challenge blue --tile A1", "(rule E18). Leave out --tile."),
        ("Red: !hold 1\nRed: !spend -5 relics", "-5 is less than nothing."),
        ("Red: !spend 5 relics", "too little to spend 5 (rule C15)."),
    ],
)
def test_a_player_gets_the_hints_that_they_can_follow(chat, ending):
    table = rolled("empires.free_challenges=true").play("handle Blue blue")
    send(table.play('rename Blue "Blue [the] campaign ace"'), chat)
    assert next(line for line in table.reply.split("\n") if "refused:" in line).endswith(ending)


def test_the_author_is_the_handle_or_else_the_name():
    table = rolled().play("handle Red redhand")
    assert send(table, "Red: !hold\n@RedHand: !hold 1\nblue: !hold 2") == ["hold Red 1", "hold Blue 2"]
    assert "no player goes by that name here — Red" in table.reply


def test_small_talk_is_never_stored_and_no_answer_reads_as_an_order():
    table = rolled().play('rename Blue "!hold"')
    chat = "Red: my secret plan\nRed: !!!\nRed: !hold\nRed: !claim evil.com"
    send(table, f"{chat}\n!hold: !move 9 !finish @everyone\n!x: !hold")
    assert b"secret" not in b"".join(table.history.log.bodies)
    assert "@everyone" not in table.reply
    assert "evil.com" not in table.reply
    assert not any(order_texts(word) for word in table.reply.split())


def test_orders_go_by_phase_and_then_by_goes():
    table = founded(BY_POST, "empires.movement=3", players=2).play("set-tile B1 --owner Blue --reason given")
    chat = """
        Blue: !hold
        Blue: !place F2 F2 F2
        Red: !challenge Blue
        Red: !move 1 E2
        Red: !move 2 C2
        Red: !hold 3
        Red: !place B2 B2 B2
    """
    assert send(table, chat) == [
        "place Red B2 B2 B2", "place Blue F2 F2 F2", "move Red 1 E2", "hold Blue", "move Red 2 C2",
        "hold Red 3", "challenge Red Blue",
    ]  # fmt: skip


@pytest.mark.parametrize("by_post", ["true", "false"])
def test_no_order_closes_a_phase_early_whatever_the_settings(by_post):
    table = facing("Red 1 E2", f"empires.by_post={by_post}", players=2)
    assert send(table, "Red: !challenge Blue\nRed: !hold") == ["hold Red"]
    assert "waiting: Blue could still move" in table.reply


def test_an_order_waits_for_its_go_and_a_go_that_has_passed_is_refused():
    table = placed(players=2)
    assert (send(table, "Blue: !hold"), "waiting: It is Red's go" in table.reply) == ([], True)
    assert send(table, "Blue: !hold\nRed: !hold 1") == ["hold Red 1", "hold Blue"]
    table = placed("empires.free_challenges=true").play("next-phase\nnext-phase\nchallenge Green Gold")
    assert (send(table, "Red: !challenge Blue"), "refused: Red's go" in table.reply) == ([], True)


def test_a_move_waits_for_its_roll_and_a_hold_waits_behind_it():
    table, chat = placed(BY_POST, players=2), "Red: !move 1 C4\nRed: !hold"
    assert (send(table, chat), table.reply.count("waiting: the army has no roll")) == ([], 2)
    assert send(table.play("roll-moves --dice 3,1,1,1,1,1"), chat) == ["move Red 1 C4", "hold Red"]


def test_a_later_order_for_an_army_replaces_for_good():
    table, chat = rolled(), "Red: !move 1 C3\nRed: !move 2 C2\nRed: !hold 2\nRed: !move 1 H8\nRed: !move 3 B3"
    assert send(table, chat) == ["hold Red 2", "move Red 3 B3"]
    assert send(table.play("undo\nundo"), chat) == []


def test_a_bare_hold_replaces_nothing():
    assert send(rolled(), "Red: !move 1 C3\nRed: !hold") == ["move Red 1 C3", "hold Red"]


def test_a_changed_move_goes_before_the_hold_that_followed_the_first():
    chat = "Red: !move 1 C3\nRed: !hold\nRed: !move 1 C2\nRed: !move 1 C4"
    assert send(table := placed(BY_POST, players=2), chat) == []
    assert send(table.play("roll-moves --dice 3,3,3,3,3,3"), chat) == ["move Red 1 C4", "hold Red"]
    assert send(table, chat) == []


@pytest.mark.parametrize("typed", ["!place B2, B3 and C3", "!поставить B2, B3 и C3"])
def test_tiles_may_be_listed_in_words(typed):
    assert send(founded(BY_POST, players=2), f"Red: {typed}") == ["place Red B2 B3 C3"]


@pytest.mark.parametrize("typed", ["!challenge Blue at E3", "!challenge blue e3", "!вызов Blue на E3"])
def test_a_challenge_names_its_tile_without_an_option(typed):
    table = facing("Red 1 E2, Red 2 E3", BY_POST, players=2).play("next-phase\nnext-phase")
    assert send(table, f"Red: {typed}") == ["challenge Red Blue --tile E3"]


@pytest.mark.parametrize("typed", ["*!move 1 C4*", "_!move 1 C4_", "- !move 1 C4", "right then !move 1 C4."])
def test_an_order_that_does_not_begin_its_line_is_pointed_out_until_it_is_sent_again(typed):
    table, chat = rolled(), f"Red: {typed}\nRed: !move 2 C3\nBlue: Yes! Move on!\nnobody: try !hold"
    assert send(table, chat) == ["move Red 2 C3"]
    assert "• move 1 C4 — not read" in table.reply and not {"Blue", "nobody."} & {*table.reply.split()}
    send(table, f"{chat}\nRed: !move 1 C2")
    assert "not read" not in table.reply


def test_a_refusal_is_not_repeated_once_its_player_has_put_it_right():
    table, chat = rolled(), "Red: !mvoe 1 C3\nRed: !move 1 H8\nRed: !challenge Blue\nRed: !move 1 C3"
    send(table, chat)
    assert table.reply.startswith("Orders: 1 recorded, 1 waiting and 2 refused.")
    send(table.play("next-phase"), chat)
    assert table.reply.startswith("Orders: 1 refused and 3 dealt with before.")
    refused, passed_over = table.reply.split("\n")[3:]
    assert refused.startswith("• challenge Blue — refused")
    assert passed_over.startswith("• mvoe 1 C3, move 1 H8 and move 1 C3 — passed over")


def test_a_move_that_waited_is_told_its_refusal_though_a_later_one_was_recorded():
    table, chat = placed(BY_POST, players=2), "Red: !move 1 E2\nRed: !hold 2"
    assert send(table, chat) == ["hold Red 2"] and "move 1 E2 — waiting" in table.reply
    send(table.play("roll-moves --dice 1,1,1,1,1"), chat)
    assert "move 1 E2 — refused" in table.reply


def test_repeated_lines_count_separately_and_only_in_their_turn():
    table = league("tracks.gold.start=9")
    assert len(send(table, "Red: !spend 1 gold\nRed: !spend 1 gold")) == 2
    assert len(send(table, "Red: !spend 1 gold\nRed: !spend 1 gold\nRed: !Spend 1 gold.")) == 1
    assert len(send(table.play("end-turn"), "Red: !spend 1 gold")) == 1


def test_an_undone_line_stays_out_though_its_words_were_sent_before():
    table, chat = rolled(), "Red: !move 1 C3\nRed: !move 1 C2\nRed: !move 1 C3"
    assert send(table, chat) == ["move Red 1 C3"]
    assert send(table.play("undo"), chat) == []


@pytest.mark.parametrize(
    ("before", "after", "again"),
    [
        ("end-turn", "undo\nundo\nend-turn", False),
        ("end-turn", "undo\nundo", True),
        ("end-turn\nundo", "undo\nend-turn", True),
        ("note first", "correct {last} --add end-turn --reason forgot", False),
    ],
)
def test_a_line_stays_with_its_turn_when_the_turns_end_changes(before, after, again):
    table = league().play(before)
    last = table.entries
    send(table, "Red: !challenge Blue")
    assert bool(send(table.play(after.format(last=last)), "Red: !challenge Blue")) == again


def test_timed_lines_are_known_by_their_time():
    table, line = league("tracks.gold.start=9"), "Red: !spend 1 gold"
    assert len(send(table, line, at=[0])) == 1
    assert len(send(table, line, at=[7])) == 1  # a paste of only what is new
    assert send(table, f"{line}\n{line}", at=[0, 7]) == []
    assert send(table.play("end-turn"), f"{line}\n{line}", at=[0, 7]) == []


def test_neither_another_time_zone_nor_an_edit_records_a_line_again():
    table = league("tracks.gold.start=9")
    send(table, "Red: !spend 1 gold", at=[0])
    assert send(table, "Blue: hello\nRed: !spend 1 gold", at=[-30, 180]) == []
    assert send(table, "Blue: hello\nRed: !spend 2 gold", at=[-30, 0]) == []
    assert "refused: it was edited" in table.reply


@pytest.mark.parametrize("minutes_later", [7, 61, 27 * 60])
def test_a_gap_that_no_time_zone_makes_is_a_second_result(minutes_later):
    table = league()
    assert send(table, "Red: !won Blue", trust=True, at=[0]) == [WON]
    assert send(table, "Blue: hello\nRed: !won Blue", trust=True, at=[-30, minutes_later]) == [WON]


def test_only_messages_since_the_turn_began_count():
    table = rolled()
    assert send(table, "Red: !hold", at=[-120]) == []
    assert send(table, "Red: !hold", at=[-120], since=SOON - timedelta(days=1)) == ["hold Red"]


def test_a_rebuilt_ledger_knows_its_lines(campaign):
    table, chat = league("tracks.gold.start=9"), "Red: !spend 1 gold\nRed: !spend 2 gold"
    send(table, chat)
    table.play("undo").save(Path("old.campaign"))
    campaign("export again.play")
    campaign("--file new.campaign record again.play")
    assert "2 dealt with before" in campaign("--file new.campaign import chat -", stdin=chat).out


WON = "battle Red Blue --winner Red"


@pytest.mark.parametrize(
    ("chat", "trust", "recorded"),
    [
        ("Red: !won Blue", False, []),
        ("Red: !won Blue", True, [WON]),
        ("Red: !won Blue\nRed: !confirm", False, []),
        ("Blue: !confirm\nRed: !won Blue", False, []),
        ("Red: !won Blue\nGreen: !confirm Red", False, []),
        ("Red: !won Blue 7-13\nBlue: !confirm", False, [f"{WON} --score 13-7"]),
        ("Red: !won Blue\nBlue: !lost Red 13:7", True, ["battle Blue Red --winner Red --score 7-13"]),
        ("Red: !drew Blue\nBlue: !drew Red", False, ["battle Red Blue --draw"]),
        ("Red: !won Blue 13-7\nBlue: !lost Red 12-7", True, []),
        ("Red: !won Blue\nBlue: !won Red", True, []),
        ("Red: !won Blue\nBlue: !won Red\nBlue: !confirm", False, []),
        ("Red: !won Blue\nBlue: !won Red\nBlue: !confirm Red", True, [WON]),
        ("Red: !lost Blue\nRed: !won Blue", True, [WON]),
        ("Red: !won Blue\nGreen: !drew Blue\nBlue: !confirm", False, [WON]),
        ("Red: !won Blue\nBlue: !confirm\nRed: !won Blue 20-0", False, [WON]),
        ("Red: !won Blue\nBlue: !confirm\nBlue: !drew Red", True, [WON, "battle Blue Red --draw"]),
        (
            "Red: !won Blue\nBlue: !confirm\nBlue: !lost Red\nRed: !confirm",
            False,
            [WON, "battle Blue Red --winner Red"],
        ),
        ("Red: !won Blue\nBlue: !confirm\nRed: !won Blue\nBlue: !confirm", False, [WON, WON]),
    ],
)
def test_a_result_takes_both_sides(chat, trust, recorded):
    table = league()
    assert send(table, chat, trust) == recorded
    assert send(table, chat, trust) == []


@pytest.mark.parametrize("trust", [True, False])
def test_a_report_confirms_a_result_that_was_typed(trust):
    table, chat = league().play(f"{WON} --score 13-7"), "Blue: !lost Red\nRed: !won Blue 13-7"
    assert send(table, chat, trust) == []
    assert send(table, f"{chat}\nRed: !won Blue\nBlue: !confirm", trust) == [WON]


@pytest.mark.parametrize("undo", ["", "undo"])
@pytest.mark.parametrize("echo", ["!lost Red", "!confirm"])
def test_the_other_sides_word_adds_nothing_to_a_trusted_report(undo, echo):
    table = league()
    send(table, "Red: !won Blue", trust=True)
    assert send(table.play(undo), f"Red: !won Blue\nBlue: {echo}", trust=True) == []


@pytest.mark.parametrize(
    ("then", "chat", "games"),
    [
        ("", "Blue: !lost Red", 0),
        ("", "Red: !won Blue 13-7\nBlue: !confirm", 0),
        ("", "Red: !won Blue\nBlue: !lost Red 13-7", 0),
        ("", "Red: !won Blue\nBlue: !confirm", 1),
        ("", "Blue: !lost Red 20-0", 1),
        ("", "Red: !challenge Blue\nBlue: !lost Red 13-7", 1),
        ("challenge Blue Red", "Blue: !lost Red 13-7", 1),
        ("end-turn", "Blue: !lost Red 13-7", 1),
    ],
)
def test_a_report_that_comes_a_turn_late_is_no_second_game(then, chat, games):
    table = league().play(f"{WON} --score 13-7\nend-turn\n{then}")
    assert sum(line.startswith("battle") for line in send(table, chat, trust=True)) == games
    assert send(table, chat, trust=True) == []


def test_a_report_against_a_trusted_one_is_a_dispute():
    table = league()
    send(table, "Red: !won Blue", trust=True)
    assert (send(table, "Red: !won Blue\nBlue: !won Red", True), "disagrees with entry" in table.reply) == (
        [],
        True,
    )


def test_a_report_that_is_refused_uses_up_no_confirmation():
    table = facing("Red 1 E2", BY_POST).play("next-phase\nnext-phase\nchallenge Red Blue")
    chat = "Green: !won Blue\nRed: !won Blue\nBlue: !confirm"
    assert send(table, chat) == [WON]
    assert "2 recorded and 1 refused" in table.reply
    assert send(table, chat) == []


def test_a_postponement_takes_both_sides():
    table = at_war()
    assert (
        send(table, "Red: !postpone Blue --until 11 April 2026\nRed: !postpone Blue --until 2026-04-12") == []
    )
    chat = "Red: !postpone Blue --until 2026-04-12\nBlue: !postpone Red"
    assert (send(table, chat), send(table, chat)) == (["postpone Blue Red --until 2026-04-12"], [])


def test_spending_waits_for_the_mines():
    table = at_war()
    assert (send(table, "Red: !spend 100 gold"), "waiting: the mines" in table.reply) == ([], True)
    assert send(table.play("roll-mines --dice 4"), "Red: !spend 100 gold") == ["spend Red 100 gold"]


def test_an_action_goes_before_its_players_later_orders():
    table = placed(BY_POST, "empires.movement=1", 'actions.forced_march.do=["march 3"]', players=2)
    chat = "Blue: !move 1 D2\nRed: !do forced march\nRed: !move 1 D2"
    assert send(table, chat) == ["do Red forced_march", "move Red 1 D2"]


def test_an_action_follows_the_result_that_its_player_reported_before_it():
    table = league('actions.boast.if="wins"')
    assert send(table, "Red: !won Blue\nRed: !do boast\nBlue: !confirm") == [WON, "do Red boast"]


def test_an_action_waits_for_real_dice_or_takes_the_ledgers():
    rules = "tracks.gold.start=0", 'actions.dig.do=["gain D6 gold"]'
    assert send(league(*rules).load_dice(4), "Red: !do dig") == ["do Red dig --dice 4"]
    table = league(*rules, "dice.real_only=true")
    assert (send(table, "Red: !do dig"), "waiting: it needs a roll" in table.reply) == ([], True)


def test_a_flood_is_cut_short_and_spoils_nobody(monkeypatch):
    monkeypatch.setattr("ledger.limits.CHAT_ORDERS", 3)
    table = rolled()
    assert send(table, "Red: !won Blue\n" * 9 + "Blue: !hold") == ["hold Blue"]
    assert "6 more orders from Red refused" in table.reply


def test_the_command_shows_a_dry_run_and_takes_no_ruling(campaign):
    rolled().save(Path("war.campaign"))
    assert "would be recorded" in campaign("import chat - --dry-run", stdin="Red: !hold").out
    campaign("import chat - --force because", status=2, stdin="Red: !hold")
    campaign("import chat - --since soon", status=2, stdin="Red: !hold")
    assert campaign("status --json").json["waiting_for"] == ["Red", "Blue"]


def _orders(chance, name, home):
    tiles = ["C2", "D2", "E2", "C4", "D4", "C3", "E3", "B4", "B5", "C5"]
    orders = [f"!place {home} {home} {home}"]
    orders += [f"!move {chance.randint(1, 3)} {chance.choice(tiles)}" for _ in range(4)]
    orders += [f"!challenge {other}" for other in chance.sample(["Red", "Blue", "Green"], 2)]
    chance.shuffle(orders)
    return [f"{name}: {order}" for order in [*orders, "!hold"]]


def _interleaved(chance, queues):
    turns = [at for at, queue in enumerate(queues) for _ in queue]
    chance.shuffle(turns)
    lines = list(map(iter, queues))
    return [next(lines[at]) for at in turns]


@settings(max_examples=12)
@given(st.integers(0, 10**6), st.booleans())
def test_the_interleaving_changes_nothing_and_no_order_is_recorded_twice(seed, by_post):
    chance = random.Random(seed)
    queues = [_orders(chance, *each) for each in (("Red", "B2"), ("Blue", "F2"), ("Green", "B6"))]
    one, other, grown = (
        founded(f"empires.by_post={str(by_post).lower()}", "empires.movement=3", players=3) for _ in range(3)
    )
    chat = _interleaved(chance, queues)
    assert send(one, "\n".join(chat)) == send(other, "\n".join(_interleaved(chance, queues)))
    assert (views_of(one.state), advise(one.state).open) == (views_of(other.state), advise(other.state).open)
    assert one.state.armies.placed()

    for stop in (8, 16, 16, 24, 24):
        if send(grown, "\n".join(chat[:stop]), at=range(stop)) and chance.random() < 0.5:
            grown.play("undo")
    assert max(Counter(sent for entry in grown.history.log for sent in entry.sent).values()) == 1


def test_a_result_waits_for_its_fight_on_the_stage_and_then_only_confirms_it():
    table, reports = monastery().play("fight start Crane Tiger"), "Crane: !won Tiger\nTiger: !lost Crane"
    assert send(table, reports) == []
    assert "waiting: the referee has yet to end that fight" in table.reply
    assert send(table.play("fight end --winner Crane"), reports) == []
    assert "it agrees with entry 5" in table.reply


@pytest.mark.parametrize("trust", [True, False])
@pytest.mark.parametrize("first_import", [1, 2, 3])
def test_a_report_after_ones_own_confirmation_is_the_same_game(first_import, trust):
    table, chat = league(), ["Red: !won Blue", "Blue: !confirm", "Blue: !lost Red"]
    assert send(table, "\n".join(chat[:first_import]), trust) + send(table, "\n".join(chat), trust) == [WON]
    assert "waiting" not in table.reply
