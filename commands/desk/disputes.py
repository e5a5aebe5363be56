"""Looks back through history: the map and the table at any point, their causes, and the log."""

from flask import Blueprint, g, render_template, request

from commands.app.disputes import explain
from commands.app.enquiries import LogFilter, matching
from commands.desk import corrections
from commands.desk.acting import command_line
from commands.desk.maps import map_at
from ledger.errors import Refused
from ledger.schema.core.events import TurnStarted
from ledger.storage.history import History
from ledger.words.titles import capitalised, period_name
from projections.output.page.writing import with_total_beside_name
from projections.state.campaign import State
from projections.state.moments import locate
from projections.state.score import ScoreLine, score_table
from projections.views.core.standings import standings_table
from projections.views.table import Table

PAGE = 25  # entries of the log

screen = Blueprint("disputes", __name__)
screen.register_blueprint(corrections.screen)


@screen.app_template_global()
def standings(state: State, lines: list[ScoreLine] | None = None) -> Table:
    """Build the standings as the desk shows them, from the score's lines if those are at hand."""
    table = standings_table(state, lines or score_table(state))
    table.id = "standings"
    return with_total_beside_name(table)


def _turns(past: History) -> list[tuple[int, str]]:
    """List the turns' names, each with the step that begins it."""
    starts = {1: period_name(1, 1)}
    for place, step in enumerate(past.steps(), 1):
        for event in step.standing_events:
            if isinstance(event, TurnStarted):
                starts[place] = period_name(event.season, event.turn)
    return [(place, capitalised(name)) for place, name in starts.items()]


@screen.get("/c/<ledger>/history")
def history() -> str:
    """Show the campaign after so many steps of its timeline, with the causes of any tile or total."""
    asked, past = request.args, g.campaign.history
    last = len(past.timeline)
    step = min(max(asked.get("step", last, int), 1), last)
    at = [] if step == last else ["--at", str(past.timeline[step - 1])]
    moment = locate(past, at[1] if at else None)
    state = moment.state() if at else g.campaign.state

    subject, explanation, refusal = asked.get("why", ""), None, None
    try:
        explanation = explain(moment, state, subject) if subject else None
    except Refused as error:  # such as a player who had not joined yet
        refusal = error

    search = asked.get("search", "").strip()
    entries = matching(moment, LogFilter(None, None, None, None, search))[::-1]
    pages = max(-(-len(entries) // PAGE), 1)
    page = min(max(asked.get("page", 1, int), 1), pages)

    return render_template(
        "history.html",
        step=step,
        last=last,
        turns=_turns(past),
        state=state,
        drawn=map_at(moment, state),
        subject=subject,
        explanation=explanation,
        refusal=refusal,
        why_command=command_line(["why", subject, *at]),
        search=search,
        entries=entries[(page - 1) * PAGE : page * PAGE],
        page=page,
        pages=pages,
        log_command=command_line(["log", *(["--search", search] if search else []), *at]),
    )
