"""Opens and closes the phases of a turn, and finds what is owed in each (E4)."""

from collections.abc import Iterator

from commands.rules.empires.arrival import arrive
from commands.rules.empires.battles.banners import settle_tiles
from commands.rules.empires.battles.fronts import could_challenge, owed_fronts
from commands.rules.empires.goes import armies_left, pace_of, settings, smallest_first
from commands.rules.engine.deciding import Breach, Decision, command
from ledger.errors import Refused
from ledger.schema.core.orders import Battle
from ledger.schema.empires.events import ArmiesHeld, MinesCounted, Phase, PhaseOpened
from ledger.schema.empires.orders import Hold, NextPhase, Place, RollMines
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Order
from ledger.words.language import phrase, term, tr, trn
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.state.empires.progress import phase_title
from projections.views.empires.sentences import at

PHASES: tuple[Phase, ...] = ("placement", "movement", "war", "resolution")
_COULD_STILL = {
    "placement": phrase("{players} could still place armies"),
    "movement": phrase("{players} could still move"),
    "war": phrase("{players} could still challenge"),
}


def unplaced(state: State, player: PlayerId) -> int:
    return max(0, state.progress.quota - len(state.armies.placed(player))) if state.land.size(player) else 0


def _could_place(state: State, player: PlayerId) -> bool:
    return player not in state.progress.late and unplaced(state, player) > 0


def placers(state: State) -> list[PlayerId]:
    """List the players who owe armies, in order. One who has begun goes on, whatever their size is now."""
    owing = [player for player in smallest_first(state) if _could_place(state, player)]
    return sorted(owing, key=lambda player: not state.armies.placed(player))


def place_at_home(state: State, player: PlayerId) -> Place:
    home = state.land.capital(player) or state.land.tiles_of(player)[0]
    return Place(player, (home,) * unplaced(state, player))


def unrolled_mines(state: State, player: PlayerId) -> tuple[TileId, ...]:
    if not state.rules.has_mines:
        return ()
    if state.progress.mines is None:
        return state.land.mines(player)
    return () if player in state.progress.worked else state.progress.mines.get(player, ())


def debts(state: State, phase: Phase) -> Iterator[tuple[str, Order]]:
    """Yield each thing that keeps a phase from closing, with an order that would settle it."""
    if phase == "placement":
        for player in placers(state):
            name, left = state.name(player), unplaced(state, player)
            debt = trn("{player} has {n} army to place", "{player} has {n} armies to place", left, player=name)
            yield debt, place_at_home(state, player)
    elif phase == "movement":
        for roll in () if settings(state).is_by_post else state.progress.rolled.values():
            army = state.names.army_of(roll.player, roll.army)
            yield tr("{army} has its roll but no destination", army=army), Hold(roll.player, roll.army)
    elif phase == "war":
        for player in smallest_first(state):
            if fronts := owed_fronts(state, player):
                opponents = state.names.listing(list(dict.fromkeys(front.opponent for front in fronts)), "or")
                debt = tr("{player} must challenge {opponents}", player=state.name(player), opponents=opponents)
                yield debt, fronts[0].order(fronts)
    else:
        for player in state.players.present():
            name, mines = state.name(player), unrolled_mines(state, player)
            if len(mines) > 1:
                debt = tr("{player} has to roll for the mines on {tiles}", player=name, tiles=listing(mines))
                yield debt, RollMines(player)
            elif mines:
                debt = tr("{player} has to roll for the mine on {tile}", player=name, tile=mines[0])
                yield debt, RollMines(player)
        for battle in state.progress.due_battles():
            result = Battle(tuple(battle.sides), winner=(battle.sides[0],), tile=battle.named_by)
            sides, where = state.names.listing(battle.sides), at(battle.named_by)
            yield tr("The battle between {sides}{where} has no result", sides=sides, where=where), result


def could_move(state: State, player: PlayerId) -> list[Army]:
    rolled = state.progress.rolled
    return [army for army in armies_left(state, player) if army.id in rolled or pace_of(state, army)]


def still_to_act(state: State, phase: Phase) -> list[PlayerId]:
    """List the players who could still place, move or challenge in this phase, by seat (E17)."""
    could = _could_place if phase == "placement" else could_move if phase == "movement" else could_challenge
    return [player for player in state.players.present() if could(state, player)]


def too_early(state: State, phase: Phase) -> str | None:
    """Say who could still act in a phase, so that a later order may not close it. Return None if nobody can."""
    if phase == "movement" and settings(state).secret:
        return tr("orders are secret until the referee closes movement")
    if not (waiting := still_to_act(state, phase)):
        return None
    return tr(_COULD_STILL[phase], players=state.names.listing(waiting))


def close_phase(state: State, phase: Phase) -> Decision:
    for debt, order in debts(state, phase):
        yield Breach("E4", debt, command(state, order), "owed")
    if phase == "movement" and settings(state).secret:
        yield from arrive(state)
    elif phase == "movement" and settings(state).is_by_post:
        rolls = list(state.progress.rolled.values())
        for player in dict.fromkeys(roll.player for roll in rolls):
            yield ArmiesHeld(player, tuple(roll.army for roll in rolls if roll.player == player))


def enter_phase(state: State, phase: Phase, on_purpose: bool = False, may_reveal: bool = False) -> Decision:
    """Close the earlier phases. By post, that is a breach while someone could act, unless `on_purpose`."""
    now, wanted = PHASES.index(state.progress.phase), PHASES.index(phase)
    if wanted < now:
        closed, current = (term(phase_title(each, state.rules)) for each in (phase, state.progress.phase))
        message = tr("The {closed} phase has closed: the turn is at {current}", closed=closed, current=current)
        hint = tr("To put it in where it was forgotten: campaign correct ENTRY --add LINE")
        yield Breach("E4", message, hint)
    if wanted <= now:
        return
    for closing in PHASES[now:wanted]:
        if closing == "movement" and settings(state).secret and not may_reveal:
            message = tr("Orders are secret, so only `next-phase` closes movement")
            yield Breach("E20", message, command(state, NextPhase()))
        elif settings(state).is_by_post and not on_purpose and (early := too_early(state, closing)):
            hint = tr("Wait for their orders, or close the phase: campaign next-phase")
            message = tr("The {closing} phase is still open: {early}", closing=term(closing), early=early)
            yield Breach("E17", message, hint, "go")
        yield from close_phase(state, closing)
        if closing == "movement" and settings(state).banners:
            yield from settle_tiles(state)
    yield PhaseOpened(phase)
    if phase == "resolution":
        mines = {player: state.land.mines(player) for player in state.players.active()}
        yield MinesCounted({player: tiles for player, tiles in mines.items() if tiles})


def next_phase(state: State, order: NextPhase) -> Decision:
    if state.progress.phase == PHASES[-1]:
        raise Refused(tr("This is the turn's last phase (rule E4)."), tr("To close it: campaign end-turn"))
    yield from enter_phase(
        state, PHASES[PHASES.index(state.progress.phase) + 1], on_purpose=True, may_reveal=True
    )
