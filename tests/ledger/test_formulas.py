"""H1 and H6: reading formulas and effects, and their arithmetic."""

import ast
import math
import random
import re
from fractions import Fraction

import pytest

from commands.settings.house import check_do, check_formula
from ledger.formulas.parser import is_nameable
from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate
from tests.support.givens import founded

SCRAPS = [
    *"()()+-*/<>=!,.;:'\"x×≤&^%[ é½²٣\0",
    *[
        "1",
        "0",
        "2.5",
        "D6",
        "0D0",
        "2D3kh9",
        "and",
        "or",
        "not",
        "if",
        "min(",
        "floor(",
        "wins",
        "tiles",
        "tiles(",
        "has(",
        "team.",
        "opponent.",
        "player",
    ],
    *[
        "tile.owner",
        "nobody",
        "battle.has(",
        "sum_of(",
        "gain",
        "lose",
        "set",
        "to",
        "roll",
        "events",
        "relics",
        "mark",
        "tile",
        "march",
        "owe",
    ],
    " for opponent",
]


@pytest.fixture(scope="module")
def state():
    return founded(players=1).state


def value(state, formula):
    return evaluate(state, formula, Scope(state.players.called("Red")))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("0.1 + 0.2 = 0.3", 1),
        ("1 / 3 * 3", 1),
        ("5 / 0 + 2", 2),
        ("2 x 3 × 4x5", 120),
        ("1 ≤ 2 ≥ 2", 1),
        ("3 > 2 > 1", 1),
        ("(5 and 7) + (0 or 0.5) + (not 3)", 2),
        ("not 1 == 2", 1),
        ("1 or 1 and 0", 1),
        ("floor(-1.5) * 10 + ceil(-1.5)", -21),
        ("8 - 2 - -1", 7),
        ("(1 < 2) / (2 > 1)", 1),
    ],
)
def test_h1_arithmetic_is_exact_and_truth_is_1_or_0(state, formula, expected):
    assert value(state, formula) == expected


def test_h1_a_track_can_be_named_if_it_is_one_word_that_is_not_dice():
    names = ["war_chest", "слава", "dan", "war chest", "war-chest", "d6", "2d6"]
    assert list(filter(is_nameable, names)) == names[:3]


def random_formula(chance, depth):
    """With no brackets to say what binds first, but where Python needs them."""

    def operand():
        kind = chance.randrange(8) if depth else 0
        if kind < 4:
            return chance.choice(["0", "1", "2", "3", "7", "0.1", "2.5", "-4", "- -5"])
        function = chance.choice(["", "", "-", "floor", "ceil", "abs", "min", "max"])
        inner = (random_formula(chance, depth - 1) for _ in range(2 if function in ("min", "max") else 1))
        return f"{function}({', '.join(inner)})"

    words = ["not"] * (chance.random() < 0.1) + [operand()]
    for _ in range(chance.randrange(5)):
        words += [chance.choice([*"++--**//<>", "<=", ">=", "==", "!=", "and", "or", "and not"]), operand()]
    return " ".join(words)


def in_python(formula):
    """Python's own parser and `fractions`, with the two things that H1 changes."""

    class AsH1(ast.NodeTransformer):
        def visit_BoolOp(self, node):
            return ast.Call(ast.Name("bool", ast.Load()), [self.generic_visit(node)], [])

        def visit_BinOp(self, node):
            self.generic_visit(node)
            divides = isinstance(node.op, ast.Div)
            return ast.Call(ast.Name("over", ast.Load()), [node.left, node.right], []) if divides else node

    tree = AsH1().visit(ast.parse(re.sub(r"[0-9.]+", r"F('\g<0>')", formula), mode="eval"))
    names = {"F": Fraction, "floor": math.floor, "ceil": math.ceil, "over": lambda a, b: b and Fraction(a) / b}
    return eval(compile(ast.fix_missing_locations(tree), "formula", "eval"), names)


def test_h1_arithmetic_and_binding_agree_with_python_and_fractions(state):
    chance = random.Random(1)
    for formula in (random_formula(chance, chance.randrange(3)) for _ in range(150)):
        assert value(state, formula) == in_python(formula), formula


def test_h9_any_text_gives_a_formula_an_effect_or_a_clear_error(state):
    chance, formulas = random.Random(2), 0
    for _ in range(1000):
        text = chance.choice(["", " "]).join(chance.choices(SCRAPS, k=chance.randrange(7)))
        item = chance.choice(["", "gain ", "if ", "roll events", "set relics to ", "mark "]) + text
        errors = list(check_formula(state.rules, text, "key"))
        if not errors:
            formulas += isinstance(value(state, text), int | Fraction)
        for error in (*errors, *check_do(state.rules, (item,), "key", rolls=True)):
            assert re.fullmatch(r"key: .+ \(rule H9\)\.", error.message), text
            assert re.fullmatch(r".*\n *\^+\n.+", error.hint), text
    assert formulas > 10
