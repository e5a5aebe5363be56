"""Prints docs/house-reference.md from the language's own tables: `make reference`."""

from pathlib import Path
from typing import get_args

from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.formulas.effects import FORMS
from ledger.formulas.parser import FUNCTIONS
from ledger.schema.house.settings import Occasion
from ledger.words.text import listing
from projections.state.counts import built_in_counts
from projections.state.house.words import OF_THE_PLAYER, OF_THE_SCENE

DOES = {
    "gain": "Adds to a track, or to a mine resource for this turn",
    "lose": "Takes from a track",
    "set": "Puts a track at N",
    "roll": "Rolls, and does the row's own `do`. Add `+ N` or `- N` to shift the result",
    "owe": "The player owes the action",
    "take": "The tile becomes the player's, with its building. A capital becomes a city",
    "release": "The tile becomes unclaimed, likewise",
    "build": "Replaces the tile's building",
    "raze": "Removes the tile's building",
    "mark": "Puts a mark on",
    "unmark": "Takes a mark off",
    "march": "The army, or else all of the player's, moves by these dice or this plain number in this turn",
    "muster": "A new army stands on the tile, or else at the capital. It is on top of those placed",
    "recall": "The army goes to its capital",
    "disband": "The unit is removed, or the army leaves the map for the season",
}

PAGE = Path(__file__).with_suffix(".md").read_text(encoding="utf-8").rstrip()


def _code(words, last="and"):
    return listing([f"`{word}`" for word in words], last)


def _names(words):
    def forms(name, word):
        return [name] * (word.bare or not word.takes) + [f"{name}({word.takes})"] * bool(word.takes)

    return "\n".join(f"| {_code(forms(name, word), 'or')} | {word.gives} |" for name, word in words.items())


def house_reference():
    core, land = (built_in_counts(read_rules(name, (), InputFiles())) for name in ("league", "territories"))
    effects = (f"| `{form}` | {DOES[verb]} |" for verb, form in _escaped(FORMS).items())
    return PAGE.format(
        functions=_code(FUNCTIONS),
        counts=_code(core),
        land=_code(name for name in land if name not in core),
        own=_names(OF_THE_PLAYER),
        scene=_names(OF_THE_SCENE),
        occasions=_code(get_args(Occasion), "or"),
        effects="\n".join(effects),
    )


def _escaped(forms):
    return {verb: form.replace("|", r"\|") for verb, form in forms.items()}


if __name__ == "__main__":
    print(house_reference())
