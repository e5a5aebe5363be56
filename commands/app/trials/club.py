"""Plays as a club of random players, who keep the rules and do all that the rules offer."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Protocol, TypeVar

from msgspec import structs

from commands.app.trials.rule_summary import RuleSummary
from commands.rules.core import choices
from commands.rules.games import BUILT_IN
from commands.rules.house.actions import Attempt, fitting
from commands.rules.house.guide import choices_for
from ledger.schema.core.orders import Battle, Bye, Challenge, EndSeason, EndTurn, Roll
from ledger.schema.house.orders import AddUnit
from ledger.schema.ids import PlayerId, TileId, translated
from ledger.schema.records import Order
from ledger.words.scores import score_text
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator

Item = TypeVar("Item")

# Of the orders that `status` offers, those that carry a turn forward: the earliest first.
_PRESSING = ("place", "move", "next-phase", "challenge", "roll-mines", "spend", "battle", "claim", "build")
_NOT_FOR_PLAYERS = ("join", "finish", "end-turn", "end-season", "roll", "battle", "challenge")
# `status` shows these for the first seats, as examples. They are what the monastery's cards do, to anyone.
_FOR_ANYONE = ("gain", "mission draw", "disciple add", "fight start")
_ROSTER, _ACTIONS_IN_A_ROW = 3, 4
_SEASON_LENGTH = 4  # in turns, where the rules leave it to the referee
_FORFEITS, _NAMED = 0.03, 0.25  # how often a battle is forfeited, and has a word that the rules ask about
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
        for order in self._shuffled(order for choice in legal for order in choice.orders()):
            offered[order.command].append(
                structs.replace(order, dice=None) if hasattr(order, "dice") else order
            )
        owed = [
            each for each in offered["battle"] if isinstance(each, Battle) and advice.open and not each.siege
        ]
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

    def _optional_orders(self, offered: dict[str, list[Order]]) -> list[Order]:
        """List the offered orders that the turn could end without."""
        orders = [
            each for name in offered if name not in _NOT_FOR_PLAYERS + _FOR_ANYONE for each in offered[name]
        ]
        if not self.state.rules.plays("monastery"):
            return orders
        players = self.state.players.active()
        instead = dict(zip(map(str, players), self._shuffled(players), strict=True))
        examples = (each for name in _FOR_ANYONE for each in offered[name])
        return orders + [
            translated(each, lambda kind, value: instead[value] if kind is PlayerId else value)
            for each in examples
        ]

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
        """Give each player one game: by a challenge where that is allowed, else a friendly result or a bye."""
        state, self._needs_games = self.state, False
        offered = (each for each in choices.advise(state, BUILT_IN).all_choices() if each.in_chat)
        orders = (order for each in offered if each.example.command == "challenge" for order in each.orders())
        challenges = self._shuffled(order for order in orders if isinstance(order, Challenge))
        # Stakes come first. In half of the turns, the players want each other's land before unclaimed land.
        raid, owner = self.chance.random() < 0.5, state.land.owner
        challenges.sort(key=lambda each: (not each.tile, owner(each.tile) != (each.opponent if raid else None)))
        free = self._shuffled(state.players.active())
        for order in challenges:
            if order.player in free and order.opponent in free and self.recorder.offer(order):
                free = [each for each in free if each not in (order.player, order.opponent)]
        while free:
            player = free.pop()
            if not (rivals := [each for each in free if not state.players.are_teammates(player, each)]):
                self.recorder.offer(Bye(player))
            elif self.chance.random() < 0.5 and self.recorder.offer(self._result((player, rivals[0]))):
                free.remove(rivals[0])
        return True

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
        done = 0
        for name in self._shuffled(names):
            while done < _ACTIONS_IN_A_ROW and self.chance.random() < self._eagerness[player, name]:
                if not self._try(Attempt(Evaluator(self.state), name, player)):
                    break
                done += 1
                if self.chance.random() < 0.5:
                    break

    def _try(self, attempt: Attempt) -> bool:
        """Record one of an action's choices. If it has none, note which of its tests passed."""
        if offered := [each for first in islice(attempt.choices(), 1) for each in choices_for(attempt, first)]:
            return self.recorder.offer(self.chance.choice(self.chance.choice(offered).orders()))
        action, rule = attempt.action, f"actions.{attempt.name}"
        self.passed.add((rule, "on"))
        if attempt.evaluator.holds(action.condition, attempt.untargeted):
            self.passed.add((rule, "if"))
            if not action.target or any(fitting(attempt.evaluator, action, attempt.scope, action.target)):
                self.passed.add((rule, "target"))
        return False
