"""Declares the orders that the map campaign's players can send, and what each has to wait for."""

from collections.abc import Callable
from datetime import date
from typing import Any

from msgspec.structs import replace

from commands.rules.core.chat_orders import AT_TILE, CHALLENGE, NAME, OPPONENT, RESULT, SPEND
from commands.rules.empires import mines
from commands.rules.empires.advice.choices import moves_after
from commands.rules.empires.battles import conquest, postponing
from commands.rules.empires.expeditions import buildable
from commands.rules.empires.goes import in_secret, movers, settings, smallest_first, steps_of
from commands.rules.empires.phases import PHASES, could_move, placers, too_early, unrolled_mines
from commands.rules.engine.choices import Choice
from commands.rules.engine.game import ChatOption, ChatOrder, PhaseOfGoes, Sender, Slot, WaitReason
from commands.rules.land.naming import is_tile
from ledger.errors import BadInput, Refused, Tip
from ledger.schema.core.orders import Spend
from ledger.schema.empires.events import Phase
from ledger.schema.empires.orders import Build, Claim, Hold, Move, Place, Postpone, Support
from ledger.schema.ids import PlayerId
from ledger.words.dates import read_date
from ledger.words.language import keyword, keyword_meant, keywords, phrase, tr
from ledger.words.plurals import a_or_an
from ledger.words.text import find, find_term, key
from projections.state.campaign import State
from projections.views.offers import Offer, chat_line, chat_options, chat_term

_ALL = keywords("all")
(_UNTIL,) = keywords("--until")
_FOR_ARMY = {
    Move: phrase("Move army {army}"),
    Hold: phrase("Hold army {army}"),
    Support: phrase("Support with army {army}"),
}


def _roster(state: State, player: PlayerId) -> dict[int, str]:
    return {army.number: army.name or "" for army in state.armies.roster(player)}


def _army(sender: Sender, text: str) -> str | None:
    return text if text.isdigit() or find(text, _roster(sender.state, sender.player).values()) else None


def _army_or_all(sender: Sender, text: str) -> str | None:
    return "" if keyword_meant(key(text), _ALL) in _ALL else _army(sender, text)


def _date(sender: Sender, text: str) -> date:
    """Read a full date, or refuse the order with an example of one."""
    try:
        return read_date(text, sender.dates)
    except BadInput:
        example = tr("Write it like: {order}", order=f"{keyword(_UNTIL)} 2026-03-28")
        raise Refused(tr("Its date can't be read for certain."), Tip(example)) from None


def _waits_for(phase: Phase, unless: Callable[[State, Any], bool] | None = None) -> WaitReason:
    """Make an order wait for its phase, since a chat never closes one in which someone could still act."""

    def reason(state: State, order: Any) -> str | None:
        if unless and unless(state, order):
            return None
        closing = PHASES[PHASES.index(state.progress.phase) : PHASES.index(phase)]
        return next(filter(None, (too_early(state, each) for each in closing)), None)

    return reason


def _is_secret(state: State) -> bool:
    return settings(state).secret


def _tells_a_move(state: State) -> bool:
    """Tell whether an order of a later phase, sent ahead, could show where an army is secretly sent."""
    return in_secret(state) and not state.calendar.ending


def _unordered(state: State, player: PlayerId) -> list[int] | None:
    if not _is_secret(state):
        return [*_roster(state, player)]
    is_placing = state.progress.phase == "placement" and too_early(state, "placement")
    if is_placing or not _tells_a_move(state) or player not in state.players.present():
        return None
    return [army.number for army in could_move(state, player) if army.id not in state.progress.ordered]


def _next_to_move(state: State) -> list[PlayerId]:
    if _is_secret(state):  # with goes, a bare `!hold` would show by its entries standing together
        return []
    finishing = [] if settings(state).is_by_post else [roll.player for roll in state.progress.rolled.values()]
    return [*finishing, *movers(state)]


def _fits_any_phase(state: State, order: Spend) -> bool:
    return bool(find(order.resource, state.rules.tracks)) or mines.is_carried(state, order)


# A chat never rolls for an army or a mine: the players would be choosing blind.
def _army_lacks_a_roll(state: State, order: Move) -> str | None:
    unrolled = [army.id for army in could_move(state, order.player) if steps_of(state, army) is None]
    return tr("the army has no roll yet") if order.army in unrolled else None


def _lacks_a_roll_in_secret(state: State, order: Any) -> str | None:
    return _army_lacks_a_roll(state, order) if _is_secret(state) else None


def _mines_lack_a_roll(state: State, order: Spend) -> str | None:
    if not _fits_any_phase(state, order) and unrolled_mines(state, order.player):
        resource = find(order.resource, state.pools.resources)
        if resource and order.amount > state.pools.free(order.player, resource):
            return tr("the mines have no roll yet")
    return None


def _offer_place(state: State, order: Place, choice: Choice) -> list[Offer]:
    return [Offer(tr("Place an army"), chat_line("place"), takes="tiles", slot="place")]


def _offer_for_army(state: State, order: Move | Hold | Support, choice: Choice) -> list[Offer]:
    if not order.army:
        return [Offer(tr("Hold all that have no order"), chat_line("hold"), last=True)]
    army = state.armies[order.army].number
    words, line = tr(_FOR_ARMY[type(order)], army=army), chat_line(order.command, str(army))
    return [Offer(words, line, army=army, slot=f"army {army}", supports=isinstance(order, Support))]


def _offer_postponement(state: State, order: Postpone, choice: Choice) -> list[Offer]:
    head, tail = chat_line("postpone", state.name(order.opponent)), chat_options({"--tile": order.tile})
    return [Offer(tr("Postpone"), head, tail, opponents=[order.opponent])]


def _offer_claim(state: State, order: Claim, choice: Choice) -> list[Offer]:
    return [Offer(tr("Claim {tile}", tile=order.tile), chat_line("claim", order.tile))]


def _offer_building(state: State, order: Build, choice: Choice) -> list[Offer]:
    words = tr("Build {building} on {tile}", building=a_or_an(order.building), tile=order.tile)
    line = chat_line("build", order.tile, chat_term(order.building, state.rules.building_kinds))
    return [Offer(words, line, slot=f"site {order.tile}")]


_TILE = Slot(lambda sender, text: text if is_tile(sender.state, text) else None)
_BUILDING = Slot(lambda sender, text: text if find_term(text, sender.state.rules.building_kinds) else None)
_MOVE = ChatOrder(
    keywords("move"),
    Move,
    (Slot(_army), _TILE),
    "1 C4",
    _offer_for_army,
    phase=PhaseOfGoes(2, _next_to_move),
    comes_early=_waits_for("movement"),
    lacks_a_roll=_army_lacks_a_roll,
    is_secret=_is_secret,
    piece=lambda order: order.army,
    changed_by=moves_after,
    roster=_roster,
)
CHAT_ORDERS = (
    ChatOrder(
        keywords("place"),
        Place,
        (_TILE,),
        "B2 B2 C3",
        _offer_place,
        options=(replace(NAME, repeats=True),),
        takes_list=True,
        phase=PhaseOfGoes(1, placers),
    ),
    _MOVE,
    replace(
        _MOVE,
        verbs=keywords("hold"),
        order=Hold,
        slots=(Slot(_army_or_all, optional=True),),
        example="1",
        lacks_a_roll=_lacks_a_roll_in_secret,
        changed_by=None,
        unordered=_unordered,
    ),
    replace(
        _MOVE,
        verbs=keywords("support"),
        order=Support,
        lacks_a_roll=_lacks_a_roll_in_secret,
        changed_by=None,
        is_played=lambda state: settings(state).banners,
    ),
    replace(
        CHALLENGE, phase=PhaseOfGoes(3, smallest_first), comes_early=_waits_for("war"), is_secret=_tells_a_move
    ),
    ChatOrder(
        keywords("postpone"),
        Postpone,
        (OPPONENT,),
        phrase("Blue"),
        _offer_postponement,
        options=(AT_TILE, ChatOption(_UNTIL, "until", _date)),
        needs_both=True,
        comes_early=_waits_for("resolution", unless=postponing.is_carried),
    ),
    replace(
        SPEND, comes_early=_waits_for("resolution", unless=_fits_any_phase), lacks_a_roll=_mines_lack_a_roll
    ),
    ChatOrder(
        keywords("claim"),
        Claim,
        (_TILE,),
        "C4",
        _offer_claim,
        is_played=lambda state: "claim" in state.rules.expeditions,
        comes_early=_waits_for("resolution"),
        is_secret=_tells_a_move,
    ),
    ChatOrder(
        keywords("build"),
        Build,
        (_TILE, _BUILDING),
        phrase("C4 city"),
        _offer_building,
        either_way=True,
        is_played=lambda state: bool(buildable(state.rules)),
        comes_early=_waits_for("resolution"),
        is_secret=_tells_a_move,
    ),
    replace(RESULT, comes_early=_waits_for("resolution", unless=conquest.is_carried)),
)
