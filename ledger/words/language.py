"""Puts words into the reader's language. English is in the code, and each other is a gettext catalogue.

A front end chooses the language for one command or request, with `speaking`. The words of an order that is
being recorded are both stored and shown, so they are made `for_any_reader`, as a `Translatable`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any, ParamSpec, Self

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("languages")
# Contexts: a thing's name; its forms after a number; and the ways to type a word, with commas between them.
TERM, AMOUNT, TYPED = "term", "amount", "typed"

_UNCHOSEN = ""

_spoken = ContextVar("language", default=ENGLISH)
_Values = ParamSpec("_Values")


class Translatable(str):
    """A message in English that remembers its phrase and values, so that it can be shown in any language.

    `str()`, an f-string and `tr` put it into the language that is spoken then. `+`, `joined` and the
    `translatable` functions make a longer message of it. Any other method of `str` sees only the English.
    """

    _translate: Callable[[], str]

    def __new__(cls, text: str, translate: Callable[[], str]) -> Self:
        message = super().__new__(cls, english(text))
        message._translate = translate
        return message

    def __str__(self) -> str:
        return english(self) if in_english() else self._translate()

    def __add__(self, other: str) -> str:
        return joined("", [self, other])

    def __radd__(self, other: str) -> str:
        return joined("", [other, self])


def english(message: str) -> str:
    """Return a message as it is stored, whatever language is spoken."""
    return str.__str__(message)


def joined(separator: str, parts: Iterable[str]) -> str:
    """Join texts as `str.join` does, but keep the messages among them translatable."""
    texts = list(parts)
    if any(isinstance(each, Translatable) for each in texts):
        return Translatable(separator.join(texts), lambda: separator.join(map(str, texts)))
    return separator.join(texts)


def translatable(wording: Callable[_Values, str]) -> Callable[_Values, str]:
    """Make a function return a `Translatable` while no language is chosen. Showing that calls it again."""
    again: Callable[..., str] = wording

    @wraps(wording)
    def word(*values: _Values.args, **named: _Values.kwargs) -> str:
        if _spoken.get() != _UNCHOSEN:
            return wording(*values, **named)
        # An iterator can be read only once, and a collection may have changed by the time that it is shown.
        kept = [
            list(each) if isinstance(each, Iterable) and not isinstance(each, str) else each for each in values
        ]
        return Translatable(again(*kept, **named), lambda: again(*map(_translated, kept), **named))

    return word


def _translated(value: Any) -> Any:
    if isinstance(value, list):
        return [_translated(each) for each in value]
    return str(value) if isinstance(value, Translatable) else value


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))


def language() -> str:
    return _spoken.get() or ENGLISH


def in_english() -> bool:
    return _spoken.get() in (ENGLISH, _UNCHOSEN)


def speak(code: str) -> None:
    """Change the language until the `speaking` block around the call ends. Only a front end may do so."""
    _spoken.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Choose the language for this block, in this thread alone."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def for_any_reader() -> AbstractContextManager[None]:
    """Choose no language for this block, so that its words come out as `Translatable`s."""
    return speaking(_UNCHOSEN)


@cache
def catalogue(code: str) -> NullTranslations:
    """Read a language's catalogue. It is compiled as it is read, so a translator has no step to forget."""
    if code in (ENGLISH, _UNCHOSEN):
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def tr(text: str, /, **values: object) -> str:
    """Translate a phrase of ours, and fill its {names} with the values. A user's words are only ever values."""
    if (code := _spoken.get()) == _UNCHOSEN:
        return _tr_when_shown(text, **values)
    return catalogue(code).gettext(text).format_map(values)


@translatable
def _tr_when_shown(text: str, /, **values: object) -> str:
    """Do as `tr` does. It stands apart since a long story calls `tr` too often to pay for the decorator."""
    return catalogue(_spoken.get()).gettext(text).format_map(values)


@translatable
def trc(context: str, text: str, /, **values: object) -> str:
    """Translate English words that another language tells apart by context, such as a heading and a verb."""
    return catalogue(_spoken.get()).pgettext(context, text).format_map(values)


@translatable
def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Translate a phrase in the form that goes with a number, which fills its {n}."""
    return catalogue(_spoken.get()).ngettext(one, many, abs(n)).format_map({"n": number(n), **values})


def phrase(text: str) -> str:
    """Mark a constant for the catalogues. `tr` translates it where it is used."""
    return text


@translatable
def number(n: int) -> str:
    """Write a number with the language's mark between thousands."""
    return f"{n:,}".replace(",", trc("between thousands", ",")) if abs(n) > 999 else str(n)


@translatable
def term(name: str) -> str:
    """Translate a word of the rules: a track, a building, a table's row. A club's own word stays as it is."""
    return catalogue(_spoken.get()).pgettext(TERM, name) if name else name


def terms(*names: str) -> tuple[str, ...]:
    """Mark constants that `term` translates where they are shown."""
    return names


things = terms  # marks terms that also follow a number, as `amount` puts them
keywords = terms  # marks the words of a chat order, which a player may type in any language


def after_number(n: int, name: str) -> str | None:
    """Return the form that a term takes after this number, or None if the language has no forms for it."""
    form = catalogue(_spoken.get()).npgettext(AMOUNT, name, name, abs(n))
    return None if form == name else form


def spellings(name: str) -> Iterator[str]:
    """Yield all that any language calls a term, for matching what somebody typed."""
    for each in map(catalogue, languages()[1:]):
        yield each.pgettext(TERM, name)
        yield from (each.npgettext(AMOUNT, name, name, n) for n in (1, 2, 5))


def keyword(word: str) -> str:
    """Return the usual way to type a chat order's word in the reader's language."""
    return catalogue(_spoken.get()).pgettext(TYPED, word).partition(",")[0]


def keyword_meant(word: str, among: tuple[str, ...]) -> str:
    """Return the keyword that a word in lower case stands for, or else that word."""
    return word if word in among else ways_to_type(among).get(word, word)


@cache
def ways_to_type(among: tuple[str, ...]) -> dict[str, str]:
    """Map each word that another language has for one of these keywords to that keyword."""
    ways = ((word, catalogue(code).pgettext(TYPED, word)) for code in languages()[1:] for word in among)
    return {way.strip(): word for word, listed in ways for way in listed.split(",")}
