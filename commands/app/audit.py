"""Audits a ledger: finds every fault in it, and lists all that the players have a right to know about."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from commands.app.copies.mending import mended
from commands.app.pairings import interventions
from commands.app.rejudging import drift
from ledger.errors import Damaged
from ledger.schema.core.events import Rolled
from ledger.storage.history import History
from ledger.storage.log import Fault, chain_faults
from ledger.storage.marks import once_damaged, unmended
from ledger.storage.seals import seal_fault, seal_of
from ledger.storage.store import Salvage
from ledger.storage.verifiable import commitments, proof_faults
from ledger.words.text import some
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.moments import TurnPoint, turn_stop
from projections.views.chronicle import all_names, journal, ruling
from projections.views.core.sentences import rolled
from projections.views.telling import NarratedEntry
from projections.views.veil import secret_entries, veiled


class Finding(Struct):
    """Something that the players should know about an entry, though it is no fault."""

    entry: int
    message: str


class Amendment(Finding):
    late: bool  # only a result that came in after its row


class Audit(Struct):
    ok: bool = True
    entries: int = 0  # that are intact
    damaged: bool = False  # so that it takes no more
    mendable: bool = True  # or else only a backup helps
    unmended: list[int] = []  # entries that were damaged before a mending, and wait for a correction
    seal: str | None = None
    faults: list[Fault] = []
    rulings: list[Finding] = []
    corrections: list[Amendment] = []
    pairings: list[Finding] = []  # made by hand, taken back, or standing against the corrected table
    rolls: list[Finding] = []
    dice: list[Finding] = []
    unverifiable: list[Finding] = []  # the ledger's own rolls that no commitment covers
    remarks: list[Finding] = []


def audit(salvage: Salvage, seals: Sequence[str] = (), season: int | None = None) -> Audit:
    """Audit a ledger. A season narrows the findings, but never the faults, as any puts the chain in doubt."""
    report, history, state = find_faults(salvage, seals)
    if history and state:
        _list_findings(History(mended(salvage)) if report.damaged else history, report, season)
    return report


def find_faults(salvage: Salvage, seals: Sequence[str] = ()) -> tuple[Audit, History | None, State | None]:
    """Do the quick part of an audit, which judges no entry again. Return any history and state that it read."""
    log, history, state = salvage.log, None, None
    report = Audit(
        entries=len(log),
        damaged=bool(log.damage),
        mendable=salvage.has_start,
        faults=[*chain_faults(salvage.rows, salvage.corrupt), *salvage.faults],
    )
    if not salvage.rows and not any(fault.entry for fault in report.faults):
        report.faults.append(Fault(1, "Every entry was removed."))
    campaign = log.campaign if log else None
    sealed = (seal_fault(seal, salvage.rows, campaign, salvage.cut_short) for seal in seals)
    report.faults += filter(None, sealed)
    if log:
        history = History(log)
        report.seal, report.unmended = seal_of(log), unmended(history)
        report.faults += [*history.faults, *_dice_faults(history, report)]
        state = State()
        try:
            state.fold(history.facts())
        except Damaged:
            message = f"Entry {state.entry} refers to something that was never recorded."
            report.faults.append(Fault(state.entry, message))
            state = None
    report.faults.sort(key=lambda fault: (fault.entry is None, fault.entry))
    report.ok = not report.faults
    return report, history, state


def _dice_faults(history: History, report: Audit) -> Iterator[Fault]:
    for commitment in commitments(history):
        faults = list(proof_faults(commitment, history.log.campaign))
        yield from faults
        if commitment.revealed is None:
            outcome = "can be checked after `dice reveal`"
        elif commitment.secret is None:
            outcome = "can't be checked: the secret was lost"
        else:
            outcome = "do not all follow from the secret" if faults else "all follow from the revealed secret"
        message = f"The faces under this commitment ({commitment.counter}) {outcome}."
        report.dice.append(Finding(commitment.entry, message))


def _list_findings(stored: History, report: Audit, season: int | None) -> None:
    history, secret = veiled(stored), secret_entries(stored)
    if season is not None:
        turn_stop(history, TurnPoint(season))
    entries = journal(history, only=history.edits)
    names = all_names(history)

    def wanted(number: int) -> bool:
        return season in (None, entries[number - 1].season)

    for narrated in entries:
        if narrated.step.force and wanted(narrated.number):
            report.rulings.append(Finding(narrated.number, ruling(narrated.step) + _fate(narrated)))
    for entry, corrected in history.corrections():
        if wanted(corrected.target):
            narrated = entries[entry.number - 1]
            message = narrated.text + (_fate(narrated) if narrated.undone else "")
            report.corrections.append(Amendment(entry.number, message, entry.is_late_result))
    report.pairings = [Finding(*each) for each in interventions(history, entries, names) if wanted(each[0])]
    report.rolls = [finding for finding in _unused_rolls(history, entries, names) if wanted(finding.entry)]
    for entry in history.log:
        for roll in (each for each in entry.events if isinstance(each, Rolled) and each.source == "ledger"):
            if roll.faces and not roll.counters and wanted(entry.number):
                report.unverifiable.append(Finding(entry.number, rolled(roll, names)))
    differs = "This release would decide it differently. It stands as it was recorded."
    if damaged := once_damaged(history):
        differs = f"It doesn't follow from the log, probably through the damage to entry {some(damaged)}."
    drifted = (number for number in drift(State(), stored.steps()) if number <= report.entries)
    report.remarks = [Finding(number, differs) for number in drifted if wanted(number) and number not in secret]


def _fate(narrated: NarratedEntry) -> str:
    return f" ({narrated.mark.capitalize()}.)" if narrated.mark and narrated.struck else ""


def _unused_rolls(history: History, entries: list[NarratedEntry], names: Names) -> Iterator[Finding]:
    """Find the rolls that were made and no longer count. Many could mean fishing for a better one."""
    for number in sorted(history.undone | history.revised.keys()):
        narrated = entries[number - 1]
        events = narrated.step.standing_events
        standing = [(each.sides, each.faces) for each in events if isinstance(each, Rolled) and not each.spare]
        first = history.edits[number].revisions[:1] if number in history.edits else [history.log.entry(number)]
        for roll in (each for step in first if step.number == number for each in step.events):
            if not isinstance(roll, Rolled) or not roll.faces:
                continue
            if (roll.sides, roll.faces) in standing:
                standing.remove((roll.sides, roll.faces))
            else:
                fate = _fate(narrated) or " (Spare, or replaced, after a correction.)"
                yield Finding(number, rolled(roll, names) + fate)
