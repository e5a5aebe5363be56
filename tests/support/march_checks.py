"""What must hold of armies and land across each order of a random campaign (E20 to E23, L5)."""

from collections import Counter

from msgspec import structs

from ledger.schema.empires.events import ArmyMoved, BannersMet, MetOnRoad, Overran
from projections.state.campaign import State


def check_marches(steps):
    """Check the last step against the map before it. Gives a tally of the cases that it met."""
    *earlier, step = (each for each in steps if not each.struck)
    if step.order.command != "leave" and not _events(step, ArmyMoved | Overran):
        return Counter()
    state, met = State().fold(earlier), Counter()
    if step.order.command == "leave":
        return Counter({"land left to a teammate": _check_leaver(state, step)})
    if state.rules.empires.secret and state.progress.phase == "movement":
        met["secret marches"] = _check_secret_marches(state, step)
        met["meetings on the road"] = len(_events(step, MetOnRoad))
    met["overruns"] = _check_overruns(step)
    if state.rules.empires.retreat == "back" and not getattr(step.order, "retreat", None):
        met["retreats"] = _check_retreats(state, step)
    return met


def _events(step, kind):
    return [each for each in step.events if isinstance(each, kind)]


def _moves(step, cause):
    return [each for each in _events(step, ArmyMoved) if each.cause == cause and each.origin != each.tile]


def _check_leaver(state, step):
    players, leaver = state.players, step.order.player
    mates = [each for each in players.active() if each != leaver and players.are_teammates(each, leaver)]
    heir = mates[0] if mates and state.rules.teams.share_land else None
    land = list(state.land.tiles_of(leaver))
    for event in step.events:
        if not event.by_rule:
            state.fold([structs.replace(step, events=(event,))])
    assert all(state.land.owner(tile) == heir for tile in land), "a leaver's land went astray"
    return int(bool(heir and land))


def _check_secret_marches(state, step):
    marches, orders = _moves(step, "march"), state.progress.secret_orders
    assert not marches or step.order.command == "next-phase" or step.force, "an army marched before the close"
    for one in marches:
        assert (orders[one.army].kind, orders[one.army].tile) == ("move", one.tile), "it wasn't ordered there"
        coming = (each.player for each in marches if (each.origin, each.tile) == (one.tile, one.origin))
        assert not any(state.alliances.hostile(one.player, each) for each in coming), "enemies changed places"
    return len(marches)


def _check_overruns(step):
    tiles = {each.tile for each in _events(step, Overran)}
    assert not tiles & {each.tile for each in _events(step, BannersMet)}, "an overrun left a battle owed"
    return len(tiles)


def _check_retreats(state, step):
    retreats = _moves(step, "retreat")
    for event in step.events:
        if event in retreats and event.tile:
            assert not state.rules.bars(state.land.board.terrain[event.tile]), "a retreat to impassable ground"
            there = (each.player for each in state.armies.on_tile(event.tile))
            assert not any(state.alliances.hostile(event.player, each) for each in there), (
                "a retreat to enemies"
            )
        state.fold([structs.replace(step, events=(event,))])
    return len(retreats)
