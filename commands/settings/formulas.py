"""Finds the errors in one formula, or in the items of a `do` (H9)."""

from collections.abc import Iterator

from ledger.errors import SettingError
from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Die, FormulaError
from ledger.schema.games import Rulebook
from ledger.words.text import plain
from projections.state.house.compiler import Compiler, compiler_for, leaves

_NO_DICE = "Only the `do` of an action or of a table's row may roll. A trigger can `owe` such an action."


def _formula_errors(compiler: Compiler, text: str, rolls: bool = False) -> Iterator[FormulaError]:
    try:
        tree = read_formula(text)
    except FormulaError as error:
        yield error
        return
    for part in leaves(tree):
        if isinstance(part, Die) and not rolls:
            yield FormulaError("No dice may be rolled here.", _NO_DICE, part.start, part.stop)
        try:
            compiler.part(part)
        except FormulaError as error:
            yield error


def setting_error(error: FormulaError, text: str, setting: str) -> SettingError:
    message = f"{setting}: {error.message.removesuffix('.')} (rule H9)."
    return SettingError(message, f"{error.pointer(text)}\n{error.hint}", setting, text)


def check_formula(rules: Rulebook, formula: str | None, setting: str) -> Iterator[SettingError]:
    if formula is not None:
        text = plain(formula)
        yield from (setting_error(error, text, setting) for error in _formula_errors(compiler_for(rules), text))


def check_do(rules: Rulebook, do: tuple[str, ...], setting: str, rolls: bool) -> Iterator[SettingError]:
    """Yield the errors in a `do`. `rolls` says whether it may roll dice."""
    for text in map(plain, do):
        for error in _item_errors(compiler_for(rules), text, rolls):
            yield setting_error(error, text, setting)


def _item_errors(compiler: Compiler, text: str, rolls: bool) -> Iterator[FormulaError]:
    item = compiler.item(text)
    yield from item.errors
    for formula in item.formulas:
        yield from (error.moved(formula.start) for error in _formula_errors(compiler, formula.text, rolls))
    for effect in item.effects:
        if effect.verb == "roll" and not rolls:
            message = "A trigger never rolls."
            yield FormulaError(message, _NO_DICE, effect.start, effect.start + len(effect.verb))
        elif effect.verb == "owe" and not compiler.rules.actions[effect.name].must_be_owed:
            hint = f"Add owed = true to [actions.{effect.name}]."
            message = f"{effect.name} can be done at any time, so it can't be owed."
            yield FormulaError(message, hint, effect.start)
