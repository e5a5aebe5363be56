"""Makes and edits a club's rules files, and applies one to a campaign."""

from hashlib import sha256
from pathlib import Path

from flask import Blueprint, g, render_template, request
from werkzeug import Response

from commands.desk import kinds
from commands.desk.acting import Notice, back, command_line, file_called, go_to, notify, refusable, refuse, run
from commands.files.rules_files import read_rules, rule_changes
from commands.files.text import InputFiles, check_size, decode, read_bytes
from commands.settings.rule_warnings import rule_warnings
from ledger import limits
from ledger.errors import BadInput, LedgerError, Problems
from ledger.schema.ids import NONE
from ledger.storage.files import (
    FORBIDDEN,
    check_name,
    confined,
    draft_of,
    free_name,
    ledgers_here,
    write_synced,
)
from ledger.words.language import ENGLISH, speaking, tr
from ledger.words.text import one_line
from projections.views.house.in_words.rulebook import plain_rules

_NO_LANGUAGE = f"language={NONE}"  # a file that extends a preset brings the preset's English with it

screen = Blueprint("club_rules", __name__)


def _rules_path(name: str) -> Path:
    """Return the path of a rules file in the desk's folder, which need not be there yet."""
    if FORBIDDEN.search(name) or name != one_line(name) or name.startswith((".", "-")):
        raise BadInput(tr("{name} can't be a file's name.", name=name), tr("Choose another name."))
    path = Path(name if name.lower().endswith(".toml") else f"{name}.toml")
    check_name(path)
    return confined(path)


@screen.get("/rules")
def files() -> str:
    return render_template("rules_files.html", kinds=kinds)


@screen.post("/rules")
@screen.post("/c/<ledger>/rules")
@refusable
def create() -> Response:
    """Write an example, or the campaign's rules in force, as a new file, and open it."""
    path = _rules_path(one_line(request.form.get("name", "")) or "club")
    example = [] if g.campaign else ["--example", request.form.get("example", "")]
    words = ["rules", *example, "--out", path.name]
    if fault := run(words).error:
        refuse(fault, words)
        return back()
    notify(Notice("done", [tr("{file} is yours to change.", file=path)], command_line(words)))
    return go_to(".edit", name=path.name)


@screen.get("/rules/<name>")
def edit(name: str) -> str:
    """Show a file with its errors beside their lines, or else with its warnings and in plain words."""
    path = file_called(name, kinds.rules_files())
    data, inputs = read_bytes(path, limits.RULES_BYTES), InputFiles()
    errors: dict[int | None, list[LedgerError]] = {}
    warnings, parts = [], {}
    try:
        with speaking(ENGLISH):  # what is said of a file is said in English, as on the command line
            rules = read_rules(name, (), inputs)
            warnings = [*inputs.remarks, *rule_warnings(rules, None)]
        parts = plain_rules(rules)
    except LedgerError as problem:
        for error in Problems([problem]).errors:
            file, line = error.line or (None, None)
            errors.setdefault(line if file and file.resolve() == path.resolve() else None, []).append(error)
    return render_template(
        "rules_editor.html",
        name=name,
        text=decode(data, path, InputFiles()),
        version=sha256(data).hexdigest(),
        errors=errors,
        warnings=warnings,
        parts=parts,
        ledgers=ledgers_here(),
    )


@screen.post("/rules/<name>")
def save(name: str) -> Response:
    """Save the text, errors and all. A file that has changed since it was shown is kept beside it."""
    path, data = _rules_path(name), request.form["text"].replace("\r\n", "\n").encode()
    lines = [tr("Saved {file}.", file=path)]
    try:
        check_size(data, path, limits.RULES_BYTES)
        with draft_of(path) as draft:
            write_synced(draft, data)
            on_disk = path.read_bytes() if path.exists() else data
            if on_disk != data and sha256(on_disk).hexdigest() != request.form.get("version"):
                kept = path.rename(free_name(path.with_stem(f"{path.stem}-kept")))
                lines.append(
                    tr("It had been changed elsewhere meanwhile. That version is kept as {file}.", file=kept)
                )
            draft.replace(path)
    except LedgerError as error:
        refuse(error)
    except OSError as error:
        message = tr("{file} can't be saved: {cause}.", file=path, cause=error.strerror)
        refuse(BadInput(message, tr("Close it in any other program, and try again.")))
    else:
        notify(Notice("done", lines))
    return go_to(".edit", name=path.name)


@screen.get("/c/<ledger>/rules")
def in_force() -> str:
    """Show the campaign's rules, and what the file that the address names would change in them."""
    rules, name = g.campaign.state.rules, request.args.get("file", "")
    files = [path.name for path in kinds.rules_files()]
    changes: tuple[str, ...] = ()
    problem = None
    try:
        changes = rule_changes(rules, name, (), InputFiles()) if name in files else ()
    except LedgerError as error:
        problem = error
    return render_template(
        "rules_in_force.html",
        parts=plain_rules(rules),
        files=files,
        name=name if name in files else "",
        changes=[each for each in changes if each != _NO_LANGUAGE],
        drops_language=_NO_LANGUAGE in changes,
        recounts=any(each.startswith("score.") for each in changes),
        problem=problem,
    )
