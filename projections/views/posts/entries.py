"""Tells one entry as a post. For a correction or a ruling, that is the answer to a dispute."""

from ledger.schema.core.events import Corrected
from ledger.schema.core.orders import Correct
from ledger.schema.entries import Entry
from ledger.storage.history import History
from ledger.storage.seals import seal_of
from ledger.words.language import term, tr
from projections.state.core.names import Names
from projections.state.moments import check_entry, locate
from projections.views.chronicle import journal, ruling, tell, versions
from projections.views.core.diff import diff
from projections.views.core.sentences import correction
from projections.views.core.stock_words import note_sentence
from projections.views.disputes.answers import fate
from projections.views.posts.news import Post, plainly
from projections.views.table import Table, bullets
from projections.views.telling import Story, long_date

_MOST_CHANGES = 40  # of one kind


def _paragraph(title: str, text: str) -> Table:
    return Table(title, [[text]] if text else [])


def _versions(history: History, entry: Entry, entries: Story, names: Names) -> list[Table]:
    parts = []
    for new in entry.revisions[:1]:
        rules = entries[new.number - 1].rules
        old = [step for by, step in versions(history, new.number) if by < entry.number][-1:]
        parts += [_paragraph(tr("It said"), plainly(step, names, rules)) for step in old]
        parts += [] if new.struck else [_paragraph(tr("It now says"), plainly(new, names, rules))]
    return parts


def _consequences(history: History, number: int) -> list[Table]:
    """List what an entry changed, as things stood when it was recorded."""
    before, after = (locate(history, str(at), as_recorded=True).state() for at in (number - 1, number))
    parts = []
    for kind, changes in diff(before, after).items():
        lines = [f"{each.subject}: {each.before or '—'} → {each.after or '—'}" for each in changes]
        more = [tr("{count} more", count=len(lines) - _MOST_CHANGES)] if lines[_MOST_CHANGES:] else []
        parts.append(bullets(tr("What changed ({kind})", kind=term(kind)), lines[:_MOST_CHANGES] + more))
    if any(part.rows for part in parts):
        return parts
    return [_paragraph(tr("What changed"), tr("The map and the score stay as they were."))]


def entry_post(history: History, number: int, name: str, names: Names) -> Post:
    check_entry(history, number)
    entries = journal(history)
    narrated, entry = entries[number - 1], history.log.entry(number)
    step = narrated.step
    day = long_date(step.day)
    lead = [tr("Season {season}, turn {turn}; {day}.", season=narrated.season, turn=narrated.turn, day=day)]
    lead += fate(narrated)
    if isinstance(entry.order, Correct) and not entry.is_late_result:
        said = " ".join(correction(event) for event in entry.events if isinstance(event, Corrected))
        parts = [_paragraph(tr("The correction"), said), *_versions(history, entry, entries, names)]
    elif number in history.edits and not entry.is_late_result:  # an undo or a redo
        target = entries[narrated.target - 1] if narrated.target else None
        about = (
            target and not isinstance(target.step.order, Correct) and plainly(target.step, names, target.rules)
        )
        parts = [_paragraph(tr("What happened"), narrated.text), _paragraph(tr("It said"), about or "")]
    else:
        story = narrated.sentences if entry.is_late_result else tell(step, names, narrated.rules)
        story = story or [tr("It has no effect.")]
        note = [note_sentence(step.note, step)] if step.note and not entry.is_late_result else []
        parts = [
            _paragraph(tr("What happened"), " ".join(story + note)),
            _paragraph(tr("The referee's ruling"), ruling(step) if step.force else ""),
        ]
        if narrated.fate and narrated.fate.by and narrated.fate.kind != "settled":
            edits = (each for each in history.log.entry(narrated.fate.by).events if isinstance(each, Corrected))
            parts.append(_paragraph(tr("The correction"), " ".join(map(correction, edits))))
    if number > 1 and (number in history.edits or entry.force) and not narrated.struck:
        parts += _consequences(history, number)
    return Post(tr("{campaign}: entry {entry}", campaign=name, entry=number), lead, parts, seal_of(history.log))
