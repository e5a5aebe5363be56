"""People's words: cleaned on the way in, and matched in any letter case."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ledger import limits
from ledger.errors import BadInput, Refused

# Control codes, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad]")
DASHES = "‐‑‒–—―−"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-") | dict.fromkeys("‘’‚ʼ", "'") | dict.fromkeys("“”„", '"'))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def squeeze(text: str) -> str:
    """One line, with single ordinary spaces."""
    return " ".join(_INVISIBLE.sub("", text).split())


def one_line(text: str) -> str:
    """Safe to store, to print and to put in a cell."""
    return printable(squeeze(text))


def plain(text: str) -> str:
    """Undo what a chat or a word processor does to spaces, quotes and dashes."""
    return squeeze(text).translate(_PLAIN)


def clean_note(text: str) -> str:
    limits.check(len(text), limits.NOTE, "characters in a note or reason", "Shorten it, or split it up.")
    note = one_line(text)
    if not note:
        raise BadInput("A note or a reason can't be empty.", "Write a few words between the quotes.")
    return note


def clean_name(text: str) -> str:
    limits.check(len(text), limits.NAME, "characters in a name", "Choose a shorter name.")
    name = unicodedata.normalize("NFC", plain(text))
    if not name or name.startswith("-") or _UNPRINTABLE.search(name):
        raise BadInput(
            f"{quoted(name)} can't be a name.",
            "A name isn't empty, doesn't start with a dash, and holds no control codes.",
        )
    return name


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", plain(name)).casefold()


def handle_key(name: str) -> str:
    """The same for a name in a chat, which may come with an @ or a ~, or be a phone number in any spacing."""
    bare = key(re.sub("[\u202a-\u202e\u2066-\u2069\ufffd\ufe0f]", "", name)).lstrip("@~ ")
    return re.sub(r"[^0-9]", "", bare) if re.fullmatch(r"\+[0-9 ()-]{7,}", bare) else bare or key(name)


def quoted(text: str) -> str:
    return f'"{printable(text[:60])}{"…" if len(text) > 60 else ""}"'


def nearest(word: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_key = {key(name): name for name in names}
    typed = key(word[: limits.NAME])
    close = get_close_matches(typed, by_key, 1, cutoff)
    close = close or [each for each in by_key if len(typed) > 2 and each.startswith(typed)]
    return by_key[close[0]] if close else None


def find(word: str, names: Iterable[str]) -> str | None:
    wanted = key(word)
    return next((name for name in names if key(name) == wanted), None)


def suggestion(word: str, names: Iterable[str]) -> str:
    known = list(names)
    if near := nearest(word, known):
        return f"Did you mean {near}?"
    return f"Choose from: {', '.join(known[:20])}." if known else "There are none yet."


def pick(word: str, names: Iterable[str], what: str) -> str:
    """The name that `word` stands for, or a refusal that suggests the nearest."""
    known = list(names)
    if (found := find(word, known)) is None:
        raise Refused(f"There is no {what} called {quoted(word)}.", suggestion(word, known))
    return found


def whole_number(word: str, what: str) -> int:
    digits = plain(word)
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", digits) or abs(int(digits)) > limits.NUMBER:
        raise BadInput(
            f"{quoted(word)} can't be {what}.", f"Give a whole number, no larger than {limits.NUMBER:,}."
        )
    return int(digits)


def listing(words: Iterable[object], last: str = "and") -> str:
    *first, final = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def some(words: Sequence[object], most: int = 12) -> str:
    """A listing that stays short."""
    return listing(words if len(words) <= most else [*words[: most - 2], f"{len(words) - most + 2:,} more"])


def whose(name: str) -> str:
    """Factions are mostly plural: the Orcs' army."""
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


@lru_cache(maxsize=1024)
def has_any_phrase(terrain: str, phrases: tuple[str, ...]) -> bool:
    words = f" {_whole_words(terrain)} "
    return any(f" {_whole_words(each)} " in words for each in phrases)


def _whole_words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
