"""A stand-in for the part of Discord that a bot reads, on the loopback address. It follows the documents."""

import json
from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from tests.support.stand_in import HANG_UP, StandIn, _Handler

BOT_TOKEN = ".".join(["madeUpForTests" * 2, "no-one", "s3cr3t_T0KEN" * 3])
CHANNEL = "900000000000000001"
_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)


def account_of(name):
    return str(10**17 + int.from_bytes(name.encode()[:6]))


def private_chat_of(account):
    return str(int(account) + 10**17)


class _BotHandler(_Handler):
    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        path, query = url.path.removeprefix("/api/v10"), dict(parse_qsl(url.query))
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        server.requests.append((self.command, path, query))
        server.on_request()
        scripted = server.script.pop(0) if server.script else None
        if scripted != HANG_UP:
            self.answer(*(scripted or self.usual_answer(path, query, body)))

    do_POST = do_GET

    def usual_answer(self, path, query, body):
        if not self.headers["User-Agent"].startswith("DiscordBot ("):
            return 403, {"code": 40333}
        if self.headers["Authorization"] != f"Bot {BOT_TOKEN}":
            return 401, {"code": 0, "message": "401: Unauthorized"}
        match self.command, path.split("/")[1:]:
            case "GET", ["applications", "@me"]:
                return 200, {"flags": 1 << 19 if self.server.content_switch else 0}
            case "POST", ["users", "@me", "channels"] if self.headers["Content-Type"] == "application/json":
                channel = private_chat_of(json.loads(body)["recipient_id"])
                self.server.channels.setdefault(channel, [])
                return 200, {"id": channel, "type": 1}
            case "GET", ["channels", channel, "messages"] if channel in self.server.channels:
                return self.page(channel, int(query.get("limit", 50)), int(query.get("before", 2**64)))
        return 404, {"code": 10003, "message": "Unknown Channel"}

    def page(self, channel, limit, before):
        if not 1 <= limit <= 100:
            return 400, {"code": 50035}
        newest_first = sorted(self.server.channels[channel], key=lambda each: -int(each["id"]))
        page = [each for each in newest_first if int(each["id"]) < before][:limit]
        if channel == CHANNEL and not self.server.content_switch:
            page = [each | {"content": ""} for each in page]
        return 200, page


class BotStandIn(StandIn):
    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _BotHandler
        self.channels, self.content_switch, self.on_request = {CHANNEL: []}, True, lambda: None
        self._serial = count()

    def say(self, name, text, private=False, days_ago=0, **fields):
        """Add a message by an account to the channel, or to its chat with the bot, and return it."""
        at, account = datetime.now(UTC) - timedelta(days=days_ago), account_of(name)
        message = {
            "id": str(((at - _EPOCH) // timedelta(milliseconds=1) << 22) + next(self._serial)),
            "type": 0,
            "timestamp": at.isoformat(),
            "edited_timestamp": None,
            "content": text,
            "author": {"id": account, "username": name, "discriminator": "0", "global_name": None},
        } | fields
        self.channels.setdefault(private_chat_of(account) if private else CHANNEL, []).append(message)
        return message
