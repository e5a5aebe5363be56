"""Shows an entry, and corrects it: first its form, then its what-if, and only then the reason."""

from collections.abc import Mapping

from flask import Blueprint, abort, g, render_template, request
from werkzeug import Response

from commands.app.campaign import Receipt, carry_out
from commands.app.corrections.versions import Versions
from commands.app.enquiries import entry_versions, line_to_correct
from commands.desk import acting
from commands.desk.maps import map_at
from ledger.errors import LedgerError
from ledger.schema.core.events import BattleFought
from ledger.schema.core.orders import DICE_ORDERS, HISTORY_ORDERS
from ledger.storage.history import History
from projections.state.land.holdings import Holdings
from projections.state.moments import locate
from projections.views.chronicle import chronicle, journal
from projections.views.core.diff import diff
from projections.views.veil import has_secret

# No correction takes these as its line.
_NOT_OF_PLAY = ("import ", *(str(each.__struct_config__.tag) for each in DICE_ORDERS + HISTORY_ORDERS))

screen = Blueprint("corrections", __name__)


@screen.get("/c/<ledger>/entry/<int:number>")
def entry(number: int) -> str:
    """Show an entry, with the form of what it said, or else of the order that is to replace or follow it."""
    history = g.campaign.history
    narrated, versions = entry_versions(history, number)
    step = history.timeline.index(number) + 1 if number in history.timeline else None
    action = "add" if request.args.get("action") == "add" else "replace"
    orders = acting.shell().orders(g.campaign.state.rules)
    kinds = [each for each in orders if not each.startswith(_NOT_OF_PLAY)]
    kind = request.args.get("kind") if request.args.get("kind") in kinds else None
    said = line_to_correct(history, number) if step and action == "replace" and not kind else ""
    return render_template(
        "entry.html",
        narrated=narrated,
        versions=versions,
        step=step,
        is_correctable=step and not isinstance(history.step(number).order, DICE_ORDERS),
        action=action,
        kinds=kinds,
        kind=kind,
        line=kind or said,
        ruling=said and Versions(history).as_ordered(number).force,
    )


@screen.get("/c/<ledger>/game/<path:battle>")
def result(battle: str) -> Response:
    """Lead to the entry that has a game's result."""
    for step in g.campaign.history.steps():
        if any(isinstance(each, BattleFought) and each.battle == battle for each in step.standing_events):
            return acting.go_to(".entry", number=step.number)
    return abort(404)


def _correction(number: int, asked: Mapping[str, str]) -> list[str]:
    """Make the words of `correct`, but for its reason."""
    line = asked.get("order", "")
    change = {"void": ["--void"], "add": ["--add", line]}.get(asked.get("action", ""), [line])
    conflicts = ["--conflicts", asked["conflicts"]] if asked.get("conflicts") else []
    return ["correct", str(number), *change, *conflicts, *(["--revive"] if asked.get("revive") else [])]


def _dry_run(words: list[str]) -> tuple[Receipt, History]:
    """Try a correction, and return its receipt and the history that readers would then see."""
    asked = acting.parse(words)
    with g.campaign.recording(asked, dry_run=True) as session:
        return carry_out(session, asked), session.shown


@screen.post("/c/<ledger>/entry/<int:number>")
@acting.refusable
def propose(number: int) -> Response:
    """Lead on to the what-if of a form's order. If the order is refused, return to the form."""
    action, order = request.form.get("action", ""), acting.play_line(acting.with_ruling(acting.form_words()))
    words = _correction(number, {"action": action, "order": order})
    try:
        _dry_run(words)
    except LedgerError as error:
        acting.refuse(error, [*words, "--dry-run"])
        return acting.back()
    return acting.go_to(".what_if", number=number, action=action, order=order)


@screen.get("/c/<ledger>/entry/<int:number>/what-if")
def what_if(number: int) -> str:
    """Show the campaign before and after a correction, and its conflicts. Nothing is written."""
    asked = {name: request.args.get(name, "") for name in ("action", "order", "conflicts", "revive")}
    receipt, corrected = _dry_run(_correction(number, asked))
    # A dry run has no outcome where it would give secret orders away.
    outcome = receipt.recorded[0].correction if receipt.recorded else None
    before, after = g.campaign.state, receipt.state
    conflicts = outcome.conflicts if outcome else []
    # Nor does it list the secret orders that conflict, so the referee chooses for those unseen.
    could_stand = g.campaign.has_secret_orders or not all(each.struck for each in conflicts)
    has_choice = could_stand or bool(asked["conflicts"])
    if conflicts and not has_choice:
        asked["conflicts"] = "void"  # none of them can stand
    words = _correction(number, asked)
    edited = outcome.edits[0][1].number if outcome else number
    is_secret = not outcome or any(has_secret(step.events) for _, step in outcome.edits)
    return render_template(
        "what_if.html",
        number=number,
        asked=asked,
        outcome=outcome,
        remarks=receipt.remarks,
        story=journal(g.campaign.history, only={number, *(each.entry for each in conflicts)}),
        news=next(each for each in chronicle(corrected, only={edited}) if each.number == edited),
        has_choice=has_choice,
        before=before,
        after=after,
        maps=[map_at(locate(g.campaign.history), before), map_at(locate(corrected), after, "after-")],
        changed_tiles=_changed_tiles(before.land, after.land),
        changes=diff(before, after),
        line=acting.play_line(words),
        command="" if is_secret else acting.command_line([*words, "--dry-run"]),
    )


def _changed_tiles(before: Holdings, after: Holdings) -> set[str]:
    owners = before.owners.items() ^ after.owners.items()
    buildings = before.buildings.items() ^ after.buildings.items()
    return {tile for tile, _ in (*owners, *buildings)}
