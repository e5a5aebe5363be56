"""The inbox: each line of a chat has one fate (T1)."""

import random
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import timedelta, timezone
from pathlib import Path

import pytest
from msgspec import structs

from commands.app.requests import ChatImport, Request
from commands.files.chat.messages import AccountMention, Chat, ChatMessage
from ledger.storage import store
from projections.views.core.lines import bare_line
from tests.commands.app.test_chat import BY_POST, SOON, WON, rolled, send
from tests.support.givens import league, placed

GOLD = "tracks.gold.start=1000"
LONG_AGO = SOON - timedelta(days=30)


def said(name, minute, text, id=None, account=None, edited=None, **more):
    """A message. `edited` is the minute of its edit, or True for a mere mark."""
    if id or account:
        more |= {"service": "telegram", "chat_id": "1", "id": str(id or ""), "account": account or name}
    edited_at = None if edited in (None, True) else SOON + timedelta(minutes=edited)
    at = SOON + timedelta(minutes=minute)
    return ChatMessage((name,), at, text, edited=edited is not None, edited_at=edited_at, **more)


def take(table, *messages, since=None, trust=False):
    receipt = table.import_chat(list(messages), since, trust)
    table.reply = "\n".join(receipt.reply)
    return [bare_line(each.entry, table.state.names) for each in receipt.recorded]


def test_a_refused_order_is_not_recorded_days_later():
    table, first = league("tracks.gold.start=10"), said("Red", 0, "!spend 30 gold")
    assert take(table, first) == [] and "refused" in table.reply
    assert take(table.play("gain Red 90 gold"), first) == [] and "refused" not in table.reply
    assert take(table, first, said("Red", 9, "!spend 30 gold")) == ["spend Red 30 gold"]


@pytest.mark.parametrize("keeps_inbox", [True, False])
def test_neither_a_corrected_result_nor_a_new_handle_records_a_line_again(keeps_inbox):
    table = league(GOLD).play("handle Red bob")
    chat = said("bob", 0, "!spend 30 gold"), said("bob", 1, "!won Green 13-7"), said("Green", 2, "!confirm")
    assert len(take(table, *chat)) == 2
    if not keeps_inbox:  # as in a ledger of format 2
        table.history.log.inbox.clear()
    table.play(f'correct {table.entries} "battle Red Green --score 13-9" --reason sheet')
    assert take(table.play("handle Red kim\nhandle Blue bob"), *chat, trust=True) == []
    assert "3 dealt with before" in table.reply


def test_a_report_that_agreed_with_a_typed_result_stays_done_when_that_is_corrected():
    table, chat = league().play(f"{WON} --score 13-7"), "Red: !won Blue 13-7\nBlue: !confirm"
    assert send(table, chat) == []
    assert send(table.play('correct 5 "battle Red Blue --score 13-9" --reason sheet'), chat) == []


@pytest.mark.parametrize("imported_before", [True, False])
def test_a_confirmation_does_not_attach_to_a_dispute_that_the_referee_has_settled(imported_before):
    table, dispute = league(), "Red: !won Blue 13-7\nBlue: !won Red 13-7"
    if imported_before:
        assert send(table, dispute) == [] and "2 waiting" in table.reply
    table.play(f"{WON} --score 13-7")
    assert send(table, f"{dispute}\nGreen: !won Red\nRed: !confirm") == ["battle Green Red --winner Green"]


@pytest.mark.parametrize(("edited", "id"), [(9, 1), (True, None)])
def test_a_confirmation_does_not_cover_a_later_edit_but_a_report_that_agrees_does(edited, id):
    table, report = league(), said("Red", 0, "!won Blue 20-0", id, edited=edited)
    assert take(table, report, said("Green", 1, "!won Blue"), said("Blue", 2, "!confirm")) == []
    assert "their report was edited" in table.reply
    assert take(table, said("Blue", 11, "!lost Red 20-0")) == [f"{WON} --score 20-0"]


@pytest.mark.parametrize("id", [1, None])
def test_an_edited_challenge_is_not_recorded_twice(id):
    table = league()
    before, after = said("Red", 0, "!challenge Blue", id), said("Red", 0, "!challenge Green", id, edited=True)
    assert len(take(table, before)) == 1
    assert take(table, after) == [] and "it was edited" in table.reply
    assert take(table, before) == take(table, after) == [] and "edited" not in table.reply


def test_a_report_and_its_confirmation_meet_across_files_and_turns():
    table = league()
    assert send(table, "Red: !won Blue") == []
    assert send(table.play("end-turn"), "Blue: !confirm") == [WON]


def test_a_report_of_an_owed_battle_is_no_word_on_an_earlier_turns():
    table = league().play(f"{WON}\nend-turn\nend-turn\nend-turn\nchallenge Blue Red")
    chat = said("Red", -120, "!won Blue"), said("Blue", -119, "!lost Red")
    assert take(table, *chat, since=LONG_AGO) == [WON]


def test_a_report_of_a_rematch_is_no_word_on_this_turns_first_game():
    table = league().play(f"{WON}\nchallenge Red Blue")
    assert send(table, "Red: !won Blue\nBlue: !confirm") == [WON]


@pytest.mark.parametrize(("game", "recorded"), [("", []), ("challenge Red Blue", [WON])])
def test_a_report_with_no_open_game_is_closed_after_the_next_turn(game, recorded):
    table = league().play(game)
    send(table, "Red: !won Blue")
    assert send(table.play("end-turn\nend-turn"), "Blue: !confirm") == recorded


def test_a_waiting_order_needs_its_file_no_more_and_lapses_with_its_turn():
    table = placed(BY_POST, players=2)
    send(table, "Red: !move 1 C3\nRed: !claim C3")
    assert take(table.play("roll-moves --dice 3,3,3,3,3,3")) == ["move Red 1 C3"]
    assert take(table.play("end-turn")) == [] and "claim C3 — refused: its turn has ended" in table.reply


def test_an_order_whose_go_has_not_come_is_judged_when_it_does():
    table = placed("empires.movement=1", players=2)
    assert send(table, "Blue: !move 1 B6") == [] and "waiting" in table.reply
    assert send(table, "Red: !hold") == ["hold Red"] and "move 1 B6 — refused" in table.reply


def test_a_bare_hold_leaves_out_an_army_whose_move_was_refused():
    table, chat = rolled(), "Red: !move 1 H8\nRed: !hold"
    assert send(table, chat) == ["hold Red 2", "hold Red 3"]
    assert send(table, f"{chat}\nRed: !hold") == [] and "army 1 was refused" in table.reply
    assert send(table, f"{chat}\nRed: !move 1 C3") == ["move Red 1 C3"]


def test_a_bare_hold_leaves_out_an_army_whose_move_was_misspelt():
    table = rolled()
    assert send(table, "Red: !mvoe 1 C3\nRed: !hold") == ["hold Red 2", "hold Red 3"]
    assert send(table, "Red: !move 1 C3") == ["move Red 1 C3"]


def test_a_bare_hold_does_not_take_an_army_whose_earlier_move_is_edited():
    table = placed(BY_POST, players=2)
    take(table, said("Red", 0, "!move 1 C3", 1), said("Red", 1, "!hold", 2))
    assert take(table, said("Red", 0, "!move 1 B3", 1, edited=5)) == []
    assert take(table.play("roll-moves --dice 3,3,3,3,3,3")) == ["move Red 1 B3", "hold Red"]


def test_a_second_accounts_move_keeps_no_army_out_of_a_bare_hold():
    chat = said("Red", 0, "hello", 1), said("Red", 1, "!move 1 C3", 2, "new"), said("Red", 2, "!hold", 3)
    assert take(rolled(), *chat) == ["hold Red"]


@pytest.mark.parametrize("is_one_file", [True, False])
def test_at_a_table_a_bare_hold_holds_each_of_the_other_armies_at_its_go(is_one_file):
    table, chat = placed("empires.movement=1", players=2), ["Red: !move 1 H8\nRed: !hold", "Blue: !hold"]
    recorded = [line for text in (["\n".join(chat)] if is_one_file else chat) for line in send(table, text)]
    assert recorded == ["hold Red 2", "hold Blue", "hold Red 3"]
    assert "Red holds army 3" in table.reply.partition("From Blue")[0]
    assert send(table, "\n".join([*chat, "Red: !move 1 C3"])) == ["move Red 1 C3"]


@pytest.mark.parametrize("chat", ["!move 1 D2\n!do dash", "!do dash\n!move 1 D2"])
def test_an_action_that_sets_a_pace_goes_before_its_players_moves(chat):
    table = placed(BY_POST, "empires.movement=1", 'actions.dash.do=["march 3"]', players=2)
    assert take(table, said("Red", 0, chat)) == ["do Red dash", "move Red 1 D2"]


@pytest.mark.parametrize("id", [1, None])
def test_an_edit_changes_the_lines_that_wait_and_no_others(id):
    table = league(GOLD)

    def wording(score, edited=None):
        return said("Red", 0, f"!spend 1 gold\n!won Blue {score}", id, edited=edited and (not id or edited))

    assert take(table, wording("13-7")) == ["spend Red 1 gold"]
    for message in (wording("13-8", 2), wording("13-9", 3), wording("13-8", 4), wording("13-7")):
        assert take(table, message) == []
    assert take(table, said("Blue", 5, "!lost Red")) == [f"{WON} --score 13-8"]


@pytest.mark.parametrize("id", [1, None])
def test_an_edit_can_take_a_waiting_line_back_but_add_none_to_a_message_that_is_done(id):
    table = league(GOLD)
    take(table, said("Red", 0, "!won Blue", id), said("Green", 0, "!spend 1 gold", id and 2))
    more = said("Green", 0, "!spend 1 gold\n!spend 2 gold", id and 2, edited=True)
    assert take(table, said("Red", 0, "oops", id, edited=True), more, trust=True) == []


def test_a_reaction_that_is_marked_as_an_edit_changes_nothing():
    table = league()
    take(table, said("Red", 0, "!won Blue", 1))
    assert take(table, said("Red", 0, "!won Blue", 1, edited=9), said("Blue", 2, "!confirm", 2)) == [WON]


def test_a_line_is_known_in_any_form_and_time_zone():
    table, chat = league(GOLD), [said("Red", 0, "!spend 1 gold", 1), said("Blue", 7, "!spend 1 gold", 2)]
    assert len(take(table, *chat)) == 2
    copied = [ChatMessage(each.names, each.at, each.text) for each in chat]
    moved = [structs.replace(each, at=each.at + timedelta(hours=3)) for each in copied]
    same_clock = structs.replace(
        copied[0], at=SOON.replace(tzinfo=timezone(SOON.utcoffset() - timedelta(hours=1)))
    )
    for form in (copied, moved, [same_clock], [structs.replace(each, at=None) for each in copied]):
        assert take(table, *form) == []


@pytest.mark.parametrize("minutes", [180, -180, 330])
def test_a_lone_line_is_known_in_another_form_with_another_time_zone(minutes):
    table = league(GOLD)
    assert len(take(table, said("Red", 300, "!spend 1 gold", 1))) == 1
    assert take(table, said("Red", 300 + minutes, "!spend 1 gold")) == [] and "passed over" in table.reply


def test_a_later_line_counts_in_another_form_whose_clock_is_seen_to_agree():
    table = league(GOLD)
    take(table, said("Red", 0, "!spend 1 gold", 1), said("Blue", 7, "!spend 2 gold", 2))
    assert take(table, said("Blue", 7, "!spend 2 gold"), said("Red", 60, "!spend 1 gold")) == [
        "spend Red 1 gold"
    ]


def test_the_same_result_at_the_same_hour_of_the_next_day_is_a_second_game():
    table = league()
    for start in (0, 24 * 60):
        assert take(table, said("Red", start, "!won Blue"), said("Blue", start + 1, "!confirm")) == [WON]


@pytest.mark.parametrize("step", [1, -1])
def test_a_line_is_known_in_a_copy_that_writes_its_mention_otherwise(step):
    table, mention = league(), AccountMention("<@7>", "Blue")
    export = said("Red", 0, "!challenge <@7>", 1, mentions=(mention,)), said("Blue", 1, "hello", 2)
    first, second = [export, [said("Red", 0, "!challenge @Blue")]][::step]
    assert take(table, *first) == ["challenge Red Blue"]
    assert take(table, *second) == [] and "1 dealt with before" in table.reply


def test_lines_of_one_minute_in_two_files_both_count():
    table = league(GOLD)
    chats = [Chat("a test", [said("Red", 0, f"!spend {amount} gold")]) for amount in (1, 2, 1)]
    assert len(table.campaign.record(Request(ChatImport(chats, None, False))).recorded) == 2


def test_a_line_that_waits_here_is_done_once_another_copy_has_recorded_it():
    table, chat = league(), "Red: !won Blue"
    send(table, chat)
    waiting = table.history.log.inbox.copy()
    assert send(table, chat, trust=True) == [WON]
    table.history.log.inbox = waiting
    assert take(table.play("undo"), trust=True) == []


def test_a_second_account_is_refused_until_the_handle_is_given_again():
    table = league()
    chat = (
        said("Blue", -9999, "hello", 1),
        said("Red", 1, "!won Blue", 2),
        said("Blue", 2, "!confirm", 3, "new"),
    )
    assert take(table, *chat) == [] and "another account" in table.reply
    assert take(table.play("handle Blue Blue"), *chat) == []
    assert take(table, said("Blue", 3, "!confirm", 4)) == []
    assert take(table, said("a new name", 4, "!confirm", 5, "new")) == [WON]


def test_a_handle_that_was_given_by_mistake_takes_its_account_along():
    table = league(GOLD).play("handle Red bob")
    take(table, said("bob", 0, "hello", 1))
    assert take(table.play("undo\nhandle Blue bob"), said("bob", 1, "!spend 1 gold", 2)) == [
        "spend Blue 1 gold"
    ]


def test_a_mention_names_the_accounts_player_whatever_it_reads():
    challenge = said("Red", 1, "!challenge Green", 2, mentions=(AccountMention("Green", "Blue"),))
    assert take(league(), challenge, said("Blue", 2, "hello", 3)) == ["challenge Red Blue"]


@pytest.mark.parametrize(("theirs", "recorded"), [("", 1), ("fouls=5-2", 1), ("fouls=2-5", 0)])
def test_two_reports_agree_only_if_their_figures_do(theirs, recorded):
    table = league("figures.fouls={}")
    lines = send(
        table, f"Red: !won Blue --figure fouls=2-5\nBlue: !lost Red 13-7 {theirs and '--figure'} {theirs}"
    )
    assert [line.split()[-1] for line in lines] == ["fouls=5-2"] * recorded


def test_the_file_keeps_the_inbox_and_a_run_that_does_nothing_leaves_it_unchanged(campaign):
    path = league().save(Path("club.campaign"))
    clean, chat = path.read_bytes(), "Red: secret plans\nRed: !won Blue 13-7\nnobody: !won Green"
    campaign("import chat - --dry-run", stdin=chat)
    assert path.read_bytes() == clean
    campaign("import chat -", stdin=chat)
    kept = path.read_bytes()
    assert b"won Blue 13-7" in kept and b"secret" not in kept and b"won Green" not in kept
    campaign("import chat -", stdin=chat)
    assert path.read_bytes() == kept
    for name in ("out.jsonl", "out.play"):
        campaign(f"export {name}")
        assert "13-7" not in Path(name).read_text()
    campaign("backup safe/")
    for _ in range(2):
        assert "recorded as entry 5" in campaign("import chat -", stdin="Blue: !confirm").out
        campaign("restore safe/club-4.campaign")


def test_mending_keeps_the_inbox(campaign):
    path = league().play("note one\nnote two").save(Path("club.campaign"))
    campaign("import chat -", stdin="Red: !won Blue")
    inbox = store.read(path).inbox
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript("DROP TRIGGER no_delete; DELETE FROM entries WHERE number = 5")
    campaign("export mended.jsonl")
    campaign("restore mended.jsonl")
    assert inbox and store.read(path).inbox == inbox


def test_restoring_an_export_frees_only_the_lines_whose_entries_it_gives_up(campaign):
    league("tracks.gold.start=5").save(Path("club.campaign"))
    campaign("import chat -", stdin="Red: !spend 9 gold")
    campaign("gain Red 90 gold")
    campaign("export early.jsonl")
    campaign("import chat -", stdin="Red: !spend 1 gold")
    campaign("restore early.jsonl")
    answer = campaign("import chat -", stdin="Red: !spend 9 gold\nRed: !spend 1 gold").out
    assert "1 recorded and 1 dealt with before" in answer


def test_only_old_lines_that_the_inbox_lacks_are_reported_as_passed_over():
    table, chat = league(GOLD), [said("Red", -200, "!spend 1 gold"), said("Red", -199, "!spend 2 gold")]
    take(table, chat[0], since=LONG_AGO)
    assert "Passed over: 1 order sent" in " ".join(table.import_chat(chat).remarks)


def _random_message(chance, number, has_ids):
    """Each message has its own number, in the amounts that it spends and in the score that it reports."""
    name, other = chance.sample(["Red", "Blue", "Green"], 2)
    text = chance.choice(
        [f"!spend {number} gold", f"!won {other} {number}-0", f"!won {other} {number}-0", "!confirm"]
    )
    return said(name, number, text, number if has_ids else None)


@pytest.mark.parametrize("seed", range(8))
def test_no_line_counts_twice_however_the_chat_comes(seed):
    chance, table = random.Random(seed), league(GOLD, "calendar.turns=99")
    chat, copies = [], []
    for step in range(60):
        chat.append(_random_message(chance, step + 1, has_ids=seed % 2))
        last = table.history.step(table.history.timeline[-1])
        match chance.choice(["edit", "undo", "correct", "handle", "end-turn", *["import"] * 4]):
            case "edit":
                old = chat[at := chance.randrange(len(chat))]
                text = old.text.replace(" gold", " gold --against Blue").replace("-0", "-0 --name Feud")
                chat[at] = structs.replace(
                    old, text=text, edited=True, edited_at=chat[-1].at if old.id else None
                )
            case "undo" if table.history.undoable[-1] > 4:
                table.play("undo")
            case "correct" if last.sent and not last.struck:
                table.play(f'correct {last.number} "battle Red Blue --score 500-400" --reason wrong')
            case "handle":
                table.play(chance.choice(["handle Red none", "handle Red bob", "handle Blue Blue"]))
            case "end-turn":
                table.play("end-turn")
            case "import":
                copies.append(chat.copy())
                copy = chance.choice([chat, chat, chance.choice(copies)])
                piece = copy[chance.randrange(len(copy)) :][: chance.randint(1, 40)]
                if chance.random() < 0.3:
                    piece = [ChatMessage(each.names, each.at, each.text, edited=each.edited) for each in piece]
                take(table, *piece, since=chance.choice([None, LONG_AGO]), trust=chance.random() < 0.3)
    counted = Counter(sent.at for entry in table.history.log for sent in entry.sent)
    assert len(counted) > 3 and max(counted.values()) == 1
