"""Provides what reading commands share: the ledger, `--json`, the language, and the point to look from."""

import os
import re
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

from commands.app.campaign import Campaign
from commands.cli.shell import output
from commands.cli.shell.command import BoundCommand, Surroundings, Task, find_ledger
from commands.cli.shell.parameters import flag, option
from ledger.errors import BadInput, LedgerError
from ledger.storage.history import History
from ledger.words.language import ENGLISH, languages, speak
from ledger.words.text import listing, quoted
from projections.state.campaign import State
from projections.state.moments import Moment, latest_rules, locate

Lang = Annotated[str | None, option("--lang", "CODE", "The language to answer in: en or ru.")]


class View:
    """A view gives a reading command the campaign, as it stood at the point that was asked for."""

    def __init__(
        self, file: Path | None, json: bool, lang: str | None, at: str | None = None, as_recorded: bool = False
    ) -> None:
        self.file, self.json, self.at, self.as_recorded = file, json, at, as_recorded
        self.lang = ENGLISH if json else lang  # a script reads the same JSON in any language

    def answer(self, call: BoundCommand) -> int | None:
        """Run a command on this view, in the reader's language."""
        asked = asked_language(self.lang)
        with suppress(LedgerError):  # the command itself reports or salvages a ledger that can't be read
            answer_in(asked, self.history)
        return call(view=self)

    @cached_property
    def campaign(self) -> Campaign:
        return Campaign(find_ledger(self.file))

    @property
    def history(self) -> History:
        return self.campaign.history

    @cached_property
    def moment(self) -> Moment:
        return self.look_from(self.at)

    def look_from(self, point: str | None) -> Moment:
        moment = locate(self.history, point, self.as_recorded)
        if moment.warning:
            output.warn_of(moment.warning)
        return moment

    @cached_property
    def state(self) -> State:
        return self.moment.state()


def salvage(campaign: Campaign, lang: str | None) -> None:
    """Read what can be read of a damaged ledger, with a warning."""
    asked = asked_language(lang)
    if damage := campaign.salvage():
        output.warn(
            f"Warning: the ledger is damaged: {damage}. This uses all that can be read, up to entry "
            f"{len(campaign.history.log)}. In the log, any gap before that is marked [Damaged]."
        )
    answer_in(asked, campaign.history)


JsonFlag = Annotated[bool, flag("--json", "Print JSON, for a script.")]
At = Annotated[str | None, option("--at", "POINT", "Look back: an entry's number, S2T1, S2 or a date.")]
AsRecorded = Annotated[bool, flag("--as-recorded", "Leave out undos and corrections made after that point.")]


def at_a_point(
    call: BoundCommand,
    around: Surroundings,
    json: JsonFlag = False,
    at: At = None,
    as_recorded: AsRecorded = False,
    lang: Lang = None,
) -> Task:
    """Prepare a reading command that takes `--at`."""
    return partial(View(around.file, json, lang, at, as_recorded).answer, call)


def between_points(
    call: BoundCommand,
    around: Surroundings,
    json: JsonFlag = False,
    as_recorded: AsRecorded = False,
    lang: Lang = None,
) -> Task:
    """Prepare a reading command that takes its own points in time."""
    return partial(View(around.file, json, lang, None, as_recorded).answer, call)


def whole(call: BoundCommand, around: Surroundings, json: JsonFlag = False, lang: Lang = None) -> Task:
    """Prepare a reading command that always looks at the whole log."""
    return partial(View(around.file, json, lang).answer, call)


def unopened(call: BoundCommand, around: Surroundings, json: JsonFlag = False, lang: Lang = None) -> Task:
    """Prepare a command that reads the files in its own way, and answers in English."""
    asked_language(lang)
    return partial(call, view=View(around.file, json, lang))


def asked_language(flag: str | None) -> str | None:
    """Return the language named by --lang or else by CAMPAIGN_LANG, if either is given."""
    if not (asked := flag or os.environ.get("CAMPAIGN_LANG", "").strip()):
        return None
    if (code := re.split("[-_.]", asked.lower())[0]) not in languages():
        where = "--lang" if flag else "CAMPAIGN_LANG"
        raise BadInput(
            f"{where} names no language here: {quoted(asked)}.", f"Give {listing(languages(), 'or')}."
        )
    return code


def answer_in(asked: str | None, history: History) -> None:
    """Speak the language that was asked for, or else the campaign's own, until the command ends."""
    code = asked or latest_rules(history).language
    speak(code if code in languages() else ENGLISH)
