"""The one way in: judges an order, applying each event as its decider yields it."""

from contextlib import suppress
from importlib import import_module

from msgspec import Struct

from commands.rules.core.endings import check_still_playing, review_ending
from commands.rules.engine.deciding import DECIDERS, Amended, Breach, Decision, RollCall, Throw
from commands.rules.engine.dice_sources import DiceSource
from commands.rules.engine.game import games
from commands.rules.engine.names import check_game, check_references
from ledger.errors import LedgerError, Refused
from ledger.schema.core.events import Ruled
from ledger.schema.records import Event, Order
from projections.state import Draft, State

# Importing a module signs up its deciders, or its game.
for _module in (
    "core.battles",
    "core.calendar",
    "core.charter",
    "core.players",
    "core.rolls",
    "core.tracks",
    "land.edits",
):
    import_module(f"commands.rules.{_module}")
for _game in ("empires", "monastery"):
    import_module(f"commands.rules.{_game}.game")

OVERRULE = 'To overrule, add --force "your reason".'


class Judgement(Struct):
    order: Order
    events: list[Event] = []
    breaches: list[Breach] = []
    fault: LedgerError | None = None  # the order has no meaning, so nothing can let it through

    def waive_goes(self) -> None:
        self.breaches = [breach for breach in self.breaches if breach.kind != "go"]

    def refusal(self, forced: bool) -> LedgerError | None:
        if forced or not self.breaches:
            return self.fault
        first, *others = self.breaches
        more = [
            f"\nAlso: {each.message} (rule {each.rule})."
            for each in others
            if each.kind == first.kind == "owed"
        ]
        hints = [each.hint for each in self.breaches[: len(more) + 1] if each.hint]
        hints = [*dict.fromkeys(hints), *([] if self.fault else [OVERRULE])] or ["See `campaign status`."]
        return Refused(f"{first.message} (rule {first.rule}).{''.join(more)}", "\n".join(hints))

    def with_rulings(self) -> tuple[Event, ...]:
        return (*self.events, *(Ruled(breach.rule, breach.message) for breach in self.breaches))


def judge(state: State, number: int, order: Order, source: DiceSource) -> Judgement:
    """On a draft, so `state` stays as it is. If the order stands, the caller folds its entry like any other."""
    judgement, draft = Judgement(order), state.draft()
    draft.entry = number
    try:
        _drive(draft, _whole_decision(draft, order), source, judgement)
        judgement.events += source.leftovers()
    except LedgerError as error:
        judgement.fault = error
    return judgement


def _whole_decision(state: State, order: Order) -> Decision:
    check_game(state, order)
    yield from check_still_playing(state, order)
    yield from check_references(state, order)
    yield from DECIDERS[type(order)](state, order)
    yield from review_ending(state)


def _drive(state: Draft, decision: Decision, source: DiceSource, judgement: Judgement) -> None:
    answer = None
    with suppress(StopIteration):
        while True:
            item, answer = decision.send(answer), None
            if isinstance(item, Breach):
                judgement.breaches.append(item)
            elif isinstance(item, Amended):
                judgement.order = item.order
            elif isinstance(item, RollCall):
                rolled = source.throw(item)
                _apply(state, rolled, judgement)
                if not rolled.faces:
                    message = f"Nobody rolled the {item.dice}{f' for {item.purpose}' if item.purpose else ''}"
                    judgement.breaches.append(Breach("C3", message, "Give its faces with --dice."))
                answer = Throw(rolled.total, source.fresh)
            else:
                _apply(state, item, judgement)


def _apply(state: Draft, event: Event, judgement: Judgement) -> None:
    state.apply(event)
    judgement.events.append(event)
    for game in games(state):
        for reaction in game.on_event(state, event):
            _apply(state, reaction, judgement)
