"""Puts the desk's screens together, and prepares each request: its campaign, its language and its errors."""

import mimetypes
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask, current_app, g, render_template, request
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader
from werkzeug.exceptions import HTTPException

from commands.app.campaign import Campaign
from commands.desk import club_rules, disputes, files, frame, now, players, records, start
from commands.desk.acting import command_line, file_called, plainly, take_notices
from commands.desk.safety import Guard, add_headers
from commands.desk.shell import Shell
from commands.desk.titles import field_title, order_title
from commands.files.play.words import split_line
from ledger import limits
from ledger.errors import LedgerError, file_fault
from ledger.storage.files import confine, ledgers_here
from ledger.words.language import ENGLISH, language, languages, phrase, speak, term, tr, trc, trn
from ledger.words.text import counted
from projections.state.moments import latest_rules
from projections.views.core.lines import BLANK, order_line, quote
from projections.views.disputes.why import fate, when

# What every template may call, besides the functions that a screen declares.
_WORDING = (tr, trc, trn, term, counted, language, languages, plainly, order_title, field_title, fate, when)
_LINES = (quote, order_line, split_line, command_line)
_HTTP_FAULTS = {
    403: phrase("This desk opens only from the address that it printed when it started."),
    413: phrase("That file is too large. Split it, or trim it."),
}


def create_app(shell: Shell, guard: Guard, stop: Callable[[], None]) -> Flask:
    """Make the desk of the current folder. Its Quit button calls `stop`."""
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry often calls a script plain text
    app = Flask(__name__)
    app.config.update(SHELL=shell, GUARD=guard, STOP=stop, NOTICES=[])
    app.config.update(MAX_CONTENT_LENGTH=limits.FILE_BYTES, MAX_FORM_MEMORY_SIZE=limits.FILE_BYTES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    for helper in (*_WORDING, *_LINES, take_notices, zip):
        app.add_template_global(helper)
    app.jinja_env.globals.update(fields=shell.fields, BLANK=BLANK)
    players_page = PrefixLoader({"page": FileSystemLoader(frame.PLAYERS_PAGE / "templates")})
    app.jinja_env.loader = ChoiceLoader([app.create_global_jinja_loader(), players_page])
    app.before_request(_begin)
    app.before_request(guard.admit)
    app.before_request(_open_campaign)
    app.after_request(add_headers)
    app.teardown_request(_end)
    app.url_defaults(_name_ledger)
    app.register_error_handler(Exception, _calm_page)
    for module in (frame, start, players, club_rules, now, disputes, files, records):
        app.register_blueprint(module.screen)
    return app


def _chosen_language() -> str | None:
    code = request.cookies.get("desk-language") or os.environ.get("CAMPAIGN_LANG", "")[:2].lower()
    return code if code in languages() else None


def _begin() -> None:
    g.campaign, g.is_readable = None, False
    confine(Path.cwd())
    speak(_chosen_language() or request.accept_languages.best_match(languages(), ENGLISH))


def _end(error: BaseException | None) -> None:
    confine(None)
    speak(ENGLISH)


def _open_campaign() -> None:
    """Open the ledger that the address names. It is read afresh, as the command line may have written to it."""
    if name := (request.view_args or {}).pop("ledger", None):
        g.campaign = Campaign(file_called(f"{name}.campaign", ledgers_here()))
        with suppress(LedgerError):  # the screen itself reports or salvages a ledger that can't be read
            own, g.is_readable = latest_rules(g.campaign.history).language, True
            if own != ENGLISH and own in languages() and not _chosen_language():
                speak(own)


def _name_ledger(endpoint: str, values: dict[str, Any]) -> None:
    if g.get("campaign") and current_app.url_map.is_endpoint_expecting(endpoint, "ledger"):
        values.setdefault("ledger", g.campaign.path.stem)


def _calm_page(error: Exception) -> tuple[str, int]:
    if isinstance(error, HTTPException):
        status, hint = error.code or 400, ""
        message = tr(_HTTP_FAULTS.get(status, phrase("There is no such page at the desk.")))
    elif isinstance(error, LedgerError):
        status, message, hint = 409, error.message, error.hint
    elif isinstance(error, OSError):
        return _calm_page(file_fault(error))
    elif os.environ.get("CAMPAIGN_DEBUG"):
        raise error
    else:
        status, message = 500, tr("The desk has a fault of its own. Nothing is ever half recorded.")
        hint = tr("Please report it: {fault}", fault=f"{error!r:.200}")
    return render_template("fault.html", status=status, message=message, hint=hint), status
