"""The rules that never came into play, each with its likely reason."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from commands.app.trials.rule_summary import RuleSummary, conditions, names_in
from ledger.boards.board import Board
from ledger.boards.dice import read_dice
from ledger.schema.core.settings import Table
from ledger.schema.house.settings import Action, Rule
from ledger.words.text import key, listing
from projections.state.house.compiler import compiler_for
from projections.state.house.map_cache import tags_of
from projections.state.house.variables import BEARERS

StageCounts = Counter[tuple[str, str]]


class UnusedRule(Struct):
    rule: str  # its section in the rules file, such as actions.annex
    part: str | None  # the row or the item of `do`, where the rest of the rule did run
    cause: str  # a word for a script
    reason: str
    waits_on: list[str] = []  # what only the referee can give


class UnusedRuleFinder:
    def __init__(self, summary: RuleSummary, board: Board | None, passed: StageCounts) -> None:
        self.summary, self.rules, self.passed = summary, summary.rules, passed
        self._marks = {(each.name, key(each.mark)) for _, each in summary.having("mark")}
        self._moved = {key(each.name) for _, each in summary.having("gain", "set")}
        built = (
            self.rules.building_kinds
            if self.rules.plays("empires")
            else [each.name for _, each in summary.having("build")]
        )
        self._tags = {*map(key, built), *(text for bearer, text in self._marks if bearer == "tile")}
        for tile in board.terrain if board else ():
            assert board
            self._tags |= tags_of(board, tile, self.rules)

    def idle(self) -> Iterator[UnusedRule]:
        for name, rule in self.summary.named.items():
            if not self.passed[name, "ran"]:
                cause, reason = self._cause(name, rule)
                costs = list(rule.cost) if isinstance(rule, Action) else []
                asked = cause in ("if", "target", "cost")
                yield UnusedRule(
                    name, None, cause, reason, self._waits(conditions(rule), costs) if asked else []
                )
            else:
                yield from self._items(name, rule.do)
        for name, table in self.rules.tables.items():
            yield from self._rows(name, table)
        for name, formula in self.rules.awards.items():
            if not self.passed[f"awards.{name}", "ran"]:
                reason = f"Nobody won it: `{formula}` was above 0 for nobody at the end."
                yield UnusedRule(f"awards.{name}", None, "unwon", reason, self._waits([formula]))
        if (goal := self.rules.calendar.goal) and not self.passed["calendar.goal", "ran"]:
            reason = f"Nobody reached `{goal}`. Real players aim for it, so also try more --turns."
            yield UnusedRule("calendar.goal", None, "unreached", reason, self._waits([goal]))

    def _cause(self, name: str, rule: Rule) -> tuple[str, str]:
        passed, action = self.passed, rule if isinstance(rule, Action) else None
        if action and action.must_be_owed and not passed[name, "owed"]:
            owers = [by for by, each in self.summary.having("owe") if f"actions.{each.name}" == name]
            if not action.on:
                why = (
                    f"the `owe` in {listing(dict.fromkeys(owers))} never ran"
                    if owers
                    else "no rule has an `owe` for it"
                )
                return "unowed", f"It was never owed: {why}."
        if not passed[name, "on"]:
            if action and (passed[name, "owed"] or not action.on):
                return "late", "Play had ended before anyone could do it."
            return "moment", f"Its moment, {rule.on}, never came."
        if not passed[name, "if"]:
            return "if", f"Its `if` never held: {rule.condition}"
        if (kind := rule.each or (action and action.choose)) and not passed[name, "target"]:
            return (
                "target",
                f"No {kind} ever fitted its `where`: {rule.where}"
                if rule.where
                else f"There was never any {kind} for it.",
            )
        if action and action.limit == 0:
            return "limit", "Its limit is 0."
        price = listing(f"{formula} {purse}" for purse, formula in (action.cost if action else {}).items())
        return "cost", f"Nobody could ever pay its cost: {price}."

    def _items(self, name: str, do: Iterable[str]) -> Iterator[UnusedRule]:
        items = {text: compiler_for(self.rules).item(text).condition for text in do}
        idle = {text: each.text for text, each in items.items() if each and not self.passed[name, text]}
        for text, condition in idle.items():
            yield UnusedRule(name, text, "if", "This line's `if` never held.", self._waits([condition]))
        if name in self.summary.named and len(idle) < len(items) and not self.passed[name, "changed"]:
            reason = "It ran, but never changed anything. Its effects may lack their target, or come to 0."
            yield UnusedRule(
                name,
                None,
                "no effect",
                reason,
                self._waits(
                    each.text for text in items for each in compiler_for(self.rules).item(text).formulas
                ),
            )

    def _rows(self, name: str, table: Table) -> Iterator[UnusedRule]:
        rule = f"tables.{name}"
        rollers = [(by, each) for by, each in self.summary.having("roll") if each.name == name]
        if not (rolls := self.passed[rule, "ran"]):
            by = listing(dict.fromkeys(by for by, _ in rollers))
            yield UnusedRule(
                rule, None, "unrolled", f"It was never rolled{f': the `roll` in {by} never ran' * bool(by)}."
            )
            return
        results = read_dice(table.dice).results()
        for row in table.rows:
            span = row.span() or range(0)
            if self.passed[rule, f"row {row.roll}"]:
                yield from self._items(rule, row.do)
            elif any(total in span for total in results):
                yield UnusedRule(
                    rule,
                    f"row {row.roll}",
                    "rare",
                    f"It didn't come up in {rolls:,} rolls, though the dice can show it.",
                )
            else:
                modified = ", and no modifier took a roll there" * any(each.amount for _, each in rollers)
                yield UnusedRule(
                    rule, f"row {row.roll}", "out of reach", f"{table.dice} can't show it{modified}."
                )

    def _waits(self, formulas: Iterable[str], costs: Iterable[str] = ()) -> list[str]:
        """What these ask about, directly or through counts, and nothing in the rules gives."""
        rules = self.rules
        counts = {key(name): formula for name, formula in rules.counts.items()}
        tracks = {key(name): name for name in (*rules.tracks, *rules.units.tracks)}
        names = [
            *(name for each in formulas for name in names_in(each)),
            *((key(each), None) for each in costs),
        ]
        found = []
        for word, text in names:  # which grows as it is read
            names += names_in(counts.pop(word)) if word in counts else []
            track = key(text or "") if word == "sum_of" else word.removeprefix("unit.")
            if text and BEARERS.get(word) == "tile":
                found += [f"a tile with {text}, which this map lacks"] * (key(text) not in self._tags)
            elif text and word in BEARERS and (BEARERS[word], key(text)) not in self._marks:
                found.append(f"the {BEARERS[word]} mark {text}")
            elif track in tracks and track not in self._moved:
                found.append(f"the track {tracks[track]}")
        return list(dict.fromkeys(found))
