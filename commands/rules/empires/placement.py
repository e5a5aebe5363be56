"""Places armies at the start of a season (E5)."""

from commands.rules.empires.goes import WITHOUT_WAITING, settings, takes_goes
from commands.rules.empires.phases import enter_phase, place_at_home, placers
from commands.rules.engine.deciding import Breach, Decision, command
from ledger import limits
from ledger.errors import BadInput, Refused, Tip
from ledger.schema.empires.events import ArmyPlaced
from ledger.schema.empires.orders import Place
from ledger.schema.ids import ArmyId, PlayerId
from ledger.words.language import tr, trc, trn
from ledger.words.text import find, key, listing, quoted, suggestion, whose
from projections.state.campaign import State


def place(state: State, order: Place) -> Decision:
    player, name, roster = order.player, state.name(order.player), state.armies.roster(order.player)
    placed = len(state.armies.placed(player))
    what = trc("over the limit of", "armies for a player")
    limits.check_order(placed + len(order.tiles), limits.ARMIES, what, Tip(tr("Place fewer.")))
    if len(order.name) > len(order.tiles):
        message = tr("There are more names than armies.")
        raise BadInput(message, Tip(tr("Give one --name for each tile, or fewer.")))
    for index, given in enumerate(order.name):
        if given.isdigit() or find(given, [*(army.name for army in roster if army.name), *order.name[:index]]):
            message = tr("{name} would not tell this army from another (rule E5).", name=given)
            raise Refused(message, Tip(tr("Choose another name.")))
    if player not in state.progress.late:
        yield from enter_phase(state, "placement")
        waiting = placers(state) if state.progress.phase == "placement" else []
        if takes_goes(state) and player in waiting[1:]:
            hint = command(state, place_at_home(state, waiting[0])) + "\n" + tr(WITHOUT_WAITING)
            why = tr("by empires.order") if settings(state).order else tr("smallest empire first")
            message = tr("It is {whose} go to place, {why}", whose=whose(state.name(waiting[0])), why=why)
            yield Breach("E5", message, hint, "go")
    if placed + len(order.tiles) > state.progress.quota:
        left = max(0, state.progress.quota - placed)
        message = trn(
            "{name} has {n} army left to place", "{name} has {n} armies left to place", left, name=name
        )
        yield Breach("E5", message, tr("empires.armies sets how many, from the next season."))
    for index, tile in enumerate(order.tiles):
        if state.land.owners.get(tile) != player:
            land = state.land.board.in_order(state.land.tiles_of(player))
            message = tr("{tile} is outside {whose} empire", tile=tile, whose=whose(name))
            yield Breach("E5", message, Tip(tr("Choose {tiles}.", tiles=listing(land, "or"))) if land else "")
        title = order.name[index] if index < len(order.name) else None
        yield ArmyPlaced(player, ArmyId(f"{state.entry}.{index + 1}"), len(roster) + index + 1, tile, title)


def army_labels(state: State, player: PlayerId) -> list[str]:
    return [label for army in state.armies.roster(player) for label in (str(army.number), army.name) if label]


def find_army(state: State, player: PlayerId, word: str) -> ArmyId:
    roster = state.armies.roster(player)
    for army in roster:
        if key(word) in (str(army.number), key(army.name or str(army.number))):
            return army.id
    none_placed = tr("They have placed none this season. See `campaign status`.")
    hint = suggestion(word, army_labels(state, player)) if roster else none_placed
    message = tr("{player} has no army {word} (rule E5).", player=state.name(player), word=quoted(word))
    raise Refused(message, hint)


def check_army(state: State, player: PlayerId, army: ArmyId) -> None:
    if army not in state.armies.by_id or state.armies[army].player != player:
        message = tr("That army of {player} was never placed, or is gone (rule E5).", player=state.name(player))
        raise Refused(message)
