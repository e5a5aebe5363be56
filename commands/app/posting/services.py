"""Build the requests that Discord and Telegram each want, and read their answers."""

from io import BytesIO
from secrets import token_hex
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request

import msgspec
from msgspec import Struct

_PICTURE_BYTES = 9_500_000  # both take 10 MB
_PICTURE_SIDES, _PICTURE_RATIO = 10_000, 20  # Telegram's limits, on width plus height and on their ratio
_NO_PINGS: dict[str, Any] = {"allowed_mentions": {"parse": []}}


class HttpAnswer(Struct):
    status: int
    data: dict[str, Any]
    retry_after: str | None  # the header


def _json(url: str, fields: dict[str, Any]) -> Request:
    return Request(url, msgspec.json.encode(fields), {"Content-Type": "application/json"})


def _form(url: str, fields: dict[str, str], file_field: str, picture: bytes) -> Request:
    boundary = token_hex(16)
    parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
    parts.append((f'name="{file_field}"; filename="map.png"\r\nContent-Type: image/png', picture))
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + data + b"\r\n"
        for head, data in parts
    )
    body += f"--{boundary}--\r\n".encode()
    return Request(url, body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})


def fitted(png: bytes) -> bytes:
    """Fit a picture to what both services take: scale it down, and give a thin strip a margin."""
    from PIL import Image, ImageOps

    image: Image.Image = Image.open(BytesIO(png))
    while True:
        width, height = image.size
        least = -(-max(width, height) // _PICTURE_RATIO)
        if min(width, height) < least:
            image = ImageOps.pad(image, (max(width, least), max(height, least)), color="white")
        elif width + height > _PICTURE_SIDES or len(png) > _PICTURE_BYTES:
            scale = min(0.8, _PICTURE_SIDES / (width + height))
            image = image.resize((int(width * scale), int(height * scale)))
        else:
            return png
        image.save(saved := BytesIO(), "PNG")
        png = saved.getvalue()


class Service:
    title: str
    pause: float = 0  # seconds between messages
    troubles: dict[int, tuple[str, str]]  # by status: the cause and the remedy

    def __init__(self, base: str, query: dict[str, str], is_loopback: bool) -> None:
        self.base = base  # the address with its token, and without its query
        self.query, self.is_loopback = query, is_loopback
        self.name = self.title.lower()  # as --for has it

    def request(self, message: str | bytes) -> Request:
        """Build the request that sends a text, or a PNG."""
        raise NotImplementedError

    def accepted(self, answer: HttpAnswer) -> bool:
        return 200 <= answer.status < 300

    def wait_asked(self, answer: HttpAnswer) -> object:
        """Return the wait that the body of a 429 asks for, unchecked."""
        raise NotImplementedError

    def trouble(self, answer: HttpAnswer) -> tuple[str, str] | None:
        """Return the cause and the remedy in our own words, since a server's might repeat the address."""
        return self.troubles.get(answer.status)


class Discord(Service):
    title = "Discord"
    troubles = {
        400: (
            "refused the message",
            "If the channel is a forum, end the address with ?thread_id= and a thread's id.",
        ),
        401: (
            "doesn't know the webhook's token",
            "Copy the whole address afresh, from the channel's Integrations.",
        ),
        404: ("has no such webhook", "It may have been deleted. Make a new one in the channel's Integrations."),
    }

    def request(self, message: str | bytes) -> Request:
        # Without `wait`, Discord says yes even to a message that it drops.
        url = f"{self.base}?{urlencode(self.query | {'wait': 'true'})}"
        if isinstance(message, str):
            return _json(url, {"content": message} | _NO_PINGS)
        return _form(url, {"payload_json": msgspec.json.encode(_NO_PINGS).decode()}, "files[0]", message)

    def wait_asked(self, answer: HttpAnswer) -> object:
        return answer.data.get("retry_after")


class Telegram(Service):
    title, pause = "Telegram", 1
    troubles = {
        400: (
            "can't find the chat, or refused the message",
            "Check chat_id, and that the bot is in the group.",
        ),
        401: ("doesn't know the bot's token", "Copy it afresh from BotFather."),
        403: ("won't let the bot write there", "It was removed or blocked. Add it to the group again."),
        404: ("doesn't know the bot's token", "Copy it afresh from BotFather."),
    }

    def request(self, message: str | bytes) -> Request:
        # No parse_mode, even if the address has one: the text is plain.
        chat = {key: value for key, value in self.query.items() if key in ("chat_id", "message_thread_id")}
        if isinstance(message, str):
            return _json(f"{self.base}/sendMessage", chat | {"text": message})
        return _form(f"{self.base}/sendPhoto", chat, "photo", message)

    def accepted(self, answer: HttpAnswer) -> bool:
        return super().accepted(answer) and answer.data.get("ok") is True

    def _parameter(self, answer: HttpAnswer, name: str) -> object:
        parameters = answer.data.get("parameters")
        return parameters.get(name) if isinstance(parameters, dict) else None

    def wait_asked(self, answer: HttpAnswer) -> object:
        return self._parameter(answer, "retry_after")

    def trouble(self, answer: HttpAnswer) -> tuple[str, str] | None:
        if isinstance(moved := self._parameter(answer, "migrate_to_chat_id"), int):
            return "says that the group has a new number", f"Put chat_id={moved} in the address."
        return super().trouble(answer)
