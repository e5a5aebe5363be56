"""Keeps the knockout's seeds and who is out, from which its whole bracket follows (P5)."""

from msgspec import Struct

from ledger.schema.core.events import BattleFought, KnockoutDrawn, WentThrough
from ledger.schema.ids import NONE, PlayerId
from projections.state.folding import on

KNOCKOUT = "knockout"  # the ending that its final brings
EMPTY = PlayerId(NONE)  # a place that nobody holds


class Match(Struct):
    """A match is a meeting of two places in the bracket. A side or a winner is None until it is known."""

    round_of: int  # how many places its round has: 2 in the final
    seed: int  # the better of its two, as which its winner goes on
    sides: tuple[PlayerId | None, PlayerId | None]
    winner: PlayerId | None = None
    result: BattleFought | WentThrough | None = None  # who meets an empty place wins without one


class Knockout(Struct):
    seeds: tuple[PlayerId, ...] = ()
    exits: dict[PlayerId, BattleFought | WentThrough] = {}  # what put each loser out

    @property
    def champion(self) -> PlayerId | None:
        winner = self.rounds()[-1][0].winner if self.seeds else None
        return None if winner == EMPTY else winner

    @property
    def lasts(self) -> bool:
        return bool(self.seeds) and not self.champion

    def rounds(self) -> list[list[Match]]:
        """List the matches of each round, from the first to the final, and within a round by seed."""
        places: list[PlayerId | None] = [*self.seeds]
        while len(places).bit_count() > 1:
            places.append(EMPTY)
        rounds = []
        while (size := len(places)) > 1:
            matches = [Match(size, at + 1, (places[at], places[-at - 1])) for at in range(size // 2)]
            for match in matches:
                for side, other in (match.sides, match.sides[::-1]):
                    if side == EMPTY:
                        match.winner = other
                    elif side and self.out_in(side) == size:
                        match.winner, match.result = other, self.exits[side]
            rounds.append(matches)
            places = [match.winner for match in matches]
        return rounds

    def out_in(self, player: PlayerId) -> int | None:
        """Return the size of the round in which a player went out, if they have."""
        return self.exits[player].round_of if player in self.exits else None

    @on(KnockoutDrawn)
    def draw(self, event: KnockoutDrawn) -> None:
        self.seeds = tuple(map(PlayerId, event.seeds))

    @on(BattleFought)
    def fight(self, event: BattleFought) -> None:
        if event.round_of:
            self.exits.update((side, event) for side in event.sides if side not in event.winners)

    @on(WentThrough)
    def go_through(self, event: WentThrough) -> None:
        self.exits[event.leaver] = event
