"""Decides a challenge (E9, E10)."""

from commands.rules.empires.battles import fronts as rules
from commands.rules.empires.battles.fronts import Front
from commands.rules.empires.goes import WITHOUT_WAITING, check_present, settings, smallest_first
from commands.rules.empires.phases import enter_phase
from commands.rules.engine.deciding import Breach, ChallengeMade, Deciding, Decision, command
from ledger.errors import Refused, Tip
from ledger.schema.core.orders import Challenge
from ledger.schema.empires.events import Challenged, PassedOver
from ledger.schema.ids import BattleId, PlayerId, TileId
from ledger.words.language import phrase, tr
from ledger.words.text import listing, whose
from projections.state.campaign import State

_MUST_FIGHT = {  # by the line of E10
    1: phrase("{name} must fight {other}, whose {theirs} shares {tile} with {whose} {own}"),
    2: phrase("{name} must fight {other}, whose {theirs} stands on {tile}, in {whose} empire"),
    3: phrase("{name} must fight {other}, in whose empire {whose} {own} stands, on {tile}"),
}


def challenge(state: State, order: Challenge) -> Decision:
    player, opponent = order.player, order.opponent
    if player == opponent or order.ally in (player, opponent):
        raise Refused(tr("A challenge names each player once (rule E9)."), tr("See `campaign status`."))
    if settings(state).banners:
        hint = tr("Armies that share a tile owe a battle once movement closes: campaign next-phase")
        yield Breach("E19", tr("With banners, nobody challenges"), hint)
    yield from enter_phase(state, "war")
    yield from check_present(state, player)
    yield from _wait_for_go(state, player)
    yield from rules.bars_to_challenging(state, player)
    bars = list(rules.bars_to_meeting(state, player, opponent))
    yield from bars
    tile = yield from _choose_tile(state, order, judged=not bars)
    battle = rules.battle_to_join(state, opponent)
    joins = battle is not None and player not in battle.sides and len(battle.sides) < 3
    armies = tuple(army.id for army in state.armies.on_tile(tile, order.ally or player, opponent))
    battle_id = battle.id if battle and joins else BattleId(str(state.entry))
    yield Challenged(battle_id, player, opponent, tile, armies, order.ally, joins)
    yield ChallengeMade((player, opponent), tile, (player,))


def _wait_for_go(state: State, player: PlayerId) -> Decision:
    if not settings(state).strict_order or state.progress.phase != "war":
        return
    if player in state.progress.passed:
        message = tr("{whose} go to challenge has passed", whose=whose(state.name(player)))
        yield Breach("E9", message, tr(WITHOUT_WAITING), "go", too_late=True)
    order = smallest_first(state)
    earlier = order[: order.index(player)] if player in order else []
    waiting = (each for each in earlier if each not in state.progress.passed)
    passed = [each for each in waiting if not rules.has_challenged(state, each)]
    for each in passed:
        if owed := rules.owed_fronts(state, each):
            hint = command(state, owed[0].order(owed)) + "\n" + tr(WITHOUT_WAITING)
            message = tr("{player} goes first, and owes a challenge", player=state.name(each))
            yield Breach("E9", message, hint, "go")
    if passed:
        yield PassedOver(tuple(passed))


def _choose_tile(state: State, order: Challenge, judged: bool) -> Deciding[TileId | None]:
    """Find the tile at stake. E10 is only `judged` if E9 allows the pair, or else that is the breach."""
    if not order.ally and order.opponent in rules.free_opponents(state, order.player):
        if order.tile:
            yield Breach("E18", tr("A free challenge has no tile at stake"), Tip(tr("Leave out --tile.")))
        return order.tile
    fronts = rules.compulsory_fronts(state, order.player) or rules.stand_in_fronts(state, order.player)
    tiles = [front.tile for front in fronts if (front.opponent, front.ally) == (order.opponent, order.ally)]
    if order.tile in tiles or (len(tiles) == 1 and not order.tile):
        return order.tile or tiles[0]
    hint = "\n".join(command(state, front.order(fronts)) for front in fronts[:6])
    if tiles:
        names = {"sides": state.names.listing((order.player, order.opponent)), "tiles": listing(tiles, "or")}
        message = tr("{sides} can fight at {tiles}: say which with --tile", **names)
        if order.tile:
            message = tr("{sides} can fight at {tiles}, not {tile}", tile=order.tile, **names)
        yield Breach(_cite(fronts[0].line), message, hint)
    elif fronts and fronts[0].line < 4 and judged:
        yield Breach(_cite(fronts[0].line), _must_fight(state, fronts[0]), hint)
    elif judged:
        hint = hint or tr("For a friendly: campaign battle … --off-map")
        yield Breach(_cite(4) if order.ally else "E10", _no_front(state, order), hint)
    contacts = rules.contacts(state, order.ally or order.player)
    touching = (each.tile for each in contacts if each.opponent == order.opponent)
    return order.tile or next(iter(tiles), None) or next(touching, None)


def _cite(line: int) -> str:
    return tr("E10, line {line}", line=line)


def _no_front(state: State, order: Challenge) -> str:
    names = {"name": state.name(order.player), "other": state.name(order.opponent)}
    if order.ally:
        return tr("{name} can't stand in for {ally} against {other}", ally=state.name(order.ally), **names)
    return tr(
        "Nothing brings {name} against {other}: no shared tile, and no army in the other's empire", **names
    )


def _must_fight(state: State, front: Front) -> str:
    name, tile = state.name(front.player), front.tile
    own, theirs = (
        listing(state.names.army(army.id) for army in state.armies.on_tile(tile, side)[:1])
        for side in (front.player, front.opponent)
    )
    words = {"name": name, "whose": whose(name), "other": state.name(front.opponent), "tile": tile}
    return tr(_MUST_FIGHT[front.line], **words, own=own, theirs=theirs)
