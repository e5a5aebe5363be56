"""Say where the map campaign stands: its phase, whose go it is, and what is owed."""

from msgspec import structs

from commands.rules.empires import movement, phases
from commands.rules.empires.advice import choices
from commands.rules.empires.battles import banners
from commands.rules.empires.battles.overruns import may_be_overrun
from commands.rules.empires.goes import armies_left, in_secret, movers, pace_of, read_pace, settings, takes_goes
from commands.rules.engine.choices import ANY_TILE, Advice, Choice, for_referee, to_fill_in
from ledger.schema.core.orders import EndTurn, Join
from ledger.schema.empires.events import BannersMet
from ledger.schema.empires.orders import NextPhase, RollMines, RollMoves
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, terms, tr
from ledger.words.text import counted, listing, some, whose
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.empires.progress import phase_title
from projections.views.core.lines import BLANK
from projections.views.core.sentences import versus
from projections.views.empires.sentences import at
from projections.views.telling import long_date

_MINES, _BATTLES = terms("mines", "battles")
_TO_PLACE = phrase("{whose} go to place armies."), phrase("{players} may place armies.")
_TO_MOVE = phrase("{whose} go to move."), phrase("{players} may move.")


def advise(state: State, advice: Advice) -> None:
    players, progress = state.players.active(), state.progress
    for player in [] if settings(state).banners else players:
        is_placing = progress.phase == "placement" and phases.unplaced(state, player)
        if state.armies.roster(player) and not is_placing and not movement.at_home(state, player):
            advice.warnings.append(tr("{player} has no army at home (rule E8).", player=state.name(player)))
    if state.calendar.ending:
        return
    if not players:
        advice.add([to_fill_in(Join(BLANK, capital=ANY_TILE))])
        return
    _advise_phases(state, advice)
    _advise_postponed(state, advice)
    advice.add(choices.routine(state))
    advice.closes_phase = None if progress.phase == phases.PHASES[-1] else NextPhase()
    for player in players:
        if player in progress.late and phases.unplaced(state, player):
            advice.facts.append(tr("{player} may still place armies, in any phase.", player=state.name(player)))
            advice.add([choices.placing(state, player)])
    if progress.phase == "placement" and not state.armies.placed() and state.calendar.season == 1:
        advice.prompt = tr("Add more players, or begin. {prompt}", prompt=advice.prompt)
        advice.add(for_referee(Join(BLANK, capital=ANY_TILE)))


def _advise_phases(state: State, advice: Advice) -> None:
    """Describe the first phase in which something is left to do, and then the way on from it."""
    remaining = phases.PHASES[phases.PHASES.index(state.progress.phase) :]
    is_settled_in_public = settings(state).banners and not in_secret(state)
    for place, phase in enumerate(remaining):
        later = remaining[place:]
        if phase == "war" and state.progress.phase != "war" and is_settled_in_public:
            _advise_settling(state, advice)
            if advice.blocks_turn:
                break
        debts = list(phases.debts(state, phase))
        if not advice.prompt:
            _GUIDES[phase](state, advice)
            advice.phase = advice.short_phase = phase_title(phase, state.rules)
            if phase == "resolution":
                advice.short_phase = _MINES if state.rules.has_mines else _BATTLES
        elif settings(state).is_by_post:
            if NextPhase() not in advice.options:
                advice.add(for_referee(NextPhase()))
            advice.blocks_turn = in_secret(state) or any(any(phases.debts(state, each)) for each in later)
            break
        elif debts:  # the way on, for a table that is done with this phase
            order = debts[0][1]
            if isinstance(order, RollMines) and state.rules.dice.real_only:
                order = structs.replace(order, dice=BLANK)
            advice.add([Choice(None, order, owed=True)])
            fact = tr("An order of a later phase closes this one; armies that are left then hold.")
            advice.facts.append(fact)
        if debts:
            advice.owed += [debt for debt, _ in debts]
            advice.blocks_turn = True
            break
    if advice.phase != phase_title("resolution", state.rules):
        # A postponed battle may be played in any phase, and the rest once nobody can act in this one.
        advice.add(choices.battles(state, advice.open, resolving=False))
        advice.add(choices.spending(state), at_once=0)
        advice.add(choices.expeditions(state), at_once=0)
    if advice.phase == "movement":  # which halted armies alone may be keeping open
        advice.add(choices.challenges(state), at_once=0)


def _advise_postponed(state: State, advice: Advice) -> None:
    for battle in state.progress.postponed_battles():
        game = versus(map(state.name, battle.sides)) + at(battle.tile)
        if battle.until:
            advice.facts.append(tr("Postponed: {game}, until {date}.", game=game, date=long_date(battle.until)))
        else:
            advice.facts.append(tr("Postponed: {game}.", game=game))
        if choices.is_last_turn(state):
            sides = state.names.listing(battle.sides)
            advice.owed.append(tr("The battle between {sides} must be settled in this season", sides=sides))


def _say_whose_go(
    state: State, advice: Advice, waiting: list[PlayerId], prompts: tuple[str, str]
) -> list[PlayerId]:
    """Set the prompt, and return those of the waiting players who may act now."""
    in_turn, at_once = prompts
    if not takes_goes(state):
        advice.prompt = tr(at_once, players=state.names.listing(waiting))
        return waiting
    advice.go, advice.prompt = waiting[0], tr(in_turn, whose=whose(state.name(waiting[0])))
    return waiting[:1]


def _advise_placement(state: State, advice: Advice) -> None:
    if waiting := phases.placers(state):
        acting = _say_whose_go(state, advice, waiting, _TO_PLACE)
        advice.add(choices.placing(state, player, listed=player in acting) for player in waiting)
        for player in acting:
            empire = listing(state.land.tiles_of(player))
            advice.facts.append(tr("{whose} empire: {tiles}.", whose=whose(state.name(player)), tiles=empire))


def _advise_movement(state: State, advice: Advice) -> None:
    if settings(state).is_by_post:
        _advise_movement_by_post(state, advice)
        return
    rolled, waiting = state.progress.rolled, movers(state)
    acting = _say_whose_go(state, advice, waiting, _TO_MOVE) if waiting and not rolled else []
    advice.add(moves := list(choices.moves_at_a_table(state, waiting, acting)))
    for move in moves:
        if move.player and move.army in rolled:
            title = state.names.army_of(move.player, move.army)
            advice.go = move.player
            advice.prompt = tr("{army} can reach {tiles}.", army=title, tiles=listing(move.tiles))
    for player in acting:
        armies = listing(_describe_army(state, army) for army in armies_left(state, player))
        advice.facts.append(tr("{player} has yet to move {armies}.", player=state.name(player), armies=armies))
    if acting and any(move.army and move.in_chat and move.steps is None for move in moves):
        advice.typing_tip = tr("To roll and move in one line, add the tile and your die: TILE --dice 2")
    elif acting:
        advice.typing_tip = tr("To move in one line, add the tile.")
    advice.facts += [advice.typing_tip] if acting else []


def _describe_army(state: State, army: Army) -> str:
    pace = pace_of(state, army)
    shown = counted(pace, "step") if isinstance(pace, int) else str(pace)
    unusual = f" ({shown})" if pace != read_pace(settings(state).movement) else ""
    return tr("{army} on {tile}", army=state.names.army(army.id), tile=army.tile) + unusual


def _advise_movement_by_post(state: State, advice: Advice) -> None:
    advice.add(moves := list(choices.moves_by_post(state)))
    awaited = {move.player for move in moves if move.task}
    if any(isinstance(move.example, RollMoves) for move in moves):
        advice.prompt = tr("Roll for the armies, so that the players can choose where to go.")
    elif players := [player for player in state.players.present() if player in awaited]:
        advice.prompt = tr("{players} may move.", players=state.names.listing(players))
    elif in_secret(state):
        advice.prompt = tr("All orders are in. Close movement, to carry them out.")
    for player in state.players.sheets:
        if armies := [army for army in state.armies.fielded(player) if army.id in state.progress.ordered]:
            advice.ordered += [(player, army.number) for army in armies]
            titles = listing(state.names.army(army.id) for army in armies)
            advice.facts.append(
                tr("Orders are in from {player}: {armies}.", player=state.name(player), armies=titles)
            )
    for move in moves:
        if move.player and move.army and move.steps is not None:
            title, tiles = state.names.army_of(move.player, move.army), some(move.tiles, 40)
            reach = tr("{army} on {tile} can reach {tiles}.", army=title, tile=move.stake, tiles=tiles)
            advice.facts.append(reach)


def _advise_settling(state: State, advice: Advice) -> None:
    """Say what closing the movement phase would bring (E19)."""
    settled = list(banners.settlements(state))
    if settled:
        advice.add([Choice(None, NextPhase(), template=[] if advice.prompt else [NextPhase()])])
    if settled and not advice.prompt:
        advice.phase = advice.short_phase = "movement"
        advice.prompt = tr("Close the movement phase, to settle the tiles where armies stand.")
    for each in settled:
        if isinstance(each, BannersMet):
            sides = state.names.listing(each.sides)
            words = phrase("As armies stand, {sides} will fight at {tile}.")
            if may_be_overrun(state, each):
                words = phrase("As armies stand, {sides} will fight at {tile}, unless one overruns the other.")
            advice.facts.append(tr(words, sides=sides, tile=each.tile))
        else:
            words = phrase("As armies stand, {owner} will take {tile}.")
            advice.facts.append(tr(words, owner=state.name(each.owner), tile=each.tile))
        advice.blocks_turn |= isinstance(each, BannersMet) or each.building == "mine"


def _advise_war(state: State, advice: Advice) -> None:
    advice.add(challenges := list(choices.challenges(state)))
    if not challenges:
        return
    player = challenges[0].player
    advice.go = player if settings(state).strict_order else None
    if challenges[0].owed:
        advice.prompt = tr("{player} must challenge.", player=state.name(player))
    elif any(each.opponents for each in challenges if each.player == player):
        advice.prompt = tr("{player} may challenge.", player=state.name(player))
    else:
        advice.prompt = tr("{player} may stand in for an ally.", player=state.name(player))


def _advise_resolution(state: State, advice: Advice) -> None:
    advice.add(mines := list(choices.mines(state)))
    advice.add(choices.battles(state, advice.open, resolving=True))
    advice.add(choices.spending(state))
    advice.add(expeditions := list(choices.expeditions(state)))
    advice.add([Choice(None, EndTurn(), listed=False, template=[EndTurn()])])  # the core lists it
    business = {
        tr("roll for the mines"): mines,
        tr("record the battles"): state.progress.due_battles(),
        choices.expedition_words(state)[0]: expeditions,
    }
    tasks = ", ".join(task for task, left in business.items() if left).capitalize()
    advice.prompt = tr("{tasks}, then end the turn.", tasks=tasks) if tasks else tr("End the turn.")


_GUIDES = {
    "placement": _advise_placement,
    "movement": _advise_movement,
    "war": _advise_war,
    "resolution": _advise_resolution,
}
