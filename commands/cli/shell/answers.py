"""Prints a recording command's answer: the entry's number, what happened, and what comes next."""

from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs

from commands.app.campaign import Receipt
from commands.app.session import is_own_roll
from commands.cli.shell.output import say, say_list, verbatim, warn
from commands.cli.shell.publishing import Messages
from commands.rules.engine.deciding import command
from commands.rules.referee import advise
from ledger.schema.core.events import Joined
from ledger.schema.core.orders import Join
from ledger.storage.files import ledgers_here
from ledger.words.language import phrase, term, tr
from ledger.words.lookalikes import skeleton
from ledger.words.text import counted, some
from projections.state.campaign import State
from projections.views.chronicle import tell
from projections.views.core.lines import shell_line, shell_word

if TYPE_CHECKING:  # slow to import
    from commands.app.corrections import CorrectionOutcome
    from commands.app.posting.services import Service
    from projections.views.core.diff import Change

_SHOWN = 80  # entries of a batch: more than a turn for six


def answer(receipt: Receipt, dry_run: bool, created: Path | None, named: bool) -> None:
    """Print what was recorded. `created` is any new ledger, and `named` is whether its file was chosen."""
    if receipt.reply and all(each.entry.sent for each in receipt.recorded):
        _reply(receipt, dry_run)
        return
    recorded = receipt.recorded
    if len(recorded) > _SHOWN:
        say(f"… {counted(len(recorded) - 5, 'earlier entry', 'earlier entries')}: see `campaign log`.")
    hidden = next((each for each in recorded if dry_run and any(map(is_own_roll, each.entry.events))), None)
    for each in recorded[-5:] if len(recorded) > _SHOWN else recorded:
        if hidden and each.entry.number >= hidden.entry.number:
            break
        heading = phrase("Would be entry {entry}: {text}") if dry_run else phrase("Entry {entry}: {text}")
        say(tr(heading, entry=each.entry.number, text="\n  ".join(each.sentences)), hang=2)
        if each.correction:
            _show_correction(each.correction)
    if hidden:
        seen = tuple(takewhile(lambda event: not is_own_roll(event), hidden.entry.events))
        before = tell(structs.replace(hidden.entry, events=seen), receipt.state.names)
        text = " ".join([*before, tr("The ledger would roll here.")])
        say(tr("Would be entry {entry}: {text}", entry=hidden.entry.number, text=text))
    for remark in (*receipt.reply, *receipt.remarks):
        say(remark)
    entries = counted(len(recorded), "entry", "entries")
    if dry_run:
        counting = tr("Dry run: {entries} would be recorded. Nothing was written.", entries=entries)
        say(tr("Dry run: nothing was written.") if receipt.is_cut_short else counting)
        return
    if len(recorded) != 1:
        say(tr("Recorded {entries}.", entries=entries))
    if created:
        others = not named and len(ledgers_here()) > 1
        advice = f" Others are in this folder, so add --file {shell_word(str(created))}." if others else ""
        say(f"The ledger is {created}.{advice}")
    _what_next(receipt)


def _reply(receipt: Receipt, dry_run: bool) -> None:
    """Print the answer to a chat. Only the players' part goes to standard output, to be piped and pasted."""
    from ledger.words.chat_text import inert

    verbatim("\n".join(receipt.reply))
    if dry_run:
        after = tr("Dry run: nothing was written.")
    else:
        after = tr("Next: {prompt}", prompt=advise(receipt.state).prompt)
    warn(inert("\n".join(["", *receipt.remarks, after])))


def after_advance(receipt: Receipt, dry_run: bool, service: str | None, receiver: "Service | None") -> None:
    """Print or send the players' messages, and tell the referee the rest on standard error."""
    assert receipt.advanced
    messages = Messages(receipt.advanced.post, service, receiver)
    numbers = range(1, messages.count + 1)
    if dry_run or not receiver:
        messages.show(numbers)
        warn("")
    for line in (*_advance_report(receipt, dry_run), *receipt.advanced.private):
        warn(line)
    if receiver and not dry_run:
        messages.send(receiver, numbers, resumable=False)
    if receipt.advanced.stopped:
        raise receipt.advanced.stopped


def _advance_report(receipt: Receipt, dry_run: bool) -> Iterator[str]:
    """Yield the steps that `advance` took, and what it now waits for."""
    state, entries = receipt.state, [each.entry for each in receipt.recorded]
    heading = phrase("Would be entry {entry}: {text}") if dry_run else phrase("Entry {entry}: {text}")
    for entry in entries:
        if not entry.sent:
            yield tr(heading, entry=entry.number, text=shell_line(entry.order, state.names))
    yield from receipt.remarks
    if dry_run:
        yield tr("Dry run: nothing was written.")
        return
    yield tr("Recorded {entries}.", entries=counted(len(entries), "entry", "entries"))
    advice = advise(state)
    yield from (tr("Warning: {text}", text=warning) for warning in advice.warnings)
    if advice.waiting:
        yield tr("Waiting for {players}.", players=some([*map(state.name, advice.waiting)]))
    yield tr("Next: {prompt}", prompt=advice.prompt)
    if state.players.active() and not state.calendar.ending:
        if advice.closes_phase:
            yield tr("When the deadline has passed, `advance --close` closes this phase.")
        else:
            yield tr("When the deadline has passed, `advance --close` ends the turn.")


def plays_by_chat(state: State) -> bool:
    """Say whether the club shows any sign of playing by chat. No other hears of `advance`."""
    has_handles = any(each.handle for each in state.players.sheets.values())
    return bool(state.rules.by_post or state.calendar.deadline or has_handles)


def _show_correction(outcome: "CorrectionOutcome") -> None:
    from commands.app.corrections import LISTED

    if outcome.line_changes:
        say_list(f"In entry {outcome.edits[0][1].number}:", outcome.line_changes, hang=4)
    if outcome.conflicts:
        say("Conflicts:", bold=True)
    for each in outcome.conflicts[:LISTED]:
        fate = "struck out" if each.struck else "kept as a ruling"
        say(f"  Entry {each.entry} ({each.line}) is {fate}: {each.reason}")
    if more := len(outcome.conflicts[LISTED:]):
        say(f"  And {more:,} more: `campaign log` marks them all.")
    if outcome.revivable:
        say(f"Entry {some(outcome.revivable)}, struck out as a conflict, would now pass.")
        say("To bring that back, make this correction with --revive; `campaign undo` it first, if it is made.")
    if outcome.pairings:
        entries = some(outcome.pairings)
        say(f"The pairing of entry {entries} would now differ. Its games stand as they were arranged.")
    if outcome.drifted:
        say(f"Even uncorrected, this release would decide entry {some(outcome.drifted)} differently.")
        say("That change is left out, unless the correction itself affects the entry.")
    if outcome.line_changes:  # which may be to the map itself
        otherwise = tr("The players' land, the pools and the score stay as they are.")
    else:
        otherwise = tr("The map, the pools and the score stay as they are.")
    show_changes(outcome.changes(), otherwise)


def show_changes(changes: dict[str, list["Change"]], otherwise: str) -> None:
    for part, listed in changes.items():
        say_list(f"{term(part).capitalize()}:", listed)
    if not any(changes.values()):
        say(otherwise)


def _warn_of_lookalikes(receipt: Receipt) -> None:
    new = {
        event.player for each in receipt.recorded for event in each.entry.events if isinstance(event, Joined)
    }
    first: dict[str, str] = {}
    for sheet in receipt.state.players.sheets.values():
        if (twin := first.setdefault(skeleton(sheet.name), sheet.name)) != sheet.name and sheet.id in new:
            say(f"Warning: {sheet.name} joins as a new player, but looks like {twin}. Is it a slip?")


def _what_next(receipt: Receipt) -> None:
    for key_file in receipt.key_files:
        say(f"The secret is in {key_file}. Keep it private, and post the SHA-256.")
    if receipt.recorded and all(isinstance(each.entry.order, Join) for each in receipt.recorded):
        _warn_of_lookalikes(receipt)
    if receipt.seal:
        say(tr("Seal, for the players to keep: {seal}", seal=receipt.seal))
    advice = advise(receipt.state)
    for warning in advice.warnings:
        say(tr("Warning: {text}", text=warning))
    say(tr("Next: {prompt}", prompt=advice.prompt), hang=2, bold=True)
    if plays_by_chat(receipt.state) and advice.automatic("now") and not receipt.state.rules.dice.real_only:
        say("  campaign advance")
    elif advice.options and (advice.phase or receipt.state.calendar.tied or not receipt.state.players.sheets):
        say(f"  {command(receipt.state, advice.options[0])}")
