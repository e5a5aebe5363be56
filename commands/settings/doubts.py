"""Rules that can be read, but can't do what they seem to. H1 and H6 allow them, so they only get a warning."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ledger import limits
from ledger.boards.board import Board
from ledger.formulas.effects import Effect, Item
from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Call, Constant, Die, Variable, parts
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import key, nearest, plain
from projections.state.house.compiler import compiler_for, split_prefix
from projections.state.house.map_cache import tags_of
from projections.state.house.variables import BEARERS

_OF_A_BATTLE = {"battle", "opponent", "tile"}
# What a rule may have from its moment, or from its target.
_BRINGS: dict[str | None, set[str]] = {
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


def doubts(rules: Rulebook, board: Board | None, marks: Iterable[str] = ()) -> list[str]:
    """`marks` are those already in play."""
    doubter = _Doubter(rules)
    found = list(dict.fromkeys([*doubter.missing_targets(), *doubter.misspellings(board, marks)]))
    return found[:_MOST] + [f"There are {len(found) - _MOST} more such doubts."] * (len(found) > _MOST)


def _names(formula: str | None) -> list[Variable]:
    return (
        [part for part in parts(read_formula(plain(formula))) if isinstance(part, Variable)] if formula else []
    )


def _target(rule: Rule) -> set[str]:
    return _BRINGS.get(rule.choose or rule.each if isinstance(rule, Action) else rule.each, set())


def _remedy(missing: str) -> str:
    if missing == "battle":
        return 'Give it on = "battle", or have such a rule `owe` it.'
    return f'Give it each = "{missing}" or, in an action, choose = "{missing}".'


def _is_below_zero(formula: str) -> bool:
    tree = read_formula(formula)
    return isinstance(tree, Call) and tree.function == "-" and isinstance(tree.operands[0], Constant | Die)


class _Doubter:
    def __init__(self, rules: Rulebook) -> None:
        self.rules, self.compiler = rules, compiler_for(rules)
        self.named: dict[str, Rule] = {f"triggers.{name}": each for name, each in rules.triggers.items()}
        self.named |= {f"actions.{name}": each for name, each in rules.actions.items()}
        self.items = {name: self._read(rule.do) for name, rule in self.named.items()}
        for name, table in rules.tables.items():
            self.items[f"tables.{name}"] = self._read(text for row in table.rows for text in row.do)
        self.effects = [
            (name, each) for name, items in self.items.items() for item in items for each in item.effects
        ]
        self.of_the_player = {f"counts.{name}": each for name, each in rules.counts.items()}
        self.of_the_player |= {f"awards.{name}": each for name, each in rules.awards.items()}
        self.of_the_player["calendar.goal"] = rules.calendar.goal or ""

    def _read(self, do: Iterable[str]) -> list[Item]:
        return [self.compiler.item(text) for text in do]

    def _before_targets(self) -> dict[str, set[str]]:
        """What each rule may have from its moment, and from whatever owes it. A row may have anything."""
        has = {name: set(_BRINGS.get(rule.on, ())) for name, rule in self.named.items()}
        owed: dict[str, list[str]] = {}
        for by, effect in self.effects:
            owed.setdefault(by, []).extend([f"actions.{effect.name}"] * (effect.verb == "owe"))
        owers = list(owed)
        for by in owers:  # which grows as it is read
            passed_on = has[by] | _target(self.named[by]) if by in has else _ANYTHING
            for action in (each for each in owed.get(by, ()) if not passed_on <= has[each]):
                has[action] |= passed_on
                owers.append(action)
        return has

    def missing_targets(self) -> Iterator[str]:
        for setting, formula in self.of_the_player.items():
            for word, missing in self._lacking(formula, set()):
                yield f"{setting}: {word} is always 0, as this is worked out with no {missing}."
        for name, before in self._before_targets().items():
            yield from self._of_a_rule(name, self.named[name], before)
        for name, effect in self.effects:
            if effect.verb in ("gain", "lose") and effect.amount and _is_below_zero(effect.amount.text):
                other = "lose" if effect.verb == "gain" else "gain"
                yield f"{name}: `{effect.verb} {effect.amount.text}` is 0. Write `{other}`, with no minus."
            elif effect.type.needs_armies and not self.rules.has_armies:
                yield f"{name}: `{effect.verb}` does nothing, as these rules have no armies."

    def _of_a_rule(self, name: str, rule: Rule, before: set[str]) -> Iterator[str]:
        has = before | _target(rule)
        for word, missing in self._lacking(rule.condition, before):
            remedy = "Move it to `where`." if missing in has else _remedy(missing)
            yield f"{name}: {word} is always 0 in its `if`, which has no {missing}. {remedy}"
        for formula in self._after_targets(name):
            for word, missing in self._lacking(formula, has):
                yield f"{name}: {word} is always 0, as the rule has no {missing}. {_remedy(missing)}"
        for effect in (effect for item in self.items[name] for effect in item.effects):
            for missing in sorted(self._acts_on(effect, has) - has):
                yield f"{name}: `{effect.verb}` does nothing, as the rule has no {missing}. {_remedy(missing)}"
        if not rule.do and not (isinstance(rule, Action) and (rule.cost or rule.must_be_owed)):
            yield f"{name} has no `do`, so it changes nothing."

    def _after_targets(self, name: str) -> Iterator[str | None]:
        if rule := self.named.get(name):
            yield from (rule.where, *(rule.cost.values() if isinstance(rule, Action) else ()))
        yield from (each.text for item in self.items[name] for each in item.formulas)

    def _lacking(self, formula: str | None, has: set[str]) -> Iterator[tuple[str, str]]:
        for name in _names(formula):
            yield from ((".".join(name.path), missing) for missing in sorted(self.compiler.needs(name) - has))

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
        """Only a near miss is one, as the referee may put any mark on by hand."""
        marks = [*marks, *(each.mark for _, each in self.effects if each.verb == "mark")]
        asked = dict.fromkeys(self._texts())
        tags = {*marks, *self.rules.building_kinds}
        if board and any(bearer == "tile" for _, bearer, _ in asked):
            tags.update(tag for tile in board.terrain for tag in tags_of(board, tile, self.rules))
        known = {True: {key(each): each for each in tags}, False: {key(each): each for each in marks}}
        unknown = (
            (setting, bearer, text)
            for setting, bearer, text in asked
            if key(text) not in known[bearer == "tile"]
        )
        for setting, bearer, text in islice(unknown, limits.ERRORS):  # each is compared with every known word
            if near := nearest(text, known[bearer == "tile"].values(), 0.8):
                lack = "no tile has" if bearer == "tile" else "no rule gives the mark"
                yield f'{setting}: {lack} "{text}". Did you mean {near}?'

    def _texts(self) -> Iterator[tuple[str, str, str]]:
        """Each mark or tag that is asked for, with its setting and its bearer."""
        formulas = [*self.of_the_player.items(), ("challenges.where", self.rules.challenges.where)]
        formulas += [(name, rule.condition) for name, rule in self.named.items()]
        formulas += [(name, each) for name in self.items for each in self._after_targets(name)]
        for setting, formula in formulas:
            for name in _names(formula):
                if name.text and (bearer := BEARERS.get(split_prefix(name.path)[1])):
                    yield setting, bearer, name.text
        yield from ((name, each.name, each.mark) for name, each in self.effects if each.verb == "unmark")
