"""Puts a player's sheet into words."""

from collections.abc import Iterable

from ledger.schema.games import Rulebook
from ledger.words.language import tr
from ledger.words.titles import count_label
from projections.state.counts import figure_counts
from projections.views.game import Json
from projections.views.games import played

_RESULTS = ("played", "byes", "forfeits", "scored", "conceded", "difference")


def _levels(numbers: Json, names: Iterable[str]) -> str:
    return ", ".join(f"{count_label(name)} {numbers[name]}" for name in names if name in numbers)


def game_facts(sheet: Json, rules: Rulebook) -> dict[str, str]:
    """Return what the games have to say of a player, by title. `sheet` is the player's JSON view."""
    return {title: fact for game in played(rules) for title, fact in game.sheet(sheet).items() if fact}


def sheet_facts(sheet: Json, rules: Rulebook) -> dict[str, str]:
    """Return every line of a player's sheet, by title."""
    counts, record = sheet["counts"], {result: sheet[result] for result in ("wins", "draws", "losses")}
    results = (name for name in _RESULTS if counts.get(name) and name not in rules.tracks)
    facts = {
        tr("Battles"): tr("{wins} won, {draws} drawn, {losses} lost", **record),
        tr("Counts"): _levels(counts, results),
        tr("The club's counts"): _levels(counts, (*rules.counts, *figure_counts(rules))),
        tr("Tracks"): _levels(sheet["tracks"], sheet["tracks"]),
    }
    return {title: fact for title, fact in facts.items() if fact} | game_facts(sheet, rules)
