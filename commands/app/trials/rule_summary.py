"""What a rulebook asks of the people who play it, read from its formulas and effects."""

from collections.abc import Iterable, Iterator

from ledger.formulas.effects import Effect
from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Constant, Variable, parts
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import plain
from projections.state.house.compiler import compiler_for, split_prefix


def names_in(formula: str) -> list[tuple[str, str | None]]:
    """Each name, without `team.` or `opponent.`, and the text in its brackets."""
    found = (part for part in parts(read_formula(plain(formula))) if isinstance(part, Variable))
    return [(split_prefix(name.path)[1], name.text) for name in found]


def conditions(rule: Rule) -> list[str]:
    costs = rule.cost.values() if isinstance(rule, Action) else ()
    return [each for each in (rule.condition, rule.where, *costs) if each]


class RuleSummary:
    def __init__(self, rules: Rulebook) -> None:
        self.rules, self._compiler = rules, compiler_for(rules)
        self.named: dict[str, Rule] = {
            **{f"triggers.{name}": rule for name, rule in rules.triggers.items()},
            **{f"actions.{name}": rule for name, rule in rules.actions.items()},
        }
        self.items = {name: rule.do for name, rule in self.named.items()} | {
            f"tables.{name}": tuple(text for row in table.rows for text in row.do)
            for name, table in rules.tables.items()
        }
        self.effects = {name: self._effects(do) for name, do in self.items.items()}
        self.formulas = list(dict.fromkeys(self._formulas()))
        self.names = [name for formula in self.formulas for name in names_in(formula)]
        self.battle_words = sorted({text for word, text in self.names if word == "battle.has" and text})
        self.has_units = bool(rules.units.tracks) or self._speaks_of_units()
        self.has_teams = any(
            isinstance(part, Variable) and "team" in split_prefix(part.path)[0]
            for formula in self.formulas
            for part in parts(read_formula(plain(formula)))
        )
        self.tables_by_hand = self._tables_by_hand()
        self.scores = self._scales("scored", "conceded", "difference", "battle.score", "battle.conceded")
        self.scores += self._scales("battle.margin")[1:]
        self.figures = {name: self._figure_scales(name.lower()) for name in rules.figures}

    def having(self, *verbs: str) -> list[tuple[str, Effect]]:
        """The effects with one of these verbs, each with its rule."""
        return [(name, each) for name, found in self.effects.items() for each in found if each.verb in verbs]

    def _effects(self, do: Iterable[str]) -> list[Effect]:
        return [effect for text in do for effect in self._compiler.item(text).effects]

    def _formulas(self) -> Iterator[str]:
        rules = self.rules
        yield from (*rules.counts.values(), *rules.awards.values())
        yield from filter(None, (rules.calendar.goal, rules.challenges.where))
        yield from (formula for rule in self.named.values() for formula in conditions(rule))
        for text in (text for do in self.items.values() for text in do):
            yield from (each.text for each in self._compiler.item(text).formulas)

    def _speaks_of_units(self) -> bool:
        kinds = {rule.each for rule in self.named.values()} | {
            each.choose for each in self.rules.actions.values()
        }
        marked = any(effect.name == "unit" for _, effect in self.having("mark"))
        return marked or "unit" in kinds or any(word.startswith("unit") for word, _ in self.names)

    def _tables_by_hand(self) -> list[str]:
        """Those that no action or mine leads to."""
        mines = ["tables.mines"] if self.rules.plays("empires") else []
        reached = [*self.named, *mines]
        for name in reached:  # which grows as it is read
            rolled = (f"tables.{each.name}" for each in self.effects.get(name, ()) if each.verb == "roll")
            reached += [table for table in dict.fromkeys(rolled) if table not in reached]
        return [name for name in self.rules.tables if f"tables.{name}" not in reached]

    def _figure_scales(self, name: str) -> list[int]:
        return self._scales(*(f"{lead}{name}{end}" for lead in ("", "battle.") for end in ("", "_against")))

    def _scales(self, *words: str) -> list[int]:
        """How high a random number may go, so as to fall on both sides of those that it is compared with."""
        asking = (each for each in self.formulas if any(word in words for word, _ in names_in(each)))
        found = (part for formula in asking for part in parts(read_formula(plain(formula))))
        numbers = {int(part.value) for part in found if isinstance(part, Constant)}
        return [4, *sorted(2 * number for number in numbers if 2 < number < 10**8)]
