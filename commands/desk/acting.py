"""Carries out what a form asks for, as the words of a command, and keeps the answer for the next page."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

from flask import abort, current_app, g, redirect, request, url_for
from msgspec import Struct, structs
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from commands.app.campaign import Campaign, Receipt, file_for
from commands.app.requests import Batch, Request
from commands.desk.shell import Printed, Shell
from commands.files.play.words import split_line
from commands.files.text import InputFiles
from commands.rules.games import secret_verbs
from ledger.errors import Ambiguous, BadInput, LedgerError, Overrulable, Problems, Refused, Stale
from ledger.storage.files import DEVICE, FORBIDDEN, confined
from ledger.words.language import ENGLISH, speaking, tr
from ledger.words.text import clean_note, printable
from projections.views.chronicle import journal
from projections.views.core.lines import quote, shell_word

_RULE_CODES = re.compile(r" \((?:rules?|правил[оа]) [A-Z]\d[^)]*\)")
UPLOADS = Path("uploads")
_LISTED = 12  # entries in one notice


class Notice(Struct):
    """The next page tells this of an action, above all else."""

    kind: str  # done, refused or stale
    lines: list[str]
    command: str = ""
    hints: list[str] = []
    printed: str = ""
    typed: list[tuple[str, str]] = []  # the refused form's fields, to fill it in again
    action: str = ""  # where that form is sent
    may_rule: bool = False


def shell() -> Shell:
    lent: Shell = current_app.config["SHELL"]
    return lent


def notify(notice: Notice) -> None:
    current_app.config["NOTICES"].append(notice)


def take_notices() -> list[Notice]:
    notices: list[Notice] = current_app.config["NOTICES"]
    current_app.config["NOTICES"] = []
    return notices


def play_line(words: list[str]) -> str:
    """Join words as a play file has them, which is how a form or an address carries a command."""
    return " ".join(map(quote, words))


def command_line(*commands: list[str]) -> str:
    return "\n".join(" ".join(["campaign", *map(shell_word, words)]) for words in commands)


def plainly(text: str) -> str:
    """Leave out a sentence's rule codes, which are for readers of the manual."""
    return _RULE_CODES.sub("", str(text))


def form_words() -> list[str]:
    """Read a form as a command: `line` begins it, and each `argument`, `switch` and `--option` adds to it."""
    form = request.form
    words = split_line(form.get("line", ""))
    arguments = [each.strip() for each in form.getlist("argument") if each.strip()]
    options = form.getlist("switch")
    for name, value in form.items(multi=True):
        if name.startswith("--") and value.strip():
            options += [name, value.strip()]
    if "--" not in words and any(each.startswith("-") for each in arguments):
        words.append("--")
    return with_options([*words, *arguments], options)


def with_options(words: list[str], options: list[str]) -> list[str]:
    """Add options to a command's words, ahead of any `--`, after which they would be taken for names."""
    end = words.index("--") if "--" in words else len(words)
    return [*words[:end], *options, *words[end:]]


def file_called(name: str | None, offered: Iterable[Path]) -> Path:
    """Find the file that an address names among those on offer. There is no page for any other."""
    return next((path for path in offered if path.as_posix() == name), None) or abort(404)


def save_upload(upload: FileStorage) -> Path:
    """Keep a file that was sent in a folder of its own, where it can replace only an earlier upload."""
    name = DEVICE.sub(r"\1_", FORBIDDEN.sub("-", printable(upload.filename or "")).strip(". ")[-100:])
    path = confined(UPLOADS / (name or "upload"))
    UPLOADS.mkdir(exist_ok=True)
    upload.save(path)
    return path


def parse(words: list[str], inputs: InputFiles | None = None) -> Request:
    with speaking(ENGLISH):
        return shell().parse(words, inputs or InputFiles())


def back() -> Response:
    """Return to the page that the form was on."""
    page = request.form.get("back", "")
    return redirect(page if re.fullmatch(r"/(?![/\\])[!-~]*", page) else url_for("start.campaigns"), 303)


def go_to(endpoint: str, **values: Any) -> Response:
    """Answer a form by leading on to another page."""
    return redirect(url_for(endpoint, **values), 303)


def refusable(answer: Callable[..., Any]) -> Callable[..., Any]:
    """Have a form's answer return to the form with a notice, if it raises an error of the ledger's."""

    @wraps(answer)
    def guarded(**values: Any) -> Any:
        try:
            return answer(**values)
        except LedgerError as error:
            refuse(error)
            return back()

    return guarded


def record(*commands: list[str], summary: Notice | None = None, remark: str = "") -> Receipt | None:
    """Record one order or several, all or none, and leave a notice. After a refusal this gives None.

    A `summary` is told in place of the list of entries and commands, and a `remark` in place of the files' own.
    """
    inputs = InputFiles()
    if len(commands) == 1:  # of several, only those that break a rule become rulings
        commands = (with_ruling(commands[0]),)
    try:
        parts = [(play_line(words), parse(words, inputs)) for words in commands]
        asked = parts[0][1] if len(parts) == 1 else Request(Batch(parts), force=_ruling())
        campaign = g.campaign if asked.starts is None else Campaign(file_for(asked.starts))
        receipt = campaign.record(asked, seen=_seen() if asked.starts is None else None)
    except LedgerError as error:
        refuse(error, *commands)
        return None
    if remark and inputs.remarks:
        inputs.remarks[:] = [remark]
    receipt.remarks[:0] = receipt.reply
    receipt.add_remarks_on(inputs)
    tell(receipt, *commands, summary=summary)
    return receipt


def tell(receipt: Receipt, *commands: list[str], summary: Notice | None = None) -> None:
    """Leave a notice of what was recorded."""
    lines = [
        tr("Entry {entry}: {text}", entry=each.entry.number, text=" ".join(map(str, each.sentences)))
        for each in receipt.recorded[-_LISTED:]
    ]
    remarks = list(receipt.remarks)
    if receipt.seal:
        remarks.append(tr("Seal, for the players to keep: {seal}", seal=receipt.seal))
    notice = summary or Notice("done", lines, _as_recorded(*commands))
    notify(structs.replace(notice, hints=[*map(plainly, remarks)]))


def run(words: list[str]) -> Printed:
    """Run any command, and return what it printed. From a stale form it records nothing."""
    path: Path | None = g.campaign.path if g.campaign else None
    printed = shell().run(with_ruling(words), path, _seen() if path and request.method == "POST" else None)
    g.campaign = path and Campaign(path)  # which may have been written to
    return printed


def run_and_tell(words: list[str]) -> Printed:
    """Run any command, and leave a notice of what it printed, or of why it was refused."""
    printed = run(words)
    text = "\n".join(filter(None, [printed.out.strip("\n"), printed.err.strip("\n")]))
    if isinstance(printed.error, Overrulable) and "correct" in map(str.lower, words):
        # Its ruling goes inside its quoted line, as the hint says, so the notice can't offer one.
        refuse(Refused(printed.error.message, printed.error.hint), words, printed=text)
    elif printed.error:
        refuse(printed.error, words, printed=text)
    else:
        notify(
            Notice("refused" if printed.status else "done", [], _as_recorded(with_ruling(words)), printed=text)
        )
    return printed


def refuse(error: LedgerError, *commands: list[str], printed: str = "") -> None:
    """Leave a notice of why nothing was recorded, with what was typed."""
    typed = [pair for pair in request.form.items(multi=True) if pair[0] not in ("token", "seen", "ruling")]
    if isinstance(error, Stale):
        news = journal(Campaign(g.campaign.path).history)[_seen() :][-_LISTED:]
        lines = [tr("Entry {entry}: {text}", entry=each.number, text=each.text) for each in news]
        notify(Notice("stale", lines, typed=typed, action=request.path))
        return
    if isinstance(error, Ambiguous) and commands:
        error = error.with_commands(commands[0], quote)
    errors = error.errors if isinstance(error, Problems) else [error]
    # A form's files can't be sent again from the notice.
    may_rule = all(isinstance(each, Overrulable) for each in errors) and not any(request.files.values())
    hints = [line for each in dict.fromkeys([*errors, error]) for line in str(each.hint).splitlines()]
    hints = [plainly(each) for each in hints if not (may_rule and "--force" in each)]
    lines = [plainly(each.message) for each in errors]
    notify(Notice("refused", lines, command_line(*commands), hints, printed, typed, request.path, may_rule))


def _as_recorded(*commands: list[str]) -> str:
    """Write the commands that were run, but for any that gives or corrects an order that is still secret."""
    hidden: set[str] = set()
    with suppress(LedgerError):  # a damaged ledger takes no orders
        if g.campaign and g.campaign.has_secret_orders:
            hidden = {*secret_verbs(g.campaign.state), "correct"}
    return command_line(*(words for words in commands if hidden.isdisjoint(map(str.lower, words))))


def _ruling() -> str | None:
    reason = request.form.get("ruling", "").strip()
    return clean_note(reason) if reason else None


def with_ruling(words: list[str]) -> list[str]:
    return with_options(words, ["--force", reason]) if (reason := _ruling()) else words


def _seen() -> int:
    if (seen := request.form.get("seen", type=int)) is None:
        raise BadInput(tr("This form doesn't say which entries it saw."), tr("Open the page again."))
    return seen
