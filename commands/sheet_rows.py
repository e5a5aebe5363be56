"""Which of a sheet's rows an earlier import has already recorded."""

from collections.abc import Callable

from msgspec import Struct

from commands.readers.results import Result
from ledger.entries import SheetRow
from ledger.orders.core import Battle
from ledger.text import key

UNPLAYED = "unplayed"


class Known(Struct):
    """A row that an earlier import recorded."""

    entry: int
    season: int
    source: SheetRow
    sides: frozenset[str]  # by today's names
    open: bool  # it stands, still unplayed


class SheetGame(Struct):
    result: Result
    order: Battle
    known: Known | None = None

    @property
    def round(self) -> str | None:
        season, turn = self.result.season, self.result.turn
        return None if turn is None else f"S{season}T{turn}" if season else str(turn)

    @property
    def outcome(self) -> str:
        """The result in a form that outlives a rename: the winner's position among the sides."""
        order = self.order
        won = f"{order.sides.index(order.winner[0]) + 1} won" if order.winner else "draw" if order.draw else ""
        return " ".join(filter(None, [won, order.score])) or UNPLAYED


def recognise(games: list[SheetGame], imported: list[Known], sheet: str, season: int) -> None:
    """Pairs rows with earlier imports, by the surest likeness first. Each is paired once."""
    sheet = key(sheet)

    def related(game: SheetGame, known: Known) -> bool:
        day, then = game.result.date, known.source.date
        if day and then and day != then:
            return known.season == season and game.round is not None
        return known.season == season or key(known.source.sheet) == sheet or bool(day and then)

    likenesses: list[tuple[Callable[[SheetGame], object], Callable[[Known], object]]] = [
        (lambda game: (game.round, frozenset(game.order.sides), game.result.date, game.outcome),
         lambda known: (known.source.round, known.sides, known.source.date, known.source.result)),
        (lambda game: (game.round, frozenset(game.order.sides), game.result.date),
         lambda known: (known.source.round, known.sides, known.source.date)),
        (lambda game: (game.round, frozenset(game.order.sides)),
         lambda known: (known.source.round, known.sides)),
        # The same sheet, where an old row has gone and another has come: its turn or a side was edited.
        (lambda game: (sheet, frozenset(game.order.sides), game.result.date, game.outcome),
         lambda known: (key(known.source.sheet), known.sides, known.source.date, known.source.result)),
        (lambda game: (sheet, game.round, game.result.row, game.result.date),
         lambda known: (key(known.source.sheet), known.source.round, known.source.row, known.source.date)),
    ]  # fmt: skip
    unpaired = {known.entry: known for known in imported}
    for index, (of_game, of_known) in enumerate(likenesses):
        if index == 3 and not any(game.known for game in games):
            break  # nothing in common: this is another sheet under the same name
        alike: dict[object, list[Known]] = {}
        for known in unpaired.values():
            alike.setdefault(of_known(known), []).append(known)
        for game in (each for each in games if not each.known):
            candidates = alike.get(of_game(game), [])
            if found := next((each for each in candidates if related(game, each)), None):
                candidates.remove(found)
                game.known = unpaired.pop(found.entry)
