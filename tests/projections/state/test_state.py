"""A draft is reused from order to order, and must never differ from a fresh copy."""

from ledger.schema.core.events import Noted, TrackChanged
from ledger.schema.entries import EntryEvents
from tests.support.givens import facing


def test_what_a_draft_takes_never_reaches_the_state_or_the_next_draft():
    state = facing("Red 1 D4").state
    before = state.copy().folds
    state.draft().apply(TrackChanged("2", "relics", 0, 5))
    assert state.folds == before == state.draft().folds


def test_a_draft_follows_entries_that_it_never_tried():
    state = facing("Red 1 D4").state
    state.draft().apply(Noted("tried"))
    state.fold(
        [
            EntryEvents(20, (Noted("tried"), TrackChanged("2", "relics", 0, 5))),
            EntryEvents(21, (TrackChanged("3", "relics", 0, 1),)),
        ]
    )
    assert state.draft().folds == state.folds
