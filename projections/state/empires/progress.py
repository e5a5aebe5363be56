"""Keeps how far the map campaign's turn has got: its phase, goes, challenges and mine rolls."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct, structs

from ledger.schema.core.events import BattleFought, Left, RulesChanged, Skipped, Started, TurnStarted
from ledger.schema.empires import events as e
from ledger.schema.games import Rulebook
from ledger.schema.ids import ArmyId, BattleId, PlayerId, TileId, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from ledger.words.language import terms
from projections.state.folding import on

terms("placement", "movement", "war")
_LAST_PHASE = {  # by whether the campaign has mines, and expeditions
    (True, True): terms("mines, battles and expeditions"),
    (True, False): terms("mines and battles"),
    (False, True): terms("battles and expeditions"),
    (False, False): terms("battles"),
}


def phase_title(phase: e.Phase, rules: Rulebook | None) -> str:
    """Name a phase. The last is named after what the rules do in it, where they are at hand."""
    played = (rules.has_mines, bool(rules.expeditions)) if rules else (True, True)
    return _LAST_PHASE[played][0] if phase == "resolution" else phase


class MapBattle(Struct):
    id: BattleId
    sides: list[PlayerId]
    challenges: list[e.Challenged] = []
    outcome: str | None = None
    meeting: e.BannersMet | None = None  # in place of any challenge (E19)
    postponed: e.Postponed | None = None
    carried: bool = False  # over from an earlier turn (E16)
    stood: dict[ArmyId, TileId | None] = {}  # once carried, `TurnProgress.stood` of its own turn

    @property
    def causes(self) -> Sequence[e.Challenged | e.BannersMet]:
        return [self.meeting] if self.meeting else self.challenges

    @property
    def tile(self) -> TileId | None:
        return self.causes[0].tile

    @property
    def tiles(self) -> list[TileId]:
        return [cause.tile for cause in self.causes if cause.tile]

    @property
    def armies(self) -> list[ArmyId]:
        """List the armies at stake."""
        return [army for cause in self.causes for army in cause.armies]

    @property
    def named_by(self) -> TileId | None:
        """Return the `--tile` that names this battle, if the same sides could owe another."""
        return self.meeting.tile if self.meeting else None

    @property
    def until(self) -> date | None:
        return self.postponed.until if self.postponed else None

    @property
    def open(self) -> bool:
        return self.outcome is None


class TurnProgress(Struct):
    phase: e.Phase = "placement"
    quota: int = 0  # armies for each player this season
    next_quota: int = 0
    late: set[PlayerId] = set()
    goes: dict[PlayerId, int] = {}
    moved: set[ArmyId] = set()  # or held
    marched: set[ArmyId] = set()  # those whose move took them to another tile
    paces: dict[tuple[PlayerId, ArmyId | None], str] = {}
    rolled: dict[ArmyId, e.MoveRolled] = {}  # armies that owe a destination
    ordered: dict[ArmyId, PlayerId] = {}  # armies that have a secret order, until movement closes (E20)
    secret_orders: dict[ArmyId, e.SecretOrderGiven] = {}  # each one's latest
    stood: dict[ArmyId, TileId | None] = {}  # before the turn's moves, for armies that have left since (E22)
    supporting: dict[ArmyId, e.SupportGiven] = {}
    support: dict[TileId, dict[PlayerId, int]] = {}  # as counted when movement closed (E23)
    overrun: set[ArmyId] = set()
    passed: set[PlayerId] = set()
    battles: dict[BattleId, MapBattle] = {}
    friendlies: list[tuple[PlayerId, ...]] = []
    mines: dict[PlayerId, tuple[TileId, ...]] | None = None  # none until the war phase closes
    worked: set[PlayerId] = set()
    sent: set[ArmyId] = set()

    def challenges(self) -> list[e.Challenged]:
        """List the challenges made in this turn."""
        return [each for battle in self.battles.values() if not battle.carried for each in battle.challenges]

    def carried(self) -> list[MapBattle]:
        """List the battles postponed into this turn. Even once fought, each ties its armies and its tile."""
        return [battle for battle in self.battles.values() if battle.carried]

    def tied_armies(self) -> set[ArmyId]:
        return {army for battle in self.carried() for army in battle.armies}

    def tied_tiles(self) -> set[TileId]:
        return {tile for battle in self.carried() for tile in battle.tiles}

    def due_battles(self) -> list[MapBattle]:
        """List the battles that need a result before the turn can end."""
        return [battle for battle in self.open_battles() if not battle.postponed]

    def postponed_battles(self) -> list[MapBattle]:
        return [battle for battle in self.open_battles() if battle.postponed]

    def at_stake(self) -> set[ArmyId]:
        return self.overrun.union(*(battle.armies for battle in self.battles.values()))

    def open_battles(self) -> list[MapBattle]:
        return [battle for battle in self.battles.values() if battle.open]

    @on(Started, RulesChanged)
    def take_rules(self, event: Started | RulesChanged) -> None:
        self.next_quota = event.rules.empires.armies if event.rules.empires else 0
        if isinstance(event, Started):
            self.quota = self.next_quota

    @on(TurnStarted)
    def start_turn(self, event: TurnStarted) -> None:
        self.phase = "placement" if event.turn == 1 else "movement"
        if event.turn == 1:
            self.quota, self.late = self.next_quota, set()
        self.battles = {
            each.id: each if each.carried else structs.replace(each, carried=True, stood=dict(self.stood))
            for each in self.postponed_battles()
        }
        self.stood, self.supporting, self.support, self.overrun = {}, {}, {}, set()
        self.goes, self.rolled, self.friendlies, self.mines = {}, {}, [], None
        self.moved, self.passed, self.worked, self.sent = set(), set(), set(), set()
        self.marched, self.paces = set(), {}
        self.ordered, self.secret_orders = {}, {}

    @on(MapChanged)
    def rename_tiles(self, event: MapChanged) -> None:
        names = event.renamed
        self.secret_orders = {
            army: with_tiles_renamed(each, names) for army, each in self.secret_orders.items()
        }
        for battle in self.battles.values():
            battle.challenges = [with_tiles_renamed(each, names) for each in battle.challenges]
            battle.meeting = battle.meeting and with_tiles_renamed(battle.meeting, names)
            battle.postponed = battle.postponed and with_tiles_renamed(battle.postponed, names)
        for stood in (self.stood, *(battle.stood for battle in self.battles.values())):
            stood.update({army: names.get(tile, tile) for army, tile in stood.items() if tile})
        self.supporting = {army: with_tiles_renamed(each, names) for army, each in self.supporting.items()}
        self.support = {names.get(tile, tile): counts for tile, counts in self.support.items()}
        if self.mines:
            self.mines = {
                player: tuple(names.get(tile, tile) for tile in tiles if tile not in event.removed)
                for player, tiles in self.mines.items()
            }

    @on(e.PhaseOpened)
    def open_phase(self, event: e.PhaseOpened) -> None:
        self.phase, self.rolled = event.phase, {}
        self.ordered, self.secret_orders = {}, {}

    @on(e.PlacesLate)
    def place_late(self, event: e.PlacesLate) -> None:
        self.late.add(event.player)

    @on(e.PlacesOnTime)
    def place_on_time(self, event: e.PlacesOnTime) -> None:
        self.late.discard(event.player)

    @on(Left, Skipped)
    def excuse(self, event: Left | Skipped) -> None:
        """Drop the player's rolls. A secret order outlasts a skip, as a move that is already made does."""
        if isinstance(event, Left):
            self.ordered = {army: player for army, player in self.ordered.items() if player != event.player}
            self.secret_orders = {
                army: each for army, each in self.secret_orders.items() if army in self.ordered
            }
        for army, roll in list(self.rolled.items()):
            if roll.player == event.player and army not in self.ordered:
                self.moved.add(army)
                del self.rolled[army]

    @on(e.ArmiesOrdered)
    def note_ordered(self, event: e.ArmiesOrdered) -> None:
        self.ordered.update(dict.fromkeys(event.armies, event.player))

    @on(e.SecretOrderGiven)
    def keep_secret_order(self, event: e.SecretOrderGiven) -> None:
        self.secret_orders.update(dict.fromkeys(event.armies, event))

    @on(e.GoTaken)
    def take_go(self, event: e.GoTaken) -> None:
        self.goes[event.player] = self.goes.get(event.player, 0) + 1

    @on(e.MoveRolled)
    def roll_move(self, event: e.MoveRolled) -> None:
        self.rolled[event.army] = event

    @on(e.ArmyMoved)
    def move(self, event: e.ArmyMoved) -> None:
        army, is_march = event.army, event.cause == "march"
        if self.rolled.pop(army, None) or is_march:
            self.moved.add(army)
        if is_march and event.tile != event.origin:
            self.marched.add(army)
        # An edit or an effect that comes before an army's move changes where it starts from.
        if is_march or self.phase in ("war", "resolution"):
            self.stood.setdefault(army, event.origin)
        for battle in self.carried() if self.battles else ():  # most moves come before any battle
            battle.stood.setdefault(army, event.origin)
        if is_march and army in self.supporting:  # only a ruling moves an army that has given its support
            del self.supporting[army]

    @on(e.SupportGiven)
    def give_support(self, event: e.SupportGiven) -> None:
        self.rolled.pop(event.army, None)
        self.moved.add(event.army)
        self.supporting[event.army] = event

    @on(e.SupportCounted)
    def count_support(self, event: e.SupportCounted) -> None:
        self.support[event.tile] = event.counts

    @on(e.Overran)
    def overrun_armies(self, event: e.Overran) -> None:
        self.overrun.update(event.armies)
        self.stood = dict.fromkeys(event.armies, event.tile) | self.stood

    @on(e.PaceSet)
    def set_pace(self, event: e.PaceSet) -> None:
        if event.army is None:
            self.paces = {whose: pace for whose, pace in self.paces.items() if whose[0] != event.player}
        self.paces[event.player, event.army] = event.pace

    @on(e.ArmiesHeld)
    def hold(self, event: e.ArmiesHeld) -> None:
        for army in event.armies:
            self.rolled.pop(army, None)
            self.moved.add(army)

    @on(e.PassedOver)
    def pass_over(self, event: e.PassedOver) -> None:
        self.passed.update(event.players)

    @on(e.Challenged)
    def challenge(self, event: e.Challenged) -> None:
        battle = self.battles.setdefault(event.battle, MapBattle(event.battle, []))
        battle.sides += [side for side in (event.challenger, event.opponent) if side not in battle.sides]
        battle.challenges.append(event)

    @on(e.BannersMet)
    def meet(self, event: e.BannersMet) -> None:
        self.battles[event.battle] = MapBattle(event.battle, list(event.sides), meeting=event)

    @on(e.Postponed)
    def postpone(self, event: e.Postponed) -> None:
        self.battles[event.battle].postponed = event

    @on(e.SideWithdrew)
    def withdraw(self, event: e.SideWithdrew) -> None:
        self.battles[event.battle].sides = list(event.sides)

    @on(BattleFought)
    def fight(self, event: BattleFought) -> None:
        if event.battle in self.battles:
            self.battles[event.battle].outcome = event.outcome
        elif self.quota and event.outcome != "unplayed":
            self.friendlies.append(event.sides)

    @on(e.BattleLapsed)
    def lapse(self, event: e.BattleLapsed) -> None:
        self.battles[event.battle].outcome = "unplayed"

    @on(e.MinesCounted)
    def count_mines(self, event: e.MinesCounted) -> None:
        self.mines = event.mines

    @on(e.MinesWorked)
    def work_mines(self, event: e.MinesWorked) -> None:
        self.worked.add(event.player)

    @on(e.ExpeditionSent)
    def send(self, event: e.ExpeditionSent) -> None:
        self.sent.add(event.army)
