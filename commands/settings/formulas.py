"""H9: the faults in one formula, or in one item of a `do`."""

from collections.abc import Iterator

from ledger.errors import SettingError
from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Call, Chain, Die, Name, Part, Slip
from ledger.schema.games import Rulebook
from ledger.words.text import plain
from projections.state.house.compiler import Glossary, glossary_of, is_about_owner

_NO_DICE = "Only the `do` of an action or of a table's row may roll. A trigger can `owe` such an action."


def slips(glossary: Glossary, text: str, rolls: bool = False) -> Iterator[Slip]:
    try:
        tree = read_formula(text)
    except Slip as slip:
        yield slip
    else:
        yield from _slips_in(glossary, tree, rolls)


def _slips_in(glossary: Glossary, part: Part, rolls: bool) -> Iterator[Slip]:
    if isinstance(part, Name) or is_about_owner(part):
        try:
            glossary.part(part)
        except Slip as slip:
            yield slip
    elif isinstance(part, Die) and not rolls:
        yield Slip("No dice may be rolled here.", _NO_DICE, part.start, part.stop)
    elif isinstance(part, Call | Chain):
        for operand in part.operands:
            yield from _slips_in(glossary, operand, rolls)


def as_error(slip: Slip, text: str, setting: str) -> SettingError:
    message = f"{setting}: {slip.message.removesuffix('.')} (rule H9)."
    return SettingError(message, f"{slip.pointer(text)}\n{slip.hint}", setting, text)


def check_formula(rules: Rulebook, formula: str | None, setting: str) -> Iterator[SettingError]:
    if formula is not None:
        text = plain(formula)
        yield from (as_error(slip, text, setting) for slip in slips(glossary_of(rules), text))


def check_do(rules: Rulebook, do: tuple[str, ...], setting: str, rolls: bool) -> Iterator[SettingError]:
    for text in map(plain, do):
        yield from (as_error(slip, text, setting) for slip in _item_slips(glossary_of(rules), text, rolls))


def _item_slips(glossary: Glossary, text: str, rolls: bool) -> Iterator[Slip]:
    try:
        item = glossary.item(text)
    except Slip as slip:
        yield slip
        return
    yield from item.slips
    for formula in item.formulas:
        yield from (slip.moved(formula.start) for slip in slips(glossary, formula.text, rolls))
    for effect in item.effects:
        if effect.verb == "roll" and not rolls:
            yield Slip("A trigger never rolls.", _NO_DICE, effect.start, effect.start + len(effect.verb))
        elif effect.verb == "owe" and not glossary.rules.actions[effect.name].must_be_owed:
            hint = f"Add owed = true to [actions.{effect.name}]."
            yield Slip(f"{effect.name} can be done at any time, so it can't be owed.", hint, effect.start)
