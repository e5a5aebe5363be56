"""Finds the picture that lies under the map at a given time."""

from itertools import takewhile

from ledger.schema.core.orders import New
from ledger.schema.entries import Step
from ledger.schema.land.events import MapChanged
from ledger.schema.land.orders import ChangeMap, SetPicture
from ledger.schema.land.picture import Picture
from ledger.storage.history import History


def picture_at(history: History, stop: int | None = None) -> Picture | None:
    """Find the picture in force after `stop` steps of the timeline.

    A time that had none gets today's, or the last from before its tiles were given other places.
    """
    places = history.places_of("new", "picture", "change-map")
    earlier = [place for place in places if stop is None or place < stop]
    later = takewhile(lambda place: not _moves_tiles(history, place), places[len(earlier) :])
    return _last(history, earlier) or _last(history, [*earlier, *later])


def pictures_by_edition(history: History, stop: int) -> list[Picture | None]:
    """List the last picture of each map that the campaign had, up to `stop` steps of the timeline."""
    changes = [place for place in history.places_of("change-map") if place < stop]
    ends = [place for place in changes if not history.step(history.timeline[place]).struck]
    return [picture_at(history, end) for end in (*ends, stop)]


def _moves_tiles(history: History, place: int) -> bool:
    events = history.step(history.timeline[place]).standing_events
    return any(isinstance(event, MapChanged) and (event.moved or event.old_layout) for event in events)


def picture_in(step: Step) -> Picture | None:
    return step.order.picture if isinstance(step.order, New | SetPicture | ChangeMap) else None


def _last(history: History, places: list[int]) -> Picture | None:
    for place in reversed(places):
        step = history.step(history.timeline[place])
        keeps_picture = isinstance(step.order, ChangeMap) and not step.order.picture
        if not (step.struck or keeps_picture):
            return picture_in(step)
    return None
