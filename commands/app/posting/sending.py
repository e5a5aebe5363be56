"""Makes requests of a chat's service, and delivers a post. Nothing else in the product touches the network."""

from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from importlib.metadata import version
from math import ceil, isfinite
from ssl import PROTOCOL_TLS_CLIENT, SSLCertVerificationError
from time import sleep
from urllib.error import URLError
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

import msgspec
import truststore

from commands.app.posting.services import HttpAnswer, Service
from ledger.errors import LedgerError

TIMEOUT = 30  # seconds
_TRIES, _LONGEST_WAIT = 5, 60
_ANSWER_BYTES = 5_000_000  # ample for a page of Discord's messages


class Undelivered(LedgerError):
    def __init__(self, message: str, hint: str, uncertain: bool = False) -> None:
        super().__init__(message, hint)
        self.uncertain = uncertain  # it went out, and may have arrived


def _opener(is_loopback: bool) -> OpenerDirector:
    """Build the opener by hand, so that it has no handler for a redirect, or for any other scheme."""
    opener = OpenerDirector()
    opener.add_handler(HTTPHandler() if is_loopback else ProxyHandler())
    opener.add_handler(HTTPSHandler(context=truststore.SSLContext(PROTOCOL_TLS_CLIENT)))
    return opener


def _no_answer(service: Service, error: Exception) -> Undelivered:
    cause = error.reason if isinstance(error, URLError) else error
    if isinstance(cause, SSLCertVerificationError):
        hint = "Check the computer's clock, and that its certificates are up to date."
        return Undelivered(f"{service.title}'s certificate can't be trusted.", hint)
    hint = "Check the connection, and any proxy in HTTPS_PROXY."
    if isinstance(error, URLError | ValueError):  # the request never went out whole
        return Undelivered(f"{service.title} can't be reached.", hint)
    late = f" in {TIMEOUT} seconds" if isinstance(error, TimeoutError) else ""
    return Undelivered(f"{service.title} gave no answer{late}.", hint, uncertain=True)


def _ask(opener: OpenerDirector, service: Service, request: Request) -> HttpAnswer:
    request.add_header("User-Agent", f"DiscordBot (campaign-ledger, {version('campaign-ledger')})")
    try:
        with opener.open(request, timeout=TIMEOUT) as response:
            answer = HttpAnswer(response.status, response.headers, response.read(_ANSWER_BYTES))
            with suppress(ValueError, RecursionError):
                answer.data = msgspec.json.decode(answer.body, type=dict)
            return answer
    except (OSError, HTTPException, ValueError) as error:
        failure = _no_answer(service, error)
    raise failure  # out here, so that no traceback leads to the first error, which may quote the address


def _seconds_to_wait(service: Service, answer: HttpAnswer) -> float:
    """Return how long the service asks us to wait."""
    for asked in (service.wait_asked(answer), answer.headers["Retry-After"]):
        with suppress(ValueError):
            if isfinite(seconds := float(str(asked))) and seconds >= 0:
                return seconds
    return 5


def refusal(service: Service, answer: HttpAnswer) -> Undelivered:
    """Say why the service didn't accept a request."""
    title, status = service.title, answer.status
    if status == 429:
        wait = max(2, ceil(_seconds_to_wait(service, answer)))
        return Undelivered(f"{title} asks for fewer messages (429).", f"Wait for {wait} seconds at least.")
    if 300 <= status < 400:
        hint = "Put the service's own address in its place."
        return Undelivered(f"The address leads on to another ({status}), and that is never followed.", hint)
    if trouble := service.trouble(answer):
        return Undelivered(f"{title} {trouble[0]} ({status}).", trouble[1])
    if 400 <= status < 500:
        return Undelivered(f"{title} refused the message ({status}).", "Check the address.")
    return Undelivered(f"{title} didn't confirm the message ({status}).", "Try again later.", uncertain=True)


def exchange(service: Service, request: Request) -> HttpAnswer:
    """Make a request. Only a 429 is tried again: after any other failure, that could post a message twice."""
    opener = _opener(service.is_loopback)
    for tries_left in reversed(range(_TRIES)):
        answer = _ask(opener, service, request)
        wait = _seconds_to_wait(service, answer)
        if answer.status != 429 or not tries_left or wait > _LONGEST_WAIT:
            break
        sleep(wait)
    return answer


def _span(numbers: list[int], joint: str) -> str:
    return f"{numbers[0]}{joint}{numbers[-1]}" if numbers[1:] else str(numbers[0])


def _with_progress(failure: Undelivered, arrived: list[int], rest: list[int], resumable: bool) -> Undelivered:
    """Add to a failure which messages arrived and, if the command can be repeated, how to send the rest."""
    said, hints = [failure.message], [failure.hint]
    if arrived:
        said.append(f"{'Messages' if len(arrived) > 1 else 'Message'} {_span(arrived, ' to ')} arrived.")
        hints.append(f"To send the rest, record nothing, and repeat this with --message {_span(rest, '-')}")
    if failure.uncertain:
        said.append(f"Message {rest[0]} may have arrived: look in the chat.")
    elif not arrived:
        said.append("Nothing arrived.")
    if failure.uncertain and rest[1:]:
        hints.append(f"If message {rest[0]} is there, give --message {_span(rest[1:], '-')}")
    return Undelivered(" ".join(said), "\n".join(hints) if resumable else failure.hint, failure.uncertain)


def send(service: Service, messages: dict[int, str | bytes], resumable: bool = True) -> Iterator[int]:
    """Send the messages in order, yielding each one's number as it arrives. Stop at the first that doesn't."""
    numbers = list(messages)
    for done, number in enumerate(numbers):
        if done and service.pause:
            sleep(service.pause)
        try:
            if not service.accepted(answer := exchange(service, service.request(messages[number]))):
                raise refusal(service, answer)
        except Undelivered as failure:
            raise _with_progress(failure, numbers[:done], numbers[done:], resumable) from None
        yield number
