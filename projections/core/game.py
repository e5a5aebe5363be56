"""What every campaign counts, and what its rolls are for."""

from ledger.schema.core.events import Rolled
from ledger.schema.core.orders import ImportDice, Roll
from ledger.schema.core.settings import Row
from ledger.words.text import find, listing
from projections.core.sentences import TELLERS
from projections.game import Count, Game, tidy
from projections.telling import Scene

COUNTS: dict[str, Count] = {
    "wins": lambda state, player: state.players[player].wins,
    "draws": lambda state, player: state.players[player].draws,
    "losses": lambda state, player: state.players[player].losses,
    "played": lambda state, player: state.players[player].played,
    "byes": lambda state, player: state.players[player].byes,
    "forfeits": lambda state, player: state.players[player].forfeits,
    "scored": lambda state, player: tidy(state.players[player].scored),
    "conceded": lambda state, player: tidy(state.players[player].conceded),
    "difference": lambda state, player: tidy(state.players[player].scored - state.players[player].conceded),
}
ENDINGS = {"calendar": "its last season is over", "referee": "the referee stopped play"}


class CoreGame(Game):
    tellers, counts, endings = TELLERS, COUNTS, ENDINGS

    def purpose(self, roll: Rolled, scene: Scene) -> str | None:
        match roll.key, scene.step.order:
            case "roll", Roll(what=what, purpose=purpose):
                table = scene.rules and find(what, scene.rules.tables)
                return purpose or (f"the {table} table" if table else None)
            case "log", ImportDice(log=log):
                return f"the log {log}"
        return "the first move" if roll.key == "lot" else None

    def row_text(self, roll: Rolled, row: Row) -> str | None:
        if roll.key != "roll":
            return None
        yields = listing(f"{amount} {resource}" for resource, amount in row.yields.items())
        return f"{row.text} ({yields})" if row.text and yields else row.text or yields
