"""Decides claims and buildings, which are an army's expeditions (E13)."""

from collections.abc import Iterator

from msgspec import structs

from commands.rules.empires.phases import enter_phase
from commands.rules.engine.deciding import Amended, Breach, Decision
from commands.rules.land.naming import find_building
from commands.rules.land.tiles import check_passable, tile_change
from ledger.errors import SettingError, Tip
from ledger.schema.empires.events import ExpeditionSent
from ledger.schema.empires.orders import Build, Claim
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import BUILDINGS
from ledger.words.language import phrase, term, tr
from ledger.words.plurals import a_or_an
from ledger.words.text import find, find_term, listing, quoted, suggestion, whose
from projections.state.campaign import State


def _every_kind(rules: Rulebook) -> list[str]:
    return [kind for kind in (*BUILDINGS, *rules.buildings) if kind != "capital"]


def buildable(rules: Rulebook) -> list[str]:
    return [each for each in rules.expeditions if each != "claim"]


def check_expeditions(rules: Rulebook) -> Iterator[SettingError]:
    assert rules.empires
    known, setting = ["claim", *_every_kind(rules)], "empires.expeditions"
    for word in (each for each in rules.empires.expeditions or () if not find(each, known)):
        message = f"{setting} has {quoted(word)}, which is neither claim nor a kind of building (rule E13)."
        yield SettingError(message, f"{suggestion(word, known)} For none at all, write [].", setting)
    if rules.empires.allows("mine") and not rules.has_mines:
        message = "The map campaign needs tables.mines while armies may build mines (rule E11)."
        hint = f'Keep that table, or leave mines out, as in {setting} = ["claim", "city", "fortress"]'
        yield SettingError(message, hint, "tables")


def send_expedition(state: State, player: PlayerId, tile: TileId) -> Decision:
    """Use up this turn's expedition of one of the player's armies on the tile."""
    armies, at_stake = state.armies.on_tile(tile, player), state.progress.at_stake()
    free = [army for army in armies if army.id not in at_stake and army.id not in state.progress.sent]
    yield from check_passable(state, tile)
    if not armies:
        message = tr("{player} has no army on {tile}", player=state.name(player), tile=tile)
        yield Breach("E13", message, tr("An army claims or builds where it stands: campaign map"))
    elif not free:
        if armies[0].id in state.progress.tied_armies():
            rule, words = "E16", phrase("{army} is at stake in a postponed battle")
        elif armies[0].id in at_stake:
            rule, words = "E13", phrase("{army} on {tile} was at stake in a challenge this turn")
        else:
            rule, words = "E13", phrase("{army} on {tile} has already had its expedition this turn")
        yield Breach(rule, tr(words, army=state.names.army_of(player, armies[0].id), tile=tile))
    if enemies := [army for army in state.armies.on_tile(tile) if state.alliances.hostile(player, army.player)]:
        enemy = state.names.army_of(enemies[0].player, enemies[0].id)
        yield Breach("E13", tr("{army} stands on {tile}", army=enemy, tile=tile))
    if free:
        yield ExpeditionSent(free[0].id)


def claim(state: State, order: Claim) -> Decision:
    if "claim" not in state.rules.expeditions:
        yield Breach("E13", tr("Armies claim no tiles in this campaign (empires.expeditions)"))
    yield from enter_phase(state, "resolution")
    if owner := state.land.owners.get(order.tile):
        yield Breach("E13", tr("{tile} already belongs to {owner}", tile=order.tile, owner=state.name(owner)))
    yield from send_expedition(state, order.player, order.tile)
    yield from tile_change(state, order.tile, "claimed", order.player, state.land.buildings.get(order.tile))


def build(state: State, order: Build) -> Decision:
    allowed, known = buildable(state.rules), _every_kind(state.rules)
    kind = find_term(order.building, known) or find_building(order.building, allowed or known)
    yield Amended(order := structs.replace(order, building=kind))
    if kind not in allowed:
        message = phrase("Armies can't build {building} in this campaign (empires.expeditions)")
        hint = Tip(tr("Choose {kinds}.", kinds=listing(map(term, allowed), "or"))) if allowed else ""
        yield Breach("E13", tr(message, building=a_or_an(kind)), hint)
    yield from enter_phase(state, "resolution")
    owner = state.land.owners.get(order.tile)
    if owner != order.player:
        builder = whose(state.name(order.player))
        yield Breach("E13", tr("{tile} is not {whose} to build on", tile=order.tile, whose=builder))
    if building := state.land.buildings.get(order.tile):
        yield Breach("E13", tr("{tile} already has {building}", tile=order.tile, building=a_or_an(building)))
    yield from send_expedition(state, order.player, order.tile)
    yield from tile_change(state, order.tile, "built", owner, order.building)


def open_expeditions(state: State) -> list[Claim | Build]:
    """List a claim or a build for each tile where an army could still make one."""
    orders: list[Claim | Build] = []
    kinds = buildable(state.rules)
    for player, tile in dict.fromkeys((army.player, army.tile) for army in state.armies.fielded() if army.tile):
        attempt = send_expedition(state, player, tile)
        if state.players[player].left or any(isinstance(each, Breach) for each in attempt):
            continue
        if tile not in state.land.owners and "claim" in state.rules.expeditions:
            orders.append(Claim(player, tile))
        elif kinds and state.land.owners.get(tile) == player and tile not in state.land.buildings:
            orders.append(Build(player, tile, kinds[0]))
    return orders
