"""Exports, backs up and audits a campaign, and runs any other command."""

from io import BytesIO
from pathlib import Path

from flask import Blueprint, abort, g, render_template, request, send_file
from werkzeug import Response

from commands.desk.acting import back, file_called, go_to, refusable, run_and_tell
from commands.files.exporting.formats import ENDINGS, HISTORIES
from commands.files.play.words import command_words
from commands.files.text import read_bytes
from ledger.errors import BadInput, Stale
from ledger.storage.files import confined, free_name
from ledger.words.language import phrase, tr
from projections.views.reports.tables import names_for

EXPORTS, BACKUPS = Path("exports"), Path("backups")
_LARGEST = 1_000_000_000  # bytes in a download
_LISTED = 8  # of the latest files

FORMATS = {
    ".html": phrase("The players' page"),
    ".md": phrase("A report in Markdown"),
    ".bbcode": phrase("A report for a forum"),
    ".svg": phrase("A poster, for printing"),
    ".png": phrase("A poster, for the chat"),
    ".gif": phrase("A film, turn by turn"),
    ".csv": phrase("The score table"),
    ".xlsx": phrase("All tables, for Excel"),
    ".json": phrase("All tables, for a script"),
    ".db": phrase("All tables, as a database"),
    ".jsonl": phrase("Every entry, as stored"),
    ".play": phrase("Orders, as commands"),
}
TABLES = {
    "score": phrase("Score"),
    "battles": phrase("Battles"),
    "rolls": phrase("Rolls"),
    "pools": phrase("Mine income"),
    "tiles": phrase("Who holds what"),
    "land": phrase("Land won and lost"),
    "achievements": phrase("Achievements"),
    "disciples": phrase("Disciples"),
    "rulings": phrase("Rulings"),
    "log": phrase("The log"),
    "standings": phrase("Standings, turn by turn"),
    "teams": phrase("Teams"),
    "units": phrase("Units"),
    "marks": phrase("Marks"),
    "awards": phrase("Awards"),
    "fixtures": phrase("Fixtures"),
}

screen = Blueprint("files", __name__)


def _made() -> list[Path]:
    """List the files that the desk has made, the latest first. No other can be downloaded."""
    found = (path for folder in (EXPORTS, BACKUPS) if not folder.is_symlink() for path in folder.glob("[!.]*"))
    plain = (path for path in found if path.is_file() and not path.is_symlink())
    return sorted(plain, key=lambda path: -path.stat().st_mtime_ns)


@screen.get("/c/<ledger>/files")
def show() -> str:
    damage = g.campaign.salvage()  # this is the screen from which a damaged ledger is audited and restored
    rules = g.campaign.state.rules
    made = [path.as_posix() for path in _made()]
    return render_template(
        "files.html",
        damage=damage,
        formats={each: tr(FORMATS[each]) for each in ENDINGS if each not in HISTORIES},
        histories={each: tr(FORMATS[each]) for each in HISTORIES},
        tables={name: tr(TABLES[name]) for name in names_for(rules)},
        made=made[:_LISTED],
        fresh=request.args["made"] if request.args.get("made") in made else None,
    )


def _write(verb: str, path: Path, *options: str) -> Response:
    """Run a command that writes a file, and return to a page that downloads it."""
    confined(path.parent).mkdir(exist_ok=True)
    if run_and_tell([verb, path.as_posix(), *options]).status:
        return back()
    return go_to(".show", made=path.as_posix(), season=request.form.get("season") or None)


@screen.post("/c/<ledger>/export")
def export() -> Response:
    table = request.form.get("table", "")
    ending = ".csv" if table else request.form.get("ending", "")
    if ending not in ENDINGS or table not in ("", *TABLES):
        abort(404)
    season = None if ending in HISTORIES else request.form.get("season", type=int)
    name = "-".join(filter(None, [g.campaign.path.stem, f"season-{season}" if season else "", table]))
    options = [*(["--season", str(season)] if season else []), *(["--table", table] if table else [])]
    return _write("export", EXPORTS / f"{name}{ending}", *options)


@screen.post("/c/<ledger>/backup")
def backup() -> Response:
    name = f"{g.campaign.path.stem}-{len(g.campaign.history.log)}.campaign"
    return _write("backup", free_name(BACKUPS / name))


@screen.post("/c/<ledger>/audit")
def audit() -> Response:
    seal = request.form.get("seal", "").strip()
    run_and_tell(["audit", *(["--seal", seal] if seal else [])])
    return back()


@screen.post("/c/<ledger>/command")
@refusable
def command() -> Response:
    words = command_words(request.form.get("command", ""))
    _check_suits_the_desk(words)
    # `restore` records nothing, so nothing else checks its form. A damaged ledger has no count to go by.
    is_checked = "restore" in map(str.lower, words) and g.is_readable and not g.campaign.salvage()
    if is_checked and request.form.get("seen", type=int) != len(g.campaign.history.log):
        raise Stale("The campaign has moved on.")
    run_and_tell(words)
    return back()


def _check_suits_the_desk(words: list[str]) -> None:
    for word in map(str.lower, words[: words.index("--")] if "--" in words else words):
        if word == "-":
            hint = tr("Save the text as a file in the campaigns' folder, and give its name.")
            raise BadInput(tr("A lone dash waits for text from a terminal, and the desk has none."), hint)
        if word in ("--secrets", "--install-completion", "--show-completion"):
            raise BadInput(tr("{option} works only in a terminal.", option=word))


@screen.get("/c/<ledger>/download/<path:name>")
def download(name: str) -> Response:
    path = file_called(name, _made())
    data = BytesIO(read_bytes(path, _LARGEST))  # which refuses a secret, whatever it is called
    return send_file(data, "application/octet-stream", as_attachment=True, download_name=path.name)
