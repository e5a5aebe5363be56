"""Which old one-byte encoding a file is in, judged by whether its words could be words."""

import re
import sys
from itertools import pairwise
from pathlib import Path

from ledger.errors import BadInput
from ledger.words.text import listing, quoted

_RUSSIAN = ("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґў",)
_WESTERN = ("àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúü", "áâãàçéêíóôõú", "àèéìòù", "åäöé", "æøåé", "áðéíóúþæö")
_CENTRAL = ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž", "äöüß")
_ALPHABETS = {
    "windows-1251": _RUSSIAN,
    "windows-1252": _WESTERN,
    "windows-1250": _CENTRAL,
    "cp866": _RUSSIAN,
    "mac-roman": _WESTERN,
}
_LETTER = rb"[\xc0-\xff\xa8\xb8]"  # Cyrillic in Windows-1251; mostly accented Latin in Windows-1252
_CYRILLIC_WORD = re.compile(rb"(?<![A-Za-z])%s{3,}(?![A-Za-z])" % _LETTER)
_ACCENTED_WORD = re.compile(
    rb"[A-Za-z]{2}%s|%s[A-Za-z]{2}|[A-Za-z]%s{1,2}[A-Za-z]" % (_LETTER, _LETTER, _LETTER)
)
_PUNCTUATION = re.compile("[\xa0\xad–—‘’“”„«»…•·№°½×€£©®™§]")


def _words(sample: bytes, encoding: str) -> list[str]:
    text = _PUNCTUATION.sub(" ", sample.decode(encoding, "replace"))
    return [word for word in re.findall("[A-Za-z\x80-\uffff]+", text) if not word.isascii()]


def _reads_well(sample: bytes, encoding: str) -> bool:
    """Whether nearly every word keeps to one language's letters, with no capital in its middle."""
    return _are_words(_words(sample, encoding), _ALPHABETS[encoding])


def _are_words(words: list[str], alphabets: tuple[str, ...]) -> bool:
    def could_be(word: str) -> bool:
        letters = {letter for letter in word.lower() if alphabets is _RUSSIAN or not letter.isascii()}
        stray_capital = any(
            before.islower() and before != "ß" and after.isupper() and not after.isascii()
            for before, after in pairwise(word)
        )
        camel_case = alphabets is _RUSSIAN and word[0].isupper()
        return (camel_case or not stray_capital) and any(letters <= set(each) for each in alphabets)

    return sum(not could_be(word) for word in words) * 8 <= len(words)


def code_page(data: bytes, first: int, path: Path, remarks: list[str]) -> str:
    """`first` is the first byte that isn't UTF-8."""
    start = max(data.rfind(end, 0, first) for end in (b"\n", b"\r")) + 1  # an old Mac ends a line with \r alone
    sample = data[max(start, first - 100) :][:200_000]
    likely = [encoding for encoding in _ALPHABETS if _reads_well(sample, encoding)]
    cyrillic, accented = len(_CYRILLIC_WORD.findall(sample)), len(_ACCENTED_WORD.findall(sample))
    if cyrillic > 3 * accented and "windows-1251" in likely:
        remarks.append(
            f"Read {path.name} as windows-1251 (Cyrillic letters). If that is wrong, use --encoding."
        )
        return "windows-1251"
    only_marks = data.decode("cp1251", "replace") == data.decode("cp1252", "replace")
    if "windows-1252" in likely and (only_marks or accented > 3 * cyrillic):
        if rival := _rival(sample, likely):
            remarks.append(f"Warning: {path.name} was read as windows-1252. {rival}")
        elif not only_marks:
            remarks.append(
                f"Read {path.name} as windows-1252 (Western letters). If that is wrong, use --encoding."
            )
        return "windows-1252"
    line = max(data.count(end, 0, first) for end in (b"\n", b"\r")) + 1
    excerpt = data[max(start, first - 20) : first + 30].splitlines()[0]
    offered = sorted(_ALPHABETS, key=lambda encoding: encoding not in likely)
    readings = (f"--encoding {each} for {quoted(excerpt.decode(each, 'replace'))}" for each in offered)
    raise BadInput(
        f"{path}, line {line}: the file is not UTF-8, and could be read in several ways.",
        f"Add {listing(readings, 'or')}.",
    )


def _rival(sample: bytes, likely: list[str]) -> str | None:
    """A word that another Latin encoding reads differently, and as well."""
    for word in dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]{3,}", sample)):
        ours = word.decode("windows-1252", "replace")
        # A Mac's accented letters are Windows' quotes and dashes, which seldom stand inside a word.
        encoding = (
            "mac-roman" if re.search("[a-z](?:[‘“”•–—]|’(?![stdm]$|ll|re|ve))[a-z]", ours) else "windows-1250"
        )
        if encoding in likely and (theirs := word.decode(encoding, "replace")) != ours:
            return f"If {quoted(ours)} should be {quoted(theirs)}, use --encoding {encoding}."
    return None


def pipe_pages() -> list[str]:
    """On Windows: the console's code page, in which `echo` writes, and the one of old text files."""
    pages: list[int] = []
    if sys.platform == "win32":
        from ctypes import windll

        kernel = windll.kernel32
        pages = [kernel.GetConsoleOutputCP() or kernel.GetOEMCP(), kernel.GetACP()]
    return [f"cp{page}" for page in dict.fromkeys(pages) if page != 65001]


def piped_page(data: bytes, pages: list[str], remarks: list[str]) -> str | None:
    """The one of `pages` in which the text is words, unless it is other words in the other."""
    sample = data[:200_000]
    readings = {page: sample.decode(page, "replace") for page in pages}
    likely = [
        page
        for page in pages
        if any(_are_words(_words(sample, page), each) for each in (_RUSSIAN, _WESTERN + _CENTRAL))
    ]
    # An accented letter in one page is often a quote or a dash in the other.
    likely = [page for page in likely if not _PUNCTUATION.search(readings[page])] or likely
    if len({readings[page] for page in likely}) > 1:
        offers = (f"--encoding {page} for {quoted(readings[page].strip())}" for page in likely)
        raise BadInput(
            "The piped text could be read in two ways.",
            f"Pipe it to `campaign record -` with {listing(offers, 'or')}.",
        )
    if likely:
        remarks.append(f"Read the piped text as {likely[0]}. If that is wrong, use `record - --encoding`.")
    return likely[0] if likely else None
