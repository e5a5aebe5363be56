"""Adds players from a pasted list. On a map they join one by one, as their places are clicked."""

import re

from flask import Blueprint, g, render_template, request, url_for
from werkzeug import Response

from commands.desk.acting import Notice, back, command_line, go_to, record, refusable
from commands.desk.maps import map_at
from commands.rules.core.players import check_not_none
from commands.rules.land.tiles import passable
from ledger import limits
from ledger.errors import BadInput
from ledger.words.language import tr, trc
from ledger.words.text import clean_name, key, plain, some
from projections.state.campaign import State
from projections.state.moments import locate

_BULLET = re.compile(r"^(?:[-•·▪◦‣●■]+ ?|[*+>](?: |$))")
_NUMBER = re.compile(r"^(?:\(?\d{1,4}(?:[.):](?!\d)| -)|#\d{1,4}\b) ?")

screen = Blueprint("players", __name__)


def pasted_names(text: str) -> list[str]:
    """Read a list of names as it is pasted from a chat or a document, without its bullets and numbers."""
    lines = [line for each in text.splitlines() if (line := _BULLET.sub("", plain(each)))]
    if len(lines) == 1 and lines[0].count(",") > 1:
        lines = [each.strip() for each in lines[0].split(",")]
    hint = tr("Run a second campaign beside it.")
    limits.check_order(len(lines), limits.PLAYERS, trc("over the limit of", "players"), hint)
    # A name such as 1. FC Köln or 7 Samurai keeps its number, unless the list is numbered.
    if 2 * sum(bool(_NUMBER.match(line)) for line in lines) > len(lines):
        lines = [_NUMBER.sub("", line) for line in lines]
    elif len(lines) > 1 and all(line.startswith(f"{nth} ") for nth, line in enumerate(lines, 1)):
        lines = [line.partition(" ")[2] for line in lines]
    names: dict[str, str] = {}
    for name in map(clean_name, filter(None, (line.rstrip(",; ") for line in lines))):
        check_not_none(name)
        if key(name) in names:
            hint = tr("Take one out. If they are two players, give them different names.")
            raise BadInput(tr("{name} is on the list twice.", name=name), hint)
        names[key(name)] = name
    return list(names.values())


def record_joins(names: list[str], *before: list[str], remark: str = "") -> bool:
    """Record any orders `before`, and then the players, all or none. Say whether that was done."""
    # One line for them all would do the same, but its answer explains a shell's quotes.
    told = tr("Joined: {names}.", names=some(names))
    summary = Notice("done", [told], command_line(*before, ["join", *names])) if names[1:] else None
    return bool(record(*before, *(["join", name] for name in names), summary=summary, remark=remark))


def _is_playing(state: State, name: str) -> bool:
    return state.players.called(name) in state.players.active()


@screen.get("/c/<ledger>/players")
def show() -> str:
    """Show the roster, or place the next player whom the address names. Whoever has joined is passed over."""
    state, names = g.campaign.state, request.args.getlist("name")
    waiting = [name for name in names if state.rules.has_map and not _is_playing(state, name)]
    if not waiting:
        return render_template("players.html", has_placed=bool(names))
    land, sites = state.land, _sites(state)
    picked = {site: tile for site in sites[:-1] if (tile := request.args.get(site)) in land.board.terrain}
    around = land.board.neighbours(picked["capital"]) if "capital" in picked else land.board.terrain
    free = [tile for tile in around if tile not in land.owners and tile not in picked.values()]
    site = next(site for site in sites if site not in picked)
    return render_template(
        "placing.html",
        drawn=map_at(locate(g.campaign.history), state),
        names=names,
        waiting=waiting,
        picked=picked,
        site=site,
        is_last=site == sites[-1],
        free=[tile for tile in free if site == "tile" or passable(state, tile)],
        here=url_for(".show", name=names),
        without=url_for(".show", name=[name for name in names if name != waiting[0]]),
    )


def _sites(state: State) -> tuple[str, ...]:
    """List the options of `join` for which a tile is clicked, in turn."""
    if not state.rules.has_armies:
        return ("tile",)
    return ("capital", "mine", "fortress") if state.rules.has_mines else ("capital",)


@screen.post("/c/<ledger>/players")
@refusable
def add() -> Response:
    state = g.campaign.state
    if not (names := pasted_names(request.form.get("players", ""))):
        raise BadInput(tr("There are no names."), tr("Type one a line."))
    if taken := next((name for name in names if _is_playing(state, name)), None):
        raise BadInput(tr("{other} has already joined (rule C1).", other=taken), tr("Choose another name."))
    if state.rules.has_map:
        return go_to(".show", name=names)
    record_joins(names)
    return back()


@screen.post("/c/<ledger>/players/landless")
def add_without_land() -> Response:
    if names := request.form.getlist("name"):
        record_joins([*map(clean_name, names)])
    return back()
