"""Run a decision: apply each event as it is yielded, roll what it asks for, and collect its breaches."""

from collections.abc import Container
from contextlib import suppress

from msgspec import Struct

from commands.rules.engine.deciding import (
    Amended,
    Breach,
    Caution,
    ConditionMet,
    Decision,
    EffectRequest,
    RollCall,
    Signal,
    Subtask,
    Throw,
)
from commands.rules.engine.dice_sources import DiceSource
from commands.rules.engine.game import Games
from ledger import limits
from ledger.errors import LedgerError, Overrulable, Refused
from ledger.schema.core.events import Ruled
from ledger.schema.records import Event, Order
from ledger.words.language import joined, number, tr
from projections.state.campaign import DraftState


def rule_number(citation: str) -> str:
    """Return the rule of a citation such as "E10, line 1"."""
    return citation.partition(",")[0]


class Judgement(Struct):
    order: Order
    events: list[Event] = []
    breaches: list[Breach] = []
    waived: list[Breach] = []
    warnings: list[str] = []
    passed: list[tuple[str, str]] = []
    fault: LedgerError | None = None  # the order has no meaning, so nothing can let it through

    def waive_goes(self, but: Container[str] = ()) -> None:
        """Drop the breaches that are only about whose go it is, except those against the rules in `but`."""
        self.waived = [
            each for each in self.breaches if each.kind == "go" and rule_number(each.rule) not in but
        ]
        self.breaches = [each for each in self.breaches if each not in self.waived]

    def refusal(self, forced: bool, overrule: str | None = None) -> LedgerError | None:
        """Return the error that refuses the order, or None if it stands."""
        if forced or not self.breaches:
            return self.fault
        overrule = tr('To overrule, add --force "your reason".') if overrule is None else overrule
        first, *others = self.breaches
        more = [
            tr("Also: {message} (rule {rule}).", message=each.message, rule=each.rule)
            for each in others
            if each.kind == first.kind == "owed"
        ]
        hints = [each.hint for each in self.breaches[: len(more) + 1] if each.hint]
        hints = [*dict.fromkeys(hints), *([] if self.fault else [overrule])] or [tr("See `campaign status`.")]
        kind = Refused if self.fault else Overrulable
        return kind("\n".join([first.cited(), *more]), joined("\n", hints))

    def with_rulings(self) -> tuple[Event, ...]:
        """Return the events, followed by a ruling for each breach."""
        return (*self.events, *(Ruled(breach.rule, breach.message) for breach in self.breaches))


def drive(draft: DraftState, order: Order, decision: Decision, source: DiceSource, games: Games) -> Judgement:
    judgement, effects, thrown = Judgement(order), 0, 0
    rules, playing = draft.rules, games.on(draft)

    def apply(event: Event) -> None:
        nonlocal rules, playing
        draft.apply(event)
        judgement.events.append(event)
        if draft.rules is not rules:
            rules, playing = draft.rules, games.on(draft)
        for game in playing:
            for reaction in game.on_event(draft, event):
                apply(reaction)

    def roll(call: RollCall) -> Throw:
        nonlocal thrown
        if (thrown := thrown + call.dice.count) > limits.THROWN:
            message = tr("This order would roll over {limit} dice (rule H9).", limit=number(limits.THROWN))
            raise Refused(message, tr("Roll fewer dice, or narrow the rule's `where`."))
        apply(rolled := source.throw(call))
        if not rolled.faces:
            message = tr("Nobody rolled the {call}", call=call)
            judgement.breaches.append(Breach("C3", message, tr("Give its faces with --dice.")))
        return Throw(rolled.total, source.fresh, rolled.faces)

    def allow(effort: EffectRequest) -> bool:
        nonlocal effects
        effects += 1
        if effects == limits.EFFECTS + 1:
            message = tr("This order would run over {limit} effects", limit=number(limits.EFFECTS))
            hint = tr("Look for tables that roll each other, or narrow a rule's `where`.")
            breach = Breach("H9", message, hint)
            if not effort.of_trigger:
                raise Refused(breach.cited(), hint)
            judgement.breaches.append(breach)
        return effects <= limits.EFFECTS

    def run(deciding: Decision) -> None:
        answer: Throw | bool | None = None
        with suppress(StopIteration):
            while True:
                item, answer = deciding.send(answer), None
                if isinstance(item, Event):
                    apply(item)
                elif isinstance(item, EffectRequest):
                    answer = allow(item)
                elif isinstance(item, RollCall):
                    answer = roll(item)
                elif isinstance(item, Subtask):
                    run(item.decision)
                elif isinstance(item, Breach):
                    judgement.breaches.append(item)
                elif isinstance(item, Caution):
                    if item.message not in judgement.warnings:
                        judgement.warnings.append(item.message)
                elif isinstance(item, Amended):
                    judgement.order = item.order
                elif isinstance(item, ConditionMet):
                    judgement.passed.append((item.rule, item.test))
                elif isinstance(item, Signal):
                    for game in playing:
                        run(game.on_signal(draft, item))

    try:
        run(decision)
        judgement.events += source.leftovers()
    except LedgerError as error:
        judgement.fault = error
    return judgement
