"""H9: whether a club's own rules hang together."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from commands.settings.formulas import as_error, check_do, check_formula
from ledger.errors import SettingError
from ledger.formulas.parser import read_formula
from ledger.formulas.tree import FormulaError, Variable, parts
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import find, key, plain, suggestion
from projections.state.counts import built_in_counts, figure_counts, formula_counts, plain_counts
from projections.state.house.compiler import compiler_for, split_prefix
from projections.state.house.variables import OTHER_VARIABLES, PLACE


def check_house_rules(rules: Rulebook) -> Iterator[SettingError]:
    yield from _check_names(rules)
    yield from check_formula(rules, rules.calendar.goal, "calendar.goal")
    yield from check_formula(rules, rules.challenges.where, "challenges.where")
    for section, formulas in (("counts", rules.counts), ("awards", rules.awards)):
        for name, formula in formulas.items():
            yield from check_formula(rules, formula, f"{section}.{name}")
    yield from _check_dependence(rules)
    for name, trigger in rules.triggers.items():
        yield from _check_rule(rules, trigger, f"triggers.{name}")
        if not trigger.on:
            message = f"triggers.{name} doesn't say when it runs (rule H4)."
            yield SettingError(
                message, 'Add a line such as on = "win" or on = "turn-start".', f"triggers.{name}"
            )
    for name, action in rules.actions.items():
        yield from _check_rule(rules, action, f"actions.{name}")
        yield from _check_action(rules, action, f"actions.{name}")
    for name, table in rules.tables.items():
        for row in table.rows:
            yield from check_do(rules, row.do, f"tables.{name}", rolls=True)


def _check_names(rules: Rulebook) -> Iterator[SettingError]:
    pools = rules.resources()
    reserved = (word for word in OTHER_VARIABLES if word != PLACE)
    of_battles = [word.removeprefix("battle.") for word in reserved if word.startswith("battle.")]
    for section, names, taken in (
        ("units.tracks", rules.units.tracks, [*rules.tracks, *pools]),
        ("counts", formula_counts(rules), [*plain_counts(rules), *pools]),
        ("figures", rules.figures, [*built_in_counts(rules), *pools, *of_battles, *figure_counts(rules)[1::2]]),
    ):
        known = set(map(key, taken))
        for name in (name for name in names if key(name) in known):
            message = f"{section}.{name} has the name of another track or count."
            yield SettingError(message, "Rename it.", f"{section}.{name}")


def _check_dependence(rules: Rulebook) -> Iterator[SettingError]:
    known, needs = compiler_for(rules).counts, dict[str, list[str]]()
    for name, formula in ((name, rules.counts[name]) for name in formula_counts(rules)):
        with suppress(FormulaError):  # which has been reported
            words = [
                each
                for each in parts(read_formula(plain(formula)))
                if isinstance(each, Variable) and not each.text
            ]
            needs[name] = [known.get(split_prefix(each.path)[1], "") for each in words]
            for each in words:
                if split_prefix(each.path)[1] == "total" and "total" not in known:
                    hint = "The score may depend on a count, so write out the rows that you need."
                    error = FormulaError("A count can't use total.", hint, each.start, each.stop)
                    yield as_error(error, plain(formula), f"counts.{name}")
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        message = f"counts.{circle[0]} depends on itself: {' → '.join(circle[:12])} (rule H2)."
        yield SettingError(message, "Break the circle, or give the count another name.", f"counts.{circle[0]}")


def _check_rule(rules: Rulebook, rule: Rule, setting: str) -> Iterator[SettingError]:
    yield from check_formula(rules, rule.condition, f"{setting}.if")
    yield from check_formula(rules, rule.where, f"{setting}.where")
    yield from check_do(rules, rule.do, f"{setting}.do", rolls=isinstance(rule, Action))
    if rule.where is not None and not (rule.each or (isinstance(rule, Action) and rule.choose)):
        message = f"{setting} has a `where`, but no target for it to pick (rule H3)."
        yield SettingError(message, "Add `each` or `choose`, or write `if` in its place.", f"{setting}.where")


def _check_action(rules: Rulebook, action: Action, setting: str) -> Iterator[SettingError]:
    if action.each and action.choose:
        message = f"{setting} has both `each` and `choose` (rule H3)."
        yield SettingError(message, "Keep `each` for every target, or `choose` for one.", f"{setting}.choose")
    purses = compiler_for(rules).names.purses
    for name, formula in action.cost.items():
        yield from check_formula(rules, formula, f"{setting}.cost.{name}")
        if not find(name, purses):
            message = f"{setting}.cost has {name}, which is no track or mine resource (rule H5)."
            yield SettingError(message, suggestion(name, purses), f"{setting}.cost.{name}")


def modified_tables(rules: Rulebook) -> set[str]:
    """Those that an effect rolls with a modifier, so that their rows may go beyond their dice."""
    lists = [row.do for table in rules.tables.values() for row in table.rows]
    lists += [action.do for action in rules.actions.values()]
    found = set()
    for text in (text for do in lists for text in do):
        with suppress(FormulaError):
            effects = compiler_for(rules).item(text).effects
            found |= {effect.name for effect in effects if effect.verb == "roll" and effect.amount}
    return found
