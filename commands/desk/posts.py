"""Takes in chats and sheets, after a dry run, moves the turn along, and gives out the post."""

import re
from io import BytesIO
from pathlib import Path

import msgspec
from flask import Blueprint, abort, current_app, g, render_template, request
from msgspec import Struct
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from commands.app.posting.composing import Composed, compose
from commands.app.posting.services import find_address
from commands.desk import acting
from commands.files.play.words import split_line
from commands.files.text import InputFiles, read_text
from commands.rules.games import secret_verbs
from ledger.errors import Ambiguous, BadInput, LedgerError
from ledger.storage.files import confined
from ledger.words.language import speaking, tr
from projections.output.chats import STYLES, messages

screen = Blueprint("posts", __name__)

# The preview's heading and buttons stand in for these words of a dry run.
_FOR_A_TERMINAL = re.compile(
    r"^(?:Dry run|Пробный запуск):.*| (?:--join adds|With --secrets|С --secrets).*", re.M
)
_PASTED = acting.UPLOADS / "pasted.txt"
_READERS = {"chat": ["advance"], "results": ["import", "results"], "fixtures": ["import", "fixtures"]}


class ShownPost(Struct):
    service: str
    messages: list[str]
    command: str  # empty for the answer of `advance`, which no command gives again


def _present() -> tuple[Path, int]:
    return g.campaign.path, len(g.campaign.history.log)


def _answer() -> Composed | None:
    """Return the post of the last `advance`, with its answer to the players, if the address asks for it."""
    moment, post = current_app.config.get("ANSWER", (None, None))
    return post if "answer" in request.args and moment == _present() else None


def shown_post() -> ShownPost | None:
    """Write the post for the service that the address names, in the players' language."""
    if (service := request.args.get("post")) not in STYLES:
        return None
    if answer := _answer():
        with speaking(g.campaign.state.rules.language):
            return ShownPost(service, messages(answer.post, service), "")
    printed = acting.run([*(words := ["post", "--for", service]), "--json"])
    if printed.error:
        raise printed.error
    return ShownPost(service, msgspec.json.decode(printed.out)["messages"], acting.command_line(words))


def receiver() -> str:
    """Name the service to which posts can be sent, if an address is set up."""
    try:
        return find_address(g.campaign.path).title
    except LedgerError:
        return ""


@screen.get("/c/<ledger>/post.png")
def picture() -> Response:
    with speaking(g.campaign.state.rules.language):
        draw = (_answer() or compose(g.campaign.history)).picture or abort(404)
        return Response(draw(), mimetype="image/png")


@screen.post("/c/<ledger>/send")
def send() -> Response:
    acting.run_and_tell(["post", "--send"])
    return acting.back()


@screen.post("/c/<ledger>/advance")
def advance() -> Response:
    """Run `advance`, and show its post unless that has been sent."""
    printed = acting.run(words := acting.form_words())
    receipt, is_sent = printed.receipt, "--send" in words and not printed.error
    if receipt:
        receipt.remarks += [] if receipt.recorded else [tr("There was nothing to record.")]
        receipt.remarks += [tr("The post has been sent.")] if is_sent else []
        acting.tell(receipt, words)
    if printed.error:
        acting.refuse(printed.error, words)
    if is_sent or not (receipt and receipt.advanced):
        return acting.go_to("now.show")
    current_app.config["ANSWER"] = _present(), receipt.advanced.post
    return acting.go_to("now.show", post="text", answer=1)


@screen.post("/c/<ledger>/bring")
@acting.refusable
def bring() -> Response:
    """Keep the files and the pasted text, and go to their preview. Chats are read together, sheets apart."""
    uploads = [each for each in request.files.getlist("file") if each.filename]
    if (pasted := request.form.get("pasted", "").replace("\r\n", "\n")).strip():
        uploads.append(FileStorage(BytesIO(pasted.encode()), _PASTED.name))
    if not uploads:
        raise BadInput(tr("There is nothing to read."), tr("Choose a file, drop one, or paste its text."))
    kind, paths = request.form["kind"], [acting.save_upload(each).as_posix() for each in uploads]
    batches = [paths] if kind == "chat" else [[path] for path in paths]
    lines = [acting.play_line([*(_READERS.get(kind) or abort(404)), *files]) for files in batches]
    return acting.go_to(".preview", line=lines)


@screen.post("/c/<ledger>/preview")
def preview_again() -> Response:
    line = acting.play_line(acting.form_words())
    return acting.go_to(".preview", line=[line, *request.form.getlist("later")])


@screen.get("/c/<ledger>/preview")
def preview() -> str:
    """Show a dry run of the address's first `line`. The other lines follow once it is recorded or left out."""
    line, *later = request.args.getlist("line") or abort(404)
    words = split_line(line)
    command = next((each for each in _READERS.values() if words[: len(each)] == each), None) or abort(404)
    printed = acting.run([*command, "--dry-run", *words[len(command) :]])
    error = printed.error
    readings = error.readings if isinstance(error, Ambiguous) else []
    # Where orders are secret, pasted text is never shown again: it may be a chat, read as a sheet by mistake.
    is_pasted_sheet = words[0] == "import" and _PASTED.as_posix() in words
    may_mend = error and not readings and is_pasted_sheet and not secret_verbs(g.campaign.state)
    return render_template(
        "preview.html",
        line=line,
        later=later,
        words=words,
        printed=printed,
        report=_FOR_A_TERMINAL.sub("", printed.out + printed.err).strip(),
        hint=_FOR_A_TERMINAL.sub("", str(error.hint)) if error else "",
        readings=[(acting.play_line([*words, *options]), outcome) for options, outcome in readings],
        pasted=read_text(confined(_PASTED), InputFiles()) if may_mend else "",
        is_chat=command == _READERS["chat"],
        receiver=receiver(),
    )
