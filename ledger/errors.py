"""Each error has a cause, a remedy and an exit status."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self

from ledger.words.language import Translatable


class Tip(Translatable):
    """A hint that a player can follow too. Any other is for the referee, and is kept out of a chat."""

    def __new__(cls, text: str) -> Self:
        return super().__new__(cls, text, lambda: str(text))


class LedgerError(Exception):
    status = 1
    line: tuple[Path, int] | None = None  # of a rules file, so that an editor can show the error beside it

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def at(self, place: str) -> "LedgerError":
        """Return the same error, saying in which file, line or row it arose."""
        return type(self)(f"{place}: {self.message}", self.hint)

    def on_line(self, path: Path, line: int | None) -> Self:
        self.line = (path, line) if line else None
        return self


class Refused(LedgerError):
    """An order that breaks a rule or has no meaning."""


class Overrulable(Refused):
    """An order that only breaks a rule, so that `--force` would record it as a ruling."""


class Stale(Refused):
    """An order given by someone who had not seen the latest entries."""


class BadInput(LedgerError):
    """A wrong call, or a file that can't be read or written."""

    status = 2


class Ambiguous(BadInput):
    """A file that isn't guessed at. Each reading is the options that choose it, and what it would come to."""

    def __init__(
        self, message: str, hint: str = "", readings: Sequence[tuple[Sequence[str], str]] = ()
    ) -> None:
        super().__init__(message, hint)
        self.readings = readings

    def at(self, place: str) -> "Ambiguous":
        return Ambiguous(f"{place}: {self.message}", self.hint, self.readings)

    def with_commands(self, typed: Sequence[str], quote: Callable[[str], str]) -> BadInput:
        """Offer each reading as a whole command: the words that were typed, and then its options."""
        lines = [self.hint]
        for options, outcome in self.readings:
            lines += [" ".join(map(quote, [*typed, *options])), f"    {outcome}"]
        return BadInput(self.message, "\n".join(filter(None, lines)))


class Unusable(LedgerError):
    """The ledger is missing, damaged, busy or from a newer release."""

    status = 3


class Damaged(Unusable):
    pass


class Problems(LedgerError):
    """Every error in a file, so that one round of mending is enough."""

    def __init__(self, errors: Sequence[LedgerError], hint: str = "") -> None:
        self.errors: list[LedgerError] = [
            each for error in errors for each in (error.errors if isinstance(error, Problems) else [error])
        ]
        super().__init__("\n".join(error.message for error in self.errors), hint)
        self.status = max(error.status for error in self.errors)

    def at(self, place: str) -> "Problems":
        return Problems([error.at(place) for error in self.errors], self.hint)


def file_fault(error: OSError) -> BadInput:
    where = f"{error.filename}: " if error.filename else ""
    return BadInput(f"{where}{error.strerror}.", "Check the path, its permissions and the free space.")


def raise_all(errors: Sequence[LedgerError], hint: str = "") -> None:
    if errors:
        raise Problems(errors, hint)


class SettingError(BadInput):
    def __init__(self, message: str, hint: str = "", key: str = "", text: str = "") -> None:
        super().__init__(message, hint)
        self.key, self.text = key, text  # the setting, and the words in it that are at fault
