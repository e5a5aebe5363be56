"""What a campaign with a map counts for each player."""

from ledger.words.language import things
from projections.state.campaign import CountFunction

COUNTS: dict[str, CountFunction] = {
    "tiles": lambda state, player: state.land.size(player),
    "cities": lambda state, player: len(state.land.built(player, "city")),
    "fortresses": lambda state, player: len(state.land.built(player, "fortress")),
    "mines": lambda state, player: len(state.land.built(player, "mine")),
}
things("tiles", "cities", "fortresses", "mines")
