"""What every campaign counts for each player."""

from ledger.words.language import things
from projections.state.campaign import CountFunction
from projections.state.numbers import tidy

COUNTS: dict[str, CountFunction] = {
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
things("wins", "draws", "losses", "played", "byes", "forfeits", "scored", "conceded", "difference")
