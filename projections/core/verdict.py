"""Where a campaign stands, in one sentence."""

from ledger.words.text import some
from projections.core.names import Names
from projections.games import ENDINGS
from projections.score import Parting
from projections.state import State


def verdict(state: State) -> str:
    calendar = state.calendar
    if not calendar.ending:
        return f"In play: season {calendar.season}, turn {calendar.turn}."
    ended = f"The game has ended: {ENDINGS.get(calendar.ending.by, calendar.ending.by)}."
    if calendar.tied:
        return f"{ended} {some([*map(state.name, calendar.tied)])} are tied, and owe a deciding battle."
    how = " the deciding battle" if calendar.tie_winner else ""
    return f"{ended} {state.name(calendar.winner)} wins{how}." if calendar.winner else ended


def parting_text(parting: Parting, names: Names) -> str:
    above, below = names.player(parting.above), names.player(parting.below)
    values = " to ".join(map(str, parting.values))
    return f"{above} is above {below} on {parting.by.replace('_', ' ')}, {values}."
