"""Shows where play stands and what may be done, and records results and rounds."""

from typing import Any

from flask import Blueprint, g, render_template, request
from werkzeug import Response

from commands.desk import agenda, posts
from commands.desk.acting import back, form_words, record, refusable, shell, with_options
from commands.desk.board import PlayArea, play_area
from commands.desk.disputes import standings
from commands.files.play.words import split_line
from commands.rules.engine.choices import Advice, Choice
from commands.rules.referee import advise, comes_early, takes_secret_orders
from ledger.errors import BadInput
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.scores import typed_points
from ledger.words.text import quoted
from projections.output.page.bracket import bracket_parts, bracket_svg
from projections.state.campaign import State
from projections.state.score import score_table
from projections.views.core.bracket import bracket
from projections.views.core.fixtures import fixture_row, outcome_in_words
from projections.views.core.lines import BLANK
from projections.views.core.rounds import season_and_turn
from projections.views.core.standings import team_rows, teams_table
from projections.views.heraldry import heraldry

screen = Blueprint("now", __name__)
screen.register_blueprint(posts.screen)


@screen.get("/c/<ledger>/")
def show() -> str:
    post = posts.shown_post()
    state: State = g.campaign.state
    advice = advise(state)
    area = play_area(g.campaign, advice)
    settled = (each for each in state.open_games.of_turn() if not each.is_open)
    return render_template(
        "now.html",
        state=state,
        advice=advice,
        area=area,
        when=season_and_turn(state),
        games=list(agenda.owed_games(state, advice)),
        played=[
            (fixture_row(state, each), outcome_in_words(state, each), each.game.battle) for each in settled
        ],
        next_round=agenda.next_round(state, advice),
        is_league=state.rules.is_league,
        orders=shell().orders(state.rules),
        post=post,
        receiver=posts.receiver(),
        **_buttons(state, advice, area),
        **_standings(state),
    )


def _buttons(state: State, advice: Advice, area: PlayArea) -> dict[str, Any]:
    """Make the referee's buttons, each player's, and the longer list of the player whom the address names."""
    own: dict[PlayerId | None, list[Choice]] = {}
    for choice in advice.choices:
        if choice.game is None and (choice.listed or choice.task or choice.most) and not area.draws(choice):
            own.setdefault(choice.player, []).append(choice)
    rows = {player: agenda.buttons(state, own.get(player, [])) for player in state.players.active()}
    waited_for = {
        each.player for each in advice.choices if each.task and each.game is None
    } & advice.waiting.keys()
    picked = next((player for player in rows if player == request.args.get("player")), None)
    theirs = (
        (each for each in advice.all_choices() if each.player == picked and not area.draws(each))
        if picked
        else ()
    )
    optional = (each for each in theirs if each.game is None and not comes_early(state, each.example))
    # `status` shows the way on as a later phase's order. Its button would not say that this one closes.
    way_on = advice.closes_phase
    steps = (Choice(None, way_on) if each.owed and way_on else each for each in own.get(None, []))
    step_buttons = agenda.buttons(state, steps)
    for button in step_buttons:
        if button.line == "next-phase" and (advice.ordered or takes_secret_orders(state, advice)):
            button.title = tr("Close movement and reveal the orders")
    return {
        "steps": step_buttons,
        "rows": {player: row for player, row in rows.items() if row or player in waited_for},
        "picked": picked,
        "picked_buttons": agenda.buttons(state, optional),
    }


def _standings(state: State) -> dict[str, Any]:
    lines, final = score_table(state), bracket(state)
    return {
        "ranking": standings(state, lines),
        "teams": teams_table(team_rows(state, lines)),
        "crests": {own.name: own for own in heraldry(state.players).values()},
        "brackets": [bracket_svg(game, rounds, 460) for game, rounds in bracket_parts(final)] if final else [],
    }


def _score(boxes: list[str]) -> str:
    """Join the boxes of a score or a figure, one for each side. All of them may be empty."""
    numbers = [box.strip() for box in boxes]
    if any(numbers) and not all(numbers):
        raise BadInput(tr("One side's box is empty."), tr("Give a number for each side, even if it is 0."))
    if odd := [number for number in numbers if number and not typed_points([number])]:
        hint = tr("Type one number in each side's box, such as 13, 2.5 or -2.")
        raise BadInput(tr("{word} is not a number.", word=quoted(odd[0])), hint)
    return ("-" if all(map(str.isdigit, numbers)) else ":").join(filter(None, numbers))


@screen.post("/c/<ledger>/result")
@refusable
def record_result() -> Response:
    """Record a game's form. Its `outcome` is an option, and the place of the side that the option names."""
    form, words = request.form, form_words()
    option, _, place = form.get("outcome", "").partition(" ")
    sides = {str(at): side for at, side in enumerate(form.getlist("argument"))}
    options = [option, *([sides.get(place, "")] if place else [])] if option else []
    if score := _score(form.getlist("score")):
        options += ["--score", score]
    elif not option:
        raise BadInput(tr("This game has no score yet."), tr("Type one, or choose how it ended under ⋯."))
    for name in g.campaign.state.rules.figures:
        if figure := _score(form.getlist(f"figure {name}")):
            options += ["--figure", f"{name}={figure}"]
    if option == "--unplayed" and "--figure" in options:
        raise BadInput(tr("An unplayed battle has no figures (rule H7)."), tr("Empty their boxes first."))
    record(with_options(words, options))
    return back()


@screen.post("/c/<ledger>/round")
def record_round() -> Response:
    """Arrange a round. If this turn has had its own, the form asks to end the turn first."""
    record(*([["end-turn"]] if "ends_turn" in request.form else []), form_words())
    return back()


@screen.post("/c/<ledger>/amount")
def record_amount() -> Response:
    """Record a line whose last blank is an amount."""
    words = split_line(request.form["line"])
    place = max((at for at, word in enumerate(words) if word == BLANK), default=len(words))
    record([*words[:place], request.form["amount"], *words[place + 1 :]])
    return back()
