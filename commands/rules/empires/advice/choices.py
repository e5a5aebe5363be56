"""List what may be done in each phase of the map campaign, whoever's go it is."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from commands.rules.core.choices import results_of
from commands.rules.empires import movement, phases
from commands.rules.empires.battles import fronts
from commands.rules.empires.expeditions import buildable, open_expeditions
from commands.rules.empires.goes import (
    armies_left,
    farthest,
    in_secret,
    pace_of,
    settings,
    smallest_first,
    steps_of,
    without_orders,
)
from commands.rules.empires.mines import battles_of, points_for
from commands.rules.engine.choices import ANY_PLAYER, ANY_TILE, Choice
from ledger.schema.core.orders import Battle, Challenge, Spend
from ledger.schema.empires.events import PaceSet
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
    Support,
)
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event
from ledger.words.language import keyword, tr, trn
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.state.empires.armies import Army
from projections.state.house.compiler import compiler_for
from projections.state.house.evaluator import Evaluator
from projections.views.core.lines import BLANK, order_line


def placing(state: State, player: PlayerId, listed: bool = True) -> Choice:
    left, land = phases.unplaced(state, player), state.land.tiles_of(player)
    choice = Choice(player, phases.place_at_home(state, player), "tile", lambda: land, most=left, listed=listed)
    choice.task = trn("to place {n} army", "to place {n} armies", left)
    choice.caption = tr("{player} may place on", player=state.name(player))
    if player not in state.progress.late:
        choice.owed, choice.automatic = True, "phase"
        choice.template = [f"{state.name(player)} holds {listing(land)}", Place(player, (ANY_TILE,) * left)]
    return choice


def _move_and_hold(
    state: State, army: Army, movable: list[Army], evaluator: Evaluator | None = None
) -> tuple[Choice, Choice]:
    """Make an army's two choices, unlisted. `movable` has those of its player's armies that aren't halted."""
    player, steps, can_move = army.player, steps_of(state, army), army in movable
    # An army with no roll yet is given the reach of its best.
    most = farthest(pace_of(state, army)) if steps is None else steps
    reach = partial(movement.in_reach, state, army, most, evaluator)
    move = Choice(player, Move(player, army.id), "tile", reach, stake=army.tile, listed=False, in_chat=can_move)
    move.army, move.pace, move.template = army.id, str(pace_of(state, army)), [Move(player, army.id, ANY_TILE)]
    if can_move:
        awaited = [state.names.army(each.id) for each in without_orders(state, movable)]
        move.task = tr("to move {armies}", armies=listing(awaited)) if awaited else ""
        move.steps = steps
    if steps is not None and (settings(state).is_by_post or army.id in state.progress.rolled):
        elsewhere = next((tile for tile in move.tiles if tile != army.tile), army.tile)
        move.example = Move(player, army.id, elsewhere)
    elif steps is None and state.rules.dice.real_only:
        move.example = Move(player, army.id, dice=BLANK)
    return move, Choice(player, Hold(player, army.id), listed=False, in_chat=can_move)


def supporting(state: State, army: Army) -> Iterator[Choice]:
    """Yield the army's choice of a tile to back up, in a club whose rules give support any use (E23)."""
    if compiler_for(state.rules).uses_support and (tiles := movement.supportable(state, army)):
        order = Support(army.player, army.id, tiles[0])
        yield Choice(army.player, order, "tile", tiles.copy, stake=army.tile, listed=False)


def moves_after(state: State, player: PlayerId, events: list[Event]) -> list[Choice]:
    """List the moves of the player's armies to which these events would give a new pace (H6)."""
    paced = {each.army for each in events if isinstance(each, PaceSet) and each.player == player}
    if not paced:
        return []
    draft = state.draft()
    for event in events:
        draft.apply(event)
    # An army that these events muster is not yet on the page, and has no move to change.
    present = (army for army in armies_left(draft, player) if army.id in state.armies.by_id)
    armies = (army for army in present if army.id in paced or None in paced)
    return [_move_and_hold(draft, army, phases.could_move(draft, player))[0] for army in armies]


def moves_by_post(state: State) -> Iterator[Choice]:
    players, evaluator = phases.still_to_act(state, "movement"), Evaluator(state)
    if unrolled := [dice for player in players for _, dice in movement.unrolled(state, player)]:
        blanks = ",".join(BLANK for dice in unrolled for _ in range(dice.count))
        roll = RollMoves(dice=blanks if state.rules.dice.real_only else None)
        yield Choice(None, roll, template=[RollMoves(dice=blanks)])
    for player in players:
        armies = phases.could_move(state, player)
        awaited = without_orders(state, armies)  # the others' orders may still be replaced (E20)
        example = next((army for army in awaited if steps_of(state, army) is not None), None)
        for army in armies:
            move, hold = _move_and_hold(state, army, armies, evaluator)
            move.listed = army is example
            move.template = move.template if army in awaited else ()
            yield from (move, hold, *supporting(state, army))
        rest = without_orders(state, armies_left(state, player))
        if awaited and not (in_secret(state) and any(steps_of(state, army) is None for army in rest)):
            yield Choice(player, Hold(player), in_chat=len(awaited) > 1)


def moves_at_a_table(state: State, waiting: list[PlayerId], acting: list[PlayerId]) -> Iterator[Choice]:
    """Yield the armies' choices in the order of their goes (E6). An army that has its roll comes first."""
    rolled = state.progress.rolled
    for roll in rolled.values():
        move, hold = _move_and_hold(state, state.armies[roll.army], phases.could_move(state, roll.player))
        move.listed = move.owed = hold.listed = hold.owed = True
        hold.automatic = "phase"
        yield from (move, hold, *supporting(state, state.armies[roll.army]))
    seats, goes = smallest_first(state), []
    for player in waiting:
        movable = phases.could_move(state, player)
        armies = [army for army in armies_left(state, player) if army.id not in rolled]
        for go, army in enumerate(armies, state.progress.goes.get(player, 0)):
            move, hold = _move_and_hold(state, army, movable)
            move.listed = player in acting
            move.template = [
                f"from {army.tile}; or: {order_line(hold.example, state.names)}",
                Move(player, army.id, ANY_TILE, dice=BLANK if steps_of(state, army) is None else None),
            ]
            goes.append(((go, seats.index(player)), [move, hold, *supporting(state, army)]))
    for _, own in sorted(goes, key=lambda each: each[0]):
        yield from own
    for player in waiting:
        several = len(phases.could_move(state, player)) > 1
        hold = Choice(player, Hold(player), listed=player in acting, in_chat=several)
        hold.automatic = "phase" if hold.listed else None  # so that the moves behind this go are played
        yield hold


def routine(state: State) -> Iterator[Choice]:
    """Yield the referee's step that needs nobody's choice, if the present phase has one (T2)."""
    phase, players = state.progress.phase, state.players.present()
    order: NextPhase | RollMoves | RollMines
    if phase == "resolution":
        order, is_due = RollMines(), any(phases.unrolled_mines(state, each) for each in players)
    elif not phases.still_to_act(state, phase):
        order, is_due = NextPhase(), not (phase == "movement" and settings(state).secret)
    else:
        rolls_together = phase == "movement" and settings(state).is_by_post
        order = RollMoves()
        is_due = rolls_together and any(any(movement.unrolled(state, each)) for each in players)
    if is_due:
        yield Choice(None, order, automatic="now", listed=False, in_chat=False)


def _challenges_of(state: State, player: PlayerId) -> Iterator[Choice]:
    owed, task = fronts.compulsory_fronts(state, player), tr("to challenge, if they wish")
    if owed:
        opponents = dict.fromkeys(front.opponent for front in owed)
        task = tr("to challenge {players}", players=state.names.listing(opponents, "or"))
    open_fronts = owed or fronts.stand_in_fronts(state, player)
    for front in open_fronts:
        order = front.order(open_fronts)
        choice = Choice(player, order, stake=front.tile, owed=bool(owed), task=task)
        choice.automatic = "phase" if owed else None
        if order.tile or order.ally:  # a post needn't spell out a plain challenge
            names = {"player": state.name(player), "opponent": state.name(front.opponent)}
            choice.caption = tr("{player} may challenge {opponent}", **names)
            choice.caption += f" {keyword('--for')} {state.name(order.ally)}" if order.ally else ""
            choice.detail = f"{keyword('--tile')} {front.tile}" if order.tile else front.tile
        yield choice
    if free := fronts.free_opponents(state, player):
        yield Choice(player, Challenge(player, free[0]), "opponent", free.copy, task=task)


def challenges(state: State) -> Iterator[Choice]:
    is_owed, blocked, first = False, False, None
    for player in (each for each in smallest_first(state) if fronts.has_a_go(state, each)):
        for choice in _challenges_of(state, player):
            # Later challenges depend on earlier ones, so only the first that is owed is certain.
            is_certain = choice.owed and not is_owed
            choice.template = [choice.example if is_certain else order_line(choice.example, state.names)]
            choice.listed = not blocked
            is_owed = is_owed or choice.owed
            first = first or player
            yield choice
            if player == first:  # every pairing would fill the screen, so later players get one example
                for order in choice.orders()[1:]:
                    yield Choice(player, order, template=[order_line(order, state.names)], in_chat=False)
        blocked = is_owed and settings(state).strict_order


def mines(state: State) -> Iterator[Choice]:
    for player in state.players.present():
        if tiles := phases.unrolled_mines(state, player):
            order = RollMines(player, BLANK if state.rules.dice.real_only else None)
            template = [RollMines(player, ",".join(BLANK for _ in tiles))]
            task = tr("to roll for mines")
            yield Choice(player, order, owed=True, task=task, template=template, in_chat=False)


def battles(state: State, games: list[OpenGame], resolving: bool) -> Iterator[Choice]:
    """Yield the ways to settle each open battle. Those of this turn are listed only in its last phase."""
    for index, (battle, game) in enumerate(zip(state.progress.open_battles(), games, strict=False)):
        sides, tile, is_due = game.sides, battle.named_by, resolving and not game.postponed
        results = results_of(state, game, index, tile)
        for result in results:
            result.listed = is_due and result.player == sides[0]
            result.owed = not game.postponed or is_last_turn(state)
            if game.postponed and result.owed:
                result.task = tr("to play the postponed battle")
        results[0].listed = is_due or game.postponed
        yield from results
        if is_due:
            blank = Battle(sides, winner=(ANY_PLAYER,), tile=tile)
            yield Choice(None, Battle(sides, unplayed=True, tile=tile), game=index, owed=True, template=[blank])
        for player, opponent in (sides[:2], sides[1::-1]):
            listed = is_due and settings(state).is_by_post and player == sides[0]
            order = Postpone(player, opponent, tile=tile)
            choice = Choice(player, order, stake=game.tile, game=index, listed=listed, in_chat=len(sides) == 2)
            choice.automatic = "turn" if is_due and not is_last_turn(state) else None
            yield choice


def is_last_turn(state: State) -> bool:
    turns = state.rules.calendar.turns
    return turns is not None and state.calendar.turn >= turns


def spending(state: State) -> Iterator[Choice]:
    for player in state.players.active():
        battles = battles_of(state, player)
        for battle in battles:  # spending may follow the result, though `status` no longer lists it
            is_one_of_several = sum(each.open or not battle.open for each in battles) > 1
            against = next(side for side in battle.sides if side != player) if is_one_of_several else None
            for resource in state.pools.resources:
                if most := points_for(state, player, resource, battle):
                    order = Spend(player, most, resource, against, tile=battle.named_by if against else None)
                    template = [order_line(order, state.names)] if battle.open else []
                    yield Choice(player, order, most=most, listed=battle.open, template=template)


def expedition_words(state: State) -> tuple[str, str]:
    """Word what armies may do, for the referee's prompt and as a player's task."""
    if not buildable(state.rules):
        return tr("claim tiles"), tr("to claim, if they wish")
    if "claim" not in state.rules.expeditions:
        return tr("put up buildings"), tr("to build, if they wish")
    return tr("claim or build"), tr("to claim or build, if they wish")


def expeditions(state: State) -> Iterator[Choice]:
    """Yield every claim, and every building on every site. One building is listed for each site."""
    kinds = buildable(state.rules)
    for site in open_expeditions(state):
        name, task = state.name(site.player), expedition_words(state)[1]
        choice = Choice(site.player, site, stake=site.tile, task=task, detail=site.tile)
        choice.template = [order_line(site, state.names)]
        if isinstance(site, Claim):
            yield structs.replace(choice, caption=tr("{player} may claim", player=name))
            continue
        choice.caption = tr("{player} may build on", player=name)
        for order in (Build(site.player, site.tile, kind) for kind in kinds):
            yield choice if order == site else structs.replace(choice, example=order, listed=False, template=())
