"""Prints docs/house-reference.md from the language's own tables: `make reference`."""

from pathlib import Path
from typing import get_args

from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.formulas.parser import FUNCTIONS
from ledger.schema.games import EFFECTS
from ledger.schema.house.settings import Occasion
from ledger.words.text import listing
from projections.state.counts import built_in_counts
from projections.state.house.variables import OTHER_VARIABLES, PLAYER_VARIABLES

PAGE = Path(__file__).with_suffix(".md").read_text(encoding="utf-8").rstrip()


def _code(words, last="and"):
    return listing([f"`{word}`" for word in words], last)


def _names(words):
    def forms(name, word):
        return [name] * (word.bare or not word.takes) + [f"{name}({word.takes})"] * bool(word.takes)

    return "\n".join(f"| {_code(forms(name, word), 'or')} | {word.gives} |" for name, word in words.items())


def house_reference():
    core, land = (built_in_counts(read_rules(name, (), InputFiles())) for name in ("league", "territories"))
    effects = ("| `{}` | {} |".format(each.form.replace("|", r"\|"), each.summary) for each in EFFECTS.values())
    return PAGE.format(
        functions=_code(FUNCTIONS),
        counts=_code(core),
        land=_code(name for name in land if name not in core),
        own=_names(PLAYER_VARIABLES),
        scene=_names(OTHER_VARIABLES),
        occasions=_code(get_args(Occasion), "or"),
        effects="\n".join(effects),
    )


if __name__ == "__main__":
    print(house_reference())
