"""Finds handles in free text, however they are spaced or capitalised, and puts other words in their place."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cached_property

from ledger.words.text import handle_key, key

Mention = tuple[int, int, str]  # where a mention starts and ends, and what replaces it
HandleWords = tuple[str, ...]

_UNSEEN = r"\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufe0f"  # marks that come along when a name is copied
_WORD = re.compile(rf"[^\W_]+|[^\s{_UNSEEN}]")  # any other sign counts as a word of its own
_GAP = rf"[\s()./\-\u2010-\u2015\u2212{_UNSEEN}]"  # between a phone number's digits
_PHONE = re.compile(rf"\(?\+?(?:[0-9]|{_GAP})+")
_RUN_OF_DIGITS = re.compile(rf"\(?\+?[0-9](?:{_GAP}{{0,4}}[0-9])+")
_GROUP_OF_DIGITS = re.compile(r"(?:\((?=\+?[0-9]+\)))?\+?([0-9]+)")

_SHORTEST_WORD = 5  # a shorter handle is too likely to be an ordinary word, a tile or a score
_SHORTEST_PHONE = 7
_LONGEST_PHONE = 18  # fifteen digits, and the prefix for dialling abroad
_TELLING_DIGITS = 9  # the last ones, which no country's code or trunk prefix changes
_SHARED = "…"  # stands for a handle that has been more than one player's


class Mentions:
    def __init__(self, stand_ins: Iterable[tuple[str, str]], public: Iterable[str]) -> None:
        """Take each handle with its replacement, and the texts whose words are no secret."""
        self._names: dict[HandleWords, str] = {}
        self._phones: dict[str, dict[str, str]] = {}  # by their last digits
        for handle, stand_in in stand_ins:
            bare = handle_key(handle)
            digits = re.sub("[^0-9]", "", bare).lstrip("0")
            if _PHONE.fullmatch(bare) and len(digits) >= _SHORTEST_PHONE:
                phones = self._phones.setdefault(digits[-_SHORTEST_PHONE:], {})
                phones[digits] = stand_in if phones.get(digits, stand_in) == stand_in else _SHARED
            elif words := _words(bare):
                self._names[words] = stand_in if self._names.get(words, stand_in) == stand_in else _SHARED
        self._lengths: dict[str, set[int]] = {}  # in words, of the handles that begin with a word
        for words in self._names:
            self._lengths.setdefault(words[0], set()).add(len(words))
        self._public_texts = public

    @cached_property
    def _public(self) -> set[HandleWords]:
        """Find the handles that are public words. The texts are long, so this waits for a mention."""
        texts = (tuple(_WORD.findall(text.casefold())) for text in set(self._public_texts))
        return {handle for words in texts for _, handle in self._handles_in(words)}

    def replace(self, text: str) -> str:
        """Return the text with each mention replaced, or the very same text if it has none."""
        whole = unicodedata.normalize("NFC", text)
        found = sorted([*self._phones_in(whole), *self._names_in(whole)], key=lambda each: (each[0], -each[1]))
        pieces, done = [], 0
        for start, end, stand_in in found:
            if start >= done:
                pieces += [whole[done:start], stand_in]
            done = max(done, end)
        return "".join([*pieces, whole[done:]]) if found else text

    def _handles_in(self, words: HandleWords) -> Iterator[tuple[int, HandleWords]]:
        for at, word in enumerate(words):
            for length in self._lengths.get(word, ()):
                if (handle := words[at : at + length]) in self._names:
                    yield at, handle

    def _names_in(self, text: str) -> Iterator[Mention]:
        places = list(_WORD.finditer(text))
        for at, handle in self._handles_in(tuple(key(each[0]) for each in places)):
            start, end = places[at].start(), places[at + len(handle) - 1].end()
            if text[start - 1 : start] == "@":
                yield start - 1, end, self._names[handle]
            elif len("".join(handle)) >= _SHORTEST_WORD and handle not in self._public:
                yield start, end, self._names[handle]

    def _phones_in(self, text: str) -> Iterator[Mention]:
        """Find known phone numbers. One may stand by others, so each group of digits is tried as its end."""
        for run in _RUN_OF_DIGITS.finditer(text):
            groups = list(_GROUP_OF_DIGITS.finditer(text, run.start(), run.end()))
            for end in range(1, len(groups) + 1):
                if found := self._phone_ending(groups[max(0, end - _LONGEST_PHONE) : end]):
                    yield found

    def _phone_ending(self, groups: list[re.Match[str]]) -> Mention | None:
        """Find a known number that ends with the last group, and take in any prefix that belongs to it."""
        found, digits = None, ""
        for group in reversed(groups):
            digits = group[1] + digits
            if len(digits) > _LONGEST_PHONE:
                break
            for known, stand_in in self._phones.get(digits[-_SHORTEST_PHONE:], {}).items():
                is_better = not found or "+" in group[0] or _is_dialled_as(known, digits)
                if is_better and _end_alike(known, digits.lstrip("0")):
                    found = group.start(), groups[-1].end(), stand_in
            if "+" in group[0]:
                break
        return found


def _words(text: str) -> HandleWords:
    return tuple(map(key, _WORD.findall(unicodedata.normalize("NFC", text))))


def _end_alike(one: str, other: str) -> bool:
    count = min(len(one), len(other), _TELLING_DIGITS)
    return count >= _SHORTEST_PHONE and one[-count:] == other[-count:]


def _is_dialled_as(known: str, digits: str) -> bool:
    """Say whether the digits are this number as dialled at home: with a 0 or, in Russia, an 8 for its code."""
    return known.endswith(digits.lstrip("0")) or digits == f"8{known[1:]}"
