"""Serves what every screen shares: any order's form, recording, the language, Undo and the styles."""

from pathlib import Path
from urllib.parse import quote

from flask import Blueprint, abort, current_app, g, render_template, request, send_from_directory
from werkzeug import Response

from commands.desk.acting import back, form_words, go_to, record
from ledger.words.language import languages
from projections.output import page
from projections.views.chronicle import sentences

PLAYERS_PAGE = Path(page.__file__).parent
_YEAR = 365 * 24 * 3600

screen = Blueprint("frame", __name__)


@screen.get("/c/<ledger>/order")
def order() -> str:
    """Show the form of any order, filled in from the `line` in the address."""
    return render_template("order.html", line=request.args.get("line", ""))


@screen.post("/c/<ledger>/record")
def record_form() -> Response:
    if record(form_words()) and "is_alone" in request.form:  # its page has nothing more to show
        return go_to("now.show")
    return back()


@screen.post("/language")
def switch_language() -> Response:
    response = back()
    if (code := request.form.get("language", "")) in languages():
        response.set_cookie("desk-language", code, max_age=_YEAR, httponly=True, samesite="Strict")
    return response


@screen.post("/quit")
def quit_desk() -> Response:
    response = current_app.make_response(render_template("closed.html"))
    response.call_on_close(current_app.config["STOP"])
    return response


@screen.get("/shared/<name>")
def shared(name: str) -> Response:
    """Serve a stylesheet or a script of the players' page."""
    folder = {".css": "templates", ".js": "scripts"}.get(Path(name).suffix) or abort(404)
    return send_from_directory(PLAYERS_PAGE / folder, name)


@screen.app_template_global()
def this_page() -> str:
    """Give the address to come back to. A page that answers a form has none of its own."""
    if request.method != "GET":
        return request.form.get("back", "/")
    return f"{quote(request.path)}?{request.query_string.decode(errors='ignore')}".removesuffix("?")


@screen.app_template_global()
def next_step(stack: list[int]) -> str:
    """Tell the entry that Undo or Redo would act on, if there is one."""
    if not stack:
        return ""
    campaign = g.campaign
    entry = campaign.history.revised.get(stack[-1]) or campaign.history.log.entry(stack[-1])
    return " ".join(map(str, sentences(entry, campaign.state.names, campaign.state.rules))) or str(stack[-1])


@screen.app_template_global()
def player_names() -> list[str]:
    state = g.campaign.state
    return [*map(state.name, state.players.active())]
