"""The orders that each player could send now, as lines that a chat's grammar reads back."""

from collections.abc import Iterator
from typing import Any

from msgspec import structs

from commands.rules import referee
from commands.rules.engine.choices import Choice
from commands.rules.engine.deciding import RollCall
from commands.rules.engine.dice_sources import DiceSource
from ledger.errors import Refused
from ledger.schema.core.events import Rolled
from ledger.schema.core.orders import Battle
from ledger.schema.ids import translated
from ledger.schema.records import Order
from ledger.words.language import tr, trc
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import listing
from projections.page.present import Fixture, Offer, Present, Prospects
from projections.page.wording import chat_word, title
from projections.reports.titles import label
from projections.state import State

_MOST_PLAYERS = 200  # each has a few orders judged, on a draft that grows with them all
Fields = dict[str, Any]


class _StopsAtDice(DiceSource):
    reached = False

    def throw(self, call: RollCall) -> Rolled:
        self.reached = True
        raise Refused(str(call))


def present(state: State, entries: int) -> Present:
    advice, active = referee.advise(state), state.players.active()
    players = {player: Prospects(advice.waiting.get(player, [])) for player in active}
    playing = not state.calendar.ending
    for choice in referee.propose(state) if playing and len(active) <= _MOST_PLAYERS else ():
        if choice.player not in players or referee.comes_early(state, choice.example):
            continue
        own, named = players[choice.player], structs.asdict(translated(choice.example, state.names.label))
        if referee.lacks_a_roll(state, choice.example):
            own.unrolled |= {int(named["army"]): choice.tiles} if "army" in named else {}
        elif _would_stand(state, entries + 1, choice.example):
            own.offers += _offers(choice, named)
    games = [Fixture(each.sides, each.tile, each.postponed, each.until) for each in advice.open if playing]
    return Present(advice.phase, advice.go, games, players)


def _would_stand(state: State, number: int, order: Order) -> bool:
    """At once, or when its player's go comes."""
    judgement = referee.judge(state, number, order, dice := _StopsAtDice())
    if state.rules.dice.real_only if dice.reached else judgement.fault:
        return False
    return not any(each.kind == "rule" or each.too_late for each in judgement.breaches)


def _offers(choice: Choice, named: Fields) -> Iterator[Offer]:
    """`named` has the example's fields as they are typed."""
    order = choice.example
    offers = _results(choice, order, named) if isinstance(order, Battle) else [_worded(choice, named)]
    opponent = order.sides[1] if isinstance(order, Battle) else structs.asdict(order).get("opponent")
    for offer in offers:
        offer.takes = offer.takes or ("tile" if choice.tiles else "opponent" if choice.opponents else "")
        offer.tiles = choice.tiles or ([choice.stake] if choice.stake else [])
        offer.opponents = choice.opponents or ([opponent] if opponent else [])
        offer.most, offer.game = choice.most, choice.game
        offer.slot = offer.slot if choice.game is None else f"game {choice.game}"
        yield offer


def _options(named: Fields, *fields: str) -> str:
    flags = {"ally": "for"}
    return " ".join(f"--{flags.get(each, each)} {chat_word(named[each])}" for each in fields if named[each])


def _results(choice: Choice, order: Battle, named: Fields) -> list[Offer]:
    opponent = "" if choice.opponents else f" {chat_word(named['sides'][1])}"
    options = _options(named, "tile")

    def report(words: str, verb: str) -> Offer:
        return Offer(words, f"!{verb}{opponent}", options, scored=True, slot="result")

    if order.draw:
        confirmation = Offer(tr("Confirm their report"), f"!confirm{opponent}", slot="result")
        return [report(trc("a button", "Draw"), "drew"), confirmation]
    return [report(tr("I won"), "won") if choice.player in order.winner else report(tr("I lost"), "lost")]


def _worded(choice: Choice, named: Fields) -> Offer:
    tile, verb = named.get("tile"), choice.example.command
    match verb:
        case "place":
            return Offer(tr("Place an army"), "!place", takes="tiles", slot=verb)
        case "move" | "hold" if army := named["army"]:
            words = tr("Move army {army}", army=army) if verb == "move" else tr("Hold army {army}", army=army)
            return Offer(words, f"!{verb} {army}", army=int(army), slot=f"army {army}")
        case "hold":
            return Offer(tr("Hold all that have no order"), "!hold", last=True)
        case "challenge":
            return _challenge(choice, named)
        case "postpone":
            return Offer(tr("Postpone"), f"!postpone {chat_word(named['opponent'])}", _options(named, "tile"))
        case "claim":
            return Offer(tr("Claim {tile}", tile=tile), f"!claim {chat_word(named['tile'])}")
        case "build":
            words = tr("Build {building} on {tile}", building=a_or_an(named["building"]), tile=tile)
            line = f"!build {chat_word(named['tile'])} {chat_word(named['building'])}"
            return Offer(words, line, slot=f"site {tile}")
        case "spend":
            words = tr("Spend: {what}", what=label(named["resource"]))
            words += f" ({named['against']})" if named["against"] else ""
            tail = f"{chat_word(named['resource'])} {_options(named, 'against', 'tile')}".strip()
            return Offer(words, "!spend", tail, "amount")
    return _action(choice, named)


def _challenge(choice: Choice, named: Fields) -> Offer:
    if choice.opponents:
        return Offer(trc("a button", "Challenge"), "!challenge", slot="challenge")
    opponent, head = named["opponent"], f"!challenge {chat_word(named['opponent'])}"
    if choice.tiles:
        return Offer(tr("Play {player} for a stake", player=opponent), f"{head} --tile", slot="challenge")
    words = tr("Challenge {player} at {tile}", player=opponent, tile=choice.stake)
    if named["ally"]:
        words = tr("{challenge}, standing in for {ally}", challenge=words, ally=named["ally"])
    return Offer(words, head, _options(named, "tile", "ally"), slot="challenge")


def _action(choice: Choice, named: Fields) -> Offer:
    words, head = title(named["action"]), f"!do {chat_word(named['action'])}"
    if target := named["unit"] or named["army"]:
        words += f": {named['unit'] or tr('army {number}', number=target)}"
        head += f" {chat_word(target)}"
    if choice.price:
        words += f" ({listing(amount(cost, purse) for purse, cost in choice.price.items())})"
    return Offer(words, head, slot=f"do {named['action']}")
