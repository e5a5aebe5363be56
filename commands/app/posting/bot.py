"""Reads Discord's messages as a bot. Its token is a secret, so no error here quotes it, or Discord's words."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import sleep
from typing import Any
from urllib.parse import urlencode, urlsplit
from urllib.request import Request

from commands.app.posting import sending
from commands.app.posting.services import HttpAnswer, Service, find_secret
from commands.files.chat.json_fields import id_in, part, words
from commands.files.text import BOT_TOKEN
from ledger import limits
from ledger.errors import BadInput, LedgerError

API = "https://discord.com/api/v10"
VARIABLE = "CAMPAIGN_DISCORD_TOKEN"
_BOT_PAGE = "the bot's page at https://discord.com/developers/applications"
_NEW_TOKEN = f"Press Reset Token on {_BOT_PAGE}, and copy the new one."
PERMISSIONS = "The bot must be in the server, and have View Channel and Read Message History in that channel."
_PAGE = 100  # the most messages that Discord gives at once
_EPOCH = datetime(2015, 1, 1, tzinfo=UTC)
_CONTENT_FLAGS = 1 << 18 | 1 << 19  # GATEWAY_MESSAGE_CONTENT, and its _LIMITED form for a small bot
_TYPED = (0, 19)  # the types of an ordinary message and of a reply
_TOO_FAST = 40003  # Discord's own error codes
_NO_SUCH_RECIPIENT = (10013, 50007, 50033, 50278)


def _first_id_at(moment: datetime) -> int:
    """Return the lowest id of a message sent at a moment. Above 22 other bits, an id counts milliseconds."""
    return (moment - _EPOCH) // timedelta(milliseconds=1) << 22


def _pause_asked(answer: HttpAnswer) -> float:
    """Return the seconds until Discord takes another request, if they are under a minute and none is left."""
    seconds = re.fullmatch(r"[1-5]?[0-9](\.[0-9]+)?", answer.headers.get("X-RateLimit-Reset-After", ""))
    return float(seconds[0]) if seconds and answer.headers["X-RateLimit-Remaining"] == "0" else 0


def _unreadable() -> LedgerError:
    return LedgerError("Discord's answer can't be read.", "Try again later, or give a file of the chat.")


def _checked_id(record: object) -> str:
    """Return an id from an answer. It goes into the next request's address, so it must be only digits."""
    if not re.fullmatch("[0-9]{1,20}", found := id_in(record)):
        raise _unreadable()
    return found


def _as_exported(record: dict[str, Any]) -> dict[str, Any]:
    """Give a message the exporter's field names. A quote or a forward is in other fields than `content`."""
    author = record.get("author")
    return {name: record.get(name) for name in ("id", "timestamp", "content")} | {
        "timestampEdited": record.get("edited_timestamp"),
        "author": {
            "id": id_in(author),
            "name": words(author, "username"),
            "discriminator": words(author, "discriminator"),
            "nickname": words(author, "global_name"),
        },
    }


def _is_by_a_person(record: dict[str, Any]) -> bool:
    """Tell whether a person typed a message. A webhook may take any name, and the posts come by one."""
    return record.get("type") in _TYPED and not (record.get("webhook_id") or part(record.get("author"), "bot"))


class Bot(Service):
    title = "Discord"
    troubles = {
        401: ("doesn't know the bot's token", _NEW_TOKEN),
        403: ("won't let the bot read there", PERMISSIONS),
        404: ("has no such channel", "Right-click the channel, not the server, and choose Copy Channel ID."),
    }

    def __init__(self, ledger: Path) -> None:
        super().__init__(API, {}, is_loopback=urlsplit(API).hostname == "127.0.0.1")
        path = ledger.with_name(f"{ledger.name}.token")
        text, source = find_secret(VARIABLE, path, "There is no bot's token to read Discord with.", _NEW_TOKEN)
        if not (found := BOT_TOKEN.fullmatch(text.strip().strip("\"'"))):
            raise BadInput(f"{source} doesn't hold a bot's token, on a line by itself.", _NEW_TOKEN)
        self._token, self._bytes_read = found[1], 0

    def trouble(self, answer: HttpAnswer) -> tuple[str, str]:
        if answer.data.get("code") == _TOO_FAST:
            return "says that the bot opens private chats too fast", "Wait a few minutes, and try again."
        return self.troubles.get(answer.status, ("didn't give the messages", "Try again later."))

    def _ask(self, path: str, fields: dict[str, str] | None = None) -> HttpAnswer:
        request = Request(self.base + path, headers={"Authorization": f"Bot {self._token}"})
        if fields:
            request.data = json.dumps(fields).encode()
            request.add_header("Content-Type", "application/json")
        if self.pause:
            sleep(self.pause)
        answer = sending.exchange(self, request)
        self.pause = _pause_asked(answer)
        self._bytes_read += len(answer.body)
        limits.check(self._bytes_read, limits.FILE_BYTES, "bytes from Discord", "Give a later --since.")
        return answer

    def _data(self, answer: HttpAnswer) -> object:
        if not self.accepted(answer):
            raise sending.refusal(self, answer)
        try:
            return json.loads(answer.body)  # msgspec would refuse a whole page for half an emoji
        except (ValueError, RecursionError):
            raise _unreadable() from None

    def messages(self, channel: str, since: datetime) -> list[dict[str, Any]] | None:
        """Fetch what people typed since a moment, oldest first. Return None if the channel seems empty."""
        first = _first_id_at(since)
        found: dict[int, dict[str, Any]] = {}
        query = {"limit": _PAGE}
        while True:
            page = self._data(self._ask(f"/channels/{channel}/messages?{urlencode(query)}"))
            if not isinstance(page, list):
                raise _unreadable()
            by_id = {int(_checked_id(record)): record for record in page}
            if by_id.keys() & found.keys():  # the pages would never end
                raise _unreadable()
            found |= by_id
            if len(page) < _PAGE or min(by_id) < first:
                break
            query["before"] = min(by_id)
        recent = [record for number, record in sorted(found.items()) if number >= first]
        return [_as_exported(record) for record in recent if _is_by_a_person(record)] if found else None

    def check_content_switch(self) -> None:
        """Refuse to go on if Discord is blanking messages, since every player would then look silent."""
        flags = part(self._data(self._ask("/applications/@me")), "flags")
        if not (isinstance(flags, int) and flags & _CONTENT_FLAGS):
            raise BadInput(
                "Discord gives the bot empty messages, because its Message Content Intent is off.",
                f"Switch it on, under Privileged Gateway Intents on {_BOT_PAGE}, and save.",
            )

    def private_channel(self, account: str) -> str | None:
        """Open the bot's chat with an account, which sends nothing. Return None if it can't have one."""
        answer = self._ask("/users/@me/channels", {"recipient_id": account})
        if answer.data.get("code") in _NO_SUCH_RECIPIENT:
            return None
        return _checked_id(self._data(answer))
