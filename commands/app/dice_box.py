"""Rolls the ledger's own dice, and keeps the secret that makes them verifiable."""

import os
from contextlib import suppress
from pathlib import Path

from commands.rules.engine.deciding import Breach
from commands.rules.engine.dice_sources import Roller
from commands.rules.engine.driver import Judgement
from ledger.errors import Refused
from ledger.schema.core.events import Committed, Revealed, Salted
from ledger.schema.core.orders import DiceCommit, DiceReveal, DiceSalt
from ledger.schema.records import Order
from ledger.storage.files import write_synced
from ledger.storage.history import History
from ledger.storage.verifiable import Commitment, commitments, digest_of, face, read_secret
from projections.state.campaign import State


def _roll_freely(sides: int, count: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    from secrets import randbelow

    return tuple(randbelow(sides) + 1 for _ in range(count)), ()


class DiceBox:
    def __init__(self, history: History, ledger: Path, pretend: bool = False) -> None:
        """Leave the secret unread if told to `pretend`, so that a dry run can't foresee a roll."""
        self.history, self.ledger, self.pretend = history, ledger, pretend
        self.commitments = commitments(history)
        self.unsaved: dict[str, bytes] = {}

    @property
    def current(self) -> Commitment | None:
        return self.commitments[-1] if self.commitments and self.commitments[-1].revealed is None else None

    def key_file(self, digest: str) -> Path:
        return self.ledger.with_name(f"{self.ledger.name}.{digest[:8]}.key")

    def save_secrets(self) -> None:
        """Write the key files. Call it before storing the entries: a key without its entry is harmless."""
        for digest, secret in self.unsaved.items():
            write_synced(self.key_file(digest), f"{secret.hex()}\n".encode(), mode=0o600)

    def _secret(self, commitment: Commitment) -> bytes | None:
        if commitment.digest in self.unsaved:
            return self.unsaved[commitment.digest]
        for path in self.ledger.parent.glob("*.key"):  # the ledger may have been renamed
            with suppress(OSError, ValueError), path.open(encoding="utf-8-sig") as file:
                if secret := read_secret(file.read(200), commitment.digest):
                    return secret
        return None

    def roller(self) -> Roller:
        """Return the dice for one order. The counter moves on for good only when its entry is appended."""
        commitment = self.current
        if commitment is None or self.pretend:
            return _roll_freely
        used = 0

        def roll(sides: int, count: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
            nonlocal used
            if (secret := self._secret(commitment)) is None:
                raise Refused(
                    f"The secret of the committed dice, {self.key_file(commitment.digest)}, is missing.",
                    "Put that file back, or roll real dice and add --dice.\n"
                    'If it is lost for good: campaign dice reveal --force "the key is lost"',
                )
            counters = tuple(range(commitment.counter + used, commitment.counter + used + count))
            used += count
            campaign = self.history.log.campaign
            return tuple(face(secret, campaign, commitment.phrases, each, sides) for each in counters), counters

        return roll

    def judge(self, state: State, order: Order) -> Judgement:
        """Judge `dice commit`, `salt` or `reveal` by the raw log, which no undo or correction changes."""
        judgement, current = Judgement(order), self.current
        if state.calendar.ending and not isinstance(order, DiceReveal):
            judgement.breaches.append(Breach("C9", "Play has ended"))
        if isinstance(order, DiceCommit):
            if current:
                hint = "End that first: campaign dice reveal"
                raise Refused(f"The dice were committed in entry {current.entry}.", hint)
            secret = os.urandom(32)
            self.unsaved[digest_of(secret)] = secret
            judgement.events.append(Committed(digest_of(secret)))
        elif not current:
            raise Refused("The dice are not committed to a secret.", "Start with: campaign dice commit")
        elif isinstance(order, DiceSalt):
            if current.rolls:
                message = f"It is too late for a phrase: the ledger rolled in entry {current.rolls[0][0]}."
                raise Refused(message, "To start afresh: campaign dice reveal, then campaign dice commit")
            judgement.events.append(Salted(order.player, order.phrase))
        else:
            found = self._secret(current)
            if found is None:
                missing = f"The dice secret, {self.key_file(current.digest).name}, is missing"
                judgement.breaches.append(Breach("C3", missing, "Put that file back beside the ledger."))
            shown = found.hex() if found else None
            judgement.events.append(Revealed("(shown once recorded)" if self.pretend else shown))
        return judgement
