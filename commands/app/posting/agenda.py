"""A post ends with what lies ahead: games to play, who is waited for, and what they may choose."""

from commands.rules.engine.choices import Advice, tasks_of
from commands.rules.referee import sendable
from ledger.schema.ids import PlayerId
from ledger.words.language import tr
from ledger.words.text import counted, listing
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.views.core.sentences import versus
from projections.views.table import Table, bullets
from projections.views.telling import long_date

_MOST_TARGETS = 40


def agenda(advice: Advice, state: State) -> list[Table]:
    deadline = [[state.calendar.deadline]] if state.calendar.deadline and not state.calendar.ending else []
    return [
        games(tr("Games to play"), advice, state),
        _waiting(advice, state),
        Table(tr("Deadline"), deadline),
        _moves(advice, state),
        _targets(advice, state),
    ]


def games(title: str, advice: Advice, state: State) -> Table:
    return bullets(title, [_game(game, state) for game in advice.open])


def _game(game: OpenGame, state: State) -> str:
    line = versus(map(state.name, game.sides))
    if len(game.sides) == 1:
        line = tr("{player} against the game", player=line)
    line = f"{game.tile}: {line}" if game.tile else line
    if game.until:
        return tr("{game}, postponed until {day}", game=line, day=long_date(game.until))
    return tr("{game}, postponed", game=line) if game.postponed else line


def _waiting(advice: Advice, state: State) -> Table:
    """List who is waited for, leaving out the games that the post has just listed as due."""
    others = (each for each in advice.choices if each.game is None or advice.open[each.game].postponed)
    by_tasks: dict[str, list[str]] = {}
    for player, tasks in tasks_of(advice.waiting, others).items():
        by_tasks.setdefault("; ".join(tasks), []).append(state.name(player))
    return bullets(tr("Waiting for"), [f"{listing(names)}: {tasks}" for tasks, names in by_tasks.items()])


def _moves(advice: Advice, state: State) -> Table:
    lines: dict[PlayerId, list[str]] = {player: [] for player in advice.waiting}
    moves = {move.army: move for move in advice.choices if move.army}
    for player, own in lines.items():
        for army in state.armies_of(player):
            if (move := moves.get(army.id)) and move.steps is not None:
                name, steps = state.names.army(army.id), counted(move.steps, "step")
                start = tr("{army} on {tile}, {steps}", army=name, tile=army.tile, steps=steps)
                own.append(f"• {start}: {', '.join(move.tiles)}")
    items = [[state.name(player), *own] for player, own in lines.items() if own]
    return Table(tr("Rolls, and where each army may go"), items)


def _targets(advice: Advice, state: State) -> Table:
    """List what those who are waited for may choose from. A player with only a phone can't ask `status`."""
    found: dict[PlayerId, dict[str, list[str]]] = {player: {} for player in advice.waiting}
    is_wanted = advice.phase or any(each.caption for each in advice.choices)  # else spare a league the search
    for player, choice in sendable(state, advice) if is_wanted else ():
        if choice.caption and player in found:
            targets = [choice.detail] if choice.detail else [*choice.tiles, *map(state.name, choice.opponents)]
            found[player].setdefault(choice.caption, []).extend(targets)
    lines = []
    for caption, targets in (each for own in found.values() for each in own.items() if each[1]):
        targets = [*dict.fromkeys(targets)]
        if len(targets) > _MOST_TARGETS:
            targets[_MOST_TARGETS:] = [tr("{count} more", count=len(targets) - _MOST_TARGETS)]
        lines.append(f"{caption}: {', '.join(targets)}")
    return bullets(tr("To choose from"), lines)
