"""Works out verifiable dice: faces that follow from a committed secret. docs/dice.md gives the bytes."""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from msgspec import Struct

from ledger.schema.core.events import Committed, Revealed, Rolled, Salted
from ledger.schema.entries import Entry
from ledger.storage.history import History
from ledger.storage.log import Fault


class Commitment(Struct):
    entry: int
    digest: str
    phrases: list[str] = []
    counter: int = 0  # of the next face; it comes from the raw log, so an undo never turns it back
    rolls: list[tuple[int, Rolled]] = []
    revealed: int | None = None
    secret: str | None = None


def digest_of(secret: bytes) -> str:
    return sha256(secret).hexdigest()


def face(secret: bytes, campaign: str, phrases: list[str], counter: int, sides: int) -> int:
    import hmac

    fair = 2**64 - 2**64 % sides  # a number at or above this would favour the low faces
    messages = ("\n".join([campaign, *phrases, f"{counter}:{attempt}"]).encode() for attempt in count())
    numbers = (int.from_bytes(hmac.digest(secret, message, "sha256")[:8]) for message in messages)
    return next(number for number in numbers if number < fair) % sides + 1


def follow(found: list[Commitment], entry: Entry) -> None:
    """Bring the commitments up to date with one more raw entry."""
    for event in entry.events:
        current = found[-1] if found and found[-1].revealed is None else None
        if isinstance(event, Committed):
            found.append(Commitment(entry.number, event.digest))
        elif current and isinstance(event, Salted):
            current.phrases.append(event.phrase)
        elif current and isinstance(event, Revealed):
            current.revealed, current.secret = entry.number, event.secret
        elif current and isinstance(event, Rolled) and event.source == "ledger":
            current.rolls.append((entry.number, event))
            current.counter += len(event.faces)


def commitments(history: History) -> list[Commitment]:
    found: list[Commitment] = []
    if history.dice_steps:
        for number in range(history.dice_steps[0].number, len(history.log) + 1):
            follow(found, history.log.entry(number))
    return found


def proof_faults(commitment: Commitment, campaign: str) -> Iterator[Fault]:
    secret = read_secret(commitment.secret, commitment.digest) if commitment.secret is not None else None
    if commitment.secret is not None and secret is None:
        message = f"The revealed secret is not the one committed in entry {commitment.entry}."
        yield Fault(commitment.revealed, message)
    counter = 0
    for number, roll in commitment.rolls:
        counters = tuple(range(counter, counter + len(roll.faces)))
        counter += len(roll.faces)
        if roll.counters != counters:
            yield Fault(number, f"Entry {number} has a roll that is out of the committed sequence.")
        elif secret is not None:
            due = [face(secret, campaign, commitment.phrases, each, max(roll.sides, 1)) for each in counters]
            if due != list(roll.faces):
                yield Fault(number, f"Entry {number} shows {list(roll.faces)}; the secret gives {due}.")


def read_secret(text: str, digest: str) -> bytes | None:
    """Read a secret that is written in hex, and return it if it is the committed one."""
    try:
        secret = bytes.fromhex(text.strip())
    except ValueError:
        return None
    return secret if digest_of(secret) == digest else None
