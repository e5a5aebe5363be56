"""The games of this layer, in the order in which they add to a view."""

from collections.abc import Sequence

from ledger.schema.games import Rulebook
from ledger.schema.records import Event
from projections.core.game import CoreGame
from projections.empires.game import EmpiresGame
from projections.game import Game
from projections.house.game import HouseGame
from projections.land.game import LandGame
from projections.land.identities import on_the_last_map
from projections.land.overlay import Overlay
from projections.monastery.game import MonasteryGame
from projections.state import State

GAMES: tuple[Game, ...] = (CoreGame(), LandGame(), EmpiresGame(), MonasteryGame(), HouseGame())

TELLERS = {teller.kind: teller for game in GAMES for teller in game.tellers}
ENDINGS = {by: text for game in GAMES for by, text in game.endings.items()}
VIEWS = {name: view for game in GAMES for name, view in game.views.items()}


def played(rules: Rulebook) -> list[Game]:
    return [game for game in GAMES if game.is_on(rules)]


def overlay(state: State, events: Sequence[Event] = ()) -> Overlay:
    events = on_the_last_map(events)
    return next(filter(None, (game.overlay(state, events) for game in played(state.rules))), Overlay())
