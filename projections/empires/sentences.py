"""Sentences for the map campaign."""

from ledger.schema.empires import events as e
from ledger.words.text import listing, whose
from projections.core.names import Names
from projections.telling import tells, tells_run


@tells_run(e.ArmyPlaced, lambda event: event.player)
def _armies_placed(run: list[e.ArmyPlaced], names: Names) -> str:
    armies = (f"army {each.number}{f' ({each.name})' if each.name else ''} on {each.tile}" for each in run)
    return f"{names.player(run[0].player)} places {listing(armies)}."


@tells(e.MoveRolled)
def _move_rolled(event: e.MoveRolled, names: Names) -> str:
    steps = f"{event.steps} step{'' if event.steps == 1 else 's'}"
    return f"{names.army_of(event.player, event.army)} may go {steps}, and has yet to choose where."


@tells(e.ArmyMoved)
def _army_moved(event: e.ArmyMoved, names: Names) -> str:
    army = names.army_of(event.player, event.army)
    if event.tile is None:
        return f"{army} leaves the map."
    if event.tile == event.origin:
        return f"{army} stays on {event.tile}."
    verb = {"march": "marches", "retreat": "retreats", "edit": "is moved"}[event.cause]
    return f"{army} {verb} {f'from {event.origin} ' if event.origin else ''}to {event.tile}."


@tells(e.ArmiesHeld)
def _armies_held(event: e.ArmiesHeld, names: Names) -> str:
    return f"{names.player(event.player)} holds{' ' if event.armies else ''}{listing(map(names.army, event.armies))}."


@tells(e.ArmiesLeft)
def _armies_left(event: e.ArmiesLeft, names: Names) -> str:
    return (
        f"{whose(names.player(event.player))} armies disband." if event.player else "All armies leave the map."
    )


@tells(e.PassedOver)
def _passed_over(event: e.PassedOver, names: Names) -> str:
    return f"No challenge from {names.listing(event.players, 'or')}."


@tells(e.Challenged)
def _challenged(event: e.Challenged, names: Names) -> str:
    where = f" at {event.tile}" if event.tile else ""
    how = f", standing in for {names.player(event.ally)}" if event.ally else ""
    joins = ", and joins their battle as a third side" if event.joins else ""
    return f"{names.player(event.challenger)} challenges {names.player(event.opponent)}{where}{how}{joins}."


@tells(e.BattleLapsed)
def _battle_lapsed(event: e.BattleLapsed, names: Names) -> str:
    return f"The battle between {names.listing(event.sides)} lapses unfought."


@tells_run(e.PoolChanged, lambda event: (event.player, event.how, event.tile))
def _pools_changed(run: list[e.PoolChanged], names: Names) -> str:
    event, amounts = run[0], listing(f"{each.amount} {each.resource}" for each in run)
    player = names.player(event.player)
    if event.how == "lapsed":
        return f"{whose(player)} unspent {amounts} lapse."
    if event.how == "gained":
        return f"{player} gains {amounts}."
    return f"{player} spends {amounts}{f' against {names.listing(event.against)}' if event.against else ''}."


@tells(e.AllianceChanged)
def _alliance_changed(event: e.AllianceChanged, names: Names) -> str:
    return f"{names.listing(event.players)} {'become allies' if event.allied else 'are allies no more'}."
