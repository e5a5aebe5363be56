"""Gives hints to people who write a formula as they would in a spreadsheet or a program."""

import re

from ledger.formulas.tree import FormulaError
from ledger.words.text import quoted

_CHOICE = "A comparison gives 1 or 0, so write (wins > 2) * 5. In a `do`, write: if wins > 2: gain 5 gold"
_ROUNDING = "Write floor(…) to round down, ceil(…) to round up, or floor(… + 0.5) for the nearest."
_COUNTING = "Count with a name, such as tiles(city) or units(Wounded)."
NAMES = {
    **dict.fromkeys(("if", "ifs", "iif", "если"), _CHOICE),
    **dict.fromkeys(("sum", "сумм"), "Add with +, as in wins + draws. sum_of(TRACK) adds up the units' track."),
    **dict.fromkeys(("round", "rounddown", "roundup", "int", "trunc", "ceiling", "округл"), _ROUNDING),
    **dict.fromkeys(("count", "countif", "counta"), _COUNTING),
    **dict.fromkeys(("rand", "randbetween", "random"), "Write dice, such as D6, in the `do` of an action."),
    **dict.fromkeys(("true", "false", "yes", "no"), "Write 1 for true, and 0 for false."),
    **dict.fromkeys(("tile.terrain", "tile.building", "tile.name"), "Ask for a tag, as in tile.has(forest)."),
    "score": "The player's score is called total. The score in a battle is battle.score.",
    "average": "Add and divide, as in (wins + draws) / 2.",
    "mod": "For what is left of turn over 2, write turn - 2 * floor(turn / 2).",
}
# How an effect is put in everyday words, by its start.
EFFECTS = {
    r"(add|gain|recruit|hire|create) (an? )?(new )?unit\b": "No effect adds a unit, as it needs a name. "
    "Let the action take the price, and then record: campaign unit add PLAYER NAME",
    r"(the )?(opponent|enemy|loser)\b": "Put `for opponent` last, as in: lose 2 gold for opponent",
    r"(if|else|otherwise)\b": "An `if` comes first, and covers its whole item. "
    "Give the other case an item of its own.",
    r"\+|(add|get|earn|receive|give|collect)s? ": "Write: gain N TRACK",
    r"-|(subtract|deduct|pay|spend)s? ": "Write: lose N TRACK. An action's price goes in its `cost`.",
    r"(kill|remove|delete)s? (the )?(unit|army)\b": "Write: disband",
    r"(claim|capture|conquer)s?\b": "Write: take",
    r"[\w ]+[-+]?=": "Write: set TRACK to N, or gain N TRACK",
}
_SIGNS = {
    r"^=+": "Leave out the = at the start.",
    r"&+": "Write `and`.",
    r"\|+": "Write `or`.",
    r"<>|≠": "Write != for `is not`.",
    r"=>|=<": "Write >= or <=.",
    r"!(?!=)": "Write `not`.",
    r"\^|\*\*": "There are no powers. Multiply, as in wins * wins.",
    r"//": "Write floor(wins / 2).",
    r"[÷\\]": "Divide with /.",
    r"%": f"For a share, divide: wins * 50 / 100. {NAMES['mod']}",
    r",(?=[0-9])": "Write a decimal with a point, such as 0.5, and thousands with no mark.",
    r"[,;]": "Only min and max take several values, with commas. Join conditions with `and` or `or`.",
    r"[][{}]": "Use (round brackets).",
    r"[\"']": 'A text goes in brackets after a name, as in has("Old Wound"). Anything else takes no quotes.',
    r"(?i:and|or)(?= ?\()": "It goes between its two sides, as in wins > 1 and losses < 2.",
    r"(?i:if|then|else)\b|\?": _CHOICE,
}


def foreign_syntax(text: str, at: int) -> FormulaError | None:
    """Make an error for a sign of another language, if there is one where parsing stopped."""
    for sign, hint in _SIGNS.items():
        for start in (at, at - 1):  # the first half of <> or ** has been read as a sign of its own
            if (match := re.compile(sign).match(text, max(0, start))) and match.end() > at:
                return FormulaError(f"{quoted(match[0])} doesn't belong here.", hint, *match.span())
    return None
