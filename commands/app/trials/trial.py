"""Plays many random campaigns of one rulebook, and gathers what they show."""

from collections import Counter, defaultdict
from random import Random
from statistics import median_low

from msgspec import Struct

from commands.app.trials import seats
from commands.app.trials.playing import Playthrough
from commands.app.trials.rule_summary import RuleSummary
from commands.app.trials.unused_rules import StageCounts, UnusedRule, UnusedRuleFinder
from ledger.boards.board import Board
from ledger.schema.games import Rulebook
from projections.state.score import awards, score_line
from projections.views.core.lines import order_line

_OPEN_ENDED, _WITH_A_GOAL, _LONGEST = 12, 30, 100  # turns


class Problem(Struct):
    kind: str  # as in Failure
    campaigns: int
    order: str
    message: str
    hint: str
    after: int  # orders, in the shortest campaign that had it


class Ending(Struct):
    by: str
    campaigns: int
    tied: int
    shortest: int  # in turns
    usual: int
    longest: int


class Findings(Struct):
    campaigns: int
    players: int
    turns: int
    seed: int
    problems: list[Problem]
    never: list[UnusedRule]
    endings: list[Ending]
    seats: list[seats.Seat]


def usual_turns(rules: Rulebook) -> int:
    """Choose how many turns to play: the calendar's own length, if it has one."""
    turns, seasons = rules.calendar.turns, rules.calendar.seasons
    if turns and seasons:
        return min(turns * seasons, _LONGEST)
    return max(_WITH_A_GOAL if rules.calendar.goal else _OPEN_ENDED, min(turns or 0, _LONGEST))


class Trial:
    def __init__(
        self, rules: Rulebook, board: Board | None, players: int, turns: int | None, seed: int
    ) -> None:
        self.summary, self.board, self.players, self.seed = RuleSummary(rules), board, players, seed
        self.turns, self.campaigns = turns or usual_turns(rules), 0
        self._passed: StageCounts = Counter()
        self._finishes: list[seats.FinalScores] = []
        self._lengths: dict[str, list[int]] = defaultdict(list)  # in turns, by how the campaign ended
        self._ties: Counter[str] = Counter()
        self._failures: Counter[tuple[str, str]] = Counter()
        self._shortest: dict[tuple[str, str], Playthrough] = {}

    def play_one(self) -> Playthrough:
        self.campaigns += 1
        chance = Random(f"{self.seed}/{self.campaigns}")
        played = Playthrough(self.summary, self.board, chance).play(self.players, self.turns)
        self._passed.update(played.passed)
        if failure := played.failure:
            alike = failure.kind, getattr(failure.order, "action", failure.order.command)
            self._failures[alike] += 1
            if alike not in self._shortest or len(played.steps) < len(self._shortest[alike].steps):
                self._shortest[alike] = played
        else:
            self._count_the_end(played)
        return played

    def _count_the_end(self, played: Playthrough) -> None:
        state, ending = played.state, played.state.calendar.ending
        assert ending
        first, players = ending.contenders, state.players.active()
        self._lengths[ending.by].append(played.turns)
        self._ties[ending.by] += len(first) > 1
        wins = [1 / len(first) if player in first else 0.0 for player in players]
        self._finishes.append(seats.FinalScores(wins, [score_line(state, player).total for player in players]))
        self._passed.update((f"awards.{award.name}", "ran") for award in awards(state))
        self._passed["calendar.goal", "ran"] += ending.by == "goal"

    def failed(self) -> list[Playthrough]:
        """List the shortest campaign with each problem, the commonest problem first."""
        return [self._shortest[alike] for alike, _ in self._failures.most_common()]

    def findings(self) -> Findings:
        problems = []
        for alike, count in self._failures.most_common():
            played = self._shortest[alike]
            if failure := played.failure:
                line, after = order_line(failure.order, played.state.names), len(played.steps)
                problems.append(Problem(failure.kind, count, line, failure.message, failure.hint, after))
        endings = [
            Ending(by, len(turns), self._ties[by], min(turns), median_low(turns), max(turns))
            for by, turns in sorted(self._lengths.items(), key=lambda each: -len(each[1]))
        ]
        # Where no campaign got to its end, the rules that come later had no chance.
        never = list(UnusedRuleFinder(self.summary.rules, self.board, self._passed).find()) if endings else []
        fared = seats.seats(self._finishes)
        return Findings(self.campaigns, self.players, self.turns, self.seed, problems, never, endings, fared)
