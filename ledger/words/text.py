"""Cleans people's words on the way in, matches them in any letter case, and words lists of them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from ledger import limits
from ledger.errors import BadInput, Refused, Tip
from ledger.words.language import after_number, in_english, number, spellings, term, tr, translatable

# Control codes, lone surrogates, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad]")
_ENDING = re.compile("(?<=[а-я]{3})(ая|ой|[ыи]й|[аеиоыьяй])$")
_CASE_ENDING = re.compile("[аяуюыиео]|[ое][ймв]|[ая](?:м|х|ми)|[ьу]ю")
DASHES = "‐‑‒–—―−"
_PLAIN = str.maketrans(dict.fromkeys(DASHES, "-") | dict.fromkeys("‘’‚ʼ", "'") | dict.fromkeys("“”„", '"'))


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def squeeze(text: str) -> str:
    """Make one line of a text, with single ordinary spaces."""
    return " ".join(_INVISIBLE.sub("", text).split())


def one_line(text: str) -> str:
    """Make one line of a text that is safe to store, to print and to put in a cell."""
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
    """Return what two spellings of one name have in common, for comparing them."""
    return unicodedata.normalize("NFKC", plain(name)).casefold()


def handle_key(name: str) -> str:
    """Return the `key` of a name in a chat, which may have an @ or a ~, or be a phone number in any spacing."""
    bare = key(re.sub("[\u202a-\u202e\u2066-\u2069\ufffd\ufe0f]", "", name)).lstrip("@~ ")
    return re.sub(r"[^0-9]", "", bare) if re.fullmatch(r"\+[0-9 ()-]{7,}", bare) else bare or key(name)


@translatable
def quoted(text: str) -> str:
    return f'"{printable(text[:60])}{"…" if len(text) > 60 else ""}"'


def nearest(word: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches

    by_key = {key(name): name for name in names}
    typed = key(word[: limits.NAME])
    close = get_close_matches(typed, by_key, 1, cutoff)
    close = close or [each for each in by_key if len(typed) > 2 and each.startswith(typed)]
    return by_key[close[0]] if close else None


class NameIndex:
    """Holds names so that `find` looks one up at once, however many there are."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_key: dict[str, str] = {}
        for name in names:
            self.add(name)

    def add(self, name: str) -> str:
        """Add the name, unless it is known in some letter case, and return the spelling that is kept."""
        return self.by_key.setdefault(key(name), name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.by_key.values())


def find(word: str, names: Iterable[str]) -> str | None:
    """Find the name that the word spells, in any letter case."""
    if isinstance(names, dict) and word in names:
        return word
    wanted = key(word)
    if isinstance(names, NameIndex):
        return names.by_key.get(wanted)
    return next((name for name in names if key(name) == wanted), None)


def suggestion(word: str, names: Iterable[str]) -> str:
    """Offer the name that an unknown word is nearest to, or else a choice of names."""
    return Tip(_suggestion(word, list(names)))


@translatable
def _suggestion(word: str, names: list[str]) -> str:
    if near := nearest(word, names):
        return tr("Did you mean {name}?", name=near)
    return tr("Choose from: {names}.", names=", ".join(names[:20])) if names else tr("There are none yet.")


def _term_key(word: str) -> str:
    return key(word).replace("ё", "е").replace("_", " ")


def _is_form_of(typed: str, word: str) -> bool:
    """Say whether a typed word is this word in another case, as Russian has them: шахту, городом."""
    return typed.startswith(stem := _ENDING.sub("", word)) and bool(_CASE_ENDING.fullmatch(typed, len(stem)))


def find_term(word: str, names: Iterable[str]) -> str | None:
    """Find a track, a building or the like, typed in any language. A word that two share finds neither."""
    known = names if isinstance(names, dict) else list(names)
    if found := find(word, known):
        return found
    typed = _term_key(word)
    own = [(name, _term_key(name)) for name in known if not name.isascii()]
    taken = {spelt for _, spelt in own}
    translated = []
    for name in known:  # a club's own word hides a translation that is spelt like it, in all its forms
        forms = {_term_key(each) for each in spellings(name) if each != name}
        translated += [] if forms & taken else [(name, form) for form in forms]
    exact = {name for name, spelt in own + translated if spelt == typed}
    meant = exact or {name for name, spelt in own + translated if _is_form_of(typed, spelt)}
    return meant.pop() if len(meant) == 1 else None


def stored_term(word: str, names: Iterable[str]) -> str:
    """Return the rules' own name for a typed word. One that they don't know stays, to be refused later."""
    known = list(names)
    return word if find(word, known) else find_term(word, known) or word


def pick_term(word: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    if (found := find_term(word, known)) is None:
        message = tr("There is no {what} called {name}.", what=term(what), name=quoted(word))
        raise Refused(message, suggestion(word, map(term, known)))
    return found


def whole_number(word: str, what: str) -> int:
    digits = plain(word)
    if not re.fullmatch(r"[+-]?[0-9]{1,10}", digits) or abs(int(digits)) > limits.NUMBER:
        raise BadInput(
            tr("{word} can't be {what}.", word=quoted(word), what=term(what)),
            Tip(tr("Give a whole number, no larger than {limit}.", limit=number(limits.NUMBER))),
        )
    return int(digits)


@translatable
def listing(words: Iterable[object], last: str = "and") -> str:
    texts = [str(word) for word in words]
    if len(texts) < 2:
        return "".join(texts)
    joint = tr("and") if last == "and" else tr("or") if last == "or" else last
    return f"{', '.join(texts[:-1])} {joint} {texts[-1]}"


def some(words: Sequence[object], most: int = 12) -> str:
    """List the words, or only the first few and how many more there are."""
    if len(words) <= most:
        return listing(words)
    return listing([*words[: most - 2], tr("{count} more", count=number(len(words) - most + 2))])


@translatable
def whose(name: str) -> str:
    """Make a name possessive: the Orcs' army. Other languages get the bare name, to use as a label."""
    if not in_english():
        return name
    return f"{name}'" if name.endswith("s") else f"{name}'s"


@translatable
def counted(count: int, one: str, many: str = "") -> str:
    english = one if count == 1 else many or one + "s"
    return f"{number(count)} {after_number(count, one) or english}"


@lru_cache(maxsize=1024)
def has_any_phrase(text: str, phrases: tuple[str, ...]) -> bool:
    words = f" {_whole_words(text)} "
    return any(f" {_whole_words(each)} " in words for each in phrases)


def _whole_words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))
