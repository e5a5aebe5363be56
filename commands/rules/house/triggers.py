"""Runs the triggers, and makes actions owed, when their moment comes (H4)."""

from collections.abc import Iterable

from commands.rules.engine.deciding import (
    CalendarMoved,
    ChallengeMade,
    ConditionMet,
    Decision,
    EffectRequest,
    ResultRecorded,
    RowReached,
    Signal,
)
from commands.rules.engine.game import Games
from commands.rules.house.actions import runs
from commands.rules.house.effects import RuleSource, Runner, owing
from ledger.schema.house.settings import Occasion
from ledger.schema.ids import PlayerId
from projections.state.campaign import State
from projections.state.house.scope import Scope

Participant = tuple[Scope, tuple[Occasion, ...]]  # a player, and what the moment is for them
_RESULTS: dict[str | None, Occasion] = {"won": "win", "drawn": "draw", "lost": "loss"}


def run_triggers(state: State, games: Games, participants: Iterable[Participant]) -> Decision:
    """Run one moment's triggers in order, each for every participant. Then make its actions owed."""
    rules = state.rules
    if not (rules.triggers or rules.actions):
        return
    by_player = {scope.player: (scope, occasions) for scope, occasions in participants}
    seated = [by_player[player] for player in state.players.active() if player in by_player]
    runner = Runner(state, games)
    for name, trigger in rules.triggers.items():
        for scope in (scope for scope, occasions in seated if trigger.on in occasions):
            yield ConditionMet(f"triggers.{name}", "on")
            if runner.evaluator.holds(trigger.condition, scope.with_opponent(state)):
                yield ConditionMet(f"triggers.{name}", "if")
                for _, aim in runs(runner.evaluator, trigger, scope):
                    yield ConditionMet(f"triggers.{name}", "ran")
                    yield from runner.run(trigger.do, aim, RuleSource(f"triggers.{name}", ""))
    for name, action in rules.actions.items():
        for scope in (scope.with_opponent(state) for scope, occasions in seated if action.on in occasions):
            yield ConditionMet(f"actions.{name}", "on")
            if runner.evaluator.holds(action.condition, scope):
                if not (yield EffectRequest(of_trigger=True)):
                    return
                yield from runner.emit([owing(state, name, scope)], f"actions.{name}")


def on_signal(state: State, games: Games, signal: Signal) -> Decision:
    if isinstance(signal, CalendarMoved):
        everyone = ((Scope(each), (signal.occasion,)) for each in state.players.active())
        yield from run_triggers(state, games, everyone)
    elif isinstance(signal, ChallengeMade):
        lineup = [(side,) for side in signal.sides]
        scopes = (
            Scope(each, _facing(each, lineup), signal.tile, challengers=signal.challengers)
            for each in signal.sides
        )
        yield from run_triggers(state, games, ((scope, ("challenge",)) for scope in scopes))
    elif isinstance(signal, ResultRecorded) and signal.fought.outcome != "unplayed":
        yield from run_triggers(state, games, (_in_battle(signal, player) for player in signal.fought.sides))
    elif isinstance(signal, RowReached) and signal.row.do:
        scope = Scope(signal.player, tile=signal.tile, unit=signal.unit).with_opponent(state)
        source = RuleSource(f"tables.{signal.table}", f"row:{signal.key}>{signal.row.roll}", depth=1)
        yield from Runner(state, games).run(signal.row.do, scope, source)


def _facing(player: PlayerId, lineup: Iterable[tuple[PlayerId, ...]]) -> PlayerId | None:
    """Return the first player of the first other side."""
    return next((side[0] for side in lineup if player not in side), None)


def _in_battle(signal: ResultRecorded, player: PlayerId) -> Participant:
    fought = signal.fought
    scope = Scope(
        player, _facing(player, fought.lineup), signal.tile, battle=fought, challengers=signal.challengers
    )
    return scope, ("battle", _RESULTS[fought.result_of(player)])
