"""Keeps the players, their tracks and their results."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from ledger.schema.core import events as e
from ledger.schema.ids import PlayerId
from ledger.words.scores import points_of
from ledger.words.text import key
from projections.state.folding import on

Share = tuple[float, float]  # scored and conceded
Scoreline = frozenset[tuple[frozenset[PlayerId], float]]


class PlayerSheet(Struct):
    id: PlayerId
    name: str
    colour: str | None
    tracks: dict[str, int]
    left: bool = False
    team: str | None = None
    handle: str | None = None
    wins: int = 0
    draws: int = 0
    losses: int = 0
    bye_results: tuple[str, ...] = ()  # win, draw or loss
    forfeits: int = 0
    scored: float = 0
    conceded: float = 0
    figures: dict[str, Share] = {}
    joined_as: str = ""
    group: str | None = None

    @property
    def byes(self) -> int:
        return len(self.bye_results)

    @property
    def played(self) -> int:
        return self.wins + self.draws + self.losses - self.byes

    @property
    def difference(self) -> float:
        return self.scored - self.conceded


class Players(Struct):
    sheets: dict[PlayerId, PlayerSheet] = {}  # in seating order
    skipped: set[PlayerId] = set()
    away: dict[PlayerId, int] = {}  # for how many turns after this one
    by_name: dict[str, PlayerId] = {}
    battles: list[e.BattleFought] = []  # those with a result, but for a knockout's
    unplayed: list[tuple[PlayerId, ...]] = []  # the sides of the others
    earlier: int = 0  # how many of the battles came before this turn
    byes_this_turn: set[PlayerId] = set()
    scores_this_turn: set[Scoreline] = set()

    def __getitem__(self, player: PlayerId) -> PlayerSheet:
        return self.sheets[player]

    def called(self, name: str) -> PlayerId | None:
        return self.by_name.get(key(name))

    def active(self) -> list[PlayerId]:
        return [sheet.id for sheet in self.sheets.values() if not sheet.left]

    def present(self) -> list[PlayerId]:
        """List the players who have neither left nor been skipped in this turn."""
        return [player for player in self.active() if player not in self.skipped]

    def teams(self) -> dict[str, list[PlayerId]]:
        """List each team's members who haven't left."""
        found: dict[str, list[PlayerId]] = {}
        for sheet in self.sheets.values():
            if sheet.team and not sheet.left:
                found.setdefault(sheet.team, []).append(sheet.id)
        return found

    def groups(self) -> dict[str | None, list[PlayerId]]:
        """List each group's members who haven't left, by seat. Those in no group are under None (P2)."""
        found: dict[str | None, list[PlayerId]] = {}
        for player in self.active():
            found.setdefault(self.sheets[player].group, []).append(player)
        return found

    def are_teammates(self, player: PlayerId, other: PlayerId) -> bool:
        team = self.sheets[player].team
        return team is not None and player != other and team == self.sheets[other].team

    def level(self, player: PlayerId, track: str) -> int:
        return self.sheets[player].tracks.get(track, 0)

    @on(e.Joined)
    def join(self, event: e.Joined) -> None:
        self.sheets[event.player] = PlayerSheet(event.player, event.name, event.colour, dict(event.tracks))
        self.sheets[event.player].joined_as = event.name
        self.by_name[key(event.name)] = event.player

    @on(e.Left)
    def leave(self, event: e.Left) -> None:
        self.sheets[event.player].left = True

    @on(e.Returned)
    def come_back(self, event: e.Returned) -> None:
        sheet = self.sheets[event.player]
        sheet.left, sheet.colour = False, event.colour or sheet.colour

    @on(e.AbsenceEnded, e.Returned)
    def end_absence(self, event: e.AbsenceEnded | e.Returned) -> None:
        self.skipped.discard(event.player)
        self.away.pop(event.player, None)

    @on(e.Skipped)
    def skip(self, event: e.Skipped) -> None:
        self.skipped.add(event.player)
        self.away[event.player] = event.turns - 1

    @on(e.HandleChanged)
    def change_handle(self, event: e.HandleChanged) -> None:
        self.sheets[event.player].handle = event.handle

    @on(e.TurnStarted)
    def start_turn(self, event: e.TurnStarted) -> None:
        self.skipped, self.earlier = set(), len(self.battles)
        self.byes_this_turn, self.scores_this_turn = set(), set()

    @on(e.TeamChanged)
    def change_team(self, event: e.TeamChanged) -> None:
        self.sheets[event.player].team = event.team

    @on(e.GroupChanged)
    def change_group(self, event: e.GroupChanged) -> None:
        for player in event.players:
            self.sheets[player].group = event.group

    @on(e.Renamed)
    def rename(self, event: e.Renamed) -> None:
        self.by_name.pop(key(self.sheets[event.player].name), None)
        self.sheets[event.player].name, self.by_name[key(event.name)] = event.name, event.player

    @on(e.TrackChanged)
    def change_track(self, event: e.TrackChanged) -> None:
        if not event.unit:
            self.sheets[event.player].tracks[event.track] = event.level

    @on(e.ByeGiven)
    def count_bye(self, event: e.ByeGiven) -> None:
        sheet = self.sheets[event.player]
        self.byes_this_turn.add(event.player)
        sheet.bye_results += (event.counts_as or "win",)
        if event.counts_as == "draw":
            sheet.draws += 1
        elif event.counts_as == "loss":
            sheet.losses += 1
        else:
            sheet.wins += 1

    @on(e.BattleFought)
    def count_battle(self, event: e.BattleFought) -> None:
        if event.outcome == "unplayed":
            self.unplayed.append(event.sides)
            return
        if event.score:
            self.scores_this_turn.add(scoreline(event))
        if event.round_of:  # a knockout's result adds to no count (P5)
            return
        self.battles.append(event)
        for player in event.sides:
            sheet, result = self.sheets[player], event.result_of(player)
            if result == "won":
                sheet.wins += 1
            elif result == "drawn":
                sheet.draws += 1
            else:
                sheet.losses += 1
                if player in event.forfeits:
                    sheet.forfeits += 1
        if event.score:
            self._count_score(event)
        for name in event.figures or ():
            for player, (own, against) in figure_shares(event, name).items():
                figures = self.sheets[player].figures
                so_far = figures.get(name, (0, 0))
                figures[name] = so_far[0] + own, so_far[1] + against

    def _count_score(self, event: e.BattleFought) -> None:
        if event.teams or event.forfeits:
            shares: Iterable[tuple[PlayerId, Share]] = battle_shares(event).items()
        else:  # the usual case, of which a long replay has thousands
            shares = zip(event.sides, _shares(event.score or ""), strict=False)
        for player, (scored, conceded) in shares:
            sheet = self.sheets[player]
            sheet.scored += scored
            sheet.conceded += conceded


@lru_cache(maxsize=1024)
def _shares(score: str) -> list[Share]:
    return against_the_best(points_of(score))


def against_the_best(points: Sequence[float]) -> list[Share]:
    """Pair each side's points with those of the best other side. A lone side gets no pair."""
    if len(points) < 2:
        return []
    *_, second, best = sorted(points)
    return [(each, second if each == best else best) for each in points]


def battle_shares(event: e.BattleFought) -> dict[PlayerId, Share]:
    """Find what each player scored and conceded. Forfeits don't count, so a walkover adds nothing."""
    all_scores = zip(event.lineup, event.points, strict=False)
    scores = [(side, points) for side, points in all_scores if side[0] not in event.forfeits]
    shares = zip(scores, against_the_best([points for _, points in scores]), strict=False)
    return {player: share for (side, _), share in shares for player in side}


def scoreline(battle: e.BattleFought) -> Scoreline:
    """Return each side with its score, in a form that is the same whichever side was named first."""
    return frozenset(zip(map(frozenset, battle.lineup), battle.points, strict=False))


def place_in(battle: e.BattleFought, player: PlayerId) -> int:
    """Find where the player's side finished (C21). A side that forfeited is last, and ahead of nobody."""
    if player in battle.forfeits:
        return len(battle.lineup)
    if not battle.score:
        return 2 if battle.outcome == "won" and player not in battle.winners else 1
    scores = dict(zip(battle.lineup, battle.points, strict=False))
    own = next((points for side, points in scores.items() if player in side), 0)
    return 1 + sum(points > own for side, points in scores.items() if side[0] not in battle.forfeits)


def figure_shares(event: e.BattleFought, name: str) -> dict[PlayerId, Share]:
    """Find each player's own value of a battle's figure, and the best value against them."""
    shares = _shares(event.figures[name]) if event.figures and name in event.figures else []
    return {player: share for side, share in zip(event.lineup, shares, strict=False) for player in side}
