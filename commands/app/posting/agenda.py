"""The part of a post that looks ahead: games to play, who is waited for, and what they may choose."""

from itertools import groupby

from commands.app.posting.choices import choices
from commands.rules.engine.advice import Advice, OpenGame, Reach
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.text import counted, listing
from projections.state.campaign import State
from projections.views.core.sentences import versus
from projections.views.posts.model import bullets
from projections.views.table import Table
from projections.views.telling import long_date


def _game(game: OpenGame, state: State) -> str:
    line = versus(map(state.name, game.sides))
    if len(game.sides) == 1:
        line = tr("{player} against the game", player=line)
    line = f"{game.tile}: {line}" if game.tile else line
    if game.until:
        return tr("{game}, postponed until {day}", game=line, day=long_date(game.until))
    return tr("{game}, postponed", game=line) if game.postponed else line


def games(title: str, advice: Advice, state: State) -> Table:
    return bullets(title, [_game(game, state) for game in advice.open])


def _besides_games(player: PlayerId, advice: Advice, state: State) -> list[str]:
    """The advice ends each player's tasks with their games, which the post has just listed."""
    due = (game for game in advice.open if player in game.sides and not game.postponed)
    opponents = (
        set() if state.calendar.ending else {tuple(p for p in game.sides if p != player) for game in due}
    )
    tasks = advice.waiting[player]
    return tasks[: len(tasks) - len(opponents)]


def _waiting(advice: Advice, state: State) -> Table:
    by_task: dict[str, list[str]] = {}
    for player in advice.waiting:
        if tasks := _besides_games(player, advice, state):
            by_task.setdefault("; ".join(tasks), []).append(state.name(player))
    return bullets(tr("Waiting for"), [f"{listing(names)}: {tasks}" for tasks, names in by_task.items()])


def _army(reach: Reach, state: State) -> str:
    return tr(
        "{army} on {tile}, {steps}: {tiles}",
        army=state.names.army(reach.army),
        tile=state.armies[reach.army].tile,
        steps=counted(reach.steps or 0, "step"),
        tiles=", ".join(reach.tiles),
    )


def _reach(advice: Advice, state: State) -> Table:
    rolled = (reach for reach in advice.reach if reach.steps is not None)
    items = [
        [state.name(player), *(f"• {_army(reach, state)}" for reach in armies)]
        for player, armies in groupby(rolled, lambda reach: reach.player)
    ]
    return Table(tr("Rolls, and where each army may go"), items)


def agenda(advice: Advice, state: State) -> list[Table]:
    deadline = [[state.calendar.deadline]] if state.calendar.deadline and not state.calendar.ending else []
    return [
        games(tr("Games to play"), advice, state),
        _waiting(advice, state),
        Table(tr("Deadline"), deadline),
        _reach(advice, state),
        choices(advice, state),
    ]
