"""List the games whose rules the referee knows."""

from commands.rules.core import chat_orders as core
from commands.rules.empires.game import Empires
from commands.rules.engine.game import Games
from commands.rules.house.game import House
from commands.rules.land.game import Land
from commands.rules.land.territories import Territories
from commands.rules.monastery.game import Monastery
from ledger.schema.core.orders import Battle
from projections.state.campaign import State

BUILT_IN = Games(Land(), Territories(), Empires(), Monastery())
GAMES = Games(*BUILT_IN.all, House(BUILT_IN))  # last, since a club's rules act on what the others have done

# The verbs that players can send, with results last.
_FORMS = [*(form for game in GAMES.all for form in game.chat_orders), *core.CHAT_ORDERS]
CHAT_ORDERS = {
    verb: form for form in sorted(_FORMS, key=lambda form: form.order is Battle) for verb in form.verbs
}


def chat_verbs(state: State) -> list[str]:
    """List the verbs that the players of this campaign can send."""
    off = [form for game in GAMES.all if game not in GAMES.on(state) for form in game.chat_orders]
    return [verb for verb, form in CHAT_ORDERS.items() if form not in off and form.is_played(state)]


def secret_verbs(state: State) -> set[str]:
    """Find the verbs of the orders that nothing may quote just now (E20)."""
    forms = (form for game in GAMES.on(state) for form in game.chat_orders)
    return {verb for form in forms if form.is_secret and form.is_secret(state) for verb in form.verbs}
