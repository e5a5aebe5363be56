"""The players, their tracks and their results."""

from msgspec import Struct

from ledger.events.core import BattleFought, Joined, Left, Renamed, Skipped, TrackChanged, TurnStarted
from projections.folds.fold import on


class Sheet(Struct):
    id: str
    name: str
    colour: str | None
    tracks: dict[str, int]
    left: bool = False
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Players(Struct):
    sheets: dict[str, Sheet] = {}  # in seating order
    skipped: set[str] = set()

    def __getitem__(self, player: str) -> Sheet:
        return self.sheets[player]

    def active(self) -> list[str]:
        return [sheet.id for sheet in self.sheets.values() if not sheet.left]

    def present(self) -> list[str]:
        return [player for player in self.active() if player not in self.skipped]

    def level(self, player: str, track: str) -> int:
        return self.sheets[player].tracks.get(track, 0)

    @on(Joined)
    def join(self, event: Joined) -> None:
        self.sheets[event.player] = Sheet(event.player, event.name, event.colour, dict(event.tracks))

    @on(Left)
    def leave(self, event: Left) -> None:
        self.sheets[event.player].left = True

    @on(Skipped)
    def skip(self, event: Skipped) -> None:
        self.skipped.add(event.player)

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.skipped = set()

    @on(Renamed)
    def rename(self, event: Renamed) -> None:
        self.sheets[event.player].name = event.name

    @on(TrackChanged)
    def change_track(self, event: TrackChanged) -> None:
        self.sheets[event.player].tracks[event.track] = event.level

    @on(BattleFought)
    def count_battle(self, event: BattleFought) -> None:
        if event.outcome == "unplayed":
            return
        for side in event.sides:
            if event.outcome == "drawn":
                self.sheets[side].draws += 1
            elif side in event.winners:
                self.sheets[side].wins += 1
            else:
                self.sheets[side].losses += 1
