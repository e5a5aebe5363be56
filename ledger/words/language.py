"""The reader's language. English is written in the code, and each other language is one gettext catalogue."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("languages")
# Contexts: a thing's name; its forms after a number; and the ways to type a word, with commas between them.
TERM, AMOUNT, TYPED = "term", "amount", "typed"

_spoken = ContextVar("language", default=ENGLISH)


@cache
def languages() -> tuple[str, ...]:
    return ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))


def language() -> str:
    return _spoken.get()


def in_english() -> bool:
    return _spoken.get() == ENGLISH


def speak(code: str) -> None:
    """Until the `speaking` block around it ends."""
    _spoken.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


@cache
def catalogue(code: str) -> NullTranslations:
    """Compiled as it is read, so a translator has no step to forget."""
    if code == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled := BytesIO(), read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def tr(text: str, /, **values: object) -> str:
    """`text` is ours, and has {names} for the values. A user's words are only ever values."""
    return catalogue(_spoken.get()).gettext(text).format_map(values)


def trc(context: str, text: str, /, **values: object) -> str:
    """For English words that another language tells apart, such as a heading and a verb."""
    return catalogue(_spoken.get()).pgettext(context, text).format_map(values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """In the form that goes with the number, which is given as {n}."""
    return catalogue(_spoken.get()).ngettext(one, many, abs(n)).format_map({"n": number(n), **values})


def phrase(text: str) -> str:
    """Marks a constant for the catalogues. `tr` translates it where it is used."""
    return text


def number(n: int) -> str:
    return f"{n:,}".replace(",", trc("between thousands", ",")) if abs(n) > 999 else str(n)


def term(name: str) -> str:
    """A word of the rules: a track, a building, a table's row. A club's own word stays as it is."""
    return catalogue(_spoken.get()).pgettext(TERM, name) if name else name


def terms(*names: str) -> tuple[str, ...]:
    """Marks constants that `term` translates where they are shown."""
    return names


def things(*names: str) -> tuple[str, ...]:
    """The same, for those that also follow a number, as `amount` puts them."""
    return names


def after_number(n: int, name: str) -> str | None:
    """None, if the language has no forms for it."""
    form = catalogue(_spoken.get()).npgettext(AMOUNT, name, name, abs(n))
    return None if form == name else form


def spellings(name: str) -> Iterator[str]:
    """All that any language calls a term, for matching what somebody typed."""
    for each in map(catalogue, languages()[1:]):
        yield each.pgettext(TERM, name)
        yield from (each.npgettext(AMOUNT, name, name, n) for n in (1, 2, 5))


def keywords(*words: str) -> tuple[str, ...]:
    """Marks the words of a chat order, which a player may type in any language."""
    return words


def keyword(word: str) -> str:
    """The usual way to type one."""
    return catalogue(_spoken.get()).pgettext(TYPED, word).partition(",")[0]


def keyword_meant(word: str, among: tuple[str, ...]) -> str:
    """The keyword that a word in lower case stands for, or else that word."""
    return word if word in among else _ways_to_type(among).get(word, word)


@cache
def _ways_to_type(among: tuple[str, ...]) -> dict[str, str]:
    ways = ((word, catalogue(code).pgettext(TYPED, word)) for code in languages()[1:] for word in among)
    return {way.strip(): word for word, listed in ways for way in listed.split(",")}
