"""Lists the folder's campaigns, and starts new ones, on a map that may be marked up there and then."""

import re
from pathlib import Path

from flask import Blueprint, abort, g, render_template, request
from msgspec import Struct
from werkzeug import Response
from werkzeug.datastructures import FileStorage

import campaigns as shipped
from commands.app.campaign import Campaign, file_for
from commands.desk import acting, kinds
from commands.desk.frame import player_names
from commands.desk.players import pasted_names, record_joins
from commands.files.exporting.marked_map import marked_map
from commands.files.rules_files import SHIPPED, read_rules
from commands.files.text import InputFiles
from ledger.errors import BadInput, LedgerError
from ledger.schema.games import Rulebook
from ledger.storage.files import ledgers_here
from ledger.words.language import tr
from ledger.words.text import clean_name, some
from projections.output.map_editor import editor_page
from projections.state.land.picture import picture_at
from projections.views.core.standings import verdict

# As Dropbox, Nextcloud and Syncthing name the copy that lost.
_CONFLICTED = re.compile("conflicted copy|sync-conflict|конфликтующая копия", re.IGNORECASE)

screen = Blueprint("start", __name__)


class Listed(Struct):
    """One ledger of the folder, as the list shows it."""

    path: Path
    name: str
    kind: str = ""
    players: int = 0
    verdict: str = ""
    error: LedgerError | None = None
    original: Path | None = None  # of which this is another copy

    @property
    def is_conflicted(self) -> bool:
        return bool(_CONFLICTED.search(self.path.name))


@screen.get("/")
def campaigns() -> str:
    listed: list[Listed] = []
    originals: dict[str, Path] = {}
    # A copy's name is its original's with something added, so the original is met first.
    for path in sorted(ledgers_here(), key=lambda path: len(path.name)):
        campaign = Campaign(path)
        try:
            state = campaign.state
        except LedgerError as error:
            listed.append(Listed(path, path.stem, error=error))
            continue
        each = Listed(path, state.charter.name, kinds.kind_of(state.rules), len(state.players.active()))
        each.verdict, each.original = verdict(state), originals.get(campaign.history.log.campaign)
        originals.setdefault(campaign.history.log.campaign, path)
        listed.append(each)
    listed.sort(key=lambda each: -each.path.stat().st_mtime)
    return render_template("campaigns.html", listed=listed) if listed else new()


@screen.get("/c/<ledger>/compare")
def compare() -> str:
    other = acting.file_called(request.args.get("with"), ledgers_here())
    words = ["compare", f"./{other}" if other.name.startswith("-") else other.name]
    return render_template(
        "compare.html", printed=acting.run(words), command=acting.command_line(words), other=other
    )


@screen.get("/new")
def new() -> str:
    own: dict[str, Rulebook | None] = {}
    for path in kinds.rules_files():
        try:
            own[path.name] = read_rules(path.name, (), InputFiles())
        except LedgerError:
            own[path.name] = None
    return render_template("new.html", kinds=kinds, own=own, chosen=request.args.get("rules", "league"))


@screen.post("/new")
@acting.refusable
def create() -> Response | tuple[str, dict[str, str]]:
    """Start a campaign with its players. On a map they join next, as their places are clicked."""
    form = request.form
    name, names = clean_name(form.get("name", "")), pasted_names(form.get("players", ""))
    rules = read_rules(form.get("rules", ""), (), InputFiles())
    if file_for(name).exists():  # better learnt before a picture is marked up
        raise BadInput(tr("There is a campaign of that name already."), tr("Choose another name."))
    if rules.has_map and form.get("map") == "draw":
        return _editor(rules)
    words = ["new", name, "--rules", form["rules"], *(_map_options() if rules.has_map else ())]
    if form.get("language", rules.language) != rules.language:
        words += ["--set", f"language={form['language']}"]
    # What `new` says of our own rules and maps is only for a terminal, but of the referee's it may warn.
    is_ours = form["rules"] in SHIPPED and "--map" not in words
    remark = (
        tr("Some numbers under Rules are our own defaults. Check them against your book.") if is_ours else ""
    )
    if not record_joins([] if rules.has_map else names, words, remark=remark):
        return acting.back()
    g.campaign = Campaign(file_for(name))
    return acting.go_to("players.show", name=names) if rules.has_map or not names else acting.go_to("now.show")


@screen.get("/c/<ledger>/next-year")
def next_year() -> str:
    return render_template("next_year.html", old=g.campaign.state)


@screen.post("/c/<ledger>/next-year")
def start_next_year() -> Response:
    words = ["new", "--from", f"./{g.campaign.path.name}", *acting.form_words()]
    players = player_names()
    summary = acting.Notice("done", [tr("Joined: {names}.", names=some(players))], acting.command_line(words))
    if not (receipt := acting.record(words, summary=summary if players else None)):
        return acting.go_to(".next_year")
    g.campaign = Campaign(file_for(receipt.state.charter.name))
    return acting.go_to("now.show")


def _map_options() -> list[str]:
    """Turn the form's choice of a map into options of `new`. A file from elsewhere is copied here first."""
    choice = request.form.get("map", "")
    if choice == "size":
        return ["--size", request.form.get("size", "")]
    if choice == "upload":
        if not (upload := request.files.get("upload")):
            raise BadInput(tr("No map file was chosen."), tr("Choose the file, or another map."))
        return ["--map", acting.save_upload(upload).as_posix()]
    if (name := choice.removeprefix("shipped:")) != choice and name in kinds.SHIPPED_MAPS:
        picture = kinds.SHIPPED_MAPS[name][1]
        return ["--map", _copy_shipped(name), *(["--picture", _copy_shipped(picture)] if picture else [])]
    return ["--map", choice] if choice else []


def _copy_shipped(name: str) -> str:
    with (shipped.FOLDER / "maps" / name).open("rb") as file:
        return acting.save_upload(FileStorage(file, f"shipped-{name}")).as_posix()


@screen.get("/c/<ledger>/draw-map")
def mend_map() -> tuple[str, dict[str, str]]:
    state = g.campaign.state
    if not state.rules.has_map:
        abort(404)
    return _editor(state.rules, marked_map(state, picture_at(g.campaign.history), ""))


def _editor(rules: Rulebook, own_map: str = "") -> tuple[str, dict[str, str]]:
    page = editor_page(rules.impassable, own_map, render_template("marked_map.html"))
    # The page states the rest of its policy itself, with the hashes of its script and its style.
    return page, {"Content-Security-Policy": "frame-ancestors 'none'"}


@screen.post("/marked-map")
def save_marked_map() -> tuple[str, int, dict[str, str]]:
    path = acting.save_upload(request.files["upload"])
    return path.as_posix(), 201, {"Content-Type": "text/plain; charset=utf-8"}
