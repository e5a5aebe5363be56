"""Plays as a club of random players, who do all that the rules offer and supply what the formulas ask about."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Protocol, TypeVar

from msgspec import structs

from commands.rules.core import choices
from commands.rules.engine.choices import Choice
from commands.rules.games import BUILT_IN
from commands.rules.house.actions import Attempt, fitting
from commands.rules.house.guide import choices_for
from ledger.formulas.parser import Constant, parts, read_formula, variables_in
from ledger.schema.core.orders import Battle, Bye, Challenge, EndSeason, EndTurn, Pair, Roll
from ledger.schema.games import Rulebook
from ledger.schema.house.orders import AddUnit
from ledger.schema.ids import PlayerId, TileId, translated
from ledger.schema.records import Order
from ledger.words.scores import score_text
from ledger.words.text import plain
from projections.state.campaign import State
from projections.state.house.compiler import compiler_for
from projections.state.house.evaluator import Evaluator


class RuleSummary:
    def __init__(self, rules: Rulebook) -> None:
        self.rules, self.compiler = rules, compiler_for(rules)
        self._formulas = {formula for _, formula in self.compiler.formulas() if formula}
        variables = [each for formula in self._formulas for each in variables_in(formula)]
        self.battle_words = sorted({each.text for each in variables if each.word == "battle.has" and each.text})
        self.has_teams = any("team" in each.prefix for each in variables)
        self.needs_challenges = rules.plays("territories") or any(
            rule.on == "challenge" for rule in rules.named_rules().values()
        )
        self.has_units = (
            bool(rules.units.tracks)
            or any(rule.target == "unit" for rule in rules.named_rules().values())
            or any(effect.name == "unit" for _, effect in self.compiler.effects("mark"))
            or any(each.word.startswith("unit") for each in variables)
        )
        reached = [*rules.named_rules(), *(["tables.mines"] if rules.plays("empires") else [])]
        for name in reached:  # which grows as it is read
            effects = (each for item in self.compiler.items.get(name, ()) for each in item.effects)
            rolled = (f"tables.{each.name}" for each in effects if each.verb == "roll")
            reached += [table for table in dict.fromkeys(rolled) if table not in reached]
        # Only the referee rolls the tables that no rule or mine leads to.
        self.tables_by_hand = [name for name in rules.tables if f"tables.{name}" not in reached]
        self.scores = self._scales("scored", "conceded", "difference", "battle.score", "battle.conceded")
        self.scores += self._scales("battle.margin")[1:]
        forms = "{}", "{}_against", "battle.{}", "battle.{}_against"
        self.figures = {name: self._scales(*(f.format(name.lower()) for f in forms)) for name in rules.figures}

    def _scales(self, *words: str) -> list[int]:
        """List upper limits for a random number, to fall on both sides of the formulas' numbers."""
        asking = (each for each in self._formulas if any(name.word in words for name in variables_in(each)))
        found = (part for formula in asking for part in parts(read_formula(plain(formula))))
        numbers = {int(part.value) for part in found if isinstance(part, Constant)}
        return [4, *sorted(2 * number for number in numbers if 2 < number < 10**8)]


Item = TypeVar("Item")

# Of the orders that `status` offers, those that carry a turn forward: the earliest first.
_MARCHING = ("place", "roll-moves", "support", "move", "next-phase")
_PRESSING = (*_MARCHING, "challenge", "roll-mines", "spend", "battle", "claim", "build")
_NOT_FOR_PLAYERS = ("join", "finish", "end-turn", "end-season", "roll", "battle", "challenge", "pair")
# `status` shows these for the first seats, as examples. They are what the monastery's cards do, to anyone.
_FOR_ANYONE = ("gain", "mission draw", "disciple add", "fight start")
_ROSTER, _ACTIONS_IN_A_ROW = 3, 4
_SEASON_LENGTH = 4  # in turns, where the rules leave it to the referee
_FORFEITS, _NAMED = 0.03, 0.25  # how often a battle is forfeited, and has a word that the rules ask about
_SUPPORTS = 0.3  # how often an army supports a tile and doesn't move, where the rules have a use for that
# How readily a player takes an action. One who never buys the cheap thing saves up for the dear one.
_EAGERNESS = (0.0, 0.4, 1.0, 1.0)


class Recorder(Protocol):
    """Takes the players' orders, which hold ids and not names."""

    @property
    def state(self) -> State: ...

    def offer(self, order: Order) -> bool:
        """Record an order if the rules allow it, and say whether they did."""


class Club:
    """Chooses random orders. It keeps nothing that an undo or a correction between steps could make untrue."""

    def __init__(self, recorder: Recorder, summary: RuleSummary, chance: Random) -> None:
        self.recorder, self.summary, self.chance = recorder, summary, chance
        self.passed: set[tuple[str, str]] = set()  # each action that was looked at, with how far it got
        self._eagerness: dict[tuple[PlayerId, str], float] = defaultdict(partial(chance.choice, _EAGERNESS))
        self._tasks: list[tuple[Callable[[PlayerId], object], PlayerId]] = []
        self._turn, self._closing, self._needs_games = (0, 0), False, False

    @property
    def state(self) -> State:
        return self.recorder.state

    def step(self) -> bool:
        """Record the next order or few. Return False if play can't go on."""
        calendar = self.state.calendar
        if self._turn != (calendar.season, calendar.turn):
            self._turn, self._closing = (calendar.season, calendar.turn), False
            self._tasks, self._needs_games = [], not self.state.rules.plays("empires")
            self._plan(self._recruit, self._act)
        if calendar.ending:
            return self._play_a_choice()
        if self._settle_a_debt():
            return True
        if self._tasks:
            task, player = self._tasks.pop(0)
            if player in self.state.players.active():
                task(player)
            return True
        return self._arrange_games() if self._needs_games else self._play_a_choice()

    def _plan(self, *tasks: Callable[[PlayerId], object]) -> None:
        """Queue each task for every player, in a random order, so that no seat gains by going first."""
        for task in tasks:
            self._tasks += [(task, player) for player in self._shuffled(self.state.players.active())]

    def _shuffled(self, items: Iterable[Item]) -> list[Item]:
        shuffled = list(items)
        self.chance.shuffle(shuffled)
        return shuffled

    def _play_a_choice(self) -> bool:
        """Record one of the orders that `status` offers, or else try to end the turn."""
        state, chance = self.state, self.chance
        advice = choices.advise(state, BUILT_IN)
        offered: dict[str, list[Order]] = defaultdict(list)
        # `status` lists one building for a site, where a player may choose any.
        legal = (each for each in advice.choices if each.listed or each.example.command == "build")
        legal_orders = [order for choice in legal for order in choice.orders()]
        for order in self._shuffled(legal_orders + self._supports(advice.choices)):
            unrolled = structs.replace(order, dice=None) if hasattr(order, "dice") else order
            offered[order.command].append(unrolled)
        battles = offered["battle"] if advice.open else []
        owed = [each for each in battles if isinstance(each, Battle) and not each.siege]
        offered["battle"] = [*(self._result(each.sides, each.tile) for each in owed[:1]), *owed]
        if not state.rules.plays("empires"):
            offered["challenge"] = []
        for command in _PRESSING:
            if any(map(self.recorder.offer, offered[command])):
                if command in ("challenge", "roll-mines"):  # there is something new to spend, or to spend on
                    self._plan(self._act)
                return True
        others = self._optional_orders(offered)
        lingers = not offered["end-turn"] or chance.random() < 0.85
        if lingers and any(map(self.recorder.offer, self._shuffled(others))):
            return True
        if not self._closing and offered["end-turn"]:
            self._closing = True
            self._plan(self._roll_by_hand, self._act)
            return True
        is_last = offered["end-season"] and state.calendar.turn >= _SEASON_LENGTH
        return self.recorder.offer(EndSeason() if is_last else EndTurn())

    def _supports(self, offered: list[Choice]) -> list[Order]:
        """Now and then, list the `support` orders of an army whose move is next."""
        moving = {each.army for each in offered if each.listed}
        supports = (each for each in offered if each.example.command == "support")
        able = (each for each in supports if getattr(each.example, "army", None) in moving)
        orders = [order for choice in able for order in choice.orders()]
        return orders if orders and self.chance.random() < _SUPPORTS else []

    def _optional_orders(self, offered: dict[str, list[Order]]) -> list[Order]:
        """List the offered orders that the turn could end without."""
        optional = (name for name in offered if name not in _NOT_FOR_PLAYERS + _FOR_ANYONE)
        orders = [each for name in optional for each in offered[name]]
        if not self.state.rules.plays("monastery"):
            return orders
        players = self.state.players.active()
        instead = dict(zip(map(str, players), self._shuffled(players), strict=True))
        examples = (each for name in _FOR_ANYONE for each in offered[name])
        for each in examples:
            orders.append(translated(each, lambda kind, value: instead[value] if kind is PlayerId else value))
        return orders

    def _recruit(self, player: PlayerId) -> None:
        wanted = _ROSTER - len(self.state.units.of(player)) if self.summary.has_units else 0
        for _ in range(wanted):
            self.recorder.offer(AddUnit(player, f"Unit {len(self.state.units.by_id) + 1}"))

    def _roll_by_hand(self, player: PlayerId) -> None:
        for table in self.summary.tables_by_hand:
            if self.chance.random() < 0.5 and table in self.state.rules.tables:
                units = [unit.id for unit in self.state.units.of(player)]
                self.recorder.offer(Roll(table, player, unit=self.chance.choice(units) if units else None))

    def _arrange_games(self) -> bool:
        """Give each player a game: by the rules' pairing, else by a challenge, a friendly result or a bye."""
        state, self._needs_games = self.state, False
        if way := state.rules.pairings.by:
            self.recorder.offer(Pair(lots=way == "lots"))
            if self.summary.needs_challenges:
                self._challenge()
            return True
        free = self._challenge()
        while free:
            player = free.pop()
            if not (rivals := [each for each in free if not state.players.are_teammates(player, each)]):
                self.recorder.offer(Bye(player))
            elif self.chance.random() < 0.5 and self.recorder.offer(self._result((player, rivals[0]))):
                free.remove(rivals[0])
        return True

    def _challenge(self) -> list[PlayerId]:
        """Match players by challenges where those are allowed, and list the players who are left over."""
        state = self.state
        offered = (each for each in choices.advise(state, BUILT_IN).all_choices() if each.in_chat)
        # Stakes come first. In half of the turns, the players want each other's land before unclaimed land.
        raid, owner = self.chance.random() < 0.5, state.land.owner
        challenges = self._shuffled(order for each in offered for order in self._some_challenges(each))
        challenges.sort(key=lambda each: (not each.tile, owner(each.tile) != (each.opponent if raid else None)))
        free = self._shuffled(state.players.active())
        for order in challenges:
            if order.player in free and order.opponent in free and self.recorder.offer(order):
                free = [each for each in free if each not in (order.player, order.opponent)]
        return free

    def _some_challenges(self, choice: Choice) -> list[Challenge]:
        """List a choice's challenges. Of a map's many stakes, pick a few from each owner and unclaimed."""
        if not isinstance(example := choice.example, Challenge):
            return []
        if not choice.tiles:
            return [each for each in choice.orders() if isinstance(each, Challenge)]
        by_owner: dict[PlayerId | None, list[TileId]] = defaultdict(list)
        for tile in choice.tiles:
            by_owner[self.state.land.owners.get(tile)].append(tile)
        enough = len(self.state.players.active())  # even if every other game takes one of them
        picks = (self.chance.sample(tiles, min(enough, len(tiles))) for tiles in by_owner.values())
        return [structs.replace(example, tile=tile) for tiles in picks for tile in tiles]

    def _result(self, sides: Sequence[PlayerId], tile: TileId | None = None) -> Battle:
        """Make up a result between equal sides, with the figures and the name that the rules ask about."""
        chance, summary = self.chance, self.summary
        if chance.random() < _FORFEITS:
            return Battle(tuple(sides), forfeit=tuple(chance.sample(sides, len(sides) - 1)), tile=tile)

        def numbers(scales: list[int]) -> str:
            most = chance.choice(scales)
            return score_text([float(chance.randint(0, most)) for _ in sides])

        name = ", ".join(word for word in summary.battle_words if chance.random() < _NAMED)[:100] or None
        figures = {figure: numbers(scales) for figure, scales in summary.figures.items()} or None
        return Battle(tuple(sides), score=numbers(summary.scores), name=name, figures=figures, tile=tile)

    def _settle_a_debt(self) -> bool:
        evaluator, debts = Evaluator(self.state), self._shuffled(self.state.debts.owed.values())
        return any(self._try(Attempt(evaluator, debt.action, debt.player, debt)) for debt in debts)

    def _act(self, player: PlayerId) -> None:
        """Have a player do a few of the actions that need not be owed."""
        names = [name for name, action in self.state.rules.actions.items() if not action.must_be_owed]
        done, evaluator = 0, Evaluator(self.state)
        for name in self._shuffled(names):
            while done < _ACTIONS_IN_A_ROW and self.chance.random() < self._eagerness[player, name]:
                if not self._try(Attempt(evaluator, name, player)):
                    break
                done, evaluator = done + 1, Evaluator(self.state)  # what the old one kept may now be untrue
                if self.chance.random() < 0.5:
                    break

    def _try(self, attempt: Attempt) -> bool:
        """Record one of an action's choices. If it has none, note which of its tests passed."""
        # The first target that fits, of a shuffled list, is a fair pick, and spares a search of the whole map.
        for target in attempt.choices(self._shuffled):
            return self.recorder.offer(next(choices_for(attempt, target)).example)
        action, rule = attempt.action, f"actions.{attempt.name}"
        self.passed.add((rule, "on"))
        if attempt.evaluator.holds(action.condition, attempt.untargeted):
            self.passed.add((rule, "if"))
            if not action.target or any(fitting(attempt.evaluator, action, attempt.scope, action.target)):
                self.passed.add((rule, "target"))
        return False
