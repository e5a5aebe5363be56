"""Lists the games of this layer, in the order in which they add to a view."""

from collections.abc import Sequence

from ledger.schema.games import Rulebook
from ledger.schema.records import Event
from projections.state.campaign import State
from projections.state.land.identities import on_the_last_map
from projections.views.core.game import CoreGame
from projections.views.empires.game import EmpiresGame
from projections.views.game import GameViews
from projections.views.house.game import HouseGame
from projections.views.land.game import LandGame
from projections.views.land.overlay import Overlay
from projections.views.monastery.game import MonasteryGame

GAMES: tuple[GameViews, ...] = (CoreGame(), LandGame(), EmpiresGame(), MonasteryGame(), HouseGame())

TELLERS = {teller.kind: teller for game in GAMES for teller in game.tellers}
ENDINGS = {by: text for game in GAMES for by, text in game.endings.items()}
VIEWS = {name: view for game in GAMES for name, view in game.views.items()}


def played(rules: Rulebook) -> list[GameViews]:
    return [game for game in GAMES if game.is_on(rules)]


def overlay(state: State, events: Sequence[Event] = ()) -> Overlay:
    events = on_the_last_map(events)
    return next(filter(None, (game.overlay(state, events) for game in played(state.rules))), Overlay())
