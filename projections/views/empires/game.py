"""Adds the map campaign to the views and reports."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, structs, to_builtins

from ledger.schema.core.events import Rolled
from ledger.schema.core.orders import Battle
from ledger.schema.core.settings import Row
from ledger.schema.empires import events as e
from ledger.schema.empires.orders import RollMoves
from ledger.schema.games import Rulebook
from ledger.schema.ids import ArmyId, PlayerId, TileId
from ledger.schema.land.events import TileChanged, TileHeld
from ledger.schema.records import Event
from ledger.words.language import in_english, phrase, term, terms, things, tr, trc
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import counted, listing
from ledger.words.titles import label
from projections.state.campaign import State
from projections.state.core.names import Names, owned
from projections.state.land.identities import on_the_last_map
from projections.views.empires import explanations
from projections.views.empires import report as own
from projections.views.empires.sentences import TELLERS
from projections.views.game import ArrangedBattle, Facts, GameViews, Json
from projections.views.house.in_words.explaining import amount_words, condition_words
from projections.views.land.overlay import Arrow, Overlay, Piece
from projections.views.reports.model import Battles, Report
from projections.views.table import Table, bullets
from projections.views.telling import Scene, Story

_ARMY, _ARMIES, _POOLS, _BATTLE = *things("army"), *terms("armies", "pools"), *things("battle")
_ROUTINE = (
    *(e.PhaseOpened, e.ArmiesHeld, e.ArmiesLeft, e.PassedOver, e.ArmiesOrdered, e.SecretOrderGiven),
    *(e.Challenged, e.BannersMet, e.PointsSetAside, e.SaveReckoned, e.SupportCounted),
)


def _is_routine(event: Event) -> bool:
    if isinstance(event, e.ArmyPlaced):
        return not event.mustered
    if isinstance(event, e.ArmyMoved):
        return event.cause == "march"
    if isinstance(event, e.MoveRolled):
        return not event.by_rule
    if isinstance(event, e.PoolChanged):
        return event.how == "lapsed" or (event.how == "gained" and event.tile is not None)
    return isinstance(event, _ROUTINE)


def _marches(events: Sequence[Event], state: State) -> Table:
    """List where each army that marched or was placed ended up, after any retreat."""
    went: dict[PlayerId, dict[ArmyId, TileId | None]] = {player: {} for player in state.players.sheets}
    for event in events:
        if isinstance(event, e.ArmyPlaced | e.ArmyMoved):
            stays = isinstance(event, e.ArmyMoved) and event.tile == event.origin
            if event.army in went[event.player] or (_is_routine(event) and not stays):
                went[event.player][event.army] = event.tile
        elif isinstance(event, e.ArmiesLeft) and event.player:
            went[event.player].clear()
    lines = []
    for player, moves in went.items():
        armies = sorted(moves, key=lambda army: state.names.pieces[ArmyId, army].number or 0)
        if ends := [f"{state.names.army(army)} → {moves[army]}" for army in armies if moves[army]]:
            lines.append(f"{state.name(player)}: {', '.join(ends)}")
    return bullets(tr("Armies"), lines)


def _yields(events: Sequence[Event], state: State) -> Table:
    mined: dict[str, dict[str, int]] = {}
    for event in events:
        if isinstance(event, Rolled) and event.player and event.key.startswith("mine:") and not event.spare:
            mined.setdefault(event.player, {})
        elif isinstance(event, e.PoolChanged) and event.how == "gained" and _is_routine(event):
            purse = mined.setdefault(event.player, {})
            purse[event.resource] = purse.get(event.resource, 0) + event.amount
    lines = []
    for player in (each for each in state.players.sheets if each in mined):
        gains = ", ".join(amount(gain, resource) for resource, gain in mined[player].items())
        lines.append(f"{state.name(player)}: {gains or trc('from the mines', 'nothing')}")
    return bullets(tr("From the mines"), lines)


def pools_view(state: State) -> list[Json]:
    return [
        {"player": state.name(player), "resource": resource, **to_builtins(pool), "available": pool.available}
        for player in state.players.sheets
        for resource in state.pools.resources
        for pool in [state.pools.pool(player, resource)]
    ]


def _save(tile: str, scene: Scene) -> str | None:
    order, rules = scene.step.order, scene.rules and scene.rules.empires
    what, needed = tile, None
    for event in scene.step.events:
        if isinstance(event, e.SaveReckoned) and event.tile == tile:
            needed = event.needed
            break
        if isinstance(event, TileHeld | TileChanged) and event.tile == tile and event.building:
            what = tr("the {building} on {tile}", building=label(event.building), tile=tile)
            needed = order.save if isinstance(order, Battle) else None
            if needed is None and rules:
                needed = rules.saves.get(event.building)
            break
    if needed is not None:
        return tr("{what}, which holds on {needed} or more", what=what, needed=needed)
    # Only the stored words have the number now, and they are English.
    return None if in_english() else tr("the save of {what}", what=what)


class EmpiresGame(GameViews):
    section, battle_word = "empires", _BATTLE
    tellers = TELLERS
    views = {"pools": pools_view}
    tables = {"pools": own.PoolRow}
    preparations = (RollMoves,)
    is_routine = staticmethod(_is_routine)
    explain = staticmethod(explanations.explain)

    def purpose(self, roll: Rolled, scene: Scene) -> str | None:
        match roll.key.split(":", 1):
            case "move", army:
                return scene.army(ArmyId(army))
            case "mine", tile:
                return tr("the mine on {tile}", tile=tile)
            case "road", _:
                return tr("a meeting on the road")
            case "save", tile:
                return _save(tile, scene)
        return None

    def row_text(self, roll: Rolled, row: Row) -> str | None:
        if not roll.key.startswith("mine:"):
            return None
        return term(row.text) if row.text else term("It yields nothing")

    def map_keys(self, state: State) -> Json:
        armies = [
            {"player": state.name(army.player), "army": army.number, "name": army.name, "tile": army.tile}
            | {"marks": list(state.marks.of(ArmyId, army.id))}
            for player in state.players.sheets
            for army in state.armies.fielded(player)
        ]
        return {"armies": armies}

    def player_keys(self, state: State, player: PlayerId) -> Json:
        allies = (other for other in state.players.sheets if state.alliances.allied(player, other))
        return {"allies": list(map(state.name, allies))}

    def sheet(self, view: Json) -> dict[str, str]:
        return {tr("Allies"): listing(view["allies"])}

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        armies: Facts = {}
        for army in state.armies.fielded():
            subject = owned(names.player(army.player), tr("army {number}", number=army.number))
            tile = army.tile or ""
            armies[army.player, army.number] = subject, tile, state.land.identities.of(tile)
        pools: Facts = {}
        for (player, resource), pool in state.pools.totals.items():
            if pool.gained:
                totals = tr("{gained} gained, {spent} spent, {lapsed} lapsed", **structs.asdict(pool))
                pools[player, resource] = owned(names.player(player), label(resource)), totals
        return {_ARMIES: armies, _POOLS: pools}

    def battle_rules(self, rules: Rulebook) -> Iterator[str]:
        empires = rules.empires
        assert empires
        armies, dice = counted(empires.armies, "army", "armies"), empires.save_dice
        yield tr("You have {armies}, and each moves by {movement}.", armies=armies, movement=empires.movement)
        if empires.secret:
            yield tr("Your orders to armies are secret until movement closes. Then all armies move at once.")
            yield tr("Enemies who would change places meet at one end or the other, as a die decides.")
        if empires.step is not None:
            words = phrase("Entering a tile takes this many steps: {cost}. At 0 or less, you can't enter it.")
            yield tr(words, cost=amount_words(empires.step))
        if empires.march_overrides:
            yield tr("A rule that sets movement to a plain number replaces the roll of an army yet to move.")
        if empires.order:
            amounts = tr(", then ").join(map(amount_words, empires.order))
            yield tr("The lowest goes first, by {amounts}.", amounts=amounts)
        if empires.banners:
            yield tr("An army takes the tile where it stands. Enemies who share a tile owe a battle.")
        elif empires.free_challenges:
            yield tr("If nothing forces a battle on you, you may challenge anyone.")
        if empires.banners and empires.overrun is not None:
            yield tr(
                "An army may hold and support a bordering tile, for you and your allies, unless it is attacked."
            )
            words = phrase(
                "Where you meet one enemy, you overrun them with no battle "
                "if this holds for you alone: {condition}."
            )
            yield tr(words, condition=condition_words(empires.overrun))
            if empires.save is None:
                yield tr("There is no overrun on a capital.")
        if empires.retreat == "back":
            yield tr("A beaten army goes back to where it began the turn. After a draw, both sides do.")
            yield tr(
                "With no way back, a beaten army takes a bordering tile that has no enemy, and that the winner "
                "didn't come from. With none, it leaves the map for the season."
            )
        listed = [] if empires.expeditions is None else rules.expeditions
        if "claim" in listed:
            yield tr("An army may claim the unclaimed tile where it stands.")
        if kinds := [a_or_an(each) for each in listed if each != "claim"]:
            yield tr("On a bare tile of yours, an army may build {buildings}.", buildings=listing(kinds, "or"))
        if empires.save is not None:
            save = amount_words(empires.save)
            yield tr(
                "When you lose on your own tile, it holds if {dice} reaches {needed}.", dice=dice, needed=save
            )
            return
        for kind, needed in empires.saves.items():
            yield tr("A {kind} holds if {dice} reaches {needed}.", kind=term(kind), dice=dice, needed=needed)

    def overlay(self, state: State, events: Sequence[Event]) -> Overlay:
        drawn = Overlay(_ARMY, contested=term(_BATTLE), allies=set(state.alliances.pairs))
        for army in state.armies.fielded():
            drawn.pieces += [Piece(army.player, army.number, army.name, army.tile)] if army.tile else []
        for move in events:
            if isinstance(move, e.ArmyMoved) and move.origin and move.tile and move.origin != move.tile:
                dashed = move.cause != "march"
                meaning = tr("retreat, or moved") if dashed else trc("an arrow", "march")
                drawn.arrows.append(Arrow(move.player, move.origin, move.tile, dashed, meaning))
        for given in state.progress.supporting.values():
            if (
                given.army in state.armies.by_id
                and {given.origin, given.tile} <= state.land.board.terrain.keys()
            ):
                drawn.arrows.append(
                    Arrow(given.player, given.origin, given.tile, False, trc("an arrow", "support"), True)
                )
        for battle in state.progress.battles.values():
            drawn.battles[battle.id] = [tile for tile in battle.tiles if tile in state.land.board.terrain]
        drawn.at_stake = [tile for battle in state.progress.open_battles() for tile in battle.tiles]
        return drawn

    def fixture(self, event: Event) -> ArrangedBattle | None:
        if isinstance(event, e.Challenged):
            return event.battle, (event.challenger, event.opponent), "open"
        if isinstance(event, e.BannersMet | e.Postponed):
            return event.battle, event.sides, "open"
        return (event.battle, event.sides, "lapsed") if isinstance(event, e.BattleLapsed) else None

    def detail(self, battles: Battles, steps: Story, state: State) -> None:
        own.add_challenges(battles, steps, state)
        own.add_meetings(battles, steps, state)
        own.add_postponements(battles, steps)
        own.add_spending(battles, steps, state)

    def rows(self, report: Report, before: Story, during: Story, state: State) -> Iterable[Struct]:
        return own.pool_rows(during, state)

    def summaries(self, events: Sequence[Event], state: State) -> Iterable[Table]:
        return [_marches(on_the_last_map(events), state), _yields(events, state)]

    def sections(self, report: Report) -> Iterable[Table]:
        return [own.mines_section(report)]
