"""Put the timeline into words: each step with its turn and its sentences, and what corrections changed."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec import structs, to_builtins

from ledger.schema.core import events as e
from ledger.schema.core.orders import Battle, Correct
from ledger.schema.core.settings import Table
from ledger.schema.entries import Entry, EntryEvents, SheetRow, Step, decode
from ledger.schema.games import Rulebook
from ledger.schema.records import Event, Withheld
from ledger.storage.history import History
from ledger.storage.marks import unmarked
from ledger.words.language import in_english, phrase, term, tr
from ledger.words.text import some
from projections.state.campaign import State
from projections.state.core.names import INTRODUCTIONS, Names
from projections.state.moments import Moment, TurnPoint, until_last_moment
from projections.views.core.game import row_words
from projections.views.core.lines import bare_line
from projections.views.core.sentences import note_sentence, retold
from projections.views.games import ENDINGS, GAMES, TELLERS
from projections.views.telling import Fate, NarratedEntry, Scene, Story, long_date, stop

_INTRODUCTIONS = frozenset(INTRODUCTIONS)
# Few entries give a name, and this finds them without decoding the rest.
_INTRODUCES = re.compile("|".join(f'"{each.__struct_config__.tag}"' for each in INTRODUCTIONS).encode())
_REWORDED = frozenset({e.Rolled, e.TableRead})  # most steps have neither, and skip `worded`
_LATE = {
    "replace": phrase("Late result for entry {entry}, from {row}: {news}"),
    "match": phrase("Entry {entry} is the game in {row}."),
    "move": phrase("Entry {entry} goes earlier, for {row}: {news}"),
}


def _scene(step: Step, names: Names, rules: Rulebook | None) -> Scene:
    return Scene(names.players, names.pieces, step=step, rules=rules, endings=ENDINGS)


def _row_text(roll: e.Rolled | None, table: Table) -> str | None:
    if roll is None or roll.total is None:
        return None
    rows = (row for row in table.rows if roll.total in (row.span() or ()))
    texts = (game.row_text(roll, row) for row in rows for game in GAMES)
    return next((text for text in texts if text is not None), None)


def _with_sum_as_one_roll(events: Sequence[Event]) -> Sequence[Event]:
    """Join the rolls of a sum such as D6+D3, which are stored apart, as they were made together."""
    for position, event in enumerate(events):
        if type(event) is e.RollsAdded and (
            terms := [each for each in events[:position] if isinstance(each, e.Rolled)]
        ):
            faces = tuple(face for each in terms for face in each.faces)
            whole = structs.replace(terms[0], dice=event.dice, faces=faces, total=event.total)
            return [whole, *events[position + 1 :]]
    return events


def worded(step: Step, names: Names, rules: Rulebook | None) -> Iterator[Event]:
    """Yield a step's events, with each roll's purpose and each table's row put into words afresh.

    The stored words serve only where the rules of the day, or the order that a roll was made for, are gone.
    """
    roll = None
    for event in _with_sum_as_one_roll(step.events):
        if type(event) is e.Rolled and not (event.spare and in_english()):
            roll, scene = event, _scene(step, names, rules)
            for game in GAMES:
                if purpose := game.purpose(roll, scene):
                    event = structs.replace(roll, purpose=purpose)
                    break
        elif type(event) is e.TableRead and rules and (table := rules.tables.get(event.table)):
            text = row_words(table.row(event.result)) if event.result is not None else _row_text(roll, table)
            event = structs.replace(event, text=event.text if text is None else text)
        yield event


def _with_a_capital(sentence: str) -> str:
    """Capitalise a translated sentence, which may begin with a thing. A Latin name stays as it is."""
    return sentence if sentence[0].isascii() else sentence[0].upper() + sentence[1:]


def tell(step: Step, names: Names, rules: Rulebook | None = None) -> list[str]:
    """Put a step's events into sentences."""
    scene = _scene(step, names, rules)
    fresh = step.events if _REWORDED.isdisjoint(map(type, step.events)) else worded(step, names, rules)
    events = [event for event in fresh if type(event) in TELLERS]
    said: list[str] = []
    for rule, effects in groupby(events, attrgetter("by_rule")):
        runs = groupby(effects, lambda event: (type(event), TELLERS[type(event)].alike(event)))
        told = [sentence for (kind, _), run in runs if (sentence := TELLERS[kind].tell(list(run), scene))]
        # An action is named as it is done, and a table as it is rolled.
        if told and rule and rule.startswith("triggers."):
            told[0] = tr("By the rule {rule}: {effect}", rule=term(rule.partition(".")[2]), effect=told[0])
        said += told
    return said if in_english() else [*map(_with_a_capital, said)]


def overruled(step: Step) -> str:
    """Say which rules a ruling broke. A breach is stored in English, so other languages give only its rule."""
    ruled = [event for event in step.events if isinstance(event, e.Ruled)]
    if not ruled:
        return tr("It broke no rule.")
    if in_english():
        broken = [f"{event.message} (rule {event.rule})" for event in ruled]
    else:
        broken = [*dict.fromkeys(tr("rule {rule}", rule=event.rule.partition(",")[0]) for event in ruled)]
    return tr("Overruled: {rules}.", rules="; ".join(broken))


def ruling(step: Step) -> str:
    reason = stop(retold(step.force or ""))
    return reason if isinstance(step.order, Withheld) else f"{reason} {overruled(step)}"


def _late_results(entry: Entry, names: Names) -> Iterator[str]:
    for edit, step in zip(entry.events, entry.revisions, strict=False):
        assert isinstance(edit, e.Corrected)
        news = " ".join(sentences(step, names))
        late = phrase("Came in late, for {row}: {news}")
        if step.source:
            late = phrase("Came in late, from {row}: {news}")
        source = step.source or entry.source
        row = source_words(source) if source and not in_english() else edit.reason
        yield tr(_LATE.get(edit.action, late), entry=edit.target, row=row, news=news)


def sentences(step: Step, names: Names, rules: Rulebook | None = None) -> list[str]:
    """Tell a step in full: its events, then its ruling and its note."""
    if isinstance(step, Entry) and step.is_late_result:
        return list(_late_results(step, names))
    narrated = tell(step, names, rules) or [tr("No effect: {order}.", order=bare_line(step, names))]
    if step.force:
        narrated.append(tr("Ruling: {ruling}", ruling=ruling(step)))
    if step.note:
        narrated.append(note_sentence(step.note, step))
    return narrated


def all_names(history: History) -> Names:
    """Collect every name that was ever given, even in entries that no longer stand."""
    names = Names()
    for entry in map(decode, filter(_INTRODUCES.search, history.log.bodies)):
        for step in (entry, *entry.revisions):
            _introduce(step, names)
    return names


def _introduce(step: Step, names: Names) -> None:
    for event in step.events:
        if type(event) in _INTRODUCTIONS:
            names.learn(event)


def _fate(history: History, step: Step) -> Fate | None:
    if not (by := history.revised_by.get(step.number)):
        return Fate("undone") if step.number in history.undone else None
    if step.struck:
        return Fate("struck", by[-1])
    if corrections := [number for number in by if not history.edits[number].is_late_result]:
        return Fate("added" if corrections[-1] == step.number else "corrected", corrections[-1])
    if by[0] == step.number:
        return Fate("late")
    was_open = isinstance(first := history.log.entry(step.number).order, Battle) and first.unplayed
    return Fate("settled", by[-1]) if was_open else None


def chronicle(
    history: History, names: Names | None = None, only: Container[int] | None = None
) -> Iterator[NarratedEntry]:
    """Tell each step of the timeline. With `only`, the other steps get no sentences, which saves time.

    `names` is kept in step, so that it gives the names of the moment as each step is yielded.
    """
    names = names or all_names(history)
    season, turn, rules = 1, 1, Rulebook()
    for step in history.steps():
        if not step.struck:
            _introduce(step, names)
        known = None if step.struck else rules
        said = sentences(step, names, known) if only is None or step.number in only else []
        yield NarratedEntry(step, season, turn, said, _fate(history, step), known)
        for event in step.standing_events:
            if type(event) is e.TurnStarted:
                season, turn = event.season, event.turn
            elif type(event) is e.Started or type(event) is e.RulesChanged:
                rules = event.rules


def journal(
    history: History, in_words: bool = False, only: Container[int] | None = None
) -> list[NarratedEntry]:
    """Tell every entry in the order recorded, undos and corrections included, each as it stands now.

    A correction quotes the lines that were typed or, `in_words`, tells them as a player would read them.
    """
    names = all_names(history)
    orders = {narrated.number: narrated for narrated in chronicle(history, names, only)}
    entries: list[NarratedEntry] = []
    season = turn = 1
    for number in range(1, len(history.log) + 1):
        if edit := history.edits.get(number):
            said = _edit_sentences(history, edit, orders, names, in_words)
            fate = Fate("undone") if number in history.undone else None
            told = orders.get(number) or NarratedEntry(edit, season, turn, [], fate)
            entries.append(structs.replace(told, sentences=said))
        else:
            entries.append(narrated := orders[number])
            started = [event for event in narrated.step.events if type(event) is e.TurnStarted]
            now = started[-1] if started and not narrated.step.struck else narrated
            season, turn = now.season, now.turn
    return entries


def _edit_sentences(
    history: History, entry: Entry, orders: dict[int, NarratedEntry], names: Names, in_words: bool
) -> list[str]:
    """Tell an undo, a redo or a correction, with the order that it added or replaced."""

    def quoted(step: Step) -> str:
        if in_words:
            told = orders.get(step.number)  # none, if it was added by a correction that is undone
            return " ".join(tell(step, names, told.rules if told else None)) or tr("It has no effect.")
        return f"{bare_line(step, names)}."

    said = sentences(entry, names)
    if added := orders.get(entry.number):
        return added.sentences if entry.is_late_result else said + added.sentences
    for new in entry.revisions[:1] if isinstance(entry.order, Correct) and not entry.is_late_result else ():
        old = [*map(unmarked, versions_before(history, entry.number, new.number)[-1:])]
        lines = [(tr("It read"), step) for step in old]
        lines += [] if new.struck else [(tr("It now reads"), new)]
        changes = differences(old[0], new) if old else []
        if not old or not (changes or in_words) or old[0].struck or quoted(old[0]) != quoted(new):
            said += [f"{words}: {quoted(step)}" for words, step in lines]
        said += changes
    return said


def versions(history: History, number: int) -> list[tuple[int, Step]]:
    """List an order as first recorded and as each standing correction left it, with each one's entry."""
    first = [] if number in history.edits else [(number, history.log.entry(number))]
    revisers = history.revised_by.get(number, ())
    later = ((by, step) for by in revisers for step in history.edits[by].revisions if step.number == number)
    return [*first, *later]


def versions_before(history: History, correction: int, number: int) -> list[Step]:
    """List the versions that an order had when a correction was recorded, with any that were undone since."""
    standing = [step for by, step in versions(history, number) if by < correction]
    undone = (by for by in history.undone if by in history.edits and by < correction < history.last_undo[by])
    later = (step for by in sorted(undone) for step in history.edits[by].revisions if step.number == number)
    return [*standing, *later]


def story_up_to(moment: Moment, entries: Story) -> Story:
    """Pick the entries that lead up to a moment. One that ends its turn is told only as far as the moment."""
    by_number = {narrated.number: narrated for narrated in entries}
    story = [by_number[number] for number in moment.numbers()]
    for step in moment.closing:
        whole = by_number[step.number]
        said = tell(step, moment.state().names, whole.rules)
        story.append(structs.replace(whole, step=step, sentences=said))
    return story


def play_through(state: State, story: Story) -> Iterator[tuple[NarratedEntry, bool]]:
    """Fold the entries into the state, and yield each with whether the state is at its turn's last moment.

    An entry that ends a turn is yielded part of the way through, and the rest of it is folded afterwards.
    """
    for turn, run in groupby(story, lambda narrated: TurnPoint(narrated.season, narrated.turn)):
        entries = list(run)
        ending = next((each for each in entries if turn.ends_in(each.step)), None)
        for narrated in entries:
            step = until_last_moment(narrated.step) if narrated is ending else narrated.step
            state.fold([step])
            yield narrated, narrated is (ending or entries[-1])
            if narrated is ending:
                state.fold([EntryEvents(step.number, narrated.step.events[len(step.events) :])])


def differences(old: Step, new: Step) -> list[str]:
    """Say what a correction changed in an entry, besides its order's line."""
    if new.struck:
        return []
    said = []
    if old.date != new.date and old.day != new.day:
        said.append(tr("The date was {was}, and is now {now}.", was=_day(old), now=_day(new)))
    parts = {
        tr("note"): (old.note, new.note),
        tr("reason for the ruling"): (old.force, new.force),
        tr("source"): tuple(source_words(step.source) if step.source else None for step in (old, new)),
    }
    said += [_changed(part, was, now) for part, (was, now) in parts.items() if was != now]
    if type(old.order) is type(new.order):
        said += _from_files(to_builtins(old.order), to_builtins(new.order))
    return said


def _day(step: Step) -> str:
    day = long_date(step.day)
    return day if step.date else tr("{day} (the day on which it was recorded)", day=day)


def source_words(source: SheetRow) -> str:
    return tr("row {row} of {sheet}", row=source.row, sheet=source.sheet)


def _changed(part: str, was: str | None, now: str | None) -> str:
    if was is None:
        return tr('The {part} "{now}" was added.', part=part, now=now)
    if now is None:
        return tr('The {part} "{was}" was removed.', part=part, was=was)
    return tr('The {part} was "{was}", and is now "{now}".', part=part, was=was, now=now)


def _from_files(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """Say what differs in the rules, map, picture or faces. A line names only the file that they came from."""
    if settings := list(_settings(old.get("rules"), new.get("rules"), ())):
        yield stop(tr("The rules differ in {settings}", settings=some(settings)))
    for field, different, gone in (
        ("board", tr("The map is different."), tr("The map is gone.")),
        ("picture", tr("The picture is different."), tr("The picture is gone.")),
        ("faces", tr("The faces are different."), tr("The faces are gone.")),
    ):
        if old.get(field) != new.get(field):
            yield different if field in new else gone


def _settings(old: object, new: object, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _settings(old.get(name), new.get(name), (*path, str(name).replace("_", " ")))
    elif old != new:
        yield " ".join(path) or tr("their settings")
