"""Reading Discord with a bot's token, against a stand-in server."""

import json
import socket
import sqlite3
import traceback
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.app.posting import bot, sending
from ledger import limits
from ledger.errors import LedgerError
from tests.support.bot_stand_in import BOT_TOKEN, CHANNEL, BotStandIn, account_of
from tests.support.stand_in import HANG_UP
from tests.support.table import Table

LEDGER, TOKEN_FILE = Path("club.campaign"), Path("club.campaign.token")
READ = f"import chat discord:{CHANNEL}"


@pytest.fixture(autouse=True)
def server(own_folder, monkeypatch):
    """Point the bot at a stand-in, and fail any test that looks for another host."""
    stand_in, look_up = BotStandIn(), socket.getaddrinfo

    def only_loopback(host, *rest):
        assert host == "127.0.0.1"
        return look_up(host, *rest)

    monkeypatch.setattr(socket, "getaddrinfo", only_loopback)
    monkeypatch.setattr(bot, "API", f"{stand_in.root}/api/v10")
    TOKEN_FILE.write_text(BOT_TOKEN)
    yield stand_in
    stand_in.close()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waited = []
    for module in (bot, sending):
        monkeypatch.setattr(module, "sleep", waited.append)
    return waited


@pytest.fixture
def run(campaign, tmp_path):
    """Run a line on a league of Red, Blue and Gold, and return what it says, which never has the token."""
    Table("new Club --rules league\njoin Red\njoin Blue\njoin Gold").save(tmp_path / LEDGER)

    def run_line(line=READ, status=0, stdin=""):
        answer = campaign(line, status, stdin)
        assert not any(piece in answer.out + answer.err for piece in BOT_TOKEN.split("."))
        return " ".join((answer.out + answer.err).split())

    return run_line


def games():
    return len(Campaign(LEDGER).history.places_of("battle"))


def play_a_game(server, **fields):
    return [server.say("red", "!won Blue 3-1", **fields), server.say("blue", "!confirm", **fields)]


@pytest.mark.parametrize("verb", ["import chat", "advance"])
def test_orders_in_a_channel_are_recorded_once(server, run, verb):
    play_a_game(server)
    for _ in range(2):
        run(f"{verb} discord:{CHANNEL}")
        assert games() == 1
    assert {method for method, *_ in server.requests} == {"GET"}


def test_pages_are_fetched_back_to_the_turn_and_no_further(server, run):
    for _ in range(500):
        server.say("gold", "old talk", days_ago=4000)
    server.say("red", "!won Blue 3-1")
    for _ in range(199):
        server.say("gold", "talk")
    server.say("blue", "!confirm")
    assert "201 messages" in run()
    assert games() == 1 and len(server.requests) == 3


def test_since_reaches_further_back(server, run):
    play_a_game(server, days_ago=3000)
    run()
    assert games() == 0
    run(f"{READ} --since 2015-06-01")
    assert games() == 1


@pytest.mark.parametrize("export_first", [True, False])
def test_a_message_is_one_line_whether_fetched_or_exported(server, run, export_first):
    blue = {"id": account_of("blue"), "name": "blue", "nickname": "Sky Lord"}
    server.say("blue", "hello")
    server.say("red", f"!won <@{blue['id']}> 3-1")
    exported = [
        {
            "id": each["id"],
            "type": "Default",
            "timestamp": each["timestamp"],
            "content": each["content"].replace(f"<@{blue['id']}>", "@Sky Lord"),
            "author": {"id": each["author"]["id"], "name": each["author"]["username"]},
            "mentions": [blue],
        }
        for each in server.channels[CHANNEL]
    ]
    Path("chat.json").write_text(json.dumps({"channel": {"id": CHANNEL}, "messages": exported}))
    lines = ["import chat chat.json", READ]
    for line in lines if export_first else reversed(lines):
        assert "edited" not in run(f"{line} --trust-results")
        assert games() == 1


def test_only_what_a_person_typed_is_an_order(server, run):
    order = {"content": "!won Gold 2-0", "type": 0}
    server.say("red", "", message_reference={"type": 1}, message_snapshots=[{"message": order}])
    server.say("red", "well played", type=19, referenced_message=order)
    server.say("red", "!won Gold 3-0", webhook_id="5")
    server.say("red", "!won Gold 4-0", author={"id": "5", "username": "red", "bot": True})
    server.say("red", "!won Gold 5-0", type=18)  # the name of a new thread
    server.say("red", "> !won Gold 6-0")
    server.say("red", "half an emoji \ud83d")
    run(f"{READ} --trust-results")
    assert games() == 0
    server.say("red", "!won Gold 7-0", type=19, referenced_message=order)
    assert "7-0" in run(f"{READ} --trust-results").replace("–", "-")
    assert games() == 1


def test_a_report_edited_after_its_confirmation_waits(server, run):
    report, _ = play_a_game(server)
    report["edited_timestamp"] = (datetime.now(UTC) + timedelta(minutes=2)).isoformat()
    run()
    assert games() == 0


@pytest.mark.parametrize("together", [True, False])
def test_private_orders_are_read_from_those_who_wrote_in_the_channel(server, run, together):
    for name in ("red", "blue", "stranger"):
        server.say(name, "hello")
    play_a_game(server, private=True)
    if not together:
        run()
    said = run(f"import chat discord:private {f'discord:{CHANNEL}' if together else ''}")
    assert games() == 1 and "messages of Gold" in said
    assert [path for method, path, _ in server.requests if method == "POST"] == ["/users/@me/channels"] * 2


def test_an_account_that_is_gone_spoils_no_other(server, run):
    server.say("red", "hello")
    run()
    server.script = [(400, {"code": 50033})]
    assert "won't open the bot's chat with Red" in run("import chat discord:private")
    server.script = [(403, {"code": 40003})]
    assert "too fast" in run("import chat discord:private", 1)


def test_empty_messages_are_blamed_on_the_switch(server, run):
    play_a_game(server)
    server.content_switch, before = False, LEDGER.read_bytes()
    assert "Message Content Intent is off" in run(f"advance discord:{CHANNEL} --close", 2)
    assert LEDGER.read_bytes() == before


def test_a_channel_that_seems_empty_closes_no_turn(server, run):
    before = LEDGER.read_bytes()
    assert "Read Message History" in run(f"advance discord:{CHANNEL} --close", 2)
    assert LEDGER.read_bytes() == before


def test_discord_is_given_the_time_that_it_asks_for(server, run, waits):
    play_a_game(server)
    for _ in range(100):
        server.say("gold", "talk")
    page = server.channels[CHANNEL][:1:-1]
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "0.75"}
    server.script = [(429, {"retry_after": 1.5}), (200, page, spent)]
    run()
    assert waits == [1.5, 0.75] and games() == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((401, {"message": BOT_TOKEN}), "Reset Token"),
        ((403, {"code": 50001}), "View Channel"),
        ((404, {"code": 10003}), "Copy Channel ID"),
        ((429, {"retry_after": 600}), "600 seconds"),
        ((502, "<html>"), "Try again later"),
        ((302, "", {"Location": "/api/v10/applications/@me"}), "never followed"),
        ((200, "[{"), "can't be read"),
        ((200, {}), "can't be read"),
        ((200, [{"id": "../1"}]), "can't be read"),
        (HANG_UP, "gave no answer"),
    ],
)
def test_a_failure_on_a_later_page_records_nothing(server, run, answer, words):
    for _ in range(50):
        play_a_game(server)
    server.script, before = [None, answer], LEDGER.read_bytes()
    assert words in run(status=1)
    assert LEDGER.read_bytes() == before and len(server.requests) == 2


def test_pages_that_repeat_or_pass_the_limit_are_refused(server, run, monkeypatch):
    page = [server.say("gold", "talk") for _ in range(100)]
    server.script = [(200, page)] * 2
    assert "can't be read" in run(status=1)
    monkeypatch.setattr(limits, "FILE_BYTES", 10_000)
    assert "over the limit" in run(status=2)


def test_the_ledger_is_not_locked_while_fetching(server, run):
    def lock():
        with closing(sqlite3.connect(LEDGER, timeout=0)) as database:
            database.execute("BEGIN EXCLUSIVE")
            locked.append(True)

    locked, server.on_request = [], lock
    server.say("red", "hello")
    run()
    assert locked == [True]


@pytest.mark.parametrize("line", [READ, "import chat discord:private", f"advance discord:{CHANNEL}"])
def test_no_line_of_a_file_fetches(server, run, line):
    Path("turn.play").write_text(line)
    assert "Run it by itself" in run("record turn.play", 2)
    assert "Run it by itself" in run("record -", 2, stdin=line)
    assert not server.requests


@pytest.mark.parametrize("source", ["discord:", "discord:general", "discord:1/../2", f"discord:{BOT_TOKEN}"])
def test_a_source_that_is_no_channel_is_refused_unquoted(server, run, source):
    assert "Copy Channel ID" in run(f"import chat {source}", 2)
    assert not server.requests


@pytest.mark.parametrize("reader", ["import chat", "record", "import results", "restore", "new X --rules"])
def test_a_token_given_as_an_input_is_refused_unquoted(run, reader):
    Path("renamed.txt").write_text(f'"Bot {BOT_TOKEN}"\r\n', encoding="utf-16")
    TOKEN_FILE.write_text(f"our bot: {BOT_TOKEN}")
    for name in (TOKEN_FILE, "renamed.txt", BOT_TOKEN):
        assert "secret token" in run(f"{reader} {name}", 2)


def test_the_token_is_found_as_it_is_really_saved(server, run, monkeypatch):
    server.say("red", "hello")
    TOKEN_FILE.write_text(f'"{BOT_TOKEN}" \r\n', encoding="utf-16")
    run()
    TOKEN_FILE.write_text(f"{BOT_TOKEN}\nX-Other: header")
    assert "doesn't hold a bot's token" in run(status=2)
    TOKEN_FILE.rename(f"{TOKEN_FILE}.txt")
    assert "Take the .txt off" in run(status=2)
    monkeypatch.setenv(bot.VARIABLE, BOT_TOKEN)
    run()
    assert BOT_TOKEN.encode() not in LEDGER.read_bytes()


def test_no_traceback_has_the_token(monkeypatch):
    def fail(_, request, **__):
        raise ValueError(request.headers)

    monkeypatch.setattr(sending.OpenerDirector, "open", fail)
    with pytest.raises(LedgerError) as caught:
        bot.Bot(LEDGER).check_content_switch()
    assert BOT_TOKEN not in "".join(traceback.format_exception(caught.value))
