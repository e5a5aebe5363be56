"""Judges recorded steps again, each with its own dice."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain

from msgspec import structs

from commands.rules.engine.deciding import Breach
from commands.rules.engine.dice_sources import BorrowedDice, KeptDice
from commands.rules.engine.driver import Judgement, rule_number
from commands.rules.game_links import LOST_GAME, NO_GAME, link_of, read_link
from commands.rules.referee import judge
from ledger.schema.core.events import Rolled, Ruled, TableRead
from ledger.schema.core.orders import DICE_ORDERS, Pair
from ledger.schema.entries import Step
from ledger.schema.records import Event, Order
from projections.state.campaign import State
from projections.state.core.game_link import GameLink
from projections.views.games import overlay

Verdict = tuple[list[Event], bool]  # what follows from an order, and whether it is refused


def rejudge(state: State, step: Step, ruled: Container[str] = (), link: GameLink | None = None) -> Judgement:
    """Judge a step again, with its own dice and for its own game.

    Whose go it was is not judged, but it stays on record under a rule that the referee has `ruled` on.
    """
    link = link or link_of(step.order, step.events)
    judgement = judge(state, step.number, step.order, KeptDice(step.events), link)
    judgement.waive_goes(but=ruled)
    return judgement


def judge_as_a_line(state: State, step: Step) -> tuple[Judgement, str | None]:
    """Judge a step as a line of a play file, and give the --game that it needs to go to the same game."""

    def attempt(link: GameLink | None) -> tuple[Judgement, GameLink | None]:
        judgement = judge(state, step.number, step.order, KeptDice(step.events), link)
        return judgement, link_of(step.order, tuple(judgement.events))

    link = link_of(step.order, step.events)
    own, wanted = attempt(link)
    if link is None or wanted is None or own.fault:
        return own, None
    # Closing movement can add a battle for each tile to those that are arranged already.
    most = len(state.open_games.waiting) + len(overlay(state).battles) + len(state.land.board.terrain)
    for word in chain([None], map(str, range(1, most + 1)) if wanted.battles else (NO_GAME, LOST_GAME)):
        judgement, found = attempt(read_link(word) if word else None)
        if found == wanted and not judgement.fault and len(judgement.breaches) <= len(own.breaches):
            return judgement, word
    return own, None


def would_pair_otherwise(state: State, step: Step) -> bool:
    """Say whether the games that a step arranged differ from those that its order would arrange now."""
    if not (isinstance(step.order, Pair) and step.order.arranged):
        return False
    now = judge(state, step.number, step.order.afresh(), KeptDice(step.events)).order
    return not isinstance(now, Pair) or set(now.lineups) != set(step.order.lineups)


def judge_with_old_dice(
    state: State, number: int, order: Order, events: Sequence[Event], link: GameLink | None
) -> Judgement:
    """Judge a new order with the old one's rolls. Start again if a roll was used before its key came up."""
    reserved: set[str] = set()
    while True:
        judgement = judge(state, number, order, source := BorrowedDice(events, reserved), link)
        if not source.missed:
            return judgement
        reserved |= source.missed


def rules_overruled(step: Step) -> set[str]:
    return {rule_number(event.rule) for event in step.events if isinstance(event, Ruled)}


def new_breaches(step: Step, judgement: Judgement, ruled: Container[str]) -> list[Breach]:
    """List the breaches of rules that weren't overruled. No ruling covers a roll that is only now needed."""
    needs_roll = _unmade(judgement.events) - _unmade(step.events)
    breaches = judgement.breaches
    return [
        each for each in breaches if rule_number(each.rule) not in ruled or (needs_roll and each.rule == "C3")
    ]


def _unmade(events: Iterable[Event]) -> set[str]:
    return {event.key for event in events if isinstance(event, Rolled) and not event.faces}


def is_judged(step: Step) -> bool:
    return not step.struck and not isinstance(step.order, DICE_ORDERS)


def _wordless(event: Event) -> Event:
    if isinstance(event, Rolled):
        return structs.replace(event, purpose=None, about=None)
    return structs.replace(event, text="") if isinstance(event, TableRead) else event


def facts(events: Iterable[Event]) -> list[Event]:
    """Return the events without their wording, which may change with any release."""
    return [_wordless(event) for event in events if not isinstance(event, Ruled)]


def verdict(step: Step, judgement: Judgement) -> Verdict:
    breaches = judgement.breaches and new_breaches(step, judgement, rules_overruled(step))
    return facts(judgement.events), bool(judgement.fault or any(each.kind != "go" for each in breaches or ()))


def drift(state: State, steps: Iterable[Step]) -> dict[int, Verdict]:
    """Fold in the steps, and find those that this release would decide otherwise than they were recorded."""
    found = {}
    for step in filter(is_judged, steps):
        judgement = rejudge(state, step)
        is_the_same = tuple(judgement.events) == step.events and not (judgement.fault or judgement.breaches)
        if not is_the_same and (today := verdict(step, judgement)) != (facts(step.events), False):
            found[step.number] = today
        state.fold([step])
    return found
