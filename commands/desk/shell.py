"""Describes what the desk borrows from the command line, which it may not import."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from commands.app.campaign import Receipt
from commands.app.requests import LineParser
from ledger.errors import LedgerError
from ledger.schema.games import Rulebook

_OF_MAPS = ("off_map", "save")
_USUAL = ("score", "winner", "draw", "capital", "player", "owner", "building", "turns")


class Printed(Struct):
    """What a command printed, and the error that ended it, if any."""

    status: int
    out: str
    err: str
    error: LedgerError | None = None
    receipt: Receipt | None = None  # of a recording command


class Field(Struct):
    """One parameter of a command, as a field of a form."""

    name: str
    flag: str  # empty for an argument
    kind: str  # as `--help` has it, such as PLAYER or TILE
    help: str
    values: list[str]
    choices: Sequence[str]
    is_required: bool
    is_switch: bool
    takes_many: bool

    @property
    def needs_map(self) -> bool:
        return bool(self.flag) and not self.values and (self.kind.startswith("TILE") or self.name in _OF_MAPS)

    @property
    def is_foremost(self) -> bool:
        """Say whether a form shows it at once, and doesn't fold it away."""
        return bool(not self.flag or self.values or self.is_required or self.name in _USUAL)


class Shell(Struct):
    parse: LineParser
    # Runs any command's words on a ledger. Given the number of entries seen, it records only after those.
    run: Callable[[list[str], Path | None, int | None], Printed]
    fields: Callable[[list[str]], tuple[str, list[Field]]]  # the command that words name, filled in from them
    orders: Callable[[Rulebook], list[str]]  # the recording commands that fit these rules
