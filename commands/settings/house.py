"""Checks the formulas, counts, awards, triggers and actions of a rulebook (H9)."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from ledger.errors import SettingError
from ledger.formulas.parser import Die, FormulaError, parts, read_formula, variables_in
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import find, key, plain, suggestion
from projections.state.counts import built_in_counts, figure_counts, formula_counts, plain_counts
from projections.state.house.compiler import Compiler, compiler_for, leaves
from projections.state.house.variables import OTHER_VARIABLES, PLACE

_NO_DICE = "Only the `do` of an action or of a table's row may roll. A trigger can `owe` such an action."


def check_house_rules(rules: Rulebook) -> Iterator[SettingError]:
    yield from _check_names(rules)
    yield from check_formula(rules, rules.calendar.goal, "calendar.goal")
    yield from check_formula(rules, rules.challenges.where, "challenges.where")
    yield from check_formula(rules, rules.step_cost, "empires.step")
    for section, formulas in (("counts", rules.counts), ("awards", rules.awards)):
        for name, formula in formulas.items():
            yield from check_formula(rules, formula, f"{section}.{name}")
    yield from _check_dependence(rules)
    for setting, rule in rules.named_rules().items():
        yield from _check_rule(rules, rule, setting)
    for name, table in rules.tables.items():
        for row in table.rows:
            yield from check_do(rules, row.do, f"tables.{name}", rolls=True)


def _check_names(rules: Rulebook) -> Iterator[SettingError]:
    """Refuse a unit's track, a count or a figure whose name is taken."""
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
    """Refuse a count that depends on itself, or on the total score."""
    known, needs = compiler_for(rules).counts, dict[str, list[str]]()
    for name, formula in ((name, rules.counts[name]) for name in formula_counts(rules)):
        with suppress(FormulaError):  # which has been reported
            variables = [each for each in variables_in(formula) if not each.text]
            needs[name] = [known.get(each.word, "") for each in variables]
            for each in variables:
                if each.word == "total" and "total" not in known:
                    hint = "The score may depend on a count, so write out the rows that you need."
                    error = FormulaError("A count can't use total.", hint, each.start, each.stop)
                    yield _setting_error(error, plain(formula), f"counts.{name}")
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
    if rule.where is not None and not rule.target:
        message = f"{setting} has a `where`, but no target for it to pick (rule H3)."
        yield SettingError(message, "Add `each` or `choose`, or write `if` in its place.", f"{setting}.where")
    if not isinstance(rule, Action) and not rule.on:
        hint = 'Add a line such as on = "win" or on = "turn-start".'
        yield SettingError(f"{setting} doesn't say when it runs (rule H4).", hint, setting)
    if isinstance(rule, Action) and rule.each and rule.choose:
        message = f"{setting} has both `each` and `choose` (rule H3)."
        yield SettingError(message, "Keep `each` for every target, or `choose` for one.", f"{setting}.choose")
    for name, formula in rule.costs.items():
        yield from check_formula(rules, formula, f"{setting}.cost.{name}")
        purses = compiler_for(rules).names.purses
        if not find(name, purses):
            message = f"{setting}.cost has {name}, which is no track or mine resource (rule H5)."
            yield SettingError(message, suggestion(name, purses), f"{setting}.cost.{name}")


def _formula_errors(compiler: Compiler, text: str, rolls: bool = False) -> Iterator[FormulaError]:
    try:
        tree = read_formula(text)
    except FormulaError as error:
        yield error
        return
    for part in leaves(tree):
        for die in (each for each in parts(part) if isinstance(each, Die) and not rolls):
            yield FormulaError("No dice may be rolled here.", _NO_DICE, die.start, die.stop)
        try:
            compiler.part(part)
        except FormulaError as error:
            yield error


def _setting_error(error: FormulaError, text: str, setting: str) -> SettingError:
    message = f"{setting}: {error.message.removesuffix('.')} (rule H9)."
    return SettingError(message, f"{error.pointer(text)}\n{error.hint}", setting, text)


def check_formula(rules: Rulebook, formula: str | None, setting: str) -> Iterator[SettingError]:
    if formula is not None:
        for error in _formula_errors(compiler_for(rules), plain(formula)):
            yield _setting_error(error, plain(formula), setting)


def check_do(rules: Rulebook, do: tuple[str, ...], setting: str, rolls: bool) -> Iterator[SettingError]:
    """Yield the errors in a `do`. `rolls` says whether it may roll dice."""
    for text in map(plain, do):
        for error in _item_errors(compiler_for(rules), text, rolls):
            yield _setting_error(error, text, setting)


def _item_errors(compiler: Compiler, text: str, rolls: bool) -> Iterator[FormulaError]:
    item = compiler.item(text)
    yield from item.errors
    for formula in item.formulas:
        yield from (error.moved(formula.start) for error in _formula_errors(compiler, formula.text, rolls))
    for effect in item.effects:
        if effect.verb == "roll" and not rolls:
            yield FormulaError("A trigger never rolls.", _NO_DICE, effect.start, effect.start + len("roll"))
        elif effect.verb == "owe" and not compiler.rules.actions[effect.name].must_be_owed:
            hint = f"Add owed = true to [actions.{effect.name}]."
            message = f"{effect.name} can be done at any time, so it can't be owed."
            yield FormulaError(message, hint, effect.start)
