"""Finds a finished period's highlights. Each is left out when nothing stands out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, groupby
from math import sqrt
from typing import Any, NamedTuple, TypeVar

from ledger.schema.core.events import BattleFought, Ended, Rolled, TieBroken
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.words.language import tr, trn
from ledger.words.scores import score_text
from ledger.words.text import counted, listing
from ledger.words.titles import capitalised, period_name
from projections.state.campaign import State
from projections.state.core.players import battle_shares
from projections.state.land.identities import TileHistory
from projections.state.numbers import Number, tidy
from projections.state.score import leaders
from projections.views.core.head_to_head import result_against
from projections.views.core.sentences import side_names, versus
from projections.views.reports.model import Fact, Report
from projections.views.telling import Story, events_of

_MOST_HOLDERS = 3  # a record that more than these share is nothing special
_LEAST_RUN, _LEAST_CLIMB, _LEAST_DICE = 3, 2, 10

Item = TypeVar("Item")
Side = tuple[PlayerId, ...]
Turn = tuple[int, int]


class Win(NamedTuple):
    margin: Number
    entry: int
    winners: list[Side]
    losers: list[Side]
    score: str  # the highest first


def _best(items: Iterable[Item], measure: Callable[[Item], Any]) -> list[Item]:
    """Pick the items with the highest measure, or none if too many share it."""
    measured = [(measure(item), item) for item in items]
    highest = max((value for value, _ in measured), default=None)
    holders = [item for value, item in measured if value == highest]
    return holders if len(holders) <= _MOST_HOLDERS else []


def _fact(title: str, told: list[tuple[str, list[int]]]) -> Fact:
    """Make a highlight from a sentence and the entries for each of its holders."""
    return Fact(title, [line for line, _ in told], sorted({entry for _, entries in told for entry in entries}))


def wins_in_a_row(count: int) -> str:
    return trn("{n} win in a row", "{n} wins in a row", count)


class Highlights:
    """The highlights come from the entries that stand in a period, and the state in which it is judged."""

    def __init__(self, report: Report, steps: Story, state: State, history: History) -> None:
        self.report, self.steps, self.state, self.history = report, steps, state, history
        results = [each for each in events_of(steps, BattleFought) if each[1].outcome != "unplayed"]
        if report.has_dates:  # a sheet may list its games out of order
            results.sort(key=lambda each: (each[0].season, each[0].turn, each[0].step.day))
        self.games = [(narrated.number, game) for narrated, game in results]
        self.wins = list(self._scored_wins())
        self.runs = list(self._winning_runs())
        self.last_entries = {(each.season, each.turn): each.number for each in steps}
        for ending, _ in (*events_of(steps, Ended), *events_of(steps, TieBroken)):  # not a later note or rename
            self.last_entries[ending.season, ending.turn] = ending.number
        self.ranks: dict[Turn, dict[str, int]] = defaultdict(dict)  # at each turn's end
        for row in report.standings():
            if row.rank:
                self.ranks[row.season, row.turn][row.player] = row.rank

    def facts(self) -> list[Fact]:
        found = [self._biggest_win(), self._longest_run(), self._closest_rivalry(), self._greatest_climb()]
        found += [self._lead_for_good(), self._most_fought_over(), *self._luck()]
        return [fact for fact in found if fact.lines]

    def names(self, sides: list[Side]) -> str:
        return listing(side_names(sides, self.state.names))

    def _turn_name(self, turn: Turn) -> str:
        return self.report.turn_name(*turn) if self.report.rounds else period_name(*turn)

    def _scored_wins(self) -> Iterator[Win]:
        """Yield the wins that have a margin, which is over the best of the other sides that played."""
        for entry, game in self.games:
            sides, shares = game.sides_that_played, battle_shares(game)
            winners = [side for side in sides if side[0] in game.winners]
            losers = [side for side in sides if side not in winners]
            if winners and losers and all(side[0] in shares for side in sides):
                best, next_best = (max(shares[side[0]][0] for side in each) for each in (winners, losers))
                score = score_text(sorted((shares[side[0]][0] for side in sides), reverse=True))
                if best > next_best:
                    yield Win(tidy(best - next_best), entry, winners, losers, score)

    def _winning_runs(self) -> Iterator[tuple[PlayerId, list[int]]]:
        """Yield the entries of each run of wins. A bye or a walkover neither adds to one nor ends it."""
        results: dict[PlayerId, list[tuple[bool, int]]] = defaultdict(list)
        for entry, game in self.games:
            is_walkover = game.forfeits and len(game.sides_that_played) < 2
            for player in game.forfeits if is_walkover else game.sides:
                results[player].append((player in game.winners, entry))
        for player, own in results.items():
            for won, run in groupby(own, lambda result: result[0]):
                if won:
                    yield player, [entry for _, entry in run]

    def _biggest_win(self) -> Fact:
        biggest, told = _best(self.wins, lambda win: win.margin), []
        for win in biggest if len(biggest) < len(self.wins) else ():
            winner, loser = self.names(win.winners), self.names(win.losers)
            line = tr("{winner} beat {loser}, {score}.", winner=winner, loser=loser, score=win.score)
            told.append((line, [win.entry]))
        return _fact(tr("Biggest win"), told)

    def _longest_run(self) -> Fact:
        partners: dict[tuple[int, ...], list[PlayerId]] = defaultdict(list)  # in doubles they share a run
        for player, entries in self.runs:
            if len(entries) >= _LEAST_RUN:
                partners[tuple(entries)].append(player)
        told = [
            (f"{self.state.names.listing(partners[run])}: {wins_in_a_row(len(run))}.", [*run])
            for run in _best(partners, len)
        ]
        return _fact(tr("Longest run"), told)

    def _closest_rivalry(self) -> Fact:
        """Of the sides that ended at most one win apart, find those that met most, and then the most even."""
        meetings: dict[tuple[Side, Side], list[tuple[int, str, float]]] = defaultdict(list)
        for entry, game in self.games:
            shares = battle_shares(game)
            for one, other in combinations(sorted(tuple(sorted(each)) for each in game.sides_that_played), 2):
                if game.outcome != "lost" and (result := result_against(game, one[0], other[0])):
                    ahead = shares.get(one[0], (0, 0))[0] - shares.get(other[0], (0, 0))[0]
                    meetings[one, other].append((entry, result, ahead))
        close = []
        for pair, met in meetings.items():
            entries, results, margins = zip(*met, strict=True)
            won, lost, drawn = (results.count(each) for each in ("wins", "losses", "draws"))
            if len(met) > 1 and abs(won - lost) <= 1:
                sides = versus(side_names([*(pair if won >= lost else pair[::-1])], self.state.names))
                games, wins = counted(len(met), self.report.battle_word), f"{max(won, lost)}-{min(won, lost)}"
                line = tr("{sides}: {games}, {wins} in wins", sides=sides, games=games, wins=wins)
                line += ", " + trn("{n} draw", "{n} draws", drawn) if drawn else ""
                closeness = len(met), won == lost, -abs(tidy(sum(margins)))
                close.append((closeness, (f"{line}.", [*entries])))
        return _fact(tr("Closest rivalry"), [told for _, told in _best(close, lambda each: each[0])])

    def _greatest_climb(self) -> Fact:
        """Compare each final place with the player's lowest at a turn's end, when they were last that low."""
        climbs = []
        for row in self.report.score:
            places = ((ranks[row.player], turn) for turn, ranks in self.ranks.items() if row.player in ranks)
            lowest, turn = max(places, default=(0, (1, 1)))
            if row.rank and lowest - row.rank >= _LEAST_CLIMB:
                line = tr(
                    "{player}: up from place {lowest} to {rank}. The low point: {turn}.",
                    player=row.player,
                    lowest=lowest,
                    turn=self._turn_name(turn),
                    rank=row.rank,
                )
                entries = [self.last_entries[turn], max(self.last_entries.values())]
                climbs.append((lowest - row.rank, (line, entries)))
        return _fact(tr("Greatest climb"), [told for _, told in _best(climbs, lambda each: each[0])])

    def _lead_for_good(self) -> Fact:
        """Find the turn from which the winner led alone, unless they always did, or won by other means."""
        ahead, told = [*map(self.state.name, leaders(self.state))], []
        in_front = {
            turn: [player for player, rank in ranks.items() if rank == 1] for turn, ranks in self.ranks.items()
        }
        turns = list(in_front)
        while turns and in_front[turns[-1]] == ahead:
            turns.pop()
        was_contested = any(len(in_front[turn]) < len(self.ranks[turn]) for turn in turns)  # not all level
        if len(ahead) == 1 and was_contested and len(turns) < len(in_front):
            turn = list(in_front)[len(turns)]
            when, leader = capitalised(self._turn_name(turn)), leaders(self.state)[0]
            line = tr("{turn}: {player} took the lead for good.", turn=when, player=ahead[0])
            games = events_of([each for each in self.steps if (each.season, each.turn) == turn], BattleFought)
            wins = [narrated.number for narrated, game in games if leader in game.winners]
            told.append((line, [*wins, self.last_entries[turn]]))
        return _fact(tr("The turning point"), told)

    def _most_fought_over(self) -> Fact:
        """Count the battles for each tile, under whatever names it has had. Forfeited ones aren't counted."""
        tiles = TileHistory(self.history)
        battles: dict[object, list[tuple[int, str]]] = defaultdict(list)
        for row in self.report.battles:
            if row.tile and row.outcome in ("won", "drawn", "lost") and not row.forfeited:
                for tile in row.tiles or [row.tile]:
                    battles[tiles.identity(tile, row.entry)].append((row.entry, tile))
        told = [
            (f"{fought[-1][1]}: {counted(len(fought), 'battle')}.", [entry for entry, _ in fought])
            for fought in _best((each for each in battles.values() if len(each) > 1), len)
        ]
        return _fact(tr("Most fought over"), told)

    def _luck(self) -> Iterator[Fact]:
        """Measure luck in standard deviations, so that dice of any size, and any number of them, compare."""
        thrown: dict[PlayerId, list[tuple[int, int, int]]] = defaultdict(list)
        for narrated, roll in events_of(self.steps, Rolled):
            if roll.player and not roll.spare and roll.sides > 1:
                thrown[roll.player] += [(narrated.number, face, roll.sides) for face in roll.faces]
        luck, told = {}, {}
        for player, dice in thrown.items():
            if len(dice) >= _LEAST_DICE:
                entries, faces, sides = zip(*dice, strict=True)
                expected = sum(each + 1 for each in sides) / 2
                luck[player] = (sum(faces) - expected) / sqrt(sum(each**2 - 1 for each in sides) / 12)
                line = tr(
                    "{player}: an average of {average} over {dice}, where {expected} is usual.",
                    player=self.state.name(player),
                    average=f"{sum(faces) / len(dice):.2f}",
                    dice=trn("{n} die", "{n} dice", len(dice)),
                    expected=f"{expected / len(dice):.2f}",
                )
                told[player] = line, [*entries]
        if len(luck) > 1:
            lucky = _best((each for each in luck if luck[each] > 0), lambda each: luck[each])
            unlucky = _best((each for each in luck if luck[each] < 0), lambda each: -luck[each])
            yield _fact(tr("Best luck with the dice"), [told[each] for each in lucky])
            yield _fact(tr("Worst luck with the dice"), [told[each] for each in unlucky])
