"""Lays out what can be clicked on the Now screen: the map with its choices, and a game's sheets and stage."""

from collections.abc import Iterator

from msgspec import Struct, structs

from commands.app.campaign import Campaign
from commands.app.chat.offers import offers_of
from commands.desk.maps import DrawnMap, map_at
from commands.rules import referee
from commands.rules.engine.choices import Advice, Choice
from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trc
from ledger.words.text import counted
from projections.state.campaign import State
from projections.state.moments import locate
from projections.views.controls import Actor, Control, Tabletop
from projections.views.core.lines import order_line
from projections.views.games import overlay, played
from projections.views.heraldry import Arms, heraldry
from projections.views.offers import Offer


class PlayArea(Struct):
    state: State
    arms: dict[PlayerId, Arms]
    map: DrawnMap | None = None
    actors: list[Actor] = []  # on the map
    go: PlayerId | None = None
    tabletop: Tabletop | None = None

    def draws(self, choice: Choice) -> bool:
        """Say whether a choice has its control here, and so needs no button elsewhere."""
        if self.tabletop and isinstance(choice.example, self.tabletop.covers):
            return True
        own = (actor for actor in self.actors if actor.player == choice.player)
        if any(choice.example == each.order for actor in own for each in actor.controls):
            return True
        return choice.takes == "tile" or any(offer.army for offer in offers_of(self.state, choice))

    def form(self, control: Control) -> tuple[str, str]:
        """Return a control's line, less what is to be clicked or typed, and the name of its target's field."""
        order, fields = control.order, control.order.__struct_fields__
        open_fields = [control.takes, control.asks[0] if control.asks else ""]
        line = order_line(structs.replace(order, **dict.fromkeys(filter(None, open_fields))), self.state.names)
        return line, "argument" if control.takes in fields[: order.positional] else f"--{control.takes}"


def play_area(campaign: Campaign, advice: Advice) -> PlayArea:
    state = campaign.state
    drawn = map_at(locate(campaign.history), state)
    tabletop = next(filter(None, (game.tabletop(state) for game in played(state.rules))), None)
    return PlayArea(
        state, heraldry(state.players), drawn, _actors(state, advice) if drawn else [], advice.go, tabletop
    )


def _offers_on_the_map(state: State, advice: Advice) -> Iterator[tuple[PlayerId, Choice, Offer]]:
    """Yield the players' choices of this phase that concern an army or a tile, each with its wording."""
    for choice in advice.all_choices():
        is_halted = choice.army and not choice.in_chat
        if not choice.player or choice.game is not None or is_halted:
            continue
        for offer in offers_of(state, choice)[:1]:
            if (offer.army or offer.tiles) and (choice.owed or not referee.comes_early(state, choice.example)):
                yield choice.player, choice, offer


def _actors(state: State, advice: Advice) -> list[Actor]:
    """Give each of those choices to its army, or else to its player."""
    actors: dict[tuple[PlayerId, int | None], Actor] = {}
    pieces = {(each.player, each.number): each for each in overlay(state).pieces}
    is_secret = referee.takes_secret_orders(state, advice)
    for player, choice, offer in _offers_on_the_map(state, advice):
        actor = actors.setdefault((player, offer.army), Actor(state.name(player), player, []))
        if offer.army and (piece := pieces.get((player, offer.army))):
            actor.title = f"{state.name(player)} · {piece.label}"
            actor.at, actor.number = piece.tile, piece.number
        if (player, offer.army) in advice.ordered:
            actor.note = tr("has an order")
        elif choice.steps is not None:
            actor.note = counted(choice.steps, "step")
        is_awaited = bool(choice.takes and choice.owed and choice.listed and not actor.is_next)
        actor.is_next |= is_awaited
        actor.controls.insert(
            0 if is_awaited else len(actor.controls), _control(state, choice, offer, is_secret)
        )
    return list(actors.values())


def _control(state: State, choice: Choice, offer: Offer, is_secret: bool) -> Control:
    if choice.army and choice.steps is None:
        dice, is_needed = choice.pace, state.rules.dice.real_only
        words = tr("Your {dice}", dice=dice) if is_needed else tr("Your {dice}, or leave it empty", dice=dice)
        reach = () if is_secret else offer.tiles  # a secret order waits for its roll (E20)
        return Control(
            trc("a button", "Roll"), choice.example, "", "tile", reach, asks=("dice", words), rolls=True
        )
    takes = offer.takes if choice.takes == "tile" else ""
    return Control(
        offer.label, choice.example, takes=takes, targets=offer.tiles if takes or not offer.army else ()
    )
