"""The map campaign's routine, which a post sums up in a line for each player."""

from collections.abc import Sequence

from ledger.schema.empires import events as e
from ledger.schema.ids import ArmyId, TileId
from ledger.schema.records import Event
from ledger.words.language import tr
from ledger.words.plurals import amount
from projections.posts.model import Part, bullets
from projections.state import State

_ROUTINE = (
    *(e.PhaseOpened, e.MoveRolled, e.ArmiesHeld, e.ArmiesLeft, e.PassedOver),
    *(e.Challenged, e.BannersMet, e.PointsSetAside, e.SaveReckoned),
)


def is_routine(event: Event) -> bool:
    if isinstance(event, e.ArmyPlaced):
        return not event.mustered
    if isinstance(event, e.ArmyMoved):
        return event.cause == "march"
    if isinstance(event, e.PoolChanged):
        return event.how == "lapsed" or (event.how == "gained" and event.tile is not None)
    return isinstance(event, _ROUTINE)


def _marches(events: Sequence[Event], state: State) -> Part:
    went: dict[str, dict[ArmyId, TileId]] = {player: {} for player in state.players.sheets}
    for event in events:
        if isinstance(event, e.ArmyMoved) and event.tile == event.origin:
            continue
        if isinstance(event, e.ArmyPlaced | e.ArmyMoved) and event.tile and is_routine(event):
            went[event.player][event.army] = event.tile
    lines = [
        f"{state.name(player)}: "
        + ", ".join(f"{state.names.army(army)} → {tile}" for army, tile in moves.items())
        for player in state.players.sheets
        if (moves := went[player])
    ]
    return bullets(tr("Armies"), lines)


def _yields(events: Sequence[Event], state: State) -> Part:
    mined: dict[str, dict[str, int]] = {player: {} for player in state.players.sheets}
    for event in events:
        if isinstance(event, e.PoolChanged) and event.how == "gained" and is_routine(event):
            purse = mined[event.player]
            purse[event.resource] = purse.get(event.resource, 0) + event.amount
    lines = [
        f"{state.name(player)}: " + ", ".join(amount(gain, resource) for resource, gain in purse.items())
        for player in state.players.sheets
        if (purse := mined[player])
    ]
    return bullets(tr("From the mines"), lines)


def summaries(events: Sequence[Event], state: State) -> list[Part]:
    return [_marches(events, state), _yields(events, state)]
