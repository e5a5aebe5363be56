"""Put players into groups, and take them out (P2)."""

from commands.rules.core.pairing.fixtures import refuse_in_map_campaign
from commands.rules.engine.deciding import Decision
from ledger.schema.core.events import GroupChanged
from ledger.schema.core.orders import Group
from ledger.schema.ids import NONE
from ledger.words.text import find, key
from projections.state.campaign import State


def group(state: State, order: Group) -> Decision:
    refuse_in_map_campaign(state)
    known = [sheet.group for sheet in state.players.sheets.values() if sheet.group and not sheet.left]
    name = None if key(order.name) == NONE else find(order.name, known) or order.name
    yield GroupChanged(tuple(dict.fromkeys(order.players)), name)
