"""The open fight and what stands on its stage."""

from msgspec import Struct

from ledger.schema.ids import PlayerId
from ledger.schema.monastery.events import (
    Back,
    CellCleared,
    CellFilled,
    CellMoved,
    Effect,
    Element,
    FightEnded,
    FightStarted,
    Piece,
    QiSpent,
    TokenFlipped,
    TokenTaken,
    TrapSprung,
)
from projections.folding import on


class Thing(Struct):
    kind: Piece | Element
    player: PlayerId | None = None
    turned: bool = False
    back: Back | None = None
    effect: Effect | None = None
    flipped_by: PlayerId | None = None


class Stage(Struct):
    fight: FightStarted | None = None
    cells: dict[str, Thing] = {}
    out: list[tuple[PlayerId | None, str]] = []  # pieces that are out for good: player and kind
    taken: list[TokenTaken] = []
    qi: dict[PlayerId, int] = {}

    def committed(self, player: PlayerId, kind: Piece) -> int:
        """A player's pieces that are on the stage or out for good."""
        standing = sum(thing.kind == kind and thing.player == player for thing in self.cells.values())
        return standing + self.out.count((player, kind))

    @on(FightStarted, FightEnded)
    def reset(self, event: FightStarted | FightEnded) -> None:
        self.fight = event if isinstance(event, FightStarted) else None
        self.cells, self.out, self.taken = {}, [], []
        self.qi = dict(self.fight.qi) if self.fight else {}

    @on(QiSpent)
    def spend_qi(self, event: QiSpent) -> None:
        self.qi[event.player] = event.left

    @on(CellFilled)
    def fill(self, event: CellFilled) -> None:
        self.cells[event.cell] = Thing(event.kind, event.player)

    @on(CellMoved)
    def move(self, event: CellMoved) -> None:
        self.cells[event.cell] = self.cells.pop(event.origin)

    @on(CellCleared)
    def clear(self, event: CellCleared) -> None:
        del self.cells[event.cell]
        if event.final:
            self.out.append((event.player, event.kind))

    @on(TrapSprung)
    def spring(self, event: TrapSprung) -> None:
        trap = self.cells[event.cell]
        trap.turned, trap.back = True, trap.back or event.back
        if event.origin:
            del self.cells[event.origin]
        if event.back == "final":
            self.out.append((event.player, event.kind))

    @on(TokenFlipped)
    def flip(self, event: TokenFlipped) -> None:
        token = self.cells[event.cell]
        token.turned, token.effect, token.flipped_by = event.turned, event.effect, event.by

    @on(TokenTaken)
    def take(self, event: TokenTaken) -> None:
        del self.cells[event.cell]
        self.taken.append(event)
