"""Lists what the monastery game counts for each player."""

from ledger.words.language import things
from projections.state.campaign import CountFunction

COUNTS: dict[str, CountFunction] = {
    "monastery_kept": lambda state, player: int(not state.monastery[player].fallen),
    "missions_played": lambda state, player: state.monastery[player].played,
    "missions_in_hand": lambda state, player: state.monastery[player].hand,
    "disciples": lambda state, player: len(state.monastery[player].disciples),
}
things("monastery_kept", "missions_played", "missions_in_hand", "disciples", "supplies_below_max")
