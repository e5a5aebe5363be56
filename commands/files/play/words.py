"""Splits a line of a play file into words, however a person or a chat has quoted them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger import limits
from ledger.errors import BadInput
from ledger.words.text import DASHES, quoted
from projections.views.core.lines import BLANK, quote

# An apostrophe inside a word is no quote, so single quotes count only at a word's edges.
# A straight one is closed by its like if it can be, and else by a curly one.
# It is slow to compile and most commands read no line, so `re` compiles it on first use.
_PIECE = (
    r"""(?s)(?P<quoted>"[^"]*"|[“„”][^“”"]*[“”"]|«[^»]*»"""
    r"""|(?<![^\s="'])(?:'[^']*'|['‘’].*?['’])(?![^\s"'#]))"""
    r"""|(?P<open>["“„”«]|(?<![^\s=])['‘])|(?P<space>\s+)|(?P<bare>[^\s"“„”«'‘’]+|.)"""
)
_LONG_DASH = re.compile(f"^(?:[{DASHES}]-?|-[{DASHES}]|[{DASHES}]{{2}})(?=[^\\W\\d])")
_PLAIN = re.compile(r"[\w\-=.,:+/ ]*")
_STRAIGHT = str.maketrans(dict.fromkeys(DASHES, "-"))
_FREE_TEXT = (["note"], ["dice", "salt", None])  # the words before it; None is any word


class _Typed(NamedTuple):
    """A typed word still has its quote marks in it."""

    text: str = ""
    shape: str = ""  # q for a quoted piece; for each end of a bare one, w if it is a letter or digit, else p


class _Split(NamedTuple):
    words: list[str]
    has_blank: bool  # outside quotes
    comment: str = ""
    typed: Sequence[_Typed] = ()


def _split(line: str) -> _Split:
    limits.check(len(line), limits.LINE, "characters in a line", "Shorten it.")
    if _PLAIN.fullmatch(line) and BLANK not in line:
        _check_count(words := line.split())
        return _Split(words, False)
    words, starts, has_blank = [], True, False
    typed: list[_Typed] = []
    for match in re.finditer(_PIECE, line.replace("\u200b", "")):
        piece = match[0]
        if match["space"]:
            _check_count(words)
            starts = True
            continue
        if match["open"]:
            raise BadInput(f"A quote ({piece}) is opened and never closed.", "Close it, or take it out.")
        if match["quoted"]:
            piece = piece[1:-1]
        elif starts and piece.startswith("#"):
            return _Split(words, has_blank, match.string[match.start() :].rstrip(), typed)
        else:
            has_blank = has_blank or BLANK in piece.split(",")
            piece = _LONG_DASH.sub("--", piece).translate(_STRAIGHT) if starts else piece
        if starts:
            words.append("")
            typed.append(_Typed())
        typed[-1] = _Typed(typed[-1].text + match[0], typed[-1].shape + _shape(match))
        words[-1] += piece
        starts = False
    return _Split(words, has_blank, "", typed)


def _shape(piece: re.Match[str]) -> str:
    if piece["quoted"]:
        return "q"
    return "".join("w" if end.isalnum() else "p" for end in (piece[0][0], piece[0][-1]))


def _free_text(words: list[str], typed: Sequence[_Typed]) -> list[_Typed]:
    """Find the words that a command joins into one text. Its options, but for --dry-run, take a value."""
    own, pairs = [], zip(words, typed, strict=True)
    for word, each in pairs:
        if word == "--":
            own += list(pairs)
        elif not word.startswith("--"):
            own.append((word, each))
        elif "=" not in word and word.lower() != "--dry-run":
            next(pairs, None)
    for lead in _FREE_TEXT:
        if all(wanted in (None, word.lower()) for wanted, (word, _) in zip(lead, own, strict=False)):
            return [each for _, each in own[len(lead) :]]
    return []


def _losing_quotes(words: list[str], typed: Sequence[_Typed]) -> Iterator[str]:
    """Yield each text whose quote marks group nothing, and so were probably meant to be kept."""
    text = _free_text(words, typed)
    shapes = set("".join(each.shape for each in text))
    if "q" in shapes and len(shapes) > 1:
        yield " ".join(each.text for each in text)
    else:
        yield from (each.text for each in typed if "wq" in each.shape or "qw" in each.shape)


def _check_count(words: list[str]) -> None:
    limits.check(
        len(words), limits.WORDS, "words in a line", "Write one order a line, with its text in quotes."
    )


def split_line(line: str) -> list[str]:
    return _split(line).words


def command_words(line: str, remarks: list[str] | None = None) -> list[str]:
    """Split a line into words, without a leading `campaign`. Warn in `remarks` of text that may be lost."""
    words, has_blank, comment, typed = _split(line.strip().strip(";\t") if '"' not in line else line)
    if words[:1] == ["$"]:
        del words[0]
    if words and words[0].lower() == "campaign":
        del words[0]
    if has_blank:
        raise BadInput(
            f"This line still has a blank ({BLANK}).", "Fill it in, or put # at the start of the line."
        )
    if words and remarks is not None and re.match(r"#+[^#\s]", comment):
        remarks.append(f"Warning: {quoted(comment)} was left out, as a comment. To keep a #, put it in quotes.")
    if words and typed and remarks is not None:
        remarks += [
            f"Warning: quote marks were left out, as they only group words. To keep them, write: {quote(text)}"
            for text in _losing_quotes(words, typed[-len(words) :])
        ]
    return words
