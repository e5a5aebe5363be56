"""The orders that each player could send now, as lines that a chat's grammar reads back."""

from msgspec import structs

from commands.rules import referee
from commands.rules.engine.choices import Choice
from commands.rules.engine.dice_sources import NoDice
from commands.rules.games import CHAT_ORDERS
from commands.rules.house.guide import too_dear
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Event, Order
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator
from projections.views.offers import Offer, PlayerAgenda, Present

# Trying an order copies the state. Beyond this many, a choice that its game has checked is offered untried.
_MOST_TRIED = 100


def present(state: State, entries: int) -> Present:
    advice = referee.advise(state)
    players = {player: PlayerAgenda(advice.waiting.get(player, [])) for player in state.players.active()}
    results_first = sorted(referee.sendable(state, advice), key=lambda each: each[1].game is None)
    for place, (player, choice) in enumerate(results_first):
        if not (own := players.get(player)):
            continue
        army = state.army(choice.army) if choice.army else None
        if army and choice.steps is not None:
            own.steps[army.number] = choice.steps
        if choice.takes and not (_tiles(choice) or choice.opponents):
            continue
        if referee.lacks_a_roll(state, choice.example):
            own.unrolled |= {army.number: _tiles(choice)} if army else {}
        elif choice.checked and place >= _MOST_TRIED:
            own.offers += offers_of(state, choice)
        elif (events := _events_of(state, entries + 1, choice.example)) is not None:
            then = _offers_after(state, player, events)
            own.offers += [structs.replace(offer, then=then) for offer in offers_of(state, choice)]
    for player, number in advice.ordered:
        players[player].ordered.add(number)
    evaluator = Evaluator(state)
    for player, own in players.items():
        own.too_dear = [] if state.calendar.ending else list(too_dear(evaluator, player))
    games = [] if state.calendar.ending else advice.open
    return Present(advice.phase, advice.go, games, players, referee.takes_secret_orders(state, advice))


def _tiles(choice: Choice) -> list[TileId]:
    """Return the tiles to pick from. An army stays on its own by holding."""
    return [tile for tile in choice.tiles if tile != choice.stake]


def _events_of(state: State, number: int, order: Order) -> list[Event] | None:
    """Find what an order would do. Return None unless the rules accept it, now or at its player's go."""
    judgement = referee.judge(state, number, order, dice := NoDice())
    if state.rules.dice.real_only if dice.reached else judgement.fault:
        return None
    is_refused = any(each.kind == "rule" or each.too_late for each in judgement.breaches)
    return None if is_refused else judgement.events


def _offers_after(state: State, player: PlayerId, events: list[Event]) -> list[Offer]:
    """Word the player's moves as these events would leave them, such as after a forced march."""
    offers = []
    for form in CHAT_ORDERS.values():
        for choice in form.changed_by(state, player, events) if form.changed_by else ():
            can_be_sent = choice.steps and not referee.comes_early(state, choice.example)
            for offer in offers_of(state, choice):
                offer.steps, offer.tiles = choice.steps, _tiles(choice) if can_be_sent else []
                offers.append(offer)
    return offers


def offers_of(state: State, choice: Choice) -> list[Offer]:
    """Word a choice as its game declares, and add what the player may pick. A referee's order has no offer."""
    form = referee.chat_form(choice.example)
    offers = form.offers(state, choice.example, choice) if form else []
    for offer in offers:
        offer.takes = offer.takes or ("tile" if choice.tiles else "opponent" if choice.opponents else "")
        offer.tiles = _tiles(choice) or ([choice.stake] if choice.stake else [])
        offer.opponents = choice.opponents or offer.opponents
        offer.most, offer.game = choice.most, choice.game
        offer.slot = offer.slot if choice.game is None else f"game {choice.game}"
    return offers
