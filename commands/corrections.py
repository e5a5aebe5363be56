"""A correction: one entry is changed, and every later one is judged again."""

from typing import Any

from msgspec import Struct, structs

from commands.rejudging import Bench, Verdict, drift, facts, is_judged, verdict
from commands.requests import Correction, Request
from commands.rules.cup import BorrowedCup, Cup, TypedCup
from commands.rules.driver import Judgement, judge
from commands.rules.names import resolve
from ledger.entries import Step
from ledger.errors import Refused
from ledger.events.core import Corrected, Rolled, Ruled
from ledger.history import History
from ledger.orders.core import DICE_ORDERS, HISTORY_ORDERS, New, Order
from ledger.text import counted
from projections.diff import Change, diff
from projections.lines import bare_line
from projections.points import check_entry
from projections.state import State


class Conflict(Struct):
    entry: int
    line: str
    reason: str
    struck: bool


class Outcome(Struct):
    event: Corrected
    revisions: list[Step]
    conflicts: list[Conflict]
    drifted: list[int]
    state: State
    before: State

    def changes(self) -> dict[str, list[Change]]:
        return diff(self.before, self.state)

    def refusal(self) -> Refused:
        listed = "".join(f"\n  Entry {each.entry} ({each.line}): {each.reason}" for each in self.conflicts)
        entries = counted(len(self.conflicts), "later entry", "later entries")
        return Refused(
            f"The correction conflicts with {entries}:{listed}",
            "--conflicts keep lets them stand as rulings, since they did happen at the table.\n"
            "--conflicts void strikes them out. --dry-run shows what would change.",
        )


def _revised(step: Step, **changes: Any) -> Step:
    return Step(**{field: getattr(step, field) for field in Step.__struct_fields__} | changes)


def _target(history: History, correction: Correction) -> Step:
    number = correction.target
    check_entry(history, number)
    if number not in history.timeline:
        kind = history.log.entry(number).order.command
        hint = (
            "To change what it did, correct the entry that it acted on. `campaign undo` takes back the latest."
        )
        raise Refused(f"Entry {number} is no order of play: it is `{kind}`.", hint)
    step = history.step(number)
    if isinstance(step.order, DICE_ORDERS):
        raise Refused(
            f"Entry {number} is a step of verifiable dice, which is never corrected.", "Choose an order."
        )
    if correction.action == "void" and number == 1:
        raise Refused(
            "Entry 1 starts the campaign, and can't be struck out.", "It can be replaced by another `new`."
        )
    if correction.action == "void" and step.struck:
        raise Refused(
            f"Entry {number} is already struck out.", f'To bring it back: campaign correct {number} "LINE"'
        )
    return step


def _order_of(line: Request, state: State, old: Step | None, present: State) -> Order:
    order = None if isinstance(line.order, Correction) else line.typed_order(state)
    if order is None or isinstance(order, HISTORY_ORDERS + DICE_ORDERS):
        raise Refused(
            "A correction's line is an order of play.", "It can't be undo, redo, correct or a dice step."
        )
    if old and isinstance(old.order, New):
        if not isinstance(order, New):
            raise Refused(
                "Entry 1 starts the campaign, so only `new` can replace it.", "To follow it, use --add."
            )
        order = structs.replace(order, campaign=old.order.campaign)
    return resolve(state, order, present.cast.players)


def _judge_line(
    state: State, number: int, line: Request, anchor: Step, old: Step | None, present: State
) -> Step:
    order = _order_of(line, state, old, present)
    dice = getattr(order, "dice", None)
    cup: Cup = BorrowedCup(old.events if old else ()) if dice is None else TypedCup(dice)
    judgement = judge(state, number, order, cup)
    if not line.force:
        judgement.waive_goes()
    if refusal := judgement.refusal(forced=bool(line.force)):
        refusal.hint = refusal.hint.replace('"your reason".', '"your reason" inside the quoted line.')
        raise refusal.at(f"{'At' if old else 'After'} entry {anchor.number}")
    return Step(
        number=number,
        at=anchor.at,
        order=judgement.order,
        events=judgement.with_rulings(),
        note=line.note or (old.note if old else None),
        date=line.date or anchor.date,
        force=line.force,
        source=line.source or (old.source if old else None),
    )


def _unmade(events: list[Any] | tuple[Any, ...]) -> set[str]:
    return {event.key for event in events if isinstance(event, Rolled) and not event.faces}


def _conflict(step: Step, judgement: Judgement) -> str | None:
    if judgement.fault:
        return judgement.fault.message
    # A ruling stays a ruling, but it never covered a roll that is only now needed.
    needs_roll = _unmade(judgement.events) - _unmade(step.events)
    breaches = [each for each in judgement.breaches if not step.force or (needs_roll and each.rule == "C3")]
    return " ".join(f"{each.message} (rule {each.rule})." for each in breaches) or None


def _rules_broken(step: Step) -> list[str]:
    return [event.rule for event in step.events if isinstance(event, Ruled)]


class _Rejudging:
    def __init__(self, state: State, number: int, correction: Correction, drifted: dict[int, Verdict]) -> None:
        self.bench, self.number, self.correction, self.drifted = Bench(state), number, correction, drifted
        self.revisions: list[Step] = []
        self.conflicts: list[tuple[Step, str, bool]] = []

    def take(self, step: Step) -> None:
        judgement = self.bench.rejudge(step)
        if self.drifted.get(step.number) == verdict(step, judgement):
            # The edit makes no difference to it, so a change between releases must not ride along.
            self.bench.rewind()
            self.bench.fold(step)
            return
        force = step.force
        if reason := _conflict(step, judgement):
            only_owed = all(breach.kind == "owed" for breach in judgement.breaches)
            struck = bool(judgement.fault) or (self.correction.conflicts == "void" and not only_owed)
            self.conflicts.append((step, reason, struck))
            if struck:
                self.bench.rewind()
                self.revisions.append(_revised(step, struck=True))
                return
            force = force or f"Kept when entry {self.number} corrected history: {self.correction.reason}"
        if (
            judgement.events != facts(step.events)
            or force != step.force
            or _rules_broken(step) != [breach.rule for breach in judgement.breaches]
        ):
            step = _revised(step, events=judgement.with_rulings(), force=force)
            self.revisions.append(step)
        self.bench.keep(step)


def correct(history: History, present: State, correction: Correction) -> Outcome:
    """Conflicts are settled as `keep` would, unless told `void`. The caller decides whether to refuse them."""
    number, target = len(history.log) + 1, _target(history, correction)
    adding, index = correction.action == "add", history.timeline.index(target.number)
    state = State().fold(history.facts(0, index + adding))
    later = list(history.steps(index + 1))
    drifted = drift(state.copy().fold([] if adding else [target]), later)
    if correction.line:
        old = None if adding else target
        edited = _judge_line(state, number if adding else target.number, correction.line, target, old, present)
    else:
        edited = _revised(target, struck=True)
    run = _Rejudging(state, number, correction, drifted)
    for step in filter(is_judged, later):
        run.take(step)
    conflicts = [
        Conflict(step.number, bare_line(step, present.cast), reason, struck)
        for step, reason, struck in run.conflicts
    ]
    kept, struck = (tuple(each.entry for each in conflicts if each.struck == fate) for fate in (False, True))
    event = Corrected(target.number, correction.action, correction.reason or "what if", kept, struck)
    return Outcome(event, [edited, *run.revisions], conflicts, list(drifted), run.bench.state, present)
