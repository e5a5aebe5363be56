"""Lists the map campaign's deciders, and joins it to the core's orders."""

from collections.abc import Iterable, Iterator

from commands.rules.empires import effects, expeditions, founding, goes, mines, movement, phases, placement
from commands.rules.empires.advice import guide
from commands.rules.empires.battles import conquest, postponing, war
from commands.rules.empires.chat_orders import CHAT_ORDERS
from commands.rules.engine.deciding import Decision
from commands.rules.engine.game import Finder, Game
from commands.settings.checks import check_dice
from commands.settings.house import check_formula
from ledger.errors import Refused, SettingError
from ledger.schema.core.events import AbsenceEnded, Skipped
from ledger.schema.core.orders import Battle, Challenge, Join, Spend
from ledger.schema.empires import events as e
from ledger.schema.empires import orders
from ledger.schema.empires.settings import plain_steps
from ledger.schema.games import Rulebook
from ledger.schema.ids import ArmyId
from ledger.schema.records import Event
from ledger.words.language import phrase, tr
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame


class Empires(Game):
    section = "empires"
    title = phrase("the map campaign")
    deciders = {
        orders.SetArmy: movement.set_army,
        orders.Claim: expeditions.claim,
        orders.Build: expeditions.build,
        orders.Ally: founding.change_alliance,
        orders.Unally: founding.change_alliance,
        orders.RollMines: mines.roll_mines,
        orders.Move: movement.move,
        orders.Hold: movement.hold,
        orders.Support: movement.support,
        orders.Place: placement.place,
        orders.Postpone: postponing.postpone,
        orders.RollMoves: movement.roll_moves,
        orders.NextPhase: phases.next_phase,
        Challenge: war.challenge,
        Spend: mines.spend,
    }
    effects = effects.RUNNERS
    finders = {ArmyId: Finder(placement.find_army, placement.check_army)}
    options = {Join: ("capital", "mine", "fortress"), Battle: ("save", "retreat"), Challenge: ("ally",)}
    battle_orders = {orders.Postpone: e.Postponed, Spend: e.PoolChanged}
    phase_events = (e.PhaseOpened,)
    may_join_late = False  # there would be no map
    on_join = staticmethod(founding.found)
    on_leave = staticmethod(founding.abandon)
    owed_battle = staticmethod(conquest.find_owed_battle)
    take_change = staticmethod(mines.change_pool)
    after_battle = staticmethod(conquest.conquer)
    on_ending = staticmethod(postponing.give_up)
    clear_turn = staticmethod(postponing.clear_pools)
    advise = staticmethod(guide.advise)
    chat_orders = CHAT_ORDERS

    def check_rules(self, rules: Rulebook) -> Iterator[SettingError]:
        assert rules.empires
        if plain_steps(rules.empires.movement) is None:
            yield from check_dice(rules.empires.movement, "empires.movement")
        yield from check_dice(rules.empires.save_dice, "empires.save_dice")
        for formula in rules.empires.order:
            yield from check_formula(rules, formula, "empires.order")
        yield from check_formula(rules, rules.empires.save, "empires.save")
        yield from expeditions.check_expeditions(rules)
        yield from check_formula(rules, rules.empires.overrun, "empires.overrun")
        buildings = [each for each in rules.building_kinds if each != "capital"]
        for name in rules.empires.saves.keys() - buildings:
            setting, hint = f"empires.saves.{name}", f"Choose {listing(buildings, 'or')}."
            yield SettingError(f"There is no setting {setting}.", hint, setting)

    def on_event(self, state: State, event: Event) -> Iterable[Event]:
        if isinstance(event, Skipped) and state.progress.phase == "placement":
            return [e.PlacesLate(event.player)]
        return founding.rejoin_placement(state, event.player) if isinstance(event, AbsenceEnded) else ()

    def on_new_rules(self, state: State) -> Decision:
        if state.progress.ordered and not goes.in_secret(state):
            message = tr("empires.secret can't change while secret orders stand (rule E20).")
            raise Refused(message, tr("Close movement first: campaign next-phase"))
        yield from mines.check_idle_mines(state)

    def open_games(self, state: State) -> list[OpenGame]:
        return [
            OpenGame(tuple(each.sides), each.tile, bool(each.postponed), each.until)
            for each in state.progress.open_battles()
        ]

    def close_turn(self, state: State) -> Decision:
        yield from phases.enter_phase(state, "resolution", on_purpose=True)
        yield from phases.close_phase(state, "resolution")
        for battle in state.progress.due_battles():
            yield e.BattleLapsed(battle.id, tuple(battle.sides))

    def acts_at_close(self, rules: Rulebook) -> bool:
        return bool(rules.empires and (rules.empires.banners or rules.empires.secret))

    def close_season(self, state: State) -> Decision:
        yield from postponing.close_season(state)
        yield e.ArmiesLeft()
