"""`post --send`, against a stand-in server."""

import socket
import traceback
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from commands.app.posting import sending, services
from commands.app.posting.services import read_address
from ledger.errors import LedgerError
from tests.support.givens import league
from tests.support.stand_in import HANG_UP, SILENCE, TOKEN, StandIn, telegram_error
from tests.support.table import Table


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    monkeypatch.setattr(sending, "sleep", (waited := []).append)
    return waited


@pytest.fixture
def server():
    yield (stand_in := StandIn())
    stand_in.close()


@pytest.fixture
def offline(monkeypatch):
    """No name is looked up and no connection is made: the test fails first."""
    for owner, name in ((socket, "getaddrinfo"), (socket.socket, "connect")):
        monkeypatch.setattr(owner, name, lambda *_, **__: pytest.fail("A connection was attempted."))


@pytest.fixture(scope="module")
def long_post():
    """Three messages for Discord, and the table as a picture."""
    return league().play("\n".join(f"note '{'word ' * 190}'" for _ in range(5)))


@pytest.fixture
def club(long_post, tmp_path, monkeypatch, campaign):
    long_post.save(tmp_path / "club.campaign")

    def run(address, options="", status=0):
        monkeypatch.setenv("CAMPAIGN_WEBHOOK", address)
        answer = campaign(f"post --send {options}", status)
        assert TOKEN not in answer.out + answer.err
        return answer

    return run


@pytest.mark.parametrize("service", ["discord", "telegram"])
def test_the_post_arrives_and_then_the_map(service, server, campaign, tmp_path, waits):
    Table("new War --size 3x3\njoin Red --capital B2").save(tmp_path / "war.campaign")
    Path("war.campaign.webhook").write_text(f"{getattr(server, service)}\r\n", encoding="utf-16")
    assert "message 2 of 2, the picture" in campaign("post --send").err
    text, picture = server.chat
    assert [text] == campaign(f"post --for {service} --json").json["messages"]
    assert picture.format == "PNG" and picture.load()
    assert not server.could_ping and waits == [1] * (service == "telegram")


def test_discord_is_asked_to_confirm_and_keeps_its_thread(server, club):
    club(f"{server.discord}?thread_id=5&wait=false")
    assert [query for _, query, _ in server.requests] == [{"thread_id": "5", "wait": "true"}] * 4


def test_telegram_keeps_its_topic_and_never_parses(server, club):
    club(f"{server.telegram}&message_thread_id=5&parse_mode=HTML")
    assert {fields["message_thread_id"] for *_, fields in server.requests} == {"5"}


@pytest.mark.parametrize(
    ("service", "answer", "seconds"),
    [
        ("discord", (429, {"retry_after": 0.75}, {"Retry-After": "1"}), 0.75),
        ("discord", (429, "<html>", {"Retry-After": "3"}), 3),
        ("discord", (429, {"retry_after": -1}), 5),
        ("telegram", telegram_error(429, "Too Many Requests", retry_after=7), 7),
    ],
)
def test_a_429_is_waited_out_and_that_message_sent_again(server, club, waits, service, answer, seconds):
    server.script = [None, answer]
    assert club(getattr(server, service), "--json").json["messages"] == server.chat[:-1]
    assert waits.count(seconds) == 1


@pytest.mark.parametrize(("seconds", "requests"), [(2, 5), (3600, 1)])
def test_waiting_has_an_end(server, club, waits, seconds, requests):
    server.script = [(429, {"retry_after": seconds})] * 9
    assert f"Wait for {seconds} seconds" in club(server.discord, status=1).err
    assert (len(server.requests), len(waits)) == (requests, requests - 1)


def test_a_failure_midway_says_what_arrived_and_how_to_send_the_rest(server, club):
    server.script = [None, (400, {"code": 50035})]
    error = club(server.discord, status=1).err
    assert "Message 1 arrived." in error and "--message 2-4" in error and "may have" not in error
    club(server.discord, "--message 2-4")
    assert server.chat[:-1] == club(server.discord, "--dry-run --json").json["messages"]


@pytest.mark.parametrize(
    ("service", "answer", "words"),
    [
        ("discord", (404, {"code": 10015, "message": TOKEN}), "has no such webhook (404). Nothing arrived."),
        ("discord", (401, {"code": 50027}), "doesn't know the webhook's token"),
        ("discord", (502, f"<html>{TOKEN}"), "Message 1 may have arrived"),
        ("discord", HANG_UP, "If message 1 is there, give --message 2-4"),
        ("discord", (400, {"code": 220001}), "the channel is a forum"),
        ("discord", (400, {"code": 10003}), "has no such thread"),
        ("discord", (400, {"code": 200000}), "AutoMod"),
        ("discord", (400, {"code": []}), "refused the message (400)"),
        ("telegram", telegram_error(400, "Bad Request: chat not found"), "/getUpdates"),
        ("telegram", telegram_error(400, "Bad Request: message thread not found"), "can't find the topic"),
        ("telegram", telegram_error(400, "Bad Request: TOPIC_CLOSED"), "the topic is closed"),
        ("telegram", telegram_error(400, "not enough rights to send photos to the chat"), "Allow photos"),
        ("telegram", telegram_error(400, "not enough rights to send text messages"), "Make it an admin"),
        ("telegram", telegram_error(400, TOKEN), "refused the message (400)"),
        ("telegram", telegram_error(400, "upgraded", migrate_to_chat_id=-1009), "chat_id=-1009"),
        ("telegram", telegram_error(401, TOKEN), "doesn't know the bot's token"),
        ("telegram", telegram_error(403, "kicked"), "Add it to the group again"),
        ("telegram", (200, "[]"), "didn't confirm"),
    ],
)
def test_any_other_error_is_explained_and_never_tried_again(server, club, service, answer, words):
    server.script = [answer]
    assert words in club(getattr(server, service), status=1).err
    assert len(server.requests) == 1


@pytest.mark.parametrize("status", [302, 307])
def test_no_redirect_is_followed(server, club, status):
    server.script = [(status, "", {"Location": server.discord})]
    assert "never followed" in club(server.discord, status=1).err
    assert len(server.requests) == 1


def test_silence_times_out(server, club, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT", 0.05)
    server.script = [SILENCE]
    assert "no answer in 0.05 seconds. Message 1 may have arrived" in club(server.discord, status=1).err


def test_the_loopback_address_goes_through_no_proxy(server, club, monkeypatch):
    proxy = StandIn()
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.root)
    try:
        club(server.discord)
    finally:
        proxy.close()
    assert (len(server.chat), proxy.requests) == (4, [])


@pytest.mark.parametrize("error", [OSError, ValueError])
def test_no_traceback_has_the_address(offline, monkeypatch, error):
    def fail(_, request, timeout):
        raise error(request.full_url)

    monkeypatch.setattr(sending.OpenerDirector, "open", fail)
    service = read_address(f"http://127.0.0.1/api/webhooks/1/{TOKEN}", "a test")
    with pytest.raises(LedgerError) as caught:
        list(sending.send(service, {1: "text"}))
    chain, link = [repr(service), repr(service.request("text"))], caught.value
    while link:
        chain, link = chain + traceback.format_exception(link), link.__context__
    assert TOKEN not in "".join(chain)


@pytest.mark.parametrize(
    ("start", "words"),
    [
        ("http://chat.invalid", "https://"),
        ("http://127.0.0.1.chat.invalid", "https://"),
        ("http://localhost.invalid", "https://"),
        ("ftp://127.0.0.1", "https://"),
        ("http://127.0.0.1@chat.invalid", "not one web address"),
        ("http://chat.invalid\\@127.0.0.1", "not one web address"),
        (f"https://chat.invalid:{TOKEN}", "not one web address"),
        ("https://chat.invalid/\nhttps://chat.invalid", "not one web address"),
        ("file://", "not one web address"),
    ],
)
def test_an_unsafe_address_is_refused_before_any_connection(offline, club, start, words):
    assert words in club(f"{start}/api/webhooks/1/{TOKEN}", status=2).err


@pytest.mark.parametrize(
    ("address", "options", "words"),
    [
        ("", "", "club.campaign.webhook"),
        (f"https://chat.invalid/{TOKEN}", "", "neither"),
        (f"https://chat.invalid/bot1:{TOKEN}", "", "names no chat"),
        (f"https://chat.invalid/api/webhooks/1/{TOKEN}", "--for whatsapp", "Leave out --for"),
    ],
)
def test_an_address_that_wont_do(offline, club, address, options, words):
    assert words in club(address, options, status=2).err


def test_a_dry_run_shows_what_would_go_and_sends_nothing(offline, club):
    answer = club(f'"https://chat.invalid/api/v10/webhooks/1/{TOKEN}"', "--dry-run")
    assert "Message 4 of 4" in answer.out and "**Standings**" in answer.out and "nothing was sent" in answer.err


def test_no_backup_or_export_takes_the_address(server, club, campaign, tmp_path):
    secret = tmp_path / "club.campaign.webhook"
    secret.write_text(server.discord)
    club("")
    for line in ("backup safe/", "export all.jsonl", "export all.play", "export all.json", "export all.md"):
        campaign(line)
    campaign(f"backup {secret.name}", status=None)
    holders = [path for path in tmp_path.rglob("*") if path.is_file() and TOKEN.encode() in path.read_bytes()]
    assert holders == [secret] and len(server.chat) == 4


@pytest.mark.parametrize("size", [(400, 10), (900, 700), (30, 1200)])
def test_a_picture_is_brought_within_the_limits(size, monkeypatch):
    monkeypatch.setattr(services, "_PICTURE_SIDES", 1000)
    Image.new("RGB", size).save(png := BytesIO(), "PNG")
    width, height = Image.open(BytesIO(services.fitted(png.getvalue()))).size
    assert width + height <= 1000 and max(width, height) <= 20 * min(width, height)
