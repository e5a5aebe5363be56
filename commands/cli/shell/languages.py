"""Chooses the language of an answer: --lang, then CAMPAIGN_LANG, then the campaign's own setting."""

import os
import re
from typing import Annotated

from commands.cli.shell.parameters import option
from ledger.errors import BadInput
from ledger.storage.history import History
from ledger.words.language import ENGLISH, languages, speak
from ledger.words.text import listing, quoted
from projections.state.moments import latest_rules

Lang = Annotated[str | None, option("--lang", "CODE", "The language to answer in: en or ru.")]


def asked_language(flag: str | None) -> str | None:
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
