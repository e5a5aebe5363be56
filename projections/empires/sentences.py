"""Sentences for the map campaign."""

from ledger.schema.empires import events as e
from ledger.schema.empires.orders import NextPhase
from ledger.words.plurals import amount
from ledger.words.text import counted, listing, whose
from projections.empires.progress import PHASE_TITLES
from projections.telling import Scene, long_date, tells, tells_run


def _armies_placed(run: list[e.ArmyPlaced], scene: Scene) -> str:
    armies = (f"army {each.number}{f' ({each.name})' if each.name else ''} on {each.tile}" for each in run)
    return f"{scene.player(run[0].player)} {'musters' if run[0].mustered else 'places'} {listing(armies)}."


def _move_rolled(event: e.MoveRolled, scene: Scene) -> str:
    steps = f"{event.steps} step{'' if event.steps == 1 else 's'}"
    return f"{scene.army_of(event.player, event.army)} may go {steps}, and has yet to choose where."


def _pace_set(event: e.PaceSet, scene: Scene) -> str:
    who = (
        scene.army_of(event.player, event.army) if event.army else f"{whose(scene.player(event.player))} armies"
    )
    if event.pace == "0":
        return f"{who} can't move this turn."
    pace = counted(int(event.pace), "step") if event.pace.isdigit() else event.pace
    return f"{who} {'moves' if event.army else 'move'} by {pace} this turn."


def _army_moved(event: e.ArmyMoved, scene: Scene) -> str:
    army = scene.army_of(event.player, event.army)
    if event.tile is None:
        return f"{army} leaves the map."
    if event.tile == event.origin:
        return f"{army} stays on {event.tile}."
    verb = {"march": "marches", "retreat": "retreats", "edit": "is moved", "recall": "is recalled"}[event.cause]
    return f"{army} {verb} {f'from {event.origin} ' if event.origin else ''}to {event.tile}."


def _armies_held(event: e.ArmiesHeld, scene: Scene) -> str:
    armies = f" {listing(map(scene.army, event.armies))}" if event.armies else ""
    return f"{scene.player(event.player)} holds{armies}."


def _armies_left(event: e.ArmiesLeft, scene: Scene) -> str:
    if event.player:
        return f"{whose(scene.player(event.player))} armies disband."
    return "All armies leave the map."


def _challenged(event: e.Challenged, scene: Scene) -> str:
    where = f" at {event.tile}" if event.tile else ""
    how = f", standing in for {scene.player(event.ally)}" if event.ally else ""
    joins = ", and joins their battle as a third side" if event.joins else ""
    return f"{scene.player(event.challenger)} challenges {scene.player(event.opponent)}{where}{how}{joins}."


def _banners_met(event: e.BannersMet, scene: Scene) -> str:
    return f"{scene.listing(event.sides)} meet at {event.tile}, and owe a battle."


def _postponed(event: e.Postponed, scene: Scene) -> str:
    where, until = (
        f" at {event.tile}" * bool(event.tile),
        f" until {long_date(event.until)}" if event.until else "",
    )
    return f"The battle between {scene.listing(event.sides)}{where} is postponed{until}."


def _set_aside(run: list[e.PointsSetAside], scene: Scene) -> str:
    amounts = listing(amount(each.amount, each.resource) for each in run)
    return f"{scene.player(run[0].player)} keeps {amounts} for the postponed battle."


def _side_withdrew(event: e.SideWithdrew, scene: Scene) -> str:
    return f"The battle between {scene.listing(event.sides)} goes on without {scene.player(event.player)}."


def _save_reckoned(event: e.SaveReckoned, scene: Scene) -> str:
    return "" if event.rolled else f"{event.tile} holds on {event.needed} or more, which takes no roll."


def _phase_opened(event: e.PhaseOpened, scene: Scene) -> str:
    """Any other order opens a phase in passing, and tells its own story."""
    return (
        f"The turn goes on to {PHASE_TITLES[event.phase]}." if isinstance(scene.step.order, NextPhase) else ""
    )


def _pools_changed(run: list[e.PoolChanged], scene: Scene) -> str:
    event, amounts = run[0], listing(amount(each.amount, each.resource) for each in run)
    player = scene.player(event.player)
    if event.how == "lapsed":
        return f"{whose(player)} unspent {amounts} lapse."
    if event.how == "gained":
        return f"{player} gains {amounts}."
    return f"{player} spends {amounts}{f' against {scene.listing(event.against)}' if event.against else ''}."


def _alliance_changed(event: e.AllianceChanged, scene: Scene) -> str:
    return f"{scene.listing(event.players)} {'become allies' if event.allied else 'are allies no more'}."


TELLERS = (
    tells_run(e.ArmyPlaced, _armies_placed, lambda event: (event.player, event.mustered)),
    tells(e.PaceSet, _pace_set),
    tells(e.MoveRolled, _move_rolled),
    tells(e.ArmyMoved, _army_moved),
    tells(e.ArmiesHeld, _armies_held),
    tells(e.ArmiesLeft, _armies_left),
    tells(e.PassedOver, lambda event, scene: f"No challenge from {scene.listing(event.players, 'or')}."),
    tells(e.Challenged, _challenged),
    tells(e.BannersMet, _banners_met),
    tells(e.Postponed, _postponed),
    tells_run(e.PointsSetAside, _set_aside, lambda event: event.player),
    tells(e.SideWithdrew, _side_withdrew),
    tells(e.SaveReckoned, _save_reckoned),
    tells(e.LandHeld, lambda event, scene: f"{scene.player(event.player)} keeps {event.tile}."),
    tells(e.PhaseOpened, _phase_opened),
    tells(
        e.BattleLapsed, lambda event, scene: f"The battle between {scene.listing(event.sides)} lapses unfought."
    ),
    tells_run(e.PoolChanged, _pools_changed, lambda event: (event.player, event.how, event.tile)),
    tells(e.AllianceChanged, _alliance_changed),
)
