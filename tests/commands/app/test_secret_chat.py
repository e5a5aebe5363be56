"""Secret orders by chat (E20): how they are played, and that nothing tells the referee of them."""

from datetime import datetime, timedelta
from pathlib import Path

import pytest

from commands.app.chat.offers import present
from commands.files.chat.messages import ChatMessage
from projections.output.chats import messages
from projections.views.core.lines import bare_line
from tests.support.givens import placed

SOON = datetime.now().astimezone().replace(second=0, microsecond=0) + timedelta(hours=1)


def unrolled(*settings):
    return placed("empires.secret=true", *settings, players=2).seed_dice(1)


def rolled(*settings):
    return unrolled(*settings).play("roll-moves --dice 3,3,3,3,3,3")


def send(table, text, seconds=1):
    """Import one message of Red's, and return the answer."""
    message = ChatMessage(("Red",), SOON + timedelta(seconds=seconds), text)
    return "\n".join(table.import_chat([message]).reply)


def orders(table):
    return [bare_line(entry, table.state.names) for entry in table.history.log if entry.sent]


def post(table, close=False):
    return "\n".join(messages(table.advance(close=close).advanced.post.post, "text"))


@pytest.mark.parametrize("start", [rolled, unrolled])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("!hold", "!move 1 C2\n!support 2 B3\n!move 3 A2"),
        ("!move 1 C2\n!hold", "!hold 1\n!hold 2\n!hold 3\n!hold"),
        ("!mvoe 1 C2", "!hodl"),
        ("so !hold", "- !move 1 C2\n- !move 2 C2"),
        ("!claim C2", "!challenge Blue"),
        ("!do rest !move 1 C2", "!move 9 Z9"),
    ],
)
def test_the_answers_are_the_same_whatever_was_ordered(start, one, other):
    tables = start("empires.banners=true"), start("empires.banners=true")
    for _ in ("first import", "second import"):
        assert send(tables[0], one) == send(tables[1], other)


def test_a_bare_hold_waits_for_the_roll_and_makes_an_entry_for_each_army():
    table = unrolled()
    assert "a secret order — waiting" in send(table, "!move 2 B3\n!hold")
    post(table)
    assert orders(table) == ["move Red 2 B3", "hold Red 1", "hold Red 3"]


def test_a_later_order_replaces_an_earlier_one_as_they_were_sent():
    table = rolled()
    send(table, "!move 1 C2", seconds=10)
    send(table, "!move 1 B3", seconds=30)
    assert "refused" in send(table, "!move 1 A2", seconds=20)
    send(table, "!move 1 Z9\n!hold", seconds=40)
    assert table.play("next-phase").armies("Red")[1] == "B3"


@pytest.mark.parametrize(
    ("text", "ends"), [("!hold 1\n!move 3 D2", ("B2", "D2")), ("!move 3 D2\n!hold 1", ("B2", "B2"))]
)
def test_the_home_guard_counts_the_orders_that_came_before(text, ends):
    table = rolled()
    send(table, f"!move 1 D2\n!move 2 D2\n{text}")
    armies = table.play("next-phase").armies("Red")
    assert (armies[1], armies[3]) == ends


def test_only_the_deadline_closes_movement_and_its_post_tells_the_marches():
    table = rolled().play("hold Blue")
    send(table, "!move 1 D2\n!hold")
    reminder = post(table)
    assert (table.state.progress.phase, "Red: to move" in reminder) == ("movement", False)
    assert "privately" in reminder
    assert "gives a secret order" not in reminder
    assert "Red: army 1 → D2" in post(table, close=True)


def test_movement_stays_open_when_no_army_can_move():
    table = unrolled("empires.movement=0")
    post(table)
    assert table.state.progress.phase == "movement"


def test_the_page_offers_support_and_a_new_order_for_an_army_that_has_one():
    table = rolled("empires.banners=true", 'empires.overrun="support > 1"').play("hold Red 1")
    now = present(table.state, table.entries)
    own = now.players[table.state.players.called("Red")]
    assert {each.head for each in own.offers if each.army == 1} == {"!move 1", "!hold 1", "!support 1"}
    assert (now.is_secret, own.ordered) == (True, {1})


def test_a_refusals_reason_is_for_its_player_alone_even_on_a_later_run(campaign):
    rolled().save(Path("war.campaign"))
    Path("red.txt").write_text("Red: !move 1 Дальний Лес\n", encoding="cp1251")
    Path("blue.txt").write_text("Blue: !move 1 A8\n")
    first = campaign("import chat red.txt blue.txt")
    assert first.out.count("a secret order — refused") == 2
    assert "windows-1251" in first.err
    assert not any(word in first.out + first.err for word in ("Лес", "A8", "move 1"))
    later = campaign("import chat red.txt --for-player blue")
    assert "move 1 A8 — refused: " in later.out
    assert "Лес" not in later.out + later.err


def test_a_dry_run_of_the_deadline_tells_nothing_unless_asked(campaign):
    rolled().play("move Blue 1 E2").save(Path("war.campaign"))
    Path("red.txt").write_text("Red: !move 1 D2\n!hold\n!hold\n")
    blind = campaign("advance red.txt --close --dry-run")
    assert "Movement would close" in blind.err
    assert not any(tile in blind.out + blind.err for tile in ("D2", "E2"))
    assert "move 1 D2" in campaign("advance red.txt --close --dry-run --secrets").out


def test_support_is_sent_openly_where_nothing_is_secret_and_needs_banners():
    table = placed("empires.by_post=true", "empires.banners=true", players=2)
    assert "support 1 B3 — recorded" in send(table, "!support 1 B3")
    assert "not an order" in send(placed("empires.by_post=true", players=2), "!support 1 B3")


def test_a_player_whose_orders_are_all_in_is_still_told_the_rolls():
    table = unrolled()
    send(table, "!hold")
    assert "Red\n• army 1 on B2, " in post(table)


def test_a_post_lists_no_armies_of_a_leaver():
    table = rolled()
    assert "Blue: army 1 →" in post(table)
    told = post(table.play("leave Blue"))
    assert "Red: army 1 →" in told
    assert "Blue: army 1 →" not in told


def test_the_form_of_several_private_chats_is_named_once(campaign):
    rolled().save(Path("war.campaign"))
    for player in ("Red", "Blue"):
        Path(f"{player}.txt").write_text(f"{player}: !hold")
    answer = campaign("import chat Red.txt Blue.txt")
    assert (answer.out + answer.err).count("Read as") == 1


def test_advance_tells_the_referee_one_players_reasons_and_keeps_them_out_of_the_post(campaign):
    rolled().save(Path("war.campaign"))
    Path("chat.txt").write_text("Red: !move 1 Nowhere\nBlue: !move 1 A8\n")
    told = campaign("advance chat.txt --for-player Blue")
    assert "move 1 A8 — refused: " in told.err
    assert ("move 1" in told.out, "Nowhere" in told.out + told.err) == (False, False)
