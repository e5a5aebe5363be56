"""Finds the rules that never came into play in a trial, each with its likely reason."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.boards.board import Board
from ledger.boards.dice import read_dice
from ledger.formulas.parser import variables_in
from ledger.schema.core.settings import Table
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import key, listing
from projections.state.house.compiler import compiler_for
from projections.state.house.environment import tags_of
from projections.state.house.variables import BEARERS

StageCounts = Counter[tuple[str, str]]  # how often each rule got past each stage, such as its `if`


class UnusedRule(Struct):
    rule: str  # its section in the rules file, such as actions.annex
    part: str | None  # the row or the item of `do`, where the rest of the rule did run
    cause: str  # a word for a script
    reason: str
    waits_on: list[str] = []  # what only the referee can give


class UnusedRuleFinder:
    def __init__(self, rules: Rulebook, board: Board | None, passed: StageCounts) -> None:
        self.rules, self.compiler, self.passed = rules, compiler_for(rules), passed
        effects = self.compiler.effects
        self._marks = {(each.name, key(each.mark)) for _, each in effects("mark")}
        self._moved = {key(each.name) for _, each in effects("gain", "set")}
        built = rules.building_kinds if rules.plays("empires") else [each.name for _, each in effects("build")]
        self._tags = {*map(key, built), *(text for bearer, text in self._marks if bearer == "tile")}
        if board:
            self._tags.update(tag for tile in board.terrain for tag in tags_of(board, tile, rules))

    def find(self) -> Iterator[UnusedRule]:
        """Yield each rule, `do` item, table row, award and goal that never came into play, with the reason."""
        for name, rule in self.rules.named_rules().items():
            if not self.passed[name, "ran"]:
                cause, reason = self._cause(name, rule)
                formulas = [rule.condition, rule.where, *rule.costs.values()]
                waits = self._referee_gives(formulas, rule.costs) if cause in ("if", "target", "cost") else []
                yield UnusedRule(name, None, cause, reason, waits)
            else:
                yield from self._items(name, rule.do)
        for name, table in self.rules.tables.items():
            yield from self._rows(name, table)
        for name, formula in self.rules.awards.items():
            if not self.passed[f"awards.{name}", "ran"]:
                reason = f"Nobody won it: `{formula}` was above 0 for nobody at the end."
                yield UnusedRule(f"awards.{name}", None, "unwon", reason, self._referee_gives([formula]))
        if (goal := self.rules.calendar.goal) and not self.passed["calendar.goal", "ran"]:
            reason = f"Nobody reached `{goal}`. Real players aim for it, so also try more --turns."
            yield UnusedRule("calendar.goal", None, "unreached", reason, self._referee_gives([goal]))

    def _cause(self, name: str, rule: Rule) -> tuple[str, str]:
        """Find the first stage that a rule never got past. Return its word, and a sentence."""
        passed, action = self.passed, rule if isinstance(rule, Action) else None
        if action and action.owed and not action.on and not passed[name, "owed"]:
            owers = (by for by, each in self.compiler.effects("owe") if f"actions.{each.name}" == name)
            by = listing(dict.fromkeys(owers))
            why = f"the `owe` in {by} never ran" if by else "no rule has an `owe` for it"
            return "unowed", f"It was never owed: {why}."
        if not passed[name, "on"]:
            if action and (passed[name, "owed"] or not action.on):
                return "late", "Play had ended before anyone could do it."
            return "moment", f"Its moment, {rule.on}, never came."
        if not passed[name, "if"]:
            return "if", f"Its `if` never held: {rule.condition}"
        if rule.target and not passed[name, "target"]:
            if rule.where:
                return "target", f"No {rule.target} ever fitted its `where`: {rule.where}"
            return "target", f"There was never any {rule.target} for it."
        if action and action.limit == 0:
            return "limit", "Its limit is 0."
        price = listing(f"{formula} {purse}" for purse, formula in rule.costs.items())
        return "cost", f"Nobody could ever pay its cost: {price}."

    def _items(self, name: str, do: Iterable[str]) -> Iterator[UnusedRule]:
        """Find the items of a `do` whose `if` never held, and say if the rule's others changed nothing."""
        items = {text: self.compiler.item(text) for text in do}
        unused = {text: each.condition for text, each in items.items() if not self.passed[name, text]}
        conditions = {text: each.text for text, each in unused.items() if each}
        for text, condition in conditions.items():
            yield UnusedRule(name, text, "if", "This line's `if` never held.", self._referee_gives([condition]))
        if not name.startswith("tables.") and len(conditions) < len(items) and not self.passed[name, "changed"]:
            reason = "It ran, but never changed anything. Its effects may lack their target, or come to 0."
            formulas = (each.text for item in items.values() for each in item.formulas)
            yield UnusedRule(name, None, "no effect", reason, self._referee_gives(formulas))

    def _rows(self, name: str, table: Table) -> Iterator[UnusedRule]:
        rule = f"tables.{name}"
        rollers = [(by, each) for by, each in self.compiler.effects("roll") if each.name == name]
        if not (rolls := self.passed[rule, "ran"]):
            by = listing(dict.fromkeys(by for by, _ in rollers))
            why = f": the `roll` in {by} never ran" if by else ""
            yield UnusedRule(rule, None, "unrolled", f"It was never rolled{why}.")
            return
        results = read_dice(table.dice).results()
        for row in table.rows:
            part, span = f"row {row.roll}", row.span() or range(0)
            if self.passed[rule, part]:
                yield from self._items(rule, row.do)
            elif any(total in span for total in results):
                reason = f"It didn't come up in {rolls:,} rolls, though the dice can show it."
                yield UnusedRule(rule, part, "rare", reason)
            else:
                too = ", and no modifier took a roll there" if any(each.amount for _, each in rollers) else ""
                yield UnusedRule(rule, part, "out of reach", f"{table.dice} can't show it{too}.")

    def _referee_gives(self, formulas: Iterable[str | None], costs: Iterable[str] = ()) -> list[str]:
        """List the tags, marks and tracks that formulas ask about, even through counts, and no rule gives."""
        rules = self.rules
        counts = {key(name): formula for name, formula in rules.counts.items()}
        tracks = {key(name): name for name in (*rules.tracks, *rules.units.tracks)}
        names = [(name.word, name.text) for each in formulas for name in variables_in(each)]
        names += [(key(each), None) for each in costs]
        found = []
        for word, text in names:  # which grows as it is read
            names += [(name.word, name.text) for name in variables_in(counts.pop(word, None))]
            track = key(text or "") if word == "sum_of" else word.removeprefix("unit.")
            if text and BEARERS.get(word) == "tile":
                if key(text) not in self._tags:
                    found.append(f"a tile with {text}, which this map lacks")
            elif text and word in BEARERS and (BEARERS[word], key(text)) not in self._marks:
                found.append(f"the {BEARERS[word]} mark {text}")
            elif track in tracks and track not in self._moved:
                found.append(f"the track {tracks[track]}")
        return list(dict.fromkeys(found))
