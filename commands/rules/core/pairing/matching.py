"""Find the one best way to pair a list of players (P3).

Weighted matching solves this exactly, but takes minutes for a thousand players. So each player in turn first
takes the highest opponent that a flawless round could give them: one with no more games between teammates,
and no more rematches, than the field plainly forces. If that gets stuck, ever more of its last games are
undone and left to weighted matching, until the round is flawless or all of it has been matched that way.
Where nobody has met more than d others, any 4d + 4 players can be paired flawlessly, so little is undone.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from msgspec import Struct

from ledger.schema.ids import PlayerId

BYE = PlayerId("")  # makes an odd list even. It stands first, and prefers the lowest opponent
Match = tuple[PlayerId, PlayerId]


class Entrant(Struct):
    """An entrant is all that a pairing needs to know of one player."""

    team: str | None = None
    byes: int = 0
    meetings: Mapping[PlayerId, int] = {}


def best_round(entrants: Mapping[PlayerId, Entrant]) -> list[Match]:
    """Pair the entrants, who are given from the top of the list. Any bye comes first, as a game against BYE."""
    field = _Field(entrants)
    games, left = field.pair_greedily()
    rest: list[Match] = []
    while left:
        undone = len(left) // 2
        left = sorted([*left, *(player for game in games[-undone:] for player in game)], key=field.place)
        del games[-undone:]
        rest = field.match_exactly(left)
        if not games or field.is_flawless(rest):
            break
    return games + rest


def flaws(entrants: Mapping[PlayerId, Entrant], games: Iterable[Match]) -> tuple[int, int, int]:
    """Add up what steps 1 to 3 keep low: games between teammates, the bye's earlier byes, and meetings."""
    teammates = byes = meetings = 0
    for first, second in games:
        other = entrants[second]
        if first == BYE:
            byes += other.byes
        else:
            teammates += other.team is not None and other.team == entrants[first].team
            meetings += other.meetings.get(first, 0)
    return teammates, byes, meetings


class _Field:
    def __init__(self, entrants: Mapping[PlayerId, Entrant]) -> None:
        self.entrants = {BYE: Entrant(), **entrants} if len(entrants) % 2 else entrants
        self.players = list(self.entrants)
        self.place = {player: place for place, player in enumerate(self.players)}.__getitem__
        spares_teammates = self._team_test(self.players)
        byes = (each.byes for player, each in entrants.items() if spares_teammates(BYE, player))
        self.fewest_byes = min(byes) if BYE in self.entrants else 0

        def opponents(player: PlayerId) -> Iterator[PlayerId]:
            return self._opponents(player, self.players, spares_teammates)

        # Meetings that no pairing can avoid are no flaw: first those of every game, then those of one player.
        self.met_by_all, self.met_by = 0, Counter[PlayerId]()
        while len(entrants) > 1 and all(
            self._avoidable(player, other) for player in entrants for other in opponents(player) if other != BYE
        ):
            self.met_by_all += 1
        for player in entrants:
            while all(self._avoidable(player, other) for other in opponents(player)):
                self.met_by[player] += 1

    def _avoidable(self, player: PlayerId, other: PlayerId) -> int:
        """Count the earlier meetings of a game beyond those that any other game would have too."""
        if BYE in (player, other):
            return 0
        meetings = self.entrants[player].meetings.get(other, 0)
        return meetings - self.met_by_all - self.met_by[player] - self.met_by[other]

    def _team_sizes(self, players: Sequence[PlayerId]) -> Counter[str]:
        return Counter(filter(None, (self.entrants[player].team for player in players)))

    def _team_test(self, players: Sequence[PlayerId]) -> Callable[[PlayerId, PlayerId], bool]:
        """Make a test of whether a game leaves these players their fewest games between teammates."""
        sizes, half = self._team_sizes(players), len(players) // 2
        in_every_game = {team for team, size in sizes.items() if size >= half}

        def spares_teammates(player: PlayerId, other: PlayerId) -> bool:
            team, other_team = self.entrants[player].team, self.entrants[other].team
            return sizes[team] > half if team and team == other_team else in_every_game <= {team, other_team}

        return spares_teammates

    def _opponents(
        self,
        player: PlayerId,
        players: Sequence[PlayerId],
        spares_teammates: Callable[[PlayerId, PlayerId], bool],
    ) -> Iterator[PlayerId]:
        """Yield the opponents that steps 1 and 2 allow, in the order that steps 4 and 5 prefer."""
        for other in reversed(players) if player == BYE else players:
            byes = self.entrants[player].byes + self.entrants[other].byes
            is_fair = BYE not in (player, other) or byes == self.fewest_byes
            if other != player and is_fair and spares_teammates(player, other):
                yield other

    def pair_greedily(self) -> tuple[list[Match], list[PlayerId]]:
        """Pair from the top until somebody has no flawless game. Return the games, and who is left."""
        games, left = [], list(self.players)
        while left:
            opponents = self._opponents(left[0], left, self._team_test(left))
            other = next((each for each in opponents if not self._avoidable(left[0], each)), None)
            if other is None:
                break
            games.append((left.pop(0), other))
            left.remove(other)
        return games, left

    def is_flawless(self, games: Sequence[Match]) -> bool:
        sizes = self._team_sizes([player for game in games for player in game])
        forced = max(0, max(sizes.values(), default=0) - len(games))
        has_rematch = any(self._avoidable(*game) for game in games)
        return not has_rematch and flaws(self.entrants, games)[0] == forced

    def match_exactly(self, players: Sequence[PlayerId]) -> list[Match]:
        """Give each step of P3 digits of its own in a game's cost, and find the cheapest round."""
        import networkx  # slow to import, and most rounds do without it

        graph: networkx.Graph[int] = networkx.Graph()
        size = len(players)
        entrants = [self.entrants[player] for player in players]
        base = 1 + sum(each.byes + sum(each.meetings.values()) for each in entrants)
        for (high, player), (low, other) in combinations(enumerate(players), 2):
            teammates, byes, meetings = flaws(self.entrants, [(player, other)])
            cost, choice = (teammates * base + byes) * base + meetings, size - low if player == BYE else low
            graph.add_edge(high, low, weight=cost * size**size + choice * size ** (size - 1 - high))
        matched = sorted(map(sorted, networkx.min_weight_matching(graph)))
        return [(players[high], players[low]) for high, low in matched]
