"""Find the address that posts go to. It is a secret, so no error here quotes any of it."""

import os
import re
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from commands.app.posting.services import Discord, Service, Telegram
from commands.files.text import InputFiles, decode, read_even_if_secret
from ledger.errors import BadInput

VARIABLE = "CAMPAIGN_WEBHOOK"
_FORMS = (
    "Discord's is https://discord.com/api/webhooks/ID/TOKEN, from the channel's Integrations.\n"
    "Telegram's is https://api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT"
)
_DISCORD = re.compile(r"(.*/webhooks/[^/]+/[^/]+)/?")
_TELEGRAM = re.compile(r"(.*/bot[^/]+)(?:/(?:sendMessage|sendPhoto)?)?", re.I)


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
        raise refusal("names no chat", "End it with ?chat_id= and the group's number, such as -1001234567890.")
    return Telegram(root + found[1], query, is_loopback)


def find_address(ledger: Path) -> Service:
    if text := os.environ.get(VARIABLE, "").strip():
        return read_address(text, VARIABLE)
    path = ledger.with_name(f"{ledger.name}.webhook")
    if not path.is_file():
        hint = f"Put it in {VARIABLE}, or in a file called {path}.\n{_FORMS}"
        if path.with_name(f"{path.name}.txt").is_file():  # Notepad's doing, and Explorer hides it
            hint = f"Take the .txt off the name of {path}.txt."
        raise BadInput("There is no address to send to.", hint)
    return read_address(decode(read_even_if_secret(path), path, InputFiles()), str(path))
