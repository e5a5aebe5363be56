"""A line of a play file as words, the way that a person or a chat would have typed it."""

import re

from ledger import limits
from ledger.errors import BadInput
from ledger.words.text import DASHES
from projections.core.lines import BLANK

# An apostrophe inside a word is no quote, so single quotes count only at a word's edges.
_PIECE = re.compile(
    r"""(?P<quoted>"[^"]*"|[“„”][^“”"]*[“”"]|«[^»]*»|(?<![^\s="'])['‘’].*?['’](?![^\s"'#]))"""
    r"""|(?P<open>["“„”«]|(?<![^\s=])['‘])|(?P<space>\s+)|(?P<bare>[^\s"“„”«'‘’]+|.)""",
    re.DOTALL,
)
_LONG_DASH = re.compile(f"^(?:[{DASHES}]-?|-[{DASHES}]|[{DASHES}]{{2}})(?=[^\\W\\d])")
_PLAIN = re.compile(r"[\w\-=.,:+/ ]*")
_STRAIGHT = str.maketrans(dict.fromkeys(DASHES, "-"))


def split_line(line: str) -> list[str]:
    limits.check(len(line), limits.LINE, "characters in a line", "Shorten it.")
    if _PLAIN.fullmatch(line):
        return line.split()
    words: list[str] = []
    starts = True
    for match in _PIECE.finditer(line.replace("\u200b", "")):
        piece = match[0]
        if match["space"]:
            starts = True
            continue
        if match["open"]:
            raise BadInput(f"A quote ({piece}) is opened and never closed.", "Close it, or take it out.")
        if match["quoted"]:
            piece = piece[1:-1]
        elif starts and piece.startswith("#"):
            break
        elif starts:
            piece = _LONG_DASH.sub("--", piece).translate(_STRAIGHT)
        if starts:
            words.append("")
        words[-1] += piece
        starts = False
    return words


def command_words(line: str) -> list[str]:
    """Without the word `campaign`, which a line may begin with."""
    words = split_line(line.strip().strip(";\t") if '"' not in line else line)
    if words[:1] == ["$"]:
        del words[0]
    if words and words[0].lower() == "campaign":
        del words[0]
    if any(BLANK in word.split(",") for word in words):
        raise BadInput(
            f"This line still has a blank ({BLANK}).", "Fill it in, or put # at the start of the line."
        )
    return words
