"""What every reading command shares: the ledger, `--json`, and the point to look from."""

from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

from commands.app.campaign import Campaign
from commands.cli.shell import output
from commands.cli.shell.command import Surroundings, Task, find_ledger
from commands.cli.shell.languages import Lang, on_opening
from commands.cli.shell.parameters import flag, option
from ledger.storage.history import History
from ledger.words.language import ENGLISH, tr
from projections.state.campaign import State
from projections.state.moments import Moment, locate


class View:
    def __init__(
        self, file: Path | None, json: bool, lang: str | None, at: str | None = None, as_recorded: bool = False
    ) -> None:
        self.file, self.json, self.at, self.as_recorded = file, json, at, as_recorded
        self.lang = ENGLISH if json else lang  # a script reads the same JSON in any language

    @cached_property
    def campaign(self) -> Campaign:
        return Campaign(find_ledger(self.file), opened=on_opening(self.lang))

    @property
    def history(self) -> History:
        return self.campaign.history

    @cached_property
    def moment(self) -> Moment:
        return self.look_from(self.at)

    def look_from(self, point: str | None) -> Moment:
        moment = locate(self.history, point, self.as_recorded)
        if moment.warning:
            output.warn(tr("Warning: {text}", text=moment.warning))
        return moment

    @cached_property
    def state(self) -> State:
        return self.moment.state()


def salvage(campaign: Campaign) -> None:
    """For the commands that still read what they can of a damaged ledger."""
    if damage := campaign.salvage():
        output.warn(
            f"Warning: the ledger is damaged: {damage}. This uses all that can be read, up to entry "
            f"{len(campaign.history.log)}. In the log, any gap before that is marked [Damaged]."
        )


Json = Annotated[bool, flag("--json", "Print JSON, for a script.")]
At = Annotated[str | None, option("--at", "POINT", "Look back: an entry's number, S2T1, S2 or a date.")]
AsRecorded = Annotated[bool, flag("--as-recorded", "Leave out undos and corrections made after that point.")]


def at_a_point(
    call: "partial[None]",
    around: Surroundings,
    json: Json = False,
    at: At = None,
    as_recorded: AsRecorded = False,
    lang: Lang = None,
) -> Task:
    return partial(call, view=View(around.file, json, lang, at, as_recorded))


def between_points(
    call: "partial[None]",
    around: Surroundings,
    json: Json = False,
    as_recorded: AsRecorded = False,
    lang: Lang = None,
) -> Task:
    return partial(call, view=View(around.file, json, lang, None, as_recorded))


def whole(call: "partial[int | None]", around: Surroundings, json: Json = False, lang: Lang = None) -> Task:
    return partial(call, view=View(around.file, json, lang))
