"""Lists a report's battles, each with its tile, its score and the points that were spent on it."""

from ledger.schema.core.events import BattleFought, ByeGiven, GameOpened, TieBroken
from ledger.schema.core.orders import Battle
from ledger.schema.entries import ALL_EVENTS
from ledger.schema.ids import BattleId, PlayerId, TileId, fields_of
from ledger.schema.land.events import MapChanged
from ledger.words.language import tr
from ledger.words.scores import score_text
from ledger.words.text import listing
from projections.state.campaign import State
from projections.state.core.open_games import Fixture
from projections.state.numbers import tidy
from projections.views.core.rounds import round_of
from projections.views.core.sentences import side_names, versus
from projections.views.games import played
from projections.views.reports.model import BattleRow, Battles, dated
from projections.views.telling import NarratedEntry, Story

_Sides = tuple[PlayerId, ...]
# Most events have nothing to do with a battle, and are passed over at once.
_OF_BATTLES = {MapChanged, ByeGiven, TieBroken, *(each for each in ALL_EVENTS if fields_of(each, BattleId))}


class _Battles:
    def __init__(self, state: State) -> None:
        self.state, self.games, self.battles = state, played(state.rules), Battles()
        self.rows = self.battles.rows
        self.arranged: dict[BattleId, _Sides] = {}
        self.fixtures: dict[object, Fixture] = {}  # dropped ones too
        self.map_changes: list[tuple[MapChanged, list[object]]] = []  # each with the battles then open

    def take(self, narrated: NarratedEntry) -> None:
        for event in narrated.step.events:
            if type(event) not in _OF_BATTLES:
                continue
            if fixture := next(filter(None, (game.fixture(event) for game in self.games)), None):
                battle, sides, outcome = fixture
                if outcome == "open":
                    sides = self.arranged[battle] = tuple(dict.fromkeys(self.arranged.get(battle, ()) + sides))
                if isinstance(event, GameOpened) and event.turn:
                    self.fixtures[battle] = Fixture(event, narrated.season, event.turn)
                self.enter(battle, narrated, sides, outcome)
            elif isinstance(event, BattleFought):
                self._fought(narrated, event)
            elif isinstance(event, MapChanged):
                waiting = [battle for battle, row in self.rows.items() if row.outcome == "open"]
                self.map_changes.append((event, waiting))
            elif isinstance(event, ByeGiven):
                self._bye(narrated, event)
            elif isinstance(event, TieBroken):
                ending = self.state.calendar.ending
                contenders = ending.contenders if ending else (event.winner,)
                row = self.enter(narrated.number, narrated, contenders, "won")
                row.winner, row.kind, row.deciding = self.state.name(event.winner), tr("deciding battle"), True

    def enter(self, battle: object, narrated: NarratedEntry, sides: _Sides, outcome: str) -> BattleRow:
        names = self.state.names.listing
        row = BattleRow(*dated(narrated), names(sides[:1]), names(sides[1:]) or tr("the game"), outcome)
        row.lineup = versus([*map(self.state.name, sides)] if sides[1:] else [names(sides), tr("the game")])
        if fixture := self.fixtures.get(battle):
            row.round, row.due = round_of(fixture), (fixture.season, fixture.turn)
            if fixture.game.round_of:
                row.kind, row.in_knockout = row.round, True
        self.rows.pop(battle, None)  # it takes its place among the results
        self.rows[battle] = row
        return row

    def _bye(self, narrated: NarratedEntry, event: ByeGiven) -> None:
        row = self.enter((narrated.number, event.player), narrated, (event.player,), "bye")
        row.opponent, row.note, row.lineup = None, narrated.step.note, row.player
        # The lone score is how a result sheet tells what a bye is worth (C21).
        if event.counts_as == "draw":
            row.score, row.kind = "½", tr("counts as a draw")
        elif event.counts_as == "loss":
            row.score, row.kind = "0", tr("counts as a loss")
        else:
            row.winner = row.player

    def _fought(self, narrated: NarratedEntry, event: BattleFought) -> None:
        friendly = (narrated.season, narrated.turn, frozenset(event.sides))
        battle = event.battle or (narrated.number if friendly in self.rows else friendly)
        row = self.enter(battle, narrated, event.sides, event.outcome)
        row.score, row.lineup_score, row.note = event.score, event.score, narrated.step.note
        winners = [side for side in event.lineup if side[0] in event.winners]
        absent = [side for side in event.lineup if side[0] in event.forfeits]
        row.forfeited = listing(side_names(absent, self.state.names)) or None
        if event.outcome == "won":
            row.winner = self.state.names.listing(event.winners) or tr("the game")
        # Winners who only share the best score didn't stand together as one side.
        by_score = isinstance(narrated.step.order, Battle) and not narrated.step.order.winner
        if event.teams:
            sides = side_names(event.lineup, self.state.names)
            row.player, row.opponent, row.lineup = sides[0], listing(sides[1:]), versus(sides)
            row.winner = listing(side_names(winners, self.state.names)) or None
        elif event.outcome == "won" and len(event.winners) != 1 and not by_score:
            self._winners_first(row, event)
        if event.score and len(event.lineup) == 2:
            row.player_score, row.opponent_score = map(tidy, event.points)
        self.battles.fought.append((narrated, event, row))

    def _winners_first(self, row: BattleRow, event: BattleFought) -> None:
        names = self.state.names.listing
        winners = [player for player in event.sides if player in event.winners]
        losers = [player for player in event.sides if player not in event.winners]
        row.lineup = versus([names(winners or losers), names(losers) if winners and losers else tr("the game")])
        if event.score:
            points = dict(zip(event.sides, event.points, strict=False))
            row.lineup_score = score_text([points[each] for each in [*winners, *losers] if each in points])


def battle_rows(before: Story, steps: Story, state: State, fought: set[BattleId]) -> list[BattleRow]:
    """List the battles of these steps, and those still open from before.

    `state` is the one that the steps leave. `fought` has every game that got a result, even after them.
    """
    battles, story = _Battles(state), [*before, *steps]
    for narrated in story:
        battles.take(narrated)
    owed = [(state.calendar.tied, tr("deciding battle"))] if state.calendar.tied else []
    for game in battles.games:
        game.detail(battles.battles, story, state)
        owed += filter(None, [game.under_way(state)])
    # A battle's region has the name that it had when the battle was settled (L6).
    for change, waiting in battles.map_changes:
        for row in (battles.rows[battle] for battle in waiting):
            row.tile = row.tile and change.renamed.get(TileId(row.tile), row.tile)
            row.tiles = [change.renamed.get(TileId(tile), tile) for tile in row.tiles]
    for battle, row in battles.rows.items():
        row.played_later = row.outcome == "open" and battle in fought
    for sides, kind in owed[:1] if steps else ():
        row = battles.enter("owed", steps[-1], sides, "open")
        row.kind, row.deciding = kind, bool(state.calendar.tied)
    earlier = {narrated.number for narrated in before}
    return [row for row in battles.rows.values() if row.outcome == "open" or row.entry not in earlier]
