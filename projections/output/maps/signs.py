"""Short signs for a club's own buildings."""

from collections.abc import Iterable
from itertools import chain, count

from ledger.schema.land.events import BUILDINGS
from ledger.words.language import term


def building_signs(kinds: Iterable[str], length: int, taken: Iterable[str] = ()) -> dict[str, str]:
    """The beginning of each name, altered where two would be the same."""
    signs, used = {}, {each.casefold() for each in taken}
    for kind in dict.fromkeys(kind for kind in kinds if kind not in BUILDINGS):
        letters = "".join(filter(str.isalnum, term(kind)))
        stem = letters[: length - 1]
        choices = chain(
            (stem + each for each in letters[length - 1 :] or [""]), (f"{stem}{n}" for n in count(2))
        )
        signs[kind] = next(each for each in choices if each and each.casefold() not in used)
        used.add(signs[kind].casefold())
    return signs
