"""Makes and shows the hall of fame of the folder's campaigns."""

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from commands.desk.acting import go_to, run_and_tell
from commands.desk.files import EXPORTS
from commands.files.text import read_bytes
from ledger import limits
from ledger.storage.files import confined
from ledger.words.language import language

_HALL = EXPORTS / "hall-of-fame.html"

screen = Blueprint("records", __name__)


@screen.get("/records")
def show() -> str:
    return render_template("records.html", same=request.args.get("same", ""), made="made" in request.args)


@screen.post("/records")
def make() -> Response:
    same = request.form.get("same", "")
    options = [word for line in same.splitlines() if line.strip() for word in ("--same", line.strip())]
    confined(EXPORTS).mkdir(exist_ok=True)
    printed = run_and_tell(["records", *options, "--out", _HALL.as_posix(), "--lang", language()])
    return go_to(".show", same=same or None, made=None if printed.error else 1)


@screen.get("/records/hall-of-fame.html")
def hall() -> bytes:
    return read_bytes(_HALL, limits.FILE_BYTES) if _HALL.is_file() else abort(404)
