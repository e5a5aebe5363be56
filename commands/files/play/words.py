"""A line of a play file as words, the way that a person or a chat would have typed it."""

import re
from typing import NamedTuple

from ledger import limits
from ledger.errors import BadInput
from ledger.words.text import DASHES, quoted
from projections.core.lines import BLANK

# An apostrophe inside a word is no quote, so single quotes count only at a word's edges.
# A straight one is closed by its like if it can be, and else by a curly one.
_PIECE = re.compile(
    r"""(?P<quoted>"[^"]*"|[“„”][^“”"]*[“”"]|«[^»]*»"""
    r"""|(?<![^\s="'])(?:'[^']*'|['‘’].*?['’])(?![^\s"'#]))"""
    r"""|(?P<open>["“„”«]|(?<![^\s=])['‘])|(?P<space>\s+)|(?P<bare>[^\s"“„”«'‘’]+|.)""",
    re.DOTALL,
)
_LONG_DASH = re.compile(f"^(?:[{DASHES}]-?|-[{DASHES}]|[{DASHES}]{{2}})(?=[^\\W\\d])")
_PLAIN = re.compile(r"[\w\-=.,:+/ ]*")
_STRAIGHT = str.maketrans(dict.fromkeys(DASHES, "-"))


class _Split(NamedTuple):
    words: list[str]
    has_blank: bool  # outside quotes
    comment: str = ""


def _split(line: str) -> _Split:
    limits.check(len(line), limits.LINE, "characters in a line", "Shorten it.")
    if _PLAIN.fullmatch(line) and BLANK not in line:
        _check_count(words := line.split())
        return _Split(words, False)
    words, starts, has_blank = [], True, False
    for match in _PIECE.finditer(line.replace("\u200b", "")):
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
            return _Split(words, has_blank, match.string[match.start() :].rstrip())
        else:
            has_blank = has_blank or BLANK in piece.split(",")
            piece = _LONG_DASH.sub("--", piece).translate(_STRAIGHT) if starts else piece
        if starts:
            words.append("")
        words[-1] += piece
        starts = False
    return _Split(words, has_blank)


def _check_count(words: list[str]) -> None:
    limits.check(
        len(words), limits.WORDS, "words in a line", "Write one order a line, with its text in quotes."
    )


def split_line(line: str) -> list[str]:
    return _split(line).words


def command_words(line: str, remarks: list[str] | None = None) -> list[str]:
    """Without the word `campaign`, which a line may begin with. A doubtful comment adds to `remarks`."""
    words, has_blank, comment = _split(line.strip().strip(";\t") if '"' not in line else line)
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
    return words
