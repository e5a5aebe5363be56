"""The colours that a player may ask for."""

import re

from ledger.errors import BadInput
from ledger.words.text import key, quoted

# The first are dealt out by seat, so neighbours in the list differ most.
COLOURS = {
    "red": "#c8372d",
    "blue": "#2563b8",
    "green": "#23804a",
    "gold": "#b07d0a",
    "purple": "#7d44b0",
    "teal": "#0c8089",
    "orange": "#d2600f",
    "pink": "#c43d86",
    "brown": "#7d5233",
    "navy": "#2b3a78",
    "olive": "#6c7418",
    "grey": "#646b75",
    "black": "#26282c",
    "yellow": "#b8a000",
    "white": "#9a968c",
    "cyan": "#128fb5",
    "magenta": "#ad2bb0",
    "gray": "#646b75",
}


def read_colour(word: str) -> str:
    colour = key(word)
    if colour in COLOURS:
        return colour
    if match := re.fullmatch(r"#?([0-9a-f]{6}|[0-9a-f]{3})", colour):
        return "#" + (match[1] if len(match[1]) == 6 else "".join(digit * 2 for digit in match[1]))
    raise BadInput(
        f"{quoted(word)} is not a colour.", f"Give a code such as 2563b8, or one of: {', '.join(COLOURS)}."
    )
