"""Plays one random campaign from `new` to its end. It keeps no log, only the steps for a play file."""

from collections import Counter
from random import Random

from msgspec import Struct

from commands.app.trials.club import Club, RuleSummary
from commands.files.play.side_files import SideFiles, with_side_files
from commands.rules.engine.dice_sources import LedgerDice
from commands.rules.referee import judge
from ledger import limits
from ledger.boards.board import Board
from ledger.errors import BadInput, LedgerError
from ledger.schema.core.events import Rolled, TableRead, TurnEnded
from ledger.schema.core.orders import EndTurn, Finish, Join, New, Roll
from ledger.schema.entries import Step, now
from ledger.schema.house.events import ActionDone, ActionOwed
from ledger.schema.ids import TileId
from ledger.schema.records import Event, Order
from ledger.words.text import counted
from projections.state.campaign import State
from projections.views.core.lines import order_line, step_line

_ORDERS_IN_A_TURN = 250  # for each player. With more, the turn is taken never to end


class Problem(Struct):
    """Says what stopped a campaign."""

    kind: str  # "refused": an order broke a limit; "stuck": the turn couldn't end; "endless": it never did
    campaigns: int  # how many of a trial's campaigns had it
    order: str
    message: str
    hint: str
    after: int  # orders, in the shortest campaign that had it


def dice_from(chance: Random) -> LedgerDice:
    """Make seeded dice, which roll even where the rules want real ones."""
    return LedgerDice(lambda sides, count: (tuple(chance.randint(1, sides) for _ in range(count)), ()), False)


class Playthrough:
    def __init__(self, summary: RuleSummary, board: Board | None, chance: Random) -> None:
        self.summary, self.board, self.chance, self.state = summary, board, chance, State()
        self.steps: list[Step] = []
        self.passed: Counter[tuple[str, str]] = Counter()  # by rule, and the test that it got past
        self.turns = 0
        self.failure: Problem | None = None
        self.failed_at = ""  # the action or command, by which problems are grouped
        self._turn_began, self._at = 0, now()
        self._refusal: LedgerError | None = None
        self._dice = dice_from(chance)

    def play(self, players: int, turns: int) -> "Playthrough":
        """Play until the campaign ends or fails. The referee finishes it after `turns` turns."""
        new = New("Trial", "00000000", self.summary.rules, self.board)
        for order in (new, *_newcomers(self.summary, self.board, players, self.chance)):
            if not self.offer(order) and not self.failure:
                assert self._refusal
                raise self._refusal
        club = Club(self, self.summary, self.chance)
        while not (self.failure or self.state.calendar.ending):
            if self.turns >= turns:
                self.offer(Finish())
            elif len(self.steps) - self._turn_began > _ORDERS_IN_A_TURN * players:
                events = (event for step in self.steps[self._turn_began :] for event in step.events)
                done = Counter(event.action for event in events if isinstance(event, ActionDone))
                cause = "".join(f"Most of them were `do {name}`." for name, _ in done.most_common(1))
                self._fail("endless", EndTurn(), cause)
            elif not club.step() and not self.failure and self._refusal:
                self._fail("stuck", EndTurn(), self._refusal.message)
        self.passed.update(club.passed)
        return self

    def _fail(self, kind: str, order: Order, message: str, hint: str = "") -> None:
        self.failure = Problem(kind, 1, order_line(order, self.state.names), message, hint, len(self.steps))
        self.failed_at = getattr(order, "action", order.command)

    def offer(self, order: Order) -> bool:
        if self.failure:
            return False
        number = len(self.steps) + 1
        judgement = judge(self.state, number, order, self._dice)
        step = Step(number=number, at=self._at, order=judgement.order, events=tuple(judgement.events))
        if judgement.breaches:
            self._refusal = judgement.refusal(forced=False)
            return False
        self.steps.append(step)
        if fault := judgement.fault:
            self._fail("refused", order, fault.message, str(fault.hint))
            return False
        self.state.fold([step])
        self.passed.update(judgement.passed)
        for event in step.events:
            self._count(order, event)
        return True

    def _count(self, order: Order, event: Event) -> None:
        """Count the rule, turn or table row that an event shows to have come into play."""
        if event.by_rule:
            self.passed[event.by_rule, "changed"] += 1
        if isinstance(event, TurnEnded):
            self.turns, self._turn_began = self.turns + 1, len(self.steps)
        elif isinstance(event, ActionDone | ActionOwed):
            self.passed[f"actions.{event.action}", "ran" if isinstance(event, ActionDone) else "owed"] += 1
        elif isinstance(event, TableRead) and event.result is not None:
            self._count_row(event.table, event.result)
        elif isinstance(event, Rolled) and event.total is not None:
            if event.key.startswith("mine:"):
                self._count_row("mines", event.total)
            elif isinstance(order, Roll) and event.key == "roll":
                self._count_row(order.what, event.total)

    def _count_row(self, table: str, total: int) -> None:
        self.passed[f"tables.{table}", "ran"] += 1
        self.passed[f"tables.{table}", f"row {self.summary.rules.tables[table].row(total).roll}"] += 1

    def play_files(self, name: str) -> SideFiles:
        """Write a play file that leads up to the failure, and its side files. Its last line is a comment."""
        files: SideFiles = {}
        names, lines = self.state.names, []
        for each in self.steps:
            step, options = with_side_files(each, name, files)
            line = step_line(step, names, **options)
            lines.append(line if len(line) < limits.LINE else order_line(step.order, names))
        if self.failure and self.failure.kind != "refused":
            lines.append(self.failure.order)
        *before, last = lines
        text = ["# A random campaign, up to where it goes wrong: campaign record THIS-FILE", *before]
        return files | {name: "\n".join([*text, "# Then try:", f"# campaign {last}", ""])}


_NAMES = ("Red", "Blue", "Green", "Gold", "Teal", "Grey", "Black", "White")
_TEAMS = ("North", "South")


def _newcomers(summary: RuleSummary, board: Board | None, players: int, chance: Random) -> list[Join]:
    """Make each player's `join`. Sites are dealt by lot, so that no seat has the better one."""
    joins = [Join(_NAMES[seat] if seat < len(_NAMES) else f"Seat {seat + 1}") for seat in range(players)]
    for seat, join in enumerate(joins if summary.has_teams else ()):
        join.team = _TEAMS[seat % 2]
    if not board:
        return joins
    land = [tile for tile, terrain in board.terrain.items() if not summary.rules.bars(terrain)]
    if len(land) < players:
        message = f"The map has {counted(len(land), 'tile')} to start on, for {counted(players, 'player')}."
        raise BadInput(message, "Give fewer --players, or a larger --map.")
    sites = _sites(board, land, players, chance)
    taken = set(sites)
    for join, site in zip(joins, sites, strict=True):
        if not summary.rules.plays("empires"):
            join.tiles = (site,)
            continue
        around = [tile for tile in board.neighbours(site) if tile not in taken and tile in land]
        if beside := [each.capital for each in joins if each.capital in board.neighbours(site)]:
            message = f"The map has no room for {counted(players, 'capital')}: {site} is beside {beside[0]}."
            raise BadInput(message, "Give fewer --players, or a larger --map.")
        taken.update(around)
        chance.shuffle(around)
        mine, join.fortress = [*around, None, None][:2]
        join.capital, join.mine = site, mine if summary.rules.has_mines else None
    return joins


def _sites(board: Board, land: list[TileId], players: int, chance: Random) -> list[TileId]:
    """Pick starting tiles three steps apart if the map has room, else two, else anywhere."""
    for gap in (2, 1):
        for _ in range(50):
            sites: list[TileId] = []
            crowded: set[TileId] = set()
            for tile in chance.sample(land, len(land)):
                if tile not in crowded:
                    sites.append(tile)
                    near = {tile}
                    for _ in range(gap):
                        near |= {each for here in near for each in board.neighbours(here)}
                    crowded |= near
                if len(sites) == players:
                    return chance.sample(sites, players)
    return chance.sample(land, players)
