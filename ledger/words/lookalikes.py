"""Finds names that are probably one name, spelt in two ways."""

import re
import unicodedata
from collections.abc import Iterable

from ledger.words.text import key

# In lower case, since `key` has folded the capitals that look alike.
_TO_LATIN = str.maketrans("авсенкмортхуіјѕαβεηκμορτχ", "abcehkmoptxyijsabehkmoptx")
_FEW = 200  # names, up to which each can be compared with each
_ALIKE = 0.75


def skeleton(name: str) -> str:
    """Strip a name of accents, scripts and punctuation, so that `Ёж` and `Eж` come out the same."""
    letters = unicodedata.normalize("NFKD", key(name)).translate(_TO_LATIN)
    return "".join(letter for letter in letters if letter.isalnum()) or key(name)


def _one_short(bones: str) -> list[str]:
    """List a skeleton with each letter left out in turn. Names that are one slip apart share one of these."""
    return [bones, *(bones[:at] + bones[at + 1 :] for at in range(len(bones)))] if len(bones) > 3 else []


def _numbers(name: str) -> list[str]:
    return re.findall("[0-9]+", name)


class Lookalikes:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: dict[str, str] = {}
        self._shortened: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._names.setdefault(skeleton(name), name)
        self._shortened.update(dict.fromkeys(_one_short(skeleton(name)), name))

    def probably_meant(self, name: str) -> str | None:
        """Find the known name of which this one looks like a misspelling. Team 1 is not one of Team 2."""
        from difflib import get_close_matches

        bones = skeleton(name)
        near = [self._names.get(bones), *map(self._shortened.get, _one_short(bones))]
        if len(self._names) <= _FEW and not any(near):
            close = get_close_matches(bones, self._names, 1, _ALIKE)
            longer = (each for each in self._names if len(bones) > 2 and each.startswith(bones))
            near = [self._names[each] for each in (*close, *longer)]
        numbers = _numbers(name)
        return next((each for each in near if each and (not numbers or _numbers(each) in ([], numbers))), None)
