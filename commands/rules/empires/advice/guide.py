"""What `status` says of the map campaign."""

from collections.abc import Callable
from itertools import islice

from msgspec import structs

from commands.rules.empires import movement, phases
from commands.rules.empires.advice.waiting import add_waiting, reach_of
from commands.rules.empires.battles import banners, fronts
from commands.rules.empires.expeditions import open_expeditions
from commands.rules.empires.goes import armies_left, movers, settings, smallest_first, takes_goes
from commands.rules.empires.mines import battles_of, points_for
from commands.rules.empires.movement import at_home
from commands.rules.empires.pace import pace_of, read_pace
from commands.rules.engine.advice import ANY_PLAYER, ANY_TILE, Advice
from ledger.schema.core.orders import Battle, Challenge, EndTurn, Join, Spend
from ledger.schema.empires.events import BannersMet, Phase
from ledger.schema.empires.orders import (
    Build,
    Claim,
    Hold,
    Move,
    NextPhase,
    Place,
    Postpone,
    RollMines,
    RollMoves,
)
from ledger.schema.ids import PlayerId
from ledger.schema.land.events import TileChanged
from ledger.schema.records import Order
from ledger.words.language import phrase, terms, tr
from ledger.words.text import counted, listing, some, whose
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.empires.progress import PHASE_TITLES
from projections.views.core.lines import BLANK, order_line
from projections.views.core.sentences import versus
from projections.views.empires.sentences import at
from projections.views.telling import long_date

_SHORT_TITLES = dict(zip(phases.PHASES, terms("placement", "movement", "war", "mines"), strict=True))
_TO_PLACE = phrase("{whose} go to place armies."), phrase("{players} may place armies.")
_TO_MOVE = phrase("{whose} go to move."), phrase("{players} may move.")


def advise(state: State, advice: Advice) -> None:
    advice.warnings += [
        tr("{player} has no army at home (rule E8).", player=state.name(player))
        for player in state.players.active()
        if not settings(state).banners
        and state.armies.roster(player)
        and not _still_placing(state, player)
        and not at_home(state, player)
    ]
    if state.calendar.ending:
        return
    if not state.players.active():
        advice.options.append(Join(BLANK, capital=ANY_TILE))
        return
    for phase in (later := phases.PHASES[phases.PHASES.index(state.progress.phase) :]):
        if phase == "war" and phase != state.progress.phase and settings(state).banners:
            _settling(state, advice)
            if advice.blocks_turn:
                break
        debts = list(phases.debts(state, phase))
        if not advice.prompt:
            _GUIDES[phase](state, advice)
            add_waiting(state, advice, phase)
            advice.phase = PHASE_TITLES[phase]
            advice.short_phase = _SHORT_TITLES[phase]
        elif settings(state).by_post:
            advice.options += [NextPhase()] * (NextPhase() not in advice.options)
            advice.blocks_turn = any(any(phases.debts(state, each)) for each in later[later.index(phase) :])
            break
        elif debts:  # the way on, for a table that is done with this phase
            advice.options.append(_with_dice(state, debts[0][1]))
            advice.facts.append(
                tr("An order of a later phase closes this one; armies that are left then hold.")
            )
        if debts:
            advice.owed += [debt for debt, _ in debts]
            advice.blocks_turn = True
            break
    _postponed(state, advice)
    for player in state.players.active():
        if player in state.progress.late and phases.unplaced(state, player):
            advice.facts.append(tr("{player} may still place armies, in any phase.", player=state.name(player)))
            advice.options.append(phases.place_at_home(state, player))
    if state.progress.phase == "placement" and not state.armies.placed() and state.calendar.season == 1:
        advice.prompt = tr("Add more players, or begin. {prompt}", prompt=advice.prompt)
        advice.options.append(Join(BLANK, capital=ANY_TILE))


def _postponed(state: State, advice: Advice) -> None:
    turns = state.rules.calendar.turns
    for battle in state.progress.postponed_battles():
        sides, until = tuple(battle.sides), battle.until
        game = versus(map(state.name, sides)) + at(battle.tile)
        advice.facts.append(
            tr("Postponed: {game}, until {date}.", game=game, date=long_date(until))
            if until
            else tr("Postponed: {game}.", game=game)
        )
        advice.options.append(Battle(sides, winner=sides[:1], tile=battle.named_by))
        if turns is not None and state.calendar.turn >= turns:
            names = state.names.listing(sides)
            debt = tr("The battle between {sides} must be settled in this season", sides=names)
            advice.owed.append(debt)
            advice.holds_turn = True
            for side in sides:
                advice.wait_for(side, tr("to play the postponed battle"))


def _still_placing(state: State, player: PlayerId) -> bool:
    return state.progress.phase == "placement" and phases.unplaced(state, player) > 0


def _with_dice(state: State, order: Order) -> Order:
    """Where the ledger may not roll, an order that needs dice has a blank for them."""
    rolls = _rolls(state, state.armies[order.army]) if isinstance(order, Move) else isinstance(order, RollMines)
    return structs.replace(order, dice=BLANK) if rolls and state.rules.dice.real_only else order


def _rolls(state: State, army: Army) -> bool:
    return not isinstance(pace_of(state, army), int)


def _standing(state: State, army: Army) -> str:
    pace = pace_of(state, army)
    shown = counted(pace, "step") if isinstance(pace, int) else str(pace)
    unusual = f" ({shown})" if pace != read_pace(settings(state).movement) else ""
    return tr("{army} on {tile}", army=state.names.army(army.id), tile=army.tile) + unusual


def _whose_go(
    state: State, advice: Advice, waiting: list[PlayerId], prompts: tuple[str, str]
) -> list[PlayerId]:
    strict = takes_goes(state)
    advice.go = waiting[0] if strict else None
    in_turn, at_once = prompts
    advice.prompt = (
        tr(in_turn, whose=whose(state.name(waiting[0])))
        if strict
        else tr(at_once, players=state.names.listing(waiting))
    )
    return waiting[:1] if strict else waiting


def _placement(state: State, advice: Advice) -> None:
    if waiting := phases.placers(state):
        for player in _whose_go(state, advice, waiting, _TO_PLACE):
            empire = listing(state.land.tiles_of(player))
            advice.facts.append(tr("{whose} empire: {tiles}.", whose=whose(state.name(player)), tiles=empire))
            advice.options.append(phases.place_at_home(state, player))
    for player in waiting:
        advice.template.append(f"{state.name(player)} holds {listing(state.land.tiles_of(player))}")
        advice.template.append(Place(player, (ANY_TILE,) * phases.unplaced(state, player)))


def _movement_by_post(state: State, advice: Advice) -> None:
    if not (players := phases.still_to_act(state, "movement")):
        return
    advice.prompt = tr("{players} may move.", players=state.names.listing(players))
    if unrolled := [each for player in players for each in movement.unrolled(state, player)]:
        advice.prompt = tr("Roll for the armies, so that the players can choose where to go.")
        blanks = ",".join(BLANK for _, dice in unrolled for _ in range(dice.count))
        advice.options.append(RollMoves(dice=blanks if state.rules.dice.real_only else None))
        advice.template.append(RollMoves(dice=blanks))
    for player in players:
        for reach in reach_of(state, player):
            army = state.armies[reach.army]
            if reach.steps is not None:
                title, tiles = state.names.army_of(player, army.id), some(reach.tiles, 40)
                advice.facts.append(
                    tr("{army} on {tile} can reach {tiles}.", army=title, tile=army.tile, tiles=tiles)
                )
                advice.unlisted += [Move(player, army.id, tile) for tile in reach.tiles]
            advice.template.append(Move(player, army.id, ANY_TILE))
        mine = (each for each in advice.unlisted if isinstance(each, Move) and each.player == player)
        advice.options += [*islice(mine, 1), Hold(player)]


def _movement(state: State, advice: Advice) -> None:
    if settings(state).by_post:
        _movement_by_post(state, advice)
        return
    for roll in state.progress.rolled.values():
        army = state.armies[roll.army]
        reach = movement.in_reach(state, army, roll.steps)
        advice.go = roll.player
        title = state.names.army_of(roll.player, army.id)
        advice.prompt = tr("{army} can reach {tiles}.", army=title, tiles=listing(reach))
        elsewhere = next((tile for tile in reach if tile != army.tile), army.tile)
        advice.options += [Move(roll.player, army.id, elsewhere), Hold(roll.player, army.id)]
        advice.unlisted += [Move(roll.player, army.id, tile) for tile in reach if tile != elsewhere]
        advice.template.append(Move(roll.player, army.id, ANY_TILE))
    waiting = movers(state)
    if waiting and not state.progress.rolled:
        for player in _whose_go(state, advice, waiting, _TO_MOVE):
            left = armies_left(state, player)
            armies = listing(_standing(state, army) for army in left)
            advice.facts.append(
                tr("{player} has yet to move {armies}.", player=state.name(player), armies=armies)
            )
            advice.options += [*(_with_dice(state, Move(player, army.id)) for army in left), Hold(player)]
        if any(_rolls(state, army) for player in waiting for army in armies_left(state, player)):
            advice.facts.append(tr("To roll and move in one line, add the tile and your die: TILE --dice 2"))
        else:
            advice.facts.append(tr("To move in one line, add the tile."))
    seats = smallest_first(state)
    goes = [
        (state.progress.goes.get(player, 0) + index, seats.index(player), army)
        for player in waiting
        for index, army in enumerate(
            each for each in armies_left(state, player) if each.id not in state.progress.rolled
        )
    ]
    for _, _, army in sorted(goes, key=lambda go: go[:2]):
        advice.template.append(f"from {army.tile}; or: {order_line(Hold(army.player, army.id), state.names)}")
        advice.template.append(
            Move(army.player, army.id, ANY_TILE, dice=BLANK if _rolls(state, army) else None)
        )


def _settling(state: State, advice: Advice) -> None:
    """E19: what closing the movement phase would bring."""
    settled = list(banners.settlements(state))
    if settled:
        advice.options.append(NextPhase())
    if settled and not advice.prompt:
        advice.phase = advice.short_phase = "movement"
        advice.prompt = tr("Close the movement phase, to settle the tiles where armies stand.")
        advice.template.append(NextPhase())
    for each in settled:
        advice.facts.append(_foreseen(state, each))
        advice.blocks_turn |= isinstance(each, BannersMet) or each.building == "mine"


def _foreseen(state: State, outcome: BannersMet | TileChanged) -> str:
    tile = outcome.tile
    if isinstance(outcome, BannersMet):
        sides = state.names.listing(outcome.sides)
        return tr("As armies stand, {sides} will fight at {tile}.", sides=sides, tile=tile)
    return tr("As armies stand, {owner} will take {tile}.", owner=state.name(outcome.owner), tile=tile)


def _call_to_war(player: str, owed: bool, free: bool) -> str:
    if owed:
        return tr("{player} must challenge.", player=player)
    if free:
        return tr("{player} may challenge.", player=player)
    return tr("{player} may stand in for an ally.", player=player)


def _war(state: State, advice: Advice) -> None:
    blocked = False
    for player in smallest_first(state):
        if not fronts.has_a_go(state, player):
            continue
        owed = fronts.owed_fronts(state, player)
        choices = owed or fronts.stand_in_fronts(state, player)
        orders = [front.order(choices) for front in choices]
        free = fronts.free_opponents(state, player)
        # Every pairing would fill the screen, so later players get one example.
        orders += [Challenge(player, opponent) for opponent in free[: 1 if advice.prompt else None]]
        if orders and not advice.prompt:
            advice.go = player if settings(state).strict_order else None
            advice.prompt = _call_to_war(state.name(player), bool(owed), bool(free))
        if not blocked:
            advice.options += orders
        # Later challenges depend on earlier ones, so only the first that is owed is certain.
        certain = orders[:1] if owed and not any(isinstance(line, Order) for line in advice.template) else []
        advice.template += [*certain, *(order_line(order, state.names) for order in orders[len(certain) :])]
        blocked = blocked or (bool(owed) and settings(state).strict_order)


def _resolution(state: State, advice: Advice) -> None:
    miners = [player for player in state.players.present() if phases.unrolled_mines(state, player)]
    battles = state.progress.due_battles()
    advice.options += [_with_dice(state, RollMines(player)) for player in miners]
    for player in miners:
        advice.template.append(RollMines(player, ",".join(BLANK for _ in phases.unrolled_mines(state, player))))
    for battle in battles:
        sides, tile = tuple(battle.sides), battle.named_by
        advice.options += [Battle(sides, winner=(side,), tile=tile) for side in sides]
        advice.options += [Battle(sides, draw=True, tile=tile), Battle(sides, unplayed=True, tile=tile)]
        advice.template.append(Battle(sides, winner=(ANY_PLAYER,), tile=tile))
        (advice.options if settings(state).by_post else advice.unlisted).append(
            Postpone(sides[0], sides[1], tile=tile)
        )
    extras = [*_spending(state), *open_expeditions(state)]
    advice.options += extras
    kinds = [kind for kind in state.rules.building_kinds if kind not in ("capital", "city")]
    sites = (order for order in extras if isinstance(order, Build))
    advice.unlisted += [Build(site.player, site.tile, kind) for site in sites for kind in kinds]
    advice.template += [*(order_line(order, state.names) for order in extras), EndTurn()]
    tasks = [tr("roll for the mines")] * bool(miners) + [tr("record the battles")] * bool(battles)
    tasks += [tr("claim or build")] * any(isinstance(order, Claim | Build) for order in extras)
    advice.prompt = (
        tr("{tasks}, then end the turn.", tasks=", ".join(tasks).capitalize()) if tasks else tr("End the turn.")
    )


def _spending(state: State) -> list[Order]:
    orders: list[Order] = []
    for player in state.players.active():
        battles = [battle for battle in battles_of(state, player) if battle.open]
        for resource in state.pools.resources:
            if battles and (available := points_for(state, player, resource, battles[0])):
                against = (
                    next(side for side in battles[0].sides if side != player) if len(battles) > 1 else None
                )
                orders.append(Spend(player, available, resource, against))
    return orders


_GUIDES: dict[Phase, Callable[[State, Advice], None]] = {
    "placement": _placement,
    "movement": _movement,
    "war": _war,
    "resolution": _resolution,
}
