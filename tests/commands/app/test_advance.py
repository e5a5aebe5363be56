"""`advance` (T2): its steps, its deadline, and what it tells the players."""

from pathlib import Path

import pytest

from commands.files.chat.messages import ChatMessage
from commands.rules.referee import advise
from ledger.errors import Refused
from ledger.words.chat_text import units
from projections.output.chats import messages
from projections.views.core.lines import order_line
from tests.support.chat_club import ChatClub
from tests.support.stand_in import StandIn
from tests.support.table import Table

BY_POST, TWO_STEPS = "empires.by_post=true", "empires.movement=2"
PLACED = "Red: !place D3 D3 D3\nBlue: !place A2 A1 A1"
AT_WAR = f"{PLACED}\nBlue: !move 1 C3\nBlue: !hold\nRed: !hold\nBlue: !challenge Red"


def war(*settings, rules="empires"):
    sets = " ".join(f"--set {each}" for each in settings)
    table = Table(f"new War --rules {rules} --size 6x5 {sets}").seed_dice(1)
    return table.play("join Red --capital D3 --mine D2\njoin Blue --capital A1")


def club(rules):
    Path("club.toml").write_text(f'extends = "league"\n{rules}', encoding="utf-8")
    return Table("new Club --rules club.toml\njoin Red\njoin Blue")


def advance(table, chat="", close=False):
    """Return the steps that no player sent. The table keeps the post, and any reason for stopping."""
    lines = [line.split(": ", 1) for line in chat.splitlines()]
    receipt = table.advance([ChatMessage((name,), None, text) for name, text in lines], close)
    table.post, table.stopped = messages(receipt.advanced.post.post, "text")[0], receipt.advanced.stopped
    return [order_line(each.entry.order, table.state.names) for each in receipt.recorded if not each.entry.sent]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_turn_takes_three_runs_and_a_seasons_first_four(seed):
    players = ChatClub(seed)
    turn = ["movement", "war", "mines"]
    assert [players.turn() for _ in range(3)] == [["placement", *turn], turn, turn]
    sent = {entry.order.command for entry in players.table.history.log if entry.sent}
    assert {"place", "move", "challenge", "battle"} <= sent


def test_with_no_players_it_does_nothing():
    table = Table("new War --size 6x5")
    assert (advance(table, close=True), table.stopped, table.entries) == ([], None, 1)


def test_it_does_owed_actions_and_rolls_once_and_plays_the_move_that_waited_for_the_roll():
    table = war(BY_POST, rules="badlands")
    assert advance(table) == ["do Red event", "do Blue event"]
    assert advance(table, f"{PLACED}\nRed: !move 1 D4") == ["next-phase", "roll-moves"]
    assert table.armies("Red")[1] == "D4"
    assert advance(table) == []


def test_without_a_deadline_it_stops_in_the_last_phase():
    table = war(BY_POST, TWO_STEPS)
    assert advance(table, AT_WAR) == ["next-phase", "roll-mines"]
    assert (advance(table), table.turn) == ([], (1, 1))


def test_a_phase_that_the_orders_have_closed_is_not_followed_by_closing_the_next():
    table = war(BY_POST, TWO_STEPS)
    assert advance(table, PLACED, close=True) == ["next-phase"]
    assert list(advise(table.state).waiting) == table.state.players.active()


def test_a_silent_player_is_placed_held_and_made_to_challenge_and_their_game_is_postponed():
    table = war(BY_POST, TWO_STEPS)
    assert advance(table, "Blue: !place A2 A1 A1", close=True) == ["place Red D3 D3 D3", "next-phase"]
    assert "The deadline had passed" in table.post
    assert advance(table, "Blue: !move 1 C3", close=True) == ["next-phase"]
    assert advance(table, close=True) == ["challenge Blue Red", "next-phase", "roll-mines"]
    assert advance(table, close=True) == ["postpone Blue Red", "end-turn"]
    assert "The turn that ended" in table.post and "Blue v Red, postponed" in table.post
    noted = [entry.order.command for entry in table.history.log if entry.note]
    assert noted == ["place", "challenge", "postpone"]


def test_at_a_table_the_moves_behind_a_silent_players_go_are_played():
    table = war(TWO_STEPS).play("place Blue A2 A1 A1\nplace Red D3 D3 D3")
    assert advance(table, "Red: !move 1 D4\nRed: !move 2 E3", close=True)[:2] == ["next-phase", "hold Blue"]
    assert table.armies("Red") == {1: "D4", 2: "E3", 3: "D3"}


def test_banners_settle_their_tiles_as_movement_closes():
    table = Table(f"new War --rules banners --size 6x5 --set {BY_POST} --set {TWO_STEPS}")
    table.play("join Red --capital D3\njoin Blue --capital A1")
    advance(table, close=True)
    advance(table, "Red: !move 1 F3", close=True)
    assert (table.tile("F3")[0], table.turn) == ("Red", (1, 1))
    assert advance(table, close=True)[0] == "end-turn"


def test_in_a_seasons_last_turn_it_stops_at_a_battle_and_keeps_what_it_did():
    table = war(BY_POST, TWO_STEPS, "calendar.turns=1")
    advance(table, AT_WAR)
    assert advance(table, "Red: !claim E3", close=True) == []
    assert "The battle between Blue and Red has no result" in table.stopped.message


def test_with_real_dice_it_rolls_nothing_and_closes_no_movement_that_has_no_rolls():
    table = war(BY_POST, "dice.real_only=true")
    assert advance(table, PLACED) == ["next-phase"]
    assert any("`roll-moves` is left to you" in remark for remark in table.session.remarks)
    assert (advance(table, close=True), "`roll-moves` is left to you" in table.stopped.message) == ([], True)


def test_an_actions_target_is_chosen_only_as_the_turn_ends():
    table = club('[actions.feud]\non = "join"\nchoose = "opponent"\ndo = ["gain 1 points"]')
    assert advance(table) == []
    assert advance(table, "Red: !do feud Blue", close=True) == ["do Blue feud Red", "end-turn"]


def test_a_deck_of_territories_keeps_its_open_game():
    table = Table("new Turf --rules territories\njoin Red\njoin Blue")
    table.play(
        order_line(
            next(each for each in advise(table.state).options if each.command == "challenge"), table.state.names
        )
    )
    assert (advance(table, close=True), len(advise(table.state).open)) == (["end-turn"], 1)


def test_it_never_picks_the_winner_of_a_fight_on_the_stage():
    table = Table("new Hill --rules monastery\njoin Red\njoin Blue")
    assert advance(table, close=True) == ["end-turn"]
    table.play("fight start Red Blue")
    assert (advance(table, close=True), "fight" in table.stopped.message) == ([], True)


def test_an_action_that_owes_itself_is_not_done_for_ever():
    table = club('[actions.toil]\non = "join"\ndo = ["owe toil"]')
    with pytest.raises(Refused, match="keep making more to do"):
        advance(table)


def test_a_refusal_is_told_once_and_in_words():
    table = club('[actions.boast]\nif = "wins >= 2"\ndo = ["gain 1 points"]')
    advance(table, "Red: !do boast")
    assert "refused: Red can't do boast now" in table.post and not {"`", ">"} & set(table.post)
    advance(table, "Red: !do boast")
    assert "refused" not in table.post
    table.refuses("do Red boast", "`wins >= 2`")


def test_a_rosters_gains_take_one_line():
    table = club('[units.tracks.xp]\n[actions.drill]\neach = "unit"\ndo = ["gain 1 xp"]')
    table.play("\n".join(f"unit add Red Scout{number}" for number in range(16)))
    advance(table, "Red: !do drill")
    answer = next(line for line in table.post.splitlines() if line.startswith("• do drill"))
    assert answer.endswith("Units of Red: xp +1 for 16 of them.")
    assert "Scout7: xp" not in table.post and "Scout7 gains" not in table.post


def test_the_answer_shows_no_phone_number():
    table = club("").play('handle Red "+44 7700 900123"\nhandle Blue 447700900456')
    advance(table, "+44 7700 900123: !won @447700900456\n+44 7700 900789: !hold")
    assert "From Red:" in table.post and "…89" in table.post and "7700" not in table.post


@pytest.fixture
def ledger(tmp_path):
    Path("chat.txt").write_text(PLACED, encoding="utf-8")
    return war(BY_POST).save(tmp_path / "war.campaign")


def test_the_answer_is_split_and_escaped_for_its_chat(campaign, ledger):
    Path("chat.txt").write_text(
        "\n".join(f"Red: !claim *{n}*.example.com" for n in range(40)), encoding="utf-8"
    )
    texts = campaign("advance chat.txt --for discord").out.split("────────")[2::2]
    assert len(texts) > 1 and max(units(text.strip()) for text in texts) <= 2000
    assert "\\*7\\*" in "".join(texts) and "example.com" not in "".join(texts)


def test_a_dry_run_stops_at_the_first_roll_and_an_idle_run_writes_nothing(campaign, ledger):
    before = ledger.read_bytes()
    answer = campaign("advance chat.txt --dry-run")
    assert "would be recorded as entry 4" in answer.out and "step" not in answer.out
    assert "Would be entry 7: roll-moves" in answer.err and "The ledger would roll here." in answer.err
    assert ledger.read_bytes() == before
    campaign("advance chat.txt")
    before = ledger.read_bytes()
    campaign("advance chat.txt")
    assert ledger.read_bytes() == before


def test_it_answers_in_russian(campaign, ledger):
    answer = campaign("advance chat.txt --close --lang ru")
    assert "Приказы: принято 2." in answer.out and "закроет эту фазу" in answer.err


def test_sending_needs_its_address_first_and_prints_what_did_not_arrive(campaign, ledger, monkeypatch):
    campaign("advance chat.txt --send", status=2)
    assert campaign("status --json").json["entries"] == 3
    server = StandIn()
    try:
        monkeypatch.setenv("CAMPAIGN_WEBHOOK", server.discord)
        assert campaign("advance chat.txt --send").out == ""
        assert "**From Red**" in server.chat[0] and server.chat[-1].format == "PNG"
        Path("chat.txt").write_text("Red: !claim Z9", encoding="utf-8")
        monkeypatch.setenv("CAMPAIGN_WEBHOOK", server.discord + "wrong")
        failed = campaign("advance chat.txt --send", status=1)
    finally:
        server.close()
    assert "claim Z9 — refused" in failed.out and "--message" not in failed.err


def test_only_a_club_that_plays_by_chat_hears_of_it(campaign):
    campaign("new War --rules badlands --size 6x5")
    assert "advance" not in campaign("join Red --capital D3").out + campaign("status").out
    assert "campaign advance" in campaign("handle Red redhand").out
    assert "`advance FILE`" in campaign("status").out


def test_it_is_no_line_of_a_play_file():
    club("").refuses("advance --close", "Run it by itself", status=2)


ERRANDS = """extends = "empires"
[actions.call_home]
choose = "army"
do = ["recall"]
[actions.give_up]
choose = "own tile"
do = ["release"]
[actions.taunt]
choose = "opponent"
do = ["gain 1 gold"]
"""


def errands():
    Path("errands.toml").write_text(ERRANDS, encoding="utf-8")
    table = war(BY_POST, TWO_STEPS, rules="errands.toml")
    advance(table, PLACED)
    return table


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("do call home army 1", "Blue does call home (army 1)."),
        ("do give_up at B1", "Blue does give up (B1)."),
        ("do taunt against Red", "Blue does taunt (against Red)."),
        ("do call_home 9", 'has no army "9"'),
        ("do call_home", "call home needs its target"),
        ("call home 1", "Write it like: do call home 1"),
    ],
)
def test_an_action_is_read_and_told_in_the_words_of_the_post(order, told):
    table = errands()
    advance(table, f"Blue: !{order}")
    assert told in table.post


def test_a_leagues_players_are_told_only_of_its_own_orders():
    table = club("")
    advance(table, "Red: !postpone Blue")
    assert "The orders are challenge, spend, do, won, lost, drew and confirm." in table.post


def test_status_keeps_a_players_tasks_apart(campaign):
    campaign(f"new War --rules badlands --size 6x5 --set {BY_POST}")
    campaign("join Red --capital D3")
    assert "Red to place 3 armies; to do event" in campaign("status").out


def test_after_the_end_there_is_nothing_to_close():
    table = club("").play("finish --winner Red")
    assert (advance(table, close=True), table.stopped) == ([], None)
