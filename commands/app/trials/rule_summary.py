"""Finds what a rulebook's formulas and effects ask about, so that random players can supply it."""

from ledger.formulas.parser import read_formula, variables_in
from ledger.formulas.tree import Constant, parts
from ledger.schema.games import Rulebook
from ledger.words.text import plain
from projections.state.house.compiler import compiler_for


class RuleSummary:
    def __init__(self, rules: Rulebook) -> None:
        self.rules, self.compiler = rules, compiler_for(rules)
        self._formulas = {formula for _, formula in self.compiler.formulas() if formula}
        variables = [each for formula in self._formulas for each in variables_in(formula)]
        self.battle_words = sorted({each.text for each in variables if each.word == "battle.has" and each.text})
        self.has_teams = any("team" in each.prefix for each in variables)
        self.has_units = (
            bool(rules.units.tracks)
            or any(rule.target == "unit" for rule in rules.named_rules().values())
            or any(effect.name == "unit" for _, effect in self.compiler.effects("mark"))
            or any(each.word.startswith("unit") for each in variables)
        )
        self.tables_by_hand = self._tables_by_hand()
        self.scores = self._scales("scored", "conceded", "difference", "battle.score", "battle.conceded")
        self.scores += self._scales("battle.margin")[1:]
        forms = "{}", "{}_against", "battle.{}", "battle.{}_against"
        self.figures = {name: self._scales(*(f.format(name.lower()) for f in forms)) for name in rules.figures}

    def _tables_by_hand(self) -> list[str]:
        """List the tables that no rule or mine leads to, which only the referee rolls."""
        mines = ["tables.mines"] if self.rules.plays("empires") else []
        reached = [*self.rules.named_rules(), *mines]
        for name in reached:  # which grows as it is read
            effects = (each for item in self.compiler.items.get(name, ()) for each in item.effects)
            rolled = (f"tables.{each.name}" for each in effects if each.verb == "roll")
            reached += [table for table in dict.fromkeys(rolled) if table not in reached]
        return [name for name in self.rules.tables if f"tables.{name}" not in reached]

    def _scales(self, *words: str) -> list[int]:
        """List upper limits for a random number, to fall on both sides of the formulas' numbers."""
        asking = (each for each in self._formulas if any(name.word in words for name in variables_in(each)))
        found = (part for formula in asking for part in parts(read_formula(plain(formula))))
        numbers = {int(part.value) for part in found if isinstance(part, Constant)}
        return [4, *sorted(2 * number for number in numbers if 2 < number < 10**8)]
