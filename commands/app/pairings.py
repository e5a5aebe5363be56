"""Accounts for arranged games: why a player got theirs, and where the referee had a hand in them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from commands.app.rejudging import is_judged, would_pair_otherwise
from commands.rules.core.pairing.reasons import swiss_reasons
from commands.rules.core.pairing.swiss import listed_groups
from ledger.schema.core.events import ByeGiven, GameOpened, Rolled
from ledger.schema.core.orders import Pair, Unpair
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.moments import Moment, locate
from projections.views.chronicle import tell
from projections.views.core.sentences import versus
from projections.views.telling import NarratedEntry


def why_paired(moment: Moment, state: State, player: PlayerId) -> list[str]:
    """Say how the player came by the game or bye that was last arranged for them, and is due."""
    if player in state.knockout.seeds:
        words = phrase("{player} is seed {seed} of {size} in the knockout, whose bracket sets the games.")
        seeds = state.knockout.seeds
        return [tr(words, player=state.name(player), seed=seeds.index(player) + 1, size=len(seeds))]
    numbers, games = set(moment.numbers()), state.open_games
    for place in reversed(moment.history.places_of("pair")):
        step = moment.history.step(moment.history.timeline[place])
        for event in reversed(step.standing_events) if step.number in numbers else ():
            if isinstance(event, ByeGiven) and event.player == player:
                outcome = tr("{player} got the bye", player=state.name(player))
            elif (
                isinstance(event, GameOpened)
                and player in event.sides
                and (fixture := games.fixtures.get(event.battle))
                and (fixture.season, fixture.turn) <= (games.season, games.turn)
            ):
                outcome = versus(map(state.name, event.sides))
            else:
                continue
            return list(_account(moment.history, place, player, outcome, state.names))
    return []


def _account(history: History, place: int, player: PlayerId, outcome: str, names: Names) -> Iterator[str]:
    step = history.step(history.timeline[place])
    order = step.order
    assert isinstance(order, Pair)
    if order.player:
        how = tr("from a sheet") if step.source else tr("by hand")
    elif order.round_robin:
        how = tr("as a round robin, in which all of a group meet")
    else:
        how = tr("by lot") if order.lots else tr("by the table, with level players by seat")
    yield tr("{outcome}: entry {entry} paired this {how}.", outcome=outcome, entry=step.number, how=how)
    if not order.is_swiss:
        return
    before = State().fold(history.facts(0, place))
    if would_pair_otherwise(before, step):
        yield tr("The pairing would now differ, but games stand as they were arranged.")
        before = locate(history, str(min(step.number - 1, len(history.log))), as_recorded=True).state()
        if would_pair_otherwise(before, step):
            return
    throws = [each.faces for each in step.events if isinstance(each, Rolled)] if order.lots else None
    group = next(each for each in listed_groups(before, throws) if player in each)
    yield from swiss_reasons(group, player, names)


def interventions(history: History, entries: Sequence[NarratedEntry], names: Names) -> list[tuple[int, str]]:
    """List by entry every pairing that isn't simply what the rules gave at the first asking."""
    steps = [each for each in entries if isinstance(each.step.order, Pair | Unpair)]
    if not steps:
        return []
    return sorted([*_by_hand(history, names), *_taken_back(history, steps, names), *_outdated(history)])


def _by_hand(history: History, names: Names) -> Iterator[tuple[int, str]]:
    def is_by_hand(step: Step) -> bool:
        return isinstance(step.order, Unpair) or (isinstance(step.order, Pair) and bool(step.order.player))

    standing = (step for step in history.steps() if not step.struck and is_by_hand(step))
    for sheet, run in groupby(standing, lambda step: step.source and step.source.sheet):
        if sheet:
            first, *others = run
            yield first.number, f"From the sheet {sheet}, fixtures: {1 + len(others)}."
        else:
            yield from ((step.number, f"By hand. {' '.join(tell(step, names))}") for step in run)


def _taken_back(history: History, entries: Sequence[NarratedEntry], names: Names) -> Iterator[tuple[int, str]]:
    """Find the pairings that were undone, struck out or replaced, with the games that they had."""
    edits = (edit for entry, edit in history.corrections() if entry.number not in history.undone)
    replaced = {edit.target for edit in edits if edit.action == "replace"}
    for old in entries:
        if not (old.struck or old.number in replaced):
            continue
        fate = "Undone" if old.undone else "Struck out" if old.struck else "Replaced by a correction"
        same_turn = (each for each in entries if (each.season, each.turn) == (old.season, old.turn))
        later = (each for each in same_turn if each.number > old.number and isinstance(each.step.order, Pair))
        if old.struck and (again := next(later, None)):
            fate += f", and paired again by entry {again.number}"
        first = history.log.entry(old.number)
        said = tell(first.revisions[0] if first.revisions else first, names)  # a correction may have added it
        yield old.number, f"{fate}. It said: {' '.join(said)}"


def _outdated(history: History) -> Iterator[tuple[int, str]]:
    state = State()
    for step in filter(is_judged, history.steps()):
        if would_pair_otherwise(state, step):
            yield (
                step.number,
                "Its games stand as they were arranged. The log as it now reads would give others.",
            )
        state.fold([step])
