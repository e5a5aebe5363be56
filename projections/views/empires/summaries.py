"""The map campaign's routine, which a post sums up in a line for each player."""

from collections.abc import Sequence

from ledger.schema.core.events import Rolled
from ledger.schema.empires import events as e
from ledger.schema.ids import ArmyId, PlayerId, TileId
from ledger.schema.records import Event
from ledger.words.language import tr, trc
from ledger.words.plurals import amount
from projections.state.campaign import State
from projections.state.land.identities import on_the_last_map
from projections.views.table import Table, bullets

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


def _marches(events: Sequence[Event], state: State) -> Table:
    """List where each army that marched or was placed ended up, after any retreat."""
    went: dict[PlayerId, dict[ArmyId, TileId | None]] = {player: {} for player in state.players.sheets}
    for event in events:
        if isinstance(event, e.ArmyPlaced | e.ArmyMoved):
            stays = isinstance(event, e.ArmyMoved) and event.tile == event.origin
            if event.army in went[event.player] or (is_routine(event) and not stays):
                went[event.player][event.army] = event.tile
    lines = []
    for player, moves in went.items():
        armies = sorted(moves, key=lambda army: state.names.pieces[ArmyId, army].number or 0)
        if ends := [f"{state.names.army(army)} → {moves[army]}" for army in armies if moves[army]]:
            lines.append(f"{state.name(player)}: {', '.join(ends)}")
    return bullets(tr("Armies"), lines)


def _yields(events: Sequence[Event], state: State) -> Table:
    mined: dict[str, dict[str, int]] = {}
    for event in events:
        if isinstance(event, Rolled) and event.player and event.key.startswith("mine:") and not event.spare:
            mined.setdefault(event.player, {})
        elif isinstance(event, e.PoolChanged) and event.how == "gained" and is_routine(event):
            purse = mined.setdefault(event.player, {})
            purse[event.resource] = purse.get(event.resource, 0) + event.amount
    lines = []
    for player in (each for each in state.players.sheets if each in mined):
        gains = ", ".join(amount(gain, resource) for resource, gain in mined[player].items())
        lines.append(f"{state.name(player)}: {gains or trc('from the mines', 'nothing')}")
    return bullets(tr("From the mines"), lines)


def summaries(events: Sequence[Event], state: State) -> list[Table]:
    return [_marches(on_the_last_map(events), state), _yields(events, state)]
