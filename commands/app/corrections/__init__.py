"""Makes a correction: one entry is changed, and every later one is judged again."""

from collections.abc import Container, Sequence

from msgspec import Struct, structs

from commands.app import rejudging
from commands.app.corrections.line_changes import (
    left_out,
    line_changes,
    lost_with_the_start,
    map_given_again,
    map_given_by,
)
from commands.app.corrections.versions import (
    Versions,
    new_region_names,
    revised,
    with_names_of_the_time,
    with_regions_renamed,
)
from commands.app.rejudging import facts, is_judged, judge_with_old_dice, new_breaches, rules_overruled
from commands.app.requests import Correction, Request
from commands.rules.core.naming import resolve_row
from commands.rules.engine.deciding import Breach
from commands.rules.engine.dice_sources import TypedDice
from commands.rules.engine.driver import Judgement
from commands.rules.game_links import GameAliases, names_the_same_game
from commands.rules.referee import judge, resolve
from ledger.errors import LedgerError, Refused
from ledger.schema.core.events import Corrected, Ruled
from ledger.schema.core.orders import DICE_ORDERS, HISTORY_ORDERS, New
from ledger.schema.entries import Step
from ledger.schema.land.events import MapChanged
from ledger.schema.land.orders import SetPicture
from ledger.schema.records import Order
from ledger.storage.history import History
from ledger.storage.marks import unmarked, unmended
from ledger.words.text import counted, some
from projections.state.campaign import State
from projections.state.core.game_link import GameLink
from projections.state.land.picture import picture_in
from projections.state.moments import check_entry
from projections.views.core.diff import Change, diff
from projections.views.core.lines import bare_line
from projections.views.core.sentences import KEPT, SECRET_FOR_NOW
from projections.views.telling import stop
from projections.views.veil import has_secret

LISTED = 200  # conflicts, in one answer


class Conflict(Struct):
    entry: int
    line: str
    reason: str
    struck: bool


class Conflicted(Refused):
    """A correction that later entries stand in the way of."""


class CorrectionOutcome(Struct):
    """The result of a correction, filled in during the walk along the timeline."""

    state: State
    before: State
    edits: list[tuple[Corrected, Step]] = []  # in the order of play
    knock_ons: list[Step] = []  # later entries whose consequences changed
    conflicts: list[Conflict] = []
    drifted: list[int] = []
    pairings: list[int] = []  # entries whose games stand, though they would now be paired otherwise
    revivable: list[int] = []  # struck entries that would now pass, and were left struck
    warnings: list[str] = []
    line_changes: list[str] = []  # to the settings, and to the map of entry 1
    losses: str | None = None  # of players or land, by a correction of entry 1

    def changes(self) -> dict[str, list[Change]]:
        return diff(self.before, self.state)

    def withhold(self, secret: set[int], is_what_if: bool) -> None:
        """Take out all that the answer would tell of these entries, which are secret (E20)."""
        for each in self.conflicts:
            if each.entry in secret:
                each.line, each.reason = "a secret order", f"the reason is {SECRET_FOR_NOW}."
        self.drifted = [number for number in self.drifted if number not in secret]
        if any(step.number in secret or has_secret(step.events) for _, step in self.edits):
            self.warnings = []
        if secret and is_what_if:  # that an order conflicts would tell a move from a hold
            first = self.edits[0][0]
            self.conflicts = [each for each in self.conflicts if each.entry not in secret]
            first.kept = tuple(number for number in first.kept if number not in secret)
            first.struck = tuple(number for number in first.struck if number not in secret)
            self.revivable = [number for number in self.revivable if number not in secret]
            self.warnings.append("Without --secrets, a dry run doesn't say which secret orders would conflict.")

    def refusal(self, revived: "CorrectionOutcome | None" = None) -> Conflicted:
        """Make the error that lists the conflicts. `revived` is what the correction would do with --revive."""
        offer = ""
        if revived and {each.entry for each in self.conflicts} - {each.entry for each in revived.conflicts}:
            back, left = some(revived.edits[0][0].revived), len(revived.conflicts) or "none"
            offer = f"--revive brings back what was struck out earlier ({back}). Conflicts then: {left}.\n"
        shown = self.conflicts[:LISTED]
        listed = "".join(f"\n  Entry {each.entry} ({each.line}): {each.reason}" for each in shown)
        if len(self.conflicts) > LISTED:
            listed += f"\n  And {len(self.conflicts) - LISTED:,} more."
        entries = counted(len(self.conflicts), "later entry", "later entries")
        losses = f"{self.losses}\n" if self.losses else ""
        return Conflicted(
            f"{losses}The correction conflicts with {entries}:{listed}",
            f"{offer}--conflicts keep lets them stand as rulings, since they did happen at the table.\n"
            "--conflicts void strikes them out. --dry-run shows what would change.",
        )


def _check_target(history: History, correction: Correction, timeline: Container[int]) -> None:
    number = correction.target
    check_entry(history, number)
    if number not in timeline:
        raise Refused(
            f"Entry {number} is no order of play: it is `{history.log.entry(number).order.command}`.",
            "To change what it did, correct the entry that it acted on. `campaign undo` takes back the latest.",
        )
    step = history.step(number)
    if isinstance(step.order, DICE_ORDERS):
        message = f"Entry {number} is a step of verifiable dice, which is never corrected."
        raise Refused(message, "Choose an order.")
    if correction.action == "void" and number == 1:
        message = "Entry 1 starts the campaign, and can't be struck out."
        raise Refused(message, "It can be replaced by another `new`.")
    if correction.action == "void" and step.struck:
        hint = f'To bring it back: campaign correct {number} "LINE"'
        raise Refused(f"Entry {number} is already struck out.", hint)


def _order_of(line: Request, state: State, old: Step | None, present: State) -> Order:
    order = None if isinstance(line.order, Correction) else line.typed_order(state)
    if order is None or isinstance(order, HISTORY_ORDERS + DICE_ORDERS):
        hint = "It can't be undo, redo, correct or a dice step."
        raise Refused("A correction's line is an order of play.", hint)
    if old and isinstance(old.order, New):
        if not isinstance(order, New):
            hint = "To follow it, use --add."
            raise Refused("Entry 1 starts the campaign, so only `new` can replace it.", hint)
        order = structs.replace(order, campaign=old.order.campaign, follows=order.follows or old.order.follows)
    return resolve(state, with_names_of_the_time(order, state, present), present.names.players)


class _Rejudging:
    """Walks along the timeline once, and makes each edit as it comes to it."""

    def __init__(self, history: History, present: State, start: int, correction: Correction) -> None:
        self.history, self.present, self.correction = history, present, correction
        self.number = len(history.log) + 1
        self.state = State().fold(history.facts(0, start))
        self.steps = list(history.steps(start))
        self.drifted = rejudging.drift(self.state.copy(), self.steps)
        self.versions = Versions(history)
        self.aliases = GameAliases(self.state)
        self.old_regions = self.state.land.identities  # their names at this point, before the correction
        self.outcome = CorrectionOutcome(self.state, present)
        self.has_another_map = False

    def edit(self, correction: Correction, anchor: Step) -> Step:
        """Make one edit, and return the step that now stands in the anchor's place, or just after it."""
        action, line = correction.action, correction.line
        event = Corrected(anchor.number, action, correction.reason or "what if")
        if correction.moved:
            event.target, event.after = correction.moved, anchor.number
            edited = revised(self.judge_again(self.history.step(correction.moved)))
        elif line and action == "match":
            edited = revised(self.judge_again(anchor), source=resolve_row(self.present, line.source))
        elif line:
            old = None if action == "add" else anchor
            edited = self._judge_line(line, anchor, old)
            if old:
                self.outcome.line_changes += line_changes(old, edited, self.state.rules)
                own = self.versions.as_ordered(old.number) if old.force else old  # not a ruling that was kept
                ordered = revised(old, force=own.force)
                self.outcome.warnings += left_out(ordered, edited, self.state.rules, self.present.names)
            self.state.fold([edited])
        else:
            anchor = unmarked(anchor)
            # Its entry has the picture, and every command decodes every correction.
            bare = SetPicture(anchor.order.file) if isinstance(anchor.order, SetPicture) else anchor.order
            edited = revised(anchor, order=bare, struck=True)
            self.outcome.line_changes += line_changes(anchor, edited, self.state.rules)
        if not correction.moved and map_given_by(edited) != map_given_by(None if action == "add" else anchor):
            self.has_another_map = True
            self.outcome.warnings += map_given_again(self.history, anchor.number)
        self.outcome.edits.append((event, edited))
        return edited

    def _judge_line(self, line: Request, anchor: Step, old: Step | None) -> Step:
        """Judge a line that replaces the `old` step, or with none, a line that is added after the anchor."""
        number = old.number if old else self.number + len(self.outcome.edits)
        order = _order_of(line, self.state, old, self.present)
        link = line.game or (self._link(old) if old else None)
        if old and link and not line.game:
            seeks_a_game = old.force and not line.force and not link.required  # it stood by a ruling, with none
            if seeks_a_game or not names_the_same_game(old.order, order):
                link = GameLink(link.battles, preferred_only=True)
        if (dice := getattr(order, "dice", None)) is None:
            judgement = judge_with_old_dice(self.state, number, order, old.events if old else (), link)
        else:
            judgement = judge(self.state, number, order, TypedDice(dice), link)
        if not line.force:
            judgement.waive_goes()
        force = line.force or (line.force_if_needed if judgement.breaches else None)
        overrule = 'To overrule, add --force "your reason" inside the quoted line.'
        if refusal := judgement.refusal(bool(force), overrule):
            raise refusal.at(f"{'At' if old else 'After'} entry {anchor.number}")
        warnings = self.outcome.warnings
        warnings += judgement.warnings
        if old and isinstance(order, New) and picture_in(old) and not order.picture:
            warnings.append("The new line has no --picture, so the one that entry 1 had is taken away.")
        return Step(
            number=number,
            at=anchor.at,
            order=judgement.order,
            events=judgement.with_rulings(),
            note=line.note or (unmarked(old).note if old else None),
            date=line.date or anchor.date,
            force=force,
            source=resolve_row(self.present, line.source) or (old.source if old else None),
            sent=old.sent if old else (),
        )

    def pass_by(self, step: Step) -> Step:
        """Judge a step that isn't edited itself, and give it as it now stands."""
        names = new_region_names(self.old_regions, self.state)
        self.aliases.rename(names)
        judged = with_regions_renamed(step, names)
        if not self.outcome.edits:
            self.state.fold([step])
        elif self.versions.fell_as_a_conflict(step):
            judged = self.try_to_revive(judged)
        elif is_judged(step):
            judged = self.judge_again(judged)
        if judged is not step:
            self.outcome.knock_ons.append(judged)
        return judged

    def _link(self, step: Step) -> GameLink | None:
        link = self.versions.link(step)
        return self.aliases.widened(link) if link else None

    def try_to_revive(self, step: Step) -> Step:
        judgement, own, fresh = self._judged(step)
        if not judgement.fault and not fresh:
            self.outcome.revivable.append(step.number)
            if self.correction.revive:
                return self._settled(revised(step, struck=False), judgement, own, kept=False)
        return step

    def judge_again(self, step: Step) -> Step:
        """Judge a later step again, and return it as it now stands: the very same step, if it is unchanged."""
        judgement, own, fresh = self._judged(step)
        if rejudging.would_pair_otherwise(self.state, step):
            self.outcome.pairings.append(step.number)
            self.outcome.warnings += [f"Entry {step.number}: {each.cited()}" for each in judgement.waived]
        if step.number in self.drifted and self.drifted[step.number] == rejudging.verdict(step, judgement):
            # The edit makes no difference to it, so a change between releases must not ride along.
            self.state.fold([step])
            return step
        if judgement.fault or fresh:
            only_owed = all(breach.kind == "owed" for breach in fresh)
            struck = bool(judgement.fault) or (self.correction.conflicts == "void" and not only_owed)
            reason = judgement.fault.message if judgement.fault else " ".join(each.cited() for each in fresh)
            line = bare_line(step, self.present.names)
            self.outcome.conflicts.append(Conflict(step.number, line, reason, struck))
            if struck:
                return revised(step, struck=True)
        return self._settled(step, judgement, own, kept=bool(fresh))

    def _judged(self, step: Step) -> tuple[Judgement, Step, list[Breach]]:
        """Return the judgement, the version with the referee's own ruling, and the breaches beyond it."""
        own = self.versions.as_ordered(step.number) if step.force else step
        judgement = rejudging.rejudge(self.state, step, ruled := rules_overruled(own), self._link(step))
        fresh = judgement.breaches and new_breaches(step, judgement, ruled | rules_overruled(step))
        return judgement, own, fresh

    def _settled(self, step: Step, judgement: Judgement, own: Step, kept: bool) -> Step:
        """Fold in a step with its new events. A ruling that a correction made lasts only while it is needed."""
        force = step.force
        if kept:
            ruling = f"{KEPT.format(entry=self.number)} {self.correction.reason}"
            force = f"{stop(own.force)} {ruling}" if own.force else ruling
        elif force and not new_breaches(own, judgement, rules_overruled(own)):
            force = own.force
        broken = [event.rule for event in step.events if isinstance(event, Ruled)]
        same_ruling = force == step.force and broken == [breach.rule for breach in judgement.breaches]
        same_events = tuple(judgement.events) == step.events or facts(judgement.events) == facts(step.events)
        if not (same_ruling and same_events):
            step = revised(step, events=judgement.with_rulings(), force=force)
        self.state.fold([step])
        return step

    def finish(self) -> CorrectionOutcome:
        outcome, (first, _) = self.outcome, self.outcome.edits[0]
        first.kept = tuple(each.entry for each in outcome.conflicts if not each.struck)
        first.struck = tuple(each.entry for each in outcome.conflicts if each.struck)
        if self.drifted and not unmended(self.history):  # or else the damage is the likelier cause
            outcome.drifted = [number for number in self.drifted if number != first.target]
        if self.correction.revive:
            first.revived, outcome.revivable = tuple(outcome.revivable), []
            if not first.revived:
                outcome.warnings.append("--revive found nothing that it could bring back.")
        if outcome.line_changes and first.target == 1:
            outcome.losses = lost_with_the_start(self.present, self.state, self.has_another_map)
        if outcome.losses:
            outcome.warnings.append(outcome.losses)
        return outcome


def correct(history: History, present: State, corrections: Sequence[Correction]) -> CorrectionOutcome:
    """Make all the corrections in one walk through history, numbered as if each were an entry.

    Conflicts are settled as `keep` would, unless told `void`. The caller decides whether to refuse them.
    """
    places = {number: index for index, number in enumerate(history.timeline)}
    replacing: dict[int, Correction] = {}
    following: dict[int, list[Correction]] = {}
    for each in corrections:
        _check_target(history, each, places)
        if each.action in ("add", "move"):
            following.setdefault(each.target, []).append(each)
        else:
            replacing[each.target] = each
    moved = {each.moved for each in corrections}
    run = _Rejudging(history, present, min(places[each.target] for each in corrections), corrections[0])

    def edit(correction: Correction, anchor: Step) -> Step:
        try:
            return run.edit(correction, anchor)
        except LedgerError as error:
            row = correction.line.source if correction.line else None
            raise (error.at(f"{row.file or row.sheet}, row {row.row}") if row else error) from None

    for step in run.steps:
        run.aliases.arrive(run.state)
        if step.number in replacing:
            run.aliases.compare(step, edit(replacing[step.number], step))
        elif step.number not in moved:
            run.aliases.compare(step, run.pass_by(step))
        for event in step.standing_events:
            if isinstance(event, MapChanged):
                run.old_regions = run.old_regions.after(event.renamed)
        for each in following.get(step.number, ()):
            step = edit(each, step)
    return run.finish()
