"""What every reading command shares: the ledger, `--json`, and the point to look from."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

from commands.cli.shell import output
from commands.cli.shell.catalogue import Function, Setting, Task, command, find_ledger
from commands.cli.shell.parameters import flag, option
from ledger.errors import Damaged
from ledger.storage import store
from ledger.storage.history import History
from ledger.storage.log import Log
from projections.moments import Moment, locate
from projections.state import State


class View:
    def __init__(self, file: Path | None, json: bool, at: str | None = None, as_recorded: bool = False) -> None:
        self.file, self.json, self.at, self.as_recorded = file, json, at, as_recorded

    @cached_property
    def history(self) -> History:
        return History(store.read(find_ledger(self.file)))

    @cached_property
    def moment(self) -> Moment:
        return locate(self.history, self.at, self.as_recorded)

    @cached_property
    def state(self) -> State:
        return self.moment.state()

    def salvage(self) -> None:
        """For the commands that still read what is intact of a damaged ledger."""
        self.history = History(intact_log(find_ledger(self.file)))


def intact_log(path: Path) -> Log:
    try:
        log = store.read(path).readable()
    except Damaged:
        log = store.Salvage(path).log
        if not log:
            raise
    if log.damage:
        output.warn(
            f"Warning: the ledger is damaged: {log.damage}. Only entries 1 to {len(log)} are intact, and used."
        )
    return log


Json = Annotated[bool, flag("--json", "Print JSON, for a script.")]
At = Annotated[str | None, option("--at", "POINT", "Look back: an entry's number, S2T1, S2 or a date.")]
AsRecorded = Annotated[bool, flag("--as-recorded", "Leave out undos and corrections made after that point.")]


def at_a_point(
    call: "partial[None]", setting: Setting, json: Json = False, at: At = None, as_recorded: AsRecorded = False
) -> Task:
    return partial(call, view=View(setting.file, json, at, as_recorded))


def between_points(
    call: "partial[None]", setting: Setting, json: Json = False, as_recorded: AsRecorded = False
) -> Task:
    return partial(call, view=View(setting.file, json, None, as_recorded))


def whole(call: "partial[int | None]", setting: Setting, json: Json = False) -> Task:
    return partial(call, view=View(setting.file, json))


def reading(
    name: str, panel: str, example: str, prepare: Callable[..., Task] = at_a_point
) -> Callable[[Function], Function]:
    return command(name, panel, example, prepare)
