"""Finds the service that posts go to, builds the requests that it wants, and reads its answers.

Its address is a secret, so no error here quotes any of it.
"""

import os
import re
from email.message import Message
from io import BytesIO
from ipaddress import ip_address
from pathlib import Path
from secrets import token_hex
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import Request

import msgspec
from msgspec import Struct

from commands.files.text import InputFiles, decode, read_even_if_secret
from ledger.errors import BadInput

_PICTURE_BYTES = 9_500_000  # both take 10 MB
_PICTURE_SIDES, _PICTURE_RATIO = 10_000, 20  # Telegram's limits, on width plus height and on their ratio
_NO_PINGS: dict[str, Any] = {"allowed_mentions": {"parse": []}}
VARIABLE = "CAMPAIGN_WEBHOOK"
_FORMS = (
    "Discord's is https://discord.com/api/webhooks/ID/TOKEN, from the channel's Integrations.\n"
    "Telegram's is https://api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT"
)
_CHAT_NUMBER = (
    "To find the group's number, send /start@ and the bot's username there.\n"
    'Then open https://api.telegram.org/botTOKEN/getUpdates, and copy the "id" after "chat", with its minus.'
)
_DISCORD = re.compile(r"(.*/webhooks/[^/]+/[^/]+)/?")
_TELEGRAM = re.compile(r"(.*/bot[^/]+)(?:/(?:sendMessage|sendPhoto)?)?", re.I)


class HttpAnswer(Struct):
    status: int
    headers: Message
    body: bytes
    data: dict[str, Any] = {}  # the body, if it is a JSON object


def _json(url: str, fields: dict[str, Any]) -> Request:
    return Request(url, msgspec.json.encode(fields), {"Content-Type": "application/json"})


def _form(url: str, fields: dict[str, str], file_field: str, picture: bytes) -> Request:
    boundary = token_hex(16)
    parts = [(f'name="{name}"', value.encode()) for name, value in fields.items()]
    parts.append((f'name="{file_field}"; filename="poster.png"\r\nContent-Type: image/png', picture))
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
        return answer.data.get("retry_after")

    def trouble(self, answer: HttpAnswer) -> tuple[str, str] | None:
        """Return the cause and the remedy in our own words, since a server's might repeat the address."""
        return self.troubles.get(answer.status)


class Discord(Service):
    title = "Discord"
    troubles = {
        401: (
            "doesn't know the webhook's token",
            "Copy the whole address afresh, from the channel's Integrations.",
        ),
        404: ("has no such webhook", "It may have been deleted. Make a new one in the channel's Integrations."),
    }
    troubles_by_code = {
        10003: ("has no such thread", "Check thread_id, and that the thread is in the webhook's channel."),
        50035: ("finds the request malformed", "If the address has a thread_id, check that it is all digits."),
        50083: ("says that the thread is archived", "Open it again, or give another thread_id."),
        160005: ("says that the thread is locked", "Unlock it, or give another thread_id."),
        200000: ("blocked the message by the server's AutoMod", "Ask a moderator which word it was."),
        220001: ("says that the channel is a forum", "End the address with ?thread_id= and a thread's id."),
        240000: (
            "blocked the message for a link in it",
            "Find the link with --dry-run, and correct its entry.",
        ),
    }

    def trouble(self, answer: HttpAnswer) -> tuple[str, str] | None:
        code = answer.data.get("code")
        return (self.troubles_by_code.get(code) if isinstance(code, int) else None) or super().trouble(answer)

    def request(self, message: str | bytes) -> Request:
        # Without `wait`, Discord says yes even to a message that it drops.
        url = f"{self.base}?{urlencode(self.query | {'wait': 'true'})}"
        if isinstance(message, str):
            return _json(url, {"content": message} | _NO_PINGS)
        return _form(url, {"payload_json": msgspec.json.encode(_NO_PINGS).decode()}, "files[0]", message)


class Telegram(Service):
    title, pause = "Telegram", 1
    troubles = {
        401: ("doesn't know the bot's token", "Copy it afresh from BotFather."),
        403: ("won't let the bot write there", "It was removed or blocked. Add it to the group again."),
        404: ("doesn't know the bot's token", "Copy it afresh from BotFather."),
    }
    troubles_by_words = {  # its 400s differ only in their descriptions
        "chat not found": (
            "can't find the chat",
            f"Check chat_id, and that the bot is in the group.\n{_CHAT_NUMBER}",
        ),
        "thread not found|topic_deleted": ("can't find the topic", "Check message_thread_id, or leave it out."),
        "topic_closed": ("says that the topic is closed", "Open it again, or give another message_thread_id."),
        "rights to send photos": ("won't let the bot send the map", "Allow photos in the group's Permissions."),
        "rights|chat_write_forbidden": ("won't let the bot write there", "Make it an admin of the group."),
        "photo_|image_process": ("can't use the post's picture", "Attach `export poster.png` yourself."),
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
        for words, trouble in self.troubles_by_words.items():
            if re.search(words, str(answer.data.get("description")), re.I):
                return trouble
        return super().trouble(answer)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def read_address(text: str, source: str) -> Service:
    def refusal(why: str, hint: str = _FORMS) -> BadInput:
        return BadInput(f"The address in {source} {why}.", hint)

    text = text.strip().strip("\"'")  # cmd's `set` and `echo` keep the quotes
    try:
        url = urlsplit(text)
        sound = bool(re.fullmatch("[!-~]+", text) and "\\" not in text and url.hostname and url.port != 0)
    except ValueError:  # its message quotes the address
        sound = False
    if not sound or "@" in url.netloc:
        raise refusal("is not one web address, on a line by itself")
    is_loopback = _is_loopback(url.hostname or "")
    if url.scheme != "https" and not (url.scheme == "http" and is_loopback):
        raise refusal("doesn't begin with https://", "Anyone on the way could read any other. Copy it afresh.")
    root, query = f"{url.scheme}://{url.netloc}", dict(parse_qsl(url.query))
    if found := _DISCORD.fullmatch(url.path):
        return Discord(root + found[1], query, is_loopback)
    if not (found := _TELEGRAM.fullmatch(url.path)):
        raise refusal("is neither a Discord webhook's nor a Telegram bot's")
    if not query.get("chat_id"):
        raise refusal(
            "names no chat", f"End it with ?chat_id= and a number like -1001234567890.\n{_CHAT_NUMBER}"
        )
    return Telegram(root + found[1], query, is_loopback)


def find_secret(variable: str, path: Path, missing: str, advice: str) -> tuple[str, str]:
    """Return a secret from the environment, or else from its file, with the name of where it was."""
    if text := os.environ.get(variable, "").strip():
        return text, variable
    if not path.is_file():
        hint = f"Put it in {variable}, or in a file called {path}.\n{advice}"
        if path.with_name(f"{path.name}.txt").is_file():  # Notepad's doing, and Explorer hides it
            hint = f"Take the .txt off the name of {path}.txt."
        raise BadInput(missing, hint)
    return decode(read_even_if_secret(path), path, InputFiles()), str(path)


def find_address(ledger: Path) -> Service:
    path = ledger.with_name(f"{ledger.name}.webhook")
    return read_address(*find_secret(VARIABLE, path, "There is no address to send to.", _FORMS))
