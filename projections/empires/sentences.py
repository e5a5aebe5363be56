"""Sentences for the map campaign."""

from ledger.schema.empires import events as e
from ledger.words.text import listing, whose
from projections.core.names import Cast
from projections.telling import tells, tells_run


@tells_run(e.ArmyPlaced, lambda event: event.player)
def _armies_placed(run: list[e.ArmyPlaced], cast: Cast) -> str:
    armies = (f"army {each.number}{f' ({each.name})' if each.name else ''} on {each.tile}" for each in run)
    return f"{cast.name(run[0].player)} places {listing(armies)}."


@tells(e.MoveRolled)
def _move_rolled(event: e.MoveRolled, cast: Cast) -> str:
    steps = f"{event.steps} step{'' if event.steps == 1 else 's'}"
    return f"{cast.army_of(event.player, event.army)} may go {steps}, and has yet to choose where."


@tells(e.ArmyMoved)
def _army_moved(event: e.ArmyMoved, cast: Cast) -> str:
    army = cast.army_of(event.player, event.army)
    if event.tile is None:
        return f"{army} leaves the map."
    if event.tile == event.origin:
        return f"{army} stays on {event.tile}."
    verb = {"march": "marches", "retreat": "retreats", "edit": "is moved"}[event.cause]
    return f"{army} {verb} {f'from {event.origin} ' if event.origin else ''}to {event.tile}."


@tells(e.ArmiesHeld)
def _armies_held(event: e.ArmiesHeld, cast: Cast) -> str:
    return (
        f"{cast.name(event.player)} holds{' ' if event.armies else ''}{listing(map(cast.army, event.armies))}."
    )


@tells(e.ArmiesLeft)
def _armies_left(event: e.ArmiesLeft, cast: Cast) -> str:
    return f"{whose(cast.name(event.player))} armies disband." if event.player else "All armies leave the map."


@tells(e.PassedOver)
def _passed_over(event: e.PassedOver, cast: Cast) -> str:
    return f"No challenge from {cast.names(event.players, 'or')}."


@tells(e.Challenged)
def _challenged(event: e.Challenged, cast: Cast) -> str:
    where = f" at {event.tile}" if event.tile else ""
    how = f", standing in for {cast.name(event.ally)}" if event.ally else ""
    joins = ", and joins their battle as a third side" if event.joins else ""
    return f"{cast.name(event.challenger)} challenges {cast.name(event.opponent)}{where}{how}{joins}."


@tells(e.BattleLapsed)
def _battle_lapsed(event: e.BattleLapsed, cast: Cast) -> str:
    return f"The battle between {cast.names(event.sides)} lapses unfought."


@tells_run(e.PoolChanged, lambda event: (event.player, event.how, event.tile))
def _pools_changed(run: list[e.PoolChanged], cast: Cast) -> str:
    event, amounts = run[0], listing(f"{each.amount} {each.resource}" for each in run)
    player = cast.name(event.player)
    if event.how == "lapsed":
        return f"{whose(player)} unspent {amounts} lapse."
    if event.how == "gained":
        return f"{player} gains {amounts}."
    return f"{player} spends {amounts}{f' against {cast.names(event.against)}' if event.against else ''}."


@tells(e.AllianceChanged)
def _alliance_changed(event: e.AllianceChanged, cast: Cast) -> str:
    return f"{cast.names(event.players)} {'become allies' if event.allied else 'are allies no more'}."
