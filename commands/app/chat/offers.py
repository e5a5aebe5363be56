"""The orders that each player could send now, as lines that a chat's grammar reads back."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import structs

from commands.rules import referee
from commands.rules.engine.choices import Choice
from commands.rules.engine.dice_sources import NoDice
from ledger.schema.core.orders import Battle
from ledger.schema.games import Rulebook
from ledger.schema.ids import translated
from ledger.schema.records import Order
from ledger.words.language import after_number, keyword, term, tr, trc
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import find_term, listing
from ledger.words.titles import label
from projections.output.page.present import Fixture, Offer, Present, Prospects
from projections.output.page.wording import chat_word, title
from projections.state.campaign import State

Fields = dict[str, Any]
# Trying an order copies the state. Beyond this many, a choice that its game has checked is offered untried.
_MOST_TRIED = 100


def present(state: State, entries: int) -> Present:
    advice, playing = referee.advise(state), not state.calendar.ending
    players = {player: Prospects(advice.waiting.get(player, [])) for player in state.players.active()}
    for place, choice in enumerate(referee.propose(state, players)):
        own, named = players[choice.player], structs.asdict(translated(choice.example, state.names.label))
        if referee.lacks_a_roll(state, choice.example):
            own.unrolled |= {int(named["army"]): choice.tiles} if "army" in named else {}
        elif (choice.checked and place >= _MOST_TRIED) or _would_stand(state, entries + 1, choice.example):
            own.offers += _offers(choice, named, state.rules)
    for reach in advice.reach:
        if reach.steps is not None and reach.player in players:
            players[reach.player].steps[state.armies[reach.army].number] = reach.steps
    games = [Fixture(each.sides, each.tile, each.postponed, each.until) for each in advice.open if playing]
    return Present(advice.phase, advice.go, games, players)


def _would_stand(state: State, number: int, order: Order) -> bool:
    """At once, or when its player's go comes."""
    judgement = referee.judge(state, number, order, dice := NoDice())
    if state.rules.dice.real_only if dice.reached else judgement.fault:
        return False
    return not any(each.kind == "rule" or each.too_late for each in judgement.breaches)


def _offers(choice: Choice, named: Fields, rules: Rulebook) -> Iterator[Offer]:
    """`named` has the example's fields as they are typed."""
    order = choice.example
    offers = _results(choice, order, named) if isinstance(order, Battle) else [_worded(choice, named, rules)]
    opponent = order.sides[1] if isinstance(order, Battle) else structs.asdict(order).get("opponent")
    for offer in offers:
        offer.takes = offer.takes or ("tile" if choice.tiles else "opponent" if choice.opponents else "")
        offer.tiles = choice.tiles or ([choice.stake] if choice.stake else [])
        offer.opponents = choice.opponents or ([opponent] if opponent else [])
        offer.most, offer.game = choice.most, choice.game
        offer.slot = offer.slot if choice.game is None else f"game {choice.game}"
        yield offer


def _line(verb: str, *names: str) -> str:
    return " ".join([f"!{keyword(verb)}", *map(chat_word, names)])


def _options(named: Fields, *fields: str) -> str:
    flags = {"ally": "--for", "tile": "--tile", "against": "--against"}
    return " ".join(f"{keyword(flags[each])} {chat_word(named[each])}" for each in fields if named[each])


def _typed(name: str, among: Collection[str], form: str | None = None) -> str:
    """A word of the rules in the reader's language, unless the chat would take that for another."""
    word = form or term(name)
    return word if find_term(word, among) == name else name


def _results(choice: Choice, order: Battle, named: Fields) -> list[Offer]:
    opponent = [] if choice.opponents else [named["sides"][1]]
    options = _options(named, "tile")

    def report(words: str, verb: str) -> Offer:
        return Offer(words, _line(verb, *opponent), options, scored=True, slot="result")

    if order.draw:
        confirmation = Offer(tr("Confirm their report"), _line("confirm", *opponent), slot="result")
        return [report(trc("a button", "Draw"), "drew"), confirmation]
    return [report(tr("I won"), "won") if choice.player in order.winner else report(tr("I lost"), "lost")]


def _worded(choice: Choice, named: Fields, rules: Rulebook) -> Offer:
    tile, verb = named.get("tile"), choice.example.command
    match verb:
        case "place":
            return Offer(tr("Place an army"), _line(verb), takes="tiles", slot=verb)
        case "move" | "hold" if army := named["army"]:
            words = tr("Move army {army}", army=army) if verb == "move" else tr("Hold army {army}", army=army)
            return Offer(words, _line(verb, army), army=int(army), slot=f"army {army}")
        case "hold":
            return Offer(tr("Hold all that have no order"), _line(verb), last=True)
        case "challenge":
            return _challenge(choice, named)
        case "postpone":
            return Offer(tr("Postpone"), _line(verb, named["opponent"]), _options(named, "tile"))
        case "claim":
            return Offer(tr("Claim {tile}", tile=tile), _line(verb, named["tile"]))
        case "build":
            words = tr("Build {building} on {tile}", building=a_or_an(named["building"]), tile=tile)
            line = _line(verb, named["tile"], _typed(named["building"], rules.building_kinds))
            return Offer(words, line, slot=f"site {tile}")
        case "spend":
            return _spending(named, rules)
    return _action(choice, named, rules)


def _spending(named: Fields, rules: Rulebook) -> Offer:
    name, purses = named["resource"], {*rules.resources(), *rules.tracks, *rules.units.tracks}
    words = tr("Spend: {what}", what=label(name)) + (f" ({named['against']})" if named["against"] else "")
    options = _options(named, "against", "tile")
    tails = {
        n: f"{chat_word(_typed(name, purses, after_number(n, name)))} {options}".strip() for n in (1, 2, 5)
    }
    return Offer(words, _line("spend"), tails[5], "amount", tails=tails if len({*tails.values()}) > 1 else {})


def _challenge(choice: Choice, named: Fields) -> Offer:
    if choice.opponents:
        return Offer(trc("a button", "Challenge"), _line("challenge"), slot="challenge")
    opponent, head = named["opponent"], _line("challenge", named["opponent"])
    if choice.tiles:
        return Offer(
            tr("Play {player} for a stake", player=opponent), f"{head} {keyword('--tile')}", slot="challenge"
        )
    words = tr("Challenge {player} at {tile}", player=opponent, tile=choice.stake)
    if named["ally"]:
        words = tr("{challenge}, standing in for {ally}", challenge=words, ally=named["ally"])
    return Offer(words, head, _options(named, "tile", "ally"), slot="challenge")


def _action(choice: Choice, named: Fields, rules: Rulebook) -> Offer:
    words, head = title(named["action"]), _line("do", _typed(named["action"], rules.actions))
    if target := named["unit"] or named["army"]:
        words += f": {named['unit'] or tr('army {number}', number=target)}"
        head += f" {chat_word(target)}"
    if choice.price:
        words += f" ({listing(amount(cost, purse) for purse, cost in choice.price.items())})"
    return Offer(words, head, action=named["action"], slot=f"do {named['action']}")
