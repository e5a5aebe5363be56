"""Shows the values in a formula, for a referee who asks what it comes to or why it fails."""

from collections.abc import Iterable, Iterator

from ledger.formulas.parser import read_formula, variables_in
from ledger.formulas.tree import Chain, Part, Variable
from ledger.words.language import in_english, tr, translatable
from ledger.words.text import listing, plain
from projections.state.house.compiler import leaves
from projections.state.house.evaluator import Evaluator, as_number
from projections.state.house.scope import Scope
from projections.state.house.variables import OWNER
from projections.state.numbers import Number
from projections.views.house.in_words.phrases import condition_words, name_words


def _values(evaluator: Evaluator, text: str, part: Part, scope: Scope) -> Iterator[tuple[str, Number | str]]:
    state = evaluator.state
    for leaf in leaves(part):
        if isinstance(leaf, Variable):
            yield text[leaf.start : leaf.stop], as_number(evaluator.compiler.part(leaf)(evaluator, scope))
        elif isinstance(leaf, Chain):
            tile = scope.tile_in(state)
            yield OWNER, state.name(state.land.owner(tile)) if tile else tr("missing, as there is no tile")
            if "opponent" in evaluator.compiler.owner_names(leaf):
                yield "opponent", state.name_if_any(scope.opponent_in(state)) or tr("missing")


def variable_values(evaluator: Evaluator, formula: str, scope: Scope) -> dict[str, Number | str]:
    return dict(_values(evaluator, plain(formula), read_formula(plain(formula)), scope))


def missing_from_scope(evaluator: Evaluator, formula: str, scope: Scope) -> list[str]:
    """List what a formula's variables need and the scope lacks, such as a tile. Those variables are 0."""
    has = {"opponent": scope.opponent, "tile": scope.tile, "unit": scope.unit}
    names = variables_in(formula)
    return sorted({each for name in names for each in evaluator.compiler.needs(name) if not has.get(each)})


@translatable
def cited(condition: str) -> str:
    """Quote a condition. Its names are English, so another language gets it in words."""
    return f"`{condition}`" if in_english() else tr('"{text}"', text=condition_words(condition))


def why_it_fails(evaluator: Evaluator, formula: str, scope: Scope) -> str:
    """Explain the first false part of a condition: "`wins > 2`, but wins is 1"."""
    text = plain(formula)
    part = read_formula(text)
    while isinstance(part, Chain) and part.operators[0] == "and":
        part = next(each for each in part.operands if not evaluator.compiler.part(each)(evaluator, scope))
    values = dict(_values(evaluator, text, part, scope))
    return _needed_and_found(cited(text[part.start : part.stop]), values.items())


@translatable
def _needed_and_found(needed: str, values: Iterable[tuple[str, Number | str]]) -> str:
    named = {name if in_english() else name_words(name): value for name, value in values}
    found = listing(tr("{name} is {value}", name=name, value=value) for name, value in named.items() if name)
    return tr("{needed}, but {found}", needed=needed, found=found) if found else needed
