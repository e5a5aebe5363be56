"""Decides what goes into a post: what has happened, and then what lies ahead."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import groupby

from msgspec import Struct

from commands.rules.engine.choices import Advice, tasks_of
from commands.rules.referee import advise, sendable, takes_secret_orders
from ledger.errors import BadInput
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.words.language import term, tr
from ledger.words.text import counted, listing, quoted
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.core.open_games import OpenGame
from projections.state.moments import TurnPoint, locate, read_turn, turn_stop
from projections.views import posts
from projections.views.chronicle import all_names, chronicle
from projections.views.core.bracket import bracket, bracket_lines
from projections.views.core.rounds import is_late, league_round, round_of, without_a_game
from projections.views.core.sentences import versus
from projections.views.core.standings import verdict
from projections.views.offers import SEND_PRIVATELY
from projections.views.posts import Post, entry_post, standings
from projections.views.reports.gathering import gather
from projections.views.reports.handles import without_handles
from projections.views.reports.model import Finale
from projections.views.table import Table, bullets
from projections.views.telling import Story, long_date

_MOST_TARGETS = 40


class Composed(Struct):
    post: Post
    picture: Callable[[], bytes] | None  # draws the poster, which is slow, and only sending needs


def _draw(history: History, turn: TurnPoint) -> bytes:
    from projections.output.pictures.posters import png

    return png(gather(locate(history), turn))


class _Composer:
    def __init__(self, history: History, state: State) -> None:
        self.history, self.state = history, state
        self.now = TurnPoint(state.calendar.season, state.calendar.turn)
        known = all_names(history)
        self.names = Names(known.players | state.names.players, known.pieces | state.names.pieces)

    @cached_property
    def story(self) -> Story:
        return [narrated for narrated in chronicle(self.history) if not narrated.struck]

    @cached_property
    def turns(self) -> dict[TurnPoint, Story]:
        runs = groupby(self.story, lambda narrated: TurnPoint(narrated.season, narrated.turn))
        return {turn: list(run) for turn, run in runs}

    def title(self, turn: TurnPoint) -> str:
        return f"{self.state.charter.name}: {turn}"

    def happened(self, title: str, turn: TurnPoint) -> list[Table]:
        story = self.turns.get(turn, [])
        labels = posts.battlefields(self.story) | posts.rounds_to_name(story, self.state)
        told = bullets(title, posts.happenings(story, self.names, labels))
        return [told, *posts.summaries(story, self.state, self.names)]

    def corrections(self, first: TurnPoint, last: TurnPoint) -> Table:
        """List the corrections that were made during these turns, whichever turn they mend."""
        ends = {turn: story[-1].number for turn, story in self.turns.items() if turn != self.now}
        order = [*self.turns, self.now]
        start = ends[order[order.index(first) - 1]] if order.index(first) else 0
        made = range(start, ends.get(last, len(self.history.log)) + 1)
        return posts.corrections(self.history, made, self.story, self.names)

    def past_turn(self, turn: TurnPoint) -> tuple[Post, TurnPoint]:
        """Compose the post about a turn that is over, and say which turn its picture should show."""
        report = gather(locate(self.history), turn)
        after = locate(self.history, str(self.turns[turn][-1].number)).state()
        # By now the next turn has begun, and its fixtures are open too.
        fresh = {each.game.battle for each in after.open_games.of_turn()}
        left_open = (
            each for each in advise(after).open if not (each.fixture and each.fixture.game.battle in fresh)
        )
        parts = [
            *self.happened(tr("What happened"), turn),
            self.corrections(turn, turn),
            *standings(report, tr("Standings")),
            bracket_lines(report.final),
            bullets(tr("Games left open"), [_game(game, after, with_round=True) for game in left_open]),
        ]
        return Post(self.title(turn), [tr("This turn is over.")], parts, report.seal), turn

    def has_begun(self) -> bool:
        return any(posts.is_play(narrated.step) for narrated in self.turns.get(self.now, ()))

    def finale(self, told: TurnPoint) -> Finale | None:
        """Sum up the campaign if it has ended, or else the season, if the turn that is told has ended one."""
        if self.state.calendar.ending:
            return gather(locate(self.history)).finale
        is_over = told.season < self.now.season
        return gather(locate(self.history), TurnPoint(told.season)).finale if is_over else None

    def present_turn(self, look_back: bool) -> tuple[Post, TurnPoint]:
        """Compose the post about the present turn. With `look_back`, it first tells the last one."""
        state, now, advice = self.state, self.now, advise(self.state)
        earlier = [turn for turn in self.turns if turn != now]
        told = earlier[-1] if look_back and earlier and not state.calendar.ending else now
        report = gather(locate(self.history), told)
        if told == now:
            heading, table, fresh = tr("What happened"), tr("Standings"), []
        else:
            heading, table = tr("The turn that ended ({turn})", turn=told), tr("Standings at its end")
            fresh = self.happened(tr("The new turn"), now)
        parts = [*self.happened(heading, told), self.corrections(told, now), *standings(report, table)]
        if state.calendar.ending:
            lead = []
            parts.insert(0, Table(tr("How it ended"), [[verdict(state)]]))
        else:
            lead = [tr("Now: {phase}.", phase=term(advice.phase))] if advice.phase else []
            lead += [tr(SEND_PRIVATELY)] if takes_secret_orders(state, advice) else []
            lead += posts.still_absent(self.turns.get(now, []), state)
        if finale := self.finale(told):
            lead.insert(0, finale.headline)
            parts = [*posts.celebration(finale), *parts]
        post = Post(
            self.title(now),
            lead,
            [*parts, *fresh, bracket_lines(bracket(state)), *_agenda(advice, state)],
            report.seal,
        )
        return post, now if any(part.rows for part in fresh) else told


def _read_turn(history: History, text: str) -> TurnPoint:
    if not (turn := read_turn(text)) or not turn.turn:
        raise BadInput(f"{quoted(text)} is not a turn.", "Give one such as --turn S1T2.")
    turn_stop(history, turn)  # refuses one that hasn't been played
    return turn


def compose(
    history: History, turn: str | None = None, entry: int | None = None, look_back: bool = False
) -> Composed:
    """Compose the post about a turn or an entry. With neither, compose what a referee would post now.

    That tells the turn before while this one has no play yet, or whatever it has if `look_back` is set.
    """
    history = without_handles(history)
    state = locate(history).state()
    composer = _Composer(history, state)
    if entry is not None:
        post, drawn = entry_post(history, entry, state.charter.name, composer.names), composer.now
    elif turn is not None and (wanted := _read_turn(history, turn)) != composer.now:
        post, drawn = composer.past_turn(wanted)
    else:
        post, drawn = composer.present_turn(look_back or (turn is None and not composer.has_begun()))
    return Composed(post, partial(_draw, history, drawn))


def compose_with_answer(history: History, answer: Post, turn_has_ended: bool) -> Composed:
    """Compose the present post, with the answer to the players' orders at its head."""
    composed = compose(history, look_back=turn_has_ended)
    post = composed.post
    post.lead += [answer.title, *answer.lead] if answer.parts or answer.lead else []
    post.parts[:0] = answer.parts
    return composed


def _agenda(advice: Advice, state: State) -> list[Table]:
    """List the games to play, who is waited for, and what they may choose."""
    deadline = [[state.calendar.deadline]] if state.calendar.deadline and not state.calendar.ending else []
    return [
        *_games(advice, state),
        _waiting(advice, state),
        Table(tr("Deadline"), deadline),
        _moves(advice, state),
        _targets(advice, state),
    ]


def _games(advice: Advice, state: State) -> list[Table]:
    """List this turn's fixtures under their round's name, then those that are overdue, then any other games."""
    rounds: dict[str, list[str]] = {}
    late, others = [], []
    for game in advice.open:
        if not game.fixture:
            others.append(_game(game, state))
        elif is_late(game.fixture, state) or state.calendar.ending:
            late.append(_game(game, state, with_round=True))
        else:
            rounds.setdefault(round_of(game.fixture), []).append(_game(game, state))
    if idle := without_a_game(state):
        rounds.setdefault(league_round(state.calendar.season, state.calendar.turn), []).extend(idle)
    return [
        *(bullets(tr("{round}, to play", round=name), lines) for name, lines in rounds.items()),
        bullets(tr("Games that were not played") if state.calendar.ending else tr("Overdue games"), late),
        bullets(tr("Games to play"), others),
    ]


def _game(game: OpenGame, state: State, with_round: bool = False) -> str:
    line = versus(map(state.name, game.sides))
    if len(game.sides) == 1:
        line = tr("{player} against the game", player=line)
    line = f"{game.tile}: {line}" if game.tile else line
    if game.fixture and with_round:
        return f"{line} ({round_of(game.fixture)})"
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
    """List each army's reach, also for those whose secret orders are in, since they may replace them."""
    players = [*advice.waiting, *(player for player, _ in advice.ordered)]
    lines: dict[PlayerId, list[str]] = {player: [] for player in players}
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
