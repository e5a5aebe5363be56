"""Lays out what can be clicked on the Now screen: the map with its choices, and a game's sheets and stage."""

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
from projections.views.games import played
from projections.views.heraldry import Arms, heraldry


class PlayArea(Struct):
    state: State
    arms: dict[PlayerId, Arms]
    map: DrawnMap | None = None
    actors: list[Actor] = []  # on the map
    go: PlayerId | None = None
    tabletop: Tabletop | None = None
    drawn: set[int] = set()  # the `id` of each choice that has a control on the map

    def draws(self, choice: Choice) -> bool:
        """Say whether a choice has its control here, and so needs no button elsewhere."""
        return id(choice) in self.drawn or bool(
            self.tabletop and isinstance(choice.example, self.tabletop.covers)
        )

    def form(self, control: Control) -> tuple[str, str]:
        """Return a control's line, less what is to be clicked or typed, and the name of its target's field."""
        order, fields = control.order, control.order.__struct_fields__
        open_fields = [control.takes, control.asks[0] if control.asks else ""]
        line = order_line(structs.replace(order, **dict.fromkeys(filter(None, open_fields))), self.state.names)
        return line, "argument" if control.takes in fields[: order.positional] else f"--{control.takes}"


def play_area(campaign: Campaign, advice: Advice) -> PlayArea:
    state = campaign.state
    area = PlayArea(state, heraldry(state.players), map_at(locate(campaign.history), state), go=advice.go)
    area.tabletop = next(filter(None, (game.tabletop(state) for game in played(state.rules))), None)
    if area.map:
        _add_actors(area, area.map, advice)
    return area


def _add_actors(area: PlayArea, drawn: DrawnMap, advice: Advice) -> None:
    """Give each choice that concerns a tile to its army, or else to its player."""
    state, actors = area.state, dict[tuple[PlayerId, int | None], Actor]()
    pieces = {(each.player, each.number): each for each in drawn.atlas.frames[0].overlay.pieces}
    is_secret = referee.takes_secret_orders(state, advice)
    for choice in advice.all_choices():
        player = choice.player
        if not player or choice.game is not None or not (offers := offers_of(state, choice)):
            continue
        offer = offers[0]
        if not (offer.army or offer.tiles):
            continue
        if offer.army or choice.takes:
            area.drawn.add(id(choice))
        is_halted = choice.army and not choice.in_chat
        if is_halted or (not choice.listed and referee.comes_early(state, choice.example)):
            continue
        actor = actors.setdefault((player, offer.army), Actor(state.name(player), player, []))
        if offer.army and (piece := pieces.get((player, offer.army))):
            actor.title, actor.at, actor.number = (
                f"{state.name(player)} · {piece.label}",
                piece.tile,
                piece.number,
            )
        control = Control(offer.label, choice.example, targets=offer.tiles)
        if choice.takes:
            control.takes = "tiles" if offer.takes == "tiles" else "tile"
        elif offer.army:
            control.targets = ()
        if choice.army and choice.steps is None:
            control.label, control.rolls = trc("a button", "Roll"), True
            control.asks = (
                "dice",
                tr("Your die") if state.rules.dice.real_only else tr("Your die, or leave it empty"),
            )
            control.targets = () if is_secret else offer.tiles
        elif choice.army and choice.steps is not None:
            actor.note = counted(choice.steps, "step")
        if (player, offer.army) in advice.ordered:
            actor.note = tr("has an order")
        is_awaited = bool(choice.takes and choice.owed and choice.listed and not actor.is_next)
        actor.is_next |= is_awaited
        actor.controls.insert(0 if is_awaited else len(actor.controls), control)
    area.actors = list(actors.values())
