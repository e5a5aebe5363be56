"""Warns of rules that are valid (H1, H6), but can't do what they seem to."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ledger import limits
from ledger.boards.board import Board
from ledger.formulas.effects import Effect
from ledger.formulas.parser import Call, Constant, Die, read_formula, variables_in
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import key, nearest
from projections.state.house.compiler import compiler_for
from projections.state.house.environment import tags_of
from projections.state.house.variables import BEARERS

_OF_A_BATTLE = {"battle", "opponent", "tile"}
# What a rule may have from its moment, or from its target.
_PROVIDES: dict[str | None, set[str]] = {
    **dict.fromkeys(("battle", "win", "draw", "loss"), _OF_A_BATTLE),
    "challenge": {"opponent", "tile"},
    "tile": {"opponent", "tile"},
    "own tile": {"tile"},
    "army": {"army", "tile", "opponent"},
    "unit": {"unit"},
    "opponent": {"opponent"},
}
_ANYTHING = {"army", "unit", *_OF_A_BATTLE}
_MOST = 10


def rule_warnings(rules: Rulebook, board: Board | None, marks: Iterable[str] = ()) -> list[str]:
    """List the warnings about a rulebook. `marks` are the marks already in play."""
    checker = _Checker(rules)
    found = list(dict.fromkeys([*checker.missing_targets(), *checker.misspellings(board, marks)]))
    if len(found) > _MOST:
        found[_MOST:] = [f"There are {len(found) - _MOST} more such doubts."]
    return found


def _remedy(missing: str) -> str:
    if missing == "step":
        return "Only empires.step has a tile that is left."
    if missing == "battle":
        return 'Give it on = "battle", or have such a rule `owe` it.'
    return f'Give it each = "{missing}" or, in an action, choose = "{missing}".'


def _is_below_zero(formula: str) -> bool:
    tree = read_formula(formula)
    return isinstance(tree, Call) and tree.function == "-" and isinstance(tree.operands[0], Constant | Die)


class _Checker:
    def __init__(self, rules: Rulebook) -> None:
        self.rules, self.compiler, self.named = rules, compiler_for(rules), rules.named_rules()

    def _provided_to_rules(self) -> dict[str, set[str]]:
        """Find what each rule gets before its own target: from its `on`, and from whatever owes it."""
        has = {name: set(_PROVIDES.get(rule.on, ())) for name, rule in self.named.items()}
        owed: dict[str, list[str]] = {}
        for by, effect in self.compiler.effects("owe"):
            owed.setdefault(by, []).append(f"actions.{effect.name}")
        owers = list(owed)
        for by in owers:  # which grows as it is read
            passed_on = has[by] | _PROVIDES.get(self.named[by].target, set()) if by in has else _ANYTHING
            for action in (each for each in owed.get(by, ()) if not passed_on <= has[each]):
                has[action] |= passed_on
                owers.append(action)
        return has

    def missing_targets(self) -> Iterator[str]:
        """Warn of variables that are always 0, and of effects that do nothing."""
        provided = {"empires.step": ("tile", "army", "step"), "empires.overrun": ("tile", "opponent")}
        on_the_map = ("empires.step", self.rules.step_cost), ("empires.overrun", self.rules.overrun)
        for setting, formula in (*self.compiler.player_formulas(), *on_the_map):
            for word, missing in self.compiler.lacking(formula, provided.get(setting, ())):
                yield f"{setting}: {word} is always 0, as this is worked out with no {missing}."
        if self.rules.overrun and not self.rules.has_banners:
            yield "empires.overrun does nothing without empires.banners = true."
        for setting, formula in self.compiler.formulas():
            for word in self.compiler.lacking_inside(formula):
                yield f"{setting}: {word} is always 0 inside opponents(…), which has only a player's own names."
        for name, before in self._provided_to_rules().items():
            yield from self._rule_warnings(name, self.named[name], before)
        for name, effect in self.compiler.effects():
            if effect.verb in ("gain", "lose") and effect.amount and _is_below_zero(effect.amount.text):
                other = "lose" if effect.verb == "gain" else "gain"
                yield f"{name}: `{effect.verb} {effect.amount.text}` is 0. Write `{other}`, with no minus."
            elif effect.type.needs_armies and not self.rules.has_armies:
                yield f"{name}: `{effect.verb}` does nothing, as these rules have no armies."

    def _rule_warnings(self, name: str, rule: Rule, before: set[str]) -> Iterator[str]:
        has, items = before | _PROVIDES.get(rule.target, set()), self.compiler.items[name]
        for word, missing in self.compiler.lacking(rule.condition, before):
            remedy = "Move it to `where`." if missing in has else _remedy(missing)
            yield f"{name}: {word} is always 0 in its `if`, which has no {missing}. {remedy}"
        in_do = (each.text for item in items for each in item.formulas)
        for formula in (rule.where, *rule.costs.values(), *in_do):
            for word, missing in self.compiler.lacking(formula, has):
                yield f"{name}: {word} is always 0, as the rule has no {missing}. {_remedy(missing)}"
        for effect in (effect for item in items for effect in item.effects):
            for missing in sorted(self._acts_on(effect, has) - has):
                yield f"{name}: `{effect.verb}` does nothing, as the rule has no {missing}. {_remedy(missing)}"
        if not rule.do and not (isinstance(rule, Action) and (rule.cost or rule.must_be_owed)):
            yield f"{name} has no `do`, so it changes nothing."

    def _acts_on(self, effect: Effect, has: set[str]) -> set[str]:
        """Return what an effect needs of its rule. Of several targets, any one that the rule `has` will do."""
        targets = effect.type.targets
        if effect.type.argument == "mark" and effect.name != "player":
            targets = (effect.name,)
        elif effect.type.for_unit and effect.name in self.rules.units.tracks:
            targets = ("unit",)
        target = targets[-1] if targets and has.isdisjoint(targets) else None
        return {each for each in (target, effect.swapped and "opponent") if each}

    def misspellings(self, board: Board | None, marks: Iterable[str]) -> Iterator[str]:
        """Warn of a mark or tag that is nearly a known one. Any other may be a mark that is put on by hand."""
        marks = [*marks, *(each.mark for _, each in self.compiler.effects("mark"))]
        asked = [
            (setting, BEARERS[name.word], name.text)
            for setting, formula in self.compiler.formulas()
            for name in variables_in(formula)
            if name.text and name.word in BEARERS
        ]
        asked += [(setting, each.name, each.mark) for setting, each in self.compiler.effects("unmark")]
        tags = {*marks, *self.rules.building_kinds}
        if board and any(bearer == "tile" for _, bearer, _ in asked):
            tags.update(tag for tile in board.terrain for tag in tags_of(board, tile, self.rules))
        known = {bearer: {key(each): each for each in marks} for bearer in set(BEARERS.values())}
        known["tile"] = {key(each): each for each in tags}
        unknown = dict.fromkeys(
            (at, bearer, text) for at, bearer, text in asked if key(text) not in known[bearer]
        )
        for setting, bearer, text in islice(unknown, limits.ERRORS):  # each is compared with every known word
            if near := nearest(text, known[bearer].values(), 0.8):
                lack = "no tile has" if bearer == "tile" else "no rule gives the mark"
                yield f'{setting}: {lack} "{text}". Did you mean {near}?'
