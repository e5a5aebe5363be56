"""Writes out a player's offers for a page that runs no scripts, where each line is copied or typed by hand."""

from itertools import groupby

from msgspec import Struct

from ledger.schema.ids import PlayerId, TileId
from ledger.words.language import tr
from ledger.words.text import counted, some
from projections.state.campaign import State
from projections.views.offers import Offer, PlayerAgenda, chat_word

_GAP = "…"  # stands for what the player picks
_MOST_LISTED = 200  # tiles or opponents


class WrittenOrder(Struct):
    label: str
    line: str = ""
    picks: str = ""  # what may fill the gap in this line, and in those before it that have no list
    then: "list[WrittenOrder]" = []  # the moves that it makes possible


def written_orders(state: State, player: PlayerId, agenda: PlayerAgenda) -> list[WrittenOrder]:
    """List a player's armies, and then their orders. Neighbours with the same picks share one list."""
    orders = [_army(state, army.number, army.tile, agenda) for army in state.armies_of(player) if army.tile]
    for picks, run in groupby(agenda.offers, lambda offer: _picks(state, player, offer)):
        orders += [_written(state, player, offer) for offer in run]
        orders[-1].picks = picks
    return orders


def _army(state: State, number: int, tile: TileId, agenda: PlayerAgenda) -> WrittenOrder:
    army = WrittenOrder(f"{tr('Army {number}', number=number)} · {tile}")
    if steps := agenda.steps.get(number):
        army.label += f" · {counted(steps, 'step')}"
    elif reach := agenda.unrolled.get(number):
        hint = tr("It has no roll yet: ask the referee. The best would take it this far.")
        army.picks = f"{hint} {_tiles(state, reach)}"
    if number in agenda.ordered:
        army.label += f" · {tr('has an order, which a new one replaces')}"
    return army


def _written(state: State, player: PlayerId, offer: Offer) -> WrittenOrder:
    gaps = [_GAP] if offer.takes else []
    if offer.takes == "tiles":
        gaps = [_GAP for _ in range(offer.most)]
    order = WrittenOrder(offer.label, " ".join([offer.head, *gaps, offer.tail]).strip())
    order.then = [
        WrittenOrder(move.label, f"{move.head} {_GAP}", _picks(state, player, move))
        for move in offer.then
        if move.tiles
    ]
    return order


def _tiles(state: State, tiles: list[TileId]) -> str:
    return some([*map(chat_word, state.land.board.in_order(tiles))], _MOST_LISTED)


def _picks(state: State, player: PlayerId, offer: Offer) -> str:
    if offer.takes == "amount":
        return f"{tr('How many')}: 1–{offer.most}"
    if offer.takes != "opponent":
        return f"{_GAP} = {_tiles(state, offer.tiles)}" if offer.takes else ""
    # In a large league, naming everyone to everyone would make up most of the page.
    barred = sorted(set(state.players.active()) - {player, *offer.opponents})
    if len(barred) >= len(offer.opponents):
        return f"{_GAP} = {some([*map(state.name, offer.opponents)], _MOST_LISTED)}"
    if barred:
        return f"{_GAP} = {tr('any other player but {players}', players=state.names.listing(barred))}"
    return f"{_GAP} = {tr('any other player')}"
