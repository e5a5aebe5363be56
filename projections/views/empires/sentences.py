"""Puts the map campaign's events into sentences."""

from collections.abc import Iterable

from ledger.schema.empires import events as e
from ledger.schema.empires.orders import NextPhase
from ledger.schema.ids import ArmyId, PlayerId
from ledger.words.language import phrase, term, tr, trc
from ledger.words.plurals import amount
from ledger.words.text import counted, listing, whose
from projections.state.core.names import Names
from projections.state.empires.progress import phase_title
from projections.views.telling import Scene, long_date, says, tells, tells_run

_MOVES = {
    "march": phrase("{army} marches {route}."),
    "retreat": phrase("{army} retreats {route}."),
    "edit": phrase("{army} is moved {route}."),
    "recall": phrase("{army} is recalled {route}."),
}
_MET_ON_ROAD = phrase(
    "{players} would change places between {origin} and {tile}, and meet at {tile} (rule E20)."
)
_SECRET_ORDERS = {
    "move": phrase("{player} orders {armies} to march to {tile}."),
    "hold": phrase("{player} orders {armies} to hold."),
    "support": phrase("{player} orders {armies} to support {tile}."),
}


def army_subject(player: PlayerId, army: ArmyId, names: Names) -> str:
    """Name an army as the subject of a sentence."""
    return trc("as a subject", "{whose} {piece}", whose=whose(names.player(player)), piece=names.army(army))


def amounts_text(amounts: Iterable[tuple[str, int]]) -> str:
    return listing(amount(number, resource).replace("_", " ") for resource, number in amounts)


def _armies_placed(run: list[e.ArmyPlaced], scene: Scene) -> str:
    def placed(event: e.ArmyPlaced) -> str:
        army = tr("army {number}", number=event.number) + (f" ({event.name})" if event.name else "")
        return tr("{piece} on {tile}", piece=army, tile=event.tile)

    words = phrase("{player} musters {armies}.") if run[0].mustered else phrase("{player} places {armies}.")
    return tr(words, player=scene.player(run[0].player), armies=listing(map(placed, run)))


def _outlasts_a_march(roll: e.MoveRolled, scene: Scene) -> bool:
    """Say whether an effect left this roll as it was, and not at the pace that the effect names."""
    paces = (each for each in scene.step.events if isinstance(each, e.PaceSet) and each.player == roll.player)
    return not any(each.army in (None, roll.army) and each.pace == str(roll.steps) for each in paces)


def _move_rolled(event: e.MoveRolled, scene: Scene) -> str:
    army, steps = army_subject(event.player, event.army, scene), counted(event.steps, "step")
    if event.by_rule:
        words = phrase("{army} already has its roll, which stands: it may go {steps}.")
        return tr(words, army=army, steps=steps) if _outlasts_a_march(event, scene) else ""
    return tr("{army} may go {steps}, and has yet to choose where.", army=army, steps=steps)


def _pace_set(event: e.PaceSet, scene: Scene) -> str:
    pace = counted(int(event.pace), "step") if event.pace.isdigit() else event.pace
    if event.army:
        army = army_subject(event.player, event.army, scene)
        if event.pace == "0":
            return tr("{army} can't move this turn.", army=army)
        return tr("{army} moves by {pace} this turn.", army=army, pace=pace)
    player = whose(scene.player(event.player))
    rolls = (each for each in scene.step.events if isinstance(each, e.MoveRolled) and each.by_rule)
    if any(roll.player == event.player and _outlasts_a_march(roll, scene) for roll in rolls):
        return tr("{whose} armies that have no roll yet move by {pace} this turn.", whose=player, pace=pace)
    if event.pace == "0":
        return tr("{whose} armies can't move this turn.", whose=player)
    return tr("{whose} armies move by {pace} this turn.", whose=player, pace=pace)


def _army_moved(event: e.ArmyMoved, scene: Scene) -> str:
    army = army_subject(event.player, event.army, scene)
    if event.refuge == "cut_off":
        return tr(
            "{army} is cut off at {tile}, and leaves the map for the season.", army=army, tile=event.origin
        )
    if event.tile is None:
        return tr("{army} leaves the map.", army=army)
    if event.tile == event.origin:
        return tr("{army} stays on {tile}.", army=army, tile=event.tile)
    route = phrase("from {origin} to {tile}") if event.origin else phrase("to {tile}")
    return tr(_MOVES[event.cause], army=army, route=tr(route, origin=event.origin, tile=event.tile))


def _armies_held(event: e.ArmiesHeld, scene: Scene) -> str:
    player = scene.player(event.player)
    if not event.armies:
        return tr("{player} holds.", player=player)
    return tr("{player} holds {armies}.", player=player, armies=listing(map(scene.army, event.armies)))


def _armies_ordered(event: e.ArmiesOrdered, scene: Scene) -> str:
    if any(isinstance(each, e.SecretOrderGiven) for each in scene.step.events):
        return ""  # the order itself is told
    armies = listing(map(scene.army, event.armies))
    return tr("{player} gives a secret order: {armies}.", player=scene.player(event.player), armies=armies)


def _secret_order(event: e.SecretOrderGiven, scene: Scene) -> str:
    player, armies = scene.player(event.player), listing(map(scene.army, event.armies))
    return tr(_SECRET_ORDERS[event.kind], player=player, armies=armies, tile=event.tile)


def _order_failed(event: e.OrderFailed, scene: Scene) -> str:
    army = army_subject(event.player, event.army, scene)
    return tr("{army} can no longer carry out its order for {tile}.", army=army, tile=event.tile)


def _support_given(event: e.SupportGiven, scene: Scene) -> str:
    army = army_subject(event.player, event.army, scene)
    return tr("{army} holds on {origin}, and supports {tile}.", army=army, origin=event.origin, tile=event.tile)


def _support_cut(event: e.SupportCut, scene: Scene) -> str:
    words = phrase("{army} no longer borders {tile}, so its support doesn't count.")
    if event.attacked:
        words = phrase("{army} faces an enemy, so its support of {tile} doesn't count.")
    return tr(words, army=army_subject(event.player, event.army, scene), tile=event.tile)


def _support_counted(event: e.SupportCounted, scene: Scene) -> str:
    counts = ", ".join(f"{scene.player(player)} {count}" for player, count in event.counts.items())
    return tr("Support at {tile}: {counts}.", tile=event.tile, counts=counts)


def _armies_left(event: e.ArmiesLeft, scene: Scene) -> str:
    if event.player:
        return tr("{whose} armies disband.", whose=whose(scene.player(event.player)))
    return tr("All armies leave the map.")


def _passed_over(event: e.PassedOver, scene: Scene) -> str:
    players = scene.listing(event.players, trc("after a denial", "or"))
    return tr("No challenge from {players}.", players=players)


def at(tile: str | None) -> str:
    """Return " at TILE" for a sentence about a battle, or nothing if it has no tile."""
    return " " + trc("a battle", "at {tile}", tile=tile) if tile else ""


def _challenged(event: e.Challenged, scene: Scene) -> str:
    player, opponent = scene.player(event.challenger), scene.player(event.opponent)
    clauses = [tr("{player} challenges {opponent}{at}", player=player, opponent=opponent, at=at(event.tile))]
    if event.ally:
        clauses.append(tr("standing in for {ally}", ally=scene.player(event.ally)))
    if event.joins:
        clauses.append(tr("and joins their battle as a third side"))
    return ", ".join(clauses) + "."


def _postponed(event: e.Postponed, scene: Scene) -> str:
    sides, where = scene.listing(event.sides), at(event.tile)
    if not event.until:
        return tr("The battle between {sides}{at} is postponed.", sides=sides, at=where)
    day = long_date(event.until)
    return tr("The battle between {sides}{at} is postponed until {day}.", sides=sides, at=where, day=day)


def _set_aside(run: list[e.PointsSetAside], scene: Scene) -> str:
    player, amounts = scene.player(run[0].player), amounts_text((each.resource, each.amount) for each in run)
    return tr("{player} keeps {amounts} for the postponed battle.", player=player, amounts=amounts)


def _save_reckoned(event: e.SaveReckoned, scene: Scene) -> str:
    if event.rolled:
        return ""
    return tr("{tile} holds on {needed} or more, which takes no roll.", tile=event.tile, needed=event.needed)


def _phase_opened(event: e.PhaseOpened, scene: Scene) -> str:
    """Tell of a new phase only for `next-phase`. Any other order opens one in passing."""
    if not isinstance(scene.step.order, NextPhase):
        return ""
    return tr("The turn goes on to {phase}.", phase=term(phase_title(event.phase, scene.rules)))


def _pools_changed(run: list[e.PoolChanged], scene: Scene) -> str:
    event, amounts = run[0], amounts_text((each.resource, each.amount) for each in run)
    player = scene.player(event.player)
    if event.how == "lapsed":
        return tr("{whose} unspent {amounts} lapse.", whose=whose(player), amounts=amounts)
    if event.how == "gained":
        return tr("{player} gains {amounts}.", player=player, amounts=amounts)
    words = phrase("{player} spends {amounts}.")
    if event.against:
        words = phrase("{player} spends {amounts} against {opponents}.")
    return tr(words, player=player, amounts=amounts, opponents=scene.listing(event.against))


TELLERS = (
    tells_run(e.ArmyPlaced, _armies_placed, lambda event: (event.player, event.mustered)),
    tells(e.PaceSet, _pace_set),
    tells(e.MoveRolled, _move_rolled),
    tells(e.ArmyMoved, _army_moved),
    tells(e.ArmiesHeld, _armies_held),
    tells(e.ArmiesOrdered, _armies_ordered),
    tells(e.SecretOrderGiven, _secret_order),
    tells(e.OrderFailed, _order_failed),
    says(e.MetOnRoad, _MET_ON_ROAD),
    tells(e.SupportGiven, _support_given),
    tells(e.SupportCut, _support_cut),
    tells(e.SupportCounted, _support_counted),
    says(e.Overran, phrase("{player} overruns {opponent} at {tile}, with no battle.")),
    tells(e.ArmiesLeft, _armies_left),
    tells(e.PassedOver, _passed_over),
    tells(e.Challenged, _challenged),
    says(e.BannersMet, phrase("{sides} meet at {tile}, and owe a battle.")),
    tells(e.Postponed, _postponed),
    tells_run(e.PointsSetAside, _set_aside, lambda event: event.player),
    says(e.SideWithdrew, phrase("The battle between {sides} goes on without {player}.")),
    tells(e.SaveReckoned, _save_reckoned),
    says(e.LandHeld, phrase("{player} keeps {tile}.")),
    tells(e.PhaseOpened, _phase_opened),
    says(e.BattleLapsed, phrase("The battle between {sides} lapses unfought.")),
    tells_run(e.PoolChanged, _pools_changed, lambda event: (event.player, event.how, event.tile)),
    says(e.AllianceChanged, phrase("{players} are allies no more."), allied=phrase("{players} become allies.")),
)
