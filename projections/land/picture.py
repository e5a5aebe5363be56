"""Which picture lies under the map."""

from ledger.schema.core.orders import New
from ledger.schema.entries import Step
from ledger.schema.land.orders import ChangeMap, SetPicture
from ledger.schema.land.picture import Picture
from ledger.storage.history import History


def picture_at(history: History, stop: int | None = None) -> Picture | None:
    """The one in force after `stop` steps of the timeline. A time that had none gets today's."""
    places = history.places_of("new", "picture", "change-map")
    earlier = [place for place in places if stop is None or place < stop]
    return _last(history, earlier) or _last(history, places)


def picture_in(step: Step) -> Picture | None:
    return step.order.picture if isinstance(step.order, New | SetPicture | ChangeMap) else None


def _last(history: History, places: list[int]) -> Picture | None:
    for place in reversed(places):
        step = history.step(history.timeline[place])
        keeps_picture = isinstance(step.order, ChangeMap) and not step.order.picture
        if not (step.struck or keeps_picture):
            return picture_in(step)
    return None
