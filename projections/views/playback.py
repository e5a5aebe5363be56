"""Plays a story through, and stops at each turn's last moment as `--at S1T2` does."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import structs

from ledger.schema.entries import EntryEvents
from projections.state.campaign import State
from projections.state.moments import Moment, TurnPoint, until_last_moment
from projections.views.chronicle import tell
from projections.views.telling import NarratedEntry, Story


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
