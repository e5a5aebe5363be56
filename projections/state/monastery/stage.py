"""The open fight and what stands on its stage."""

from msgspec import Struct

from ledger.schema.ids import PlayerId
from ledger.schema.monastery import events as e
from projections.state.folding import on


class Occupant(Struct):
    kind: e.PieceKind | e.Element
    player: PlayerId | None = None
    turned: bool = False
    back: e.Back | None = None
    effect: e.TrackChanges | None = None
    flipped_by: PlayerId | None = None


class Stage(Struct):
    fight: e.FightStarted | None = None
    cells: dict[str, Occupant] = {}
    out: list[tuple[PlayerId | None, str]] = []  # pieces that are out for good: player and kind
    taken: list[e.TokenTaken] = []
    qi: dict[PlayerId, int] = {}

    def committed(self, player: PlayerId, kind: e.PieceKind) -> int:
        """Count a player's pieces that are on the stage or out for good."""
        standing = sum(thing.kind == kind and thing.player == player for thing in self.cells.values())
        return standing + self.out.count((player, kind))

    @on(e.FightStarted, e.FightEnded)
    def reset(self, event: e.FightStarted | e.FightEnded) -> None:
        self.fight = event if isinstance(event, e.FightStarted) else None
        self.cells, self.out, self.taken = {}, [], []
        self.qi = dict(self.fight.qi) if self.fight else {}

    @on(e.QiSpent)
    def spend_qi(self, event: e.QiSpent) -> None:
        self.qi[event.player] = event.left

    @on(e.CellFilled)
    def fill(self, event: e.CellFilled) -> None:
        self.cells[event.cell] = Occupant(event.kind, event.player)

    @on(e.CellMoved)
    def move(self, event: e.CellMoved) -> None:
        self.cells[event.cell] = self.cells.pop(event.origin)

    @on(e.CellCleared)
    def clear(self, event: e.CellCleared) -> None:
        del self.cells[event.cell]
        if event.final:
            self.out.append((event.player, event.kind))

    @on(e.TrapSprung)
    def spring(self, event: e.TrapSprung) -> None:
        trap = self.cells[event.cell]
        trap.turned, trap.back = True, trap.back or event.back
        if event.origin:
            del self.cells[event.origin]
        if event.back == "final":
            self.out.append((event.player, event.kind))

    @on(e.TokenFlipped)
    def flip(self, event: e.TokenFlipped) -> None:
        token = self.cells[event.cell]
        token.turned, token.effect, token.flipped_by = event.turned, event.effect, event.by

    @on(e.TokenTaken)
    def take(self, event: e.TokenTaken) -> None:
        del self.cells[event.cell]
        self.taken.append(event)
