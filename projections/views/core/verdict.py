"""Where a campaign stands, in one sentence."""

from ledger.words.language import tr
from ledger.words.titles import count_label
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.score import Parting
from projections.views.core.sentences import tied
from projections.views.games import ENDINGS


def verdict(state: State) -> str:
    calendar = state.calendar
    if not calendar.ending:
        return tr("In play: season {season}, turn {turn}.", season=calendar.season, turn=calendar.turn)
    by = calendar.ending.by
    ended = tr("The game has ended: {why}.", why=tr(ENDINGS[by]) if by in ENDINGS else by)
    if calendar.tied:
        return f"{ended} {tied([*map(state.name, calendar.tied)])}"
    if not calendar.winner:
        return ended
    player = state.name(calendar.winner)
    if calendar.tie_winner:
        return f"{ended} {tr('{player} wins the deciding battle.', player=player)}"
    return f"{ended} {tr('{player} wins.', player=player)}"


def parting_text(parting: Parting, names: Names) -> str:
    return tr(
        "{above} is above {below} on {tiebreak}, {higher} to {lower}.",
        above=names.player(parting.above),
        below=names.player(parting.below),
        tiebreak=count_label(parting.by),
        higher=parting.values[0],
        lower=parting.values[1],
    )
