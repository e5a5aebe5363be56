"""Reads what a line of a chat asks for, by the orders that the games declare.

A line is never run as it was typed. Its words only fill the slots of an order that players may send.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct, structs

from commands.files.play.words import split_line
from commands.rules.core.chat_orders import AT_TILE, CONFIRMATION, OPPONENT, RESULT
from commands.rules.engine.game import ChatOption, ChatOrder, Sender, Slot
from commands.rules.games import CHAT_ORDERS, chat_verbs
from commands.rules.house.actions import action_called
from commands.rules.land.naming import find_tile, is_tile
from ledger import limits
from ledger.errors import BadInput, Refused, Tip
from ledger.schema.core.orders import Battle
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import keyword, keyword_meant, keywords, tr
from ledger.words.scores import TypedScore, typed_score
from ledger.words.text import key, listing, nearest, quoted, suggestion

_FILLERS = (*keywords("to", "army", "against", "and"), "on", "at", "vs", "v", "with", "a", "->", "→")
_FLAGS = tuple({option.flag: None for form in CHAT_ORDERS.values() for option in form.options})
_OPTION = re.compile(r"-+[^\W\d]")
_ANOTHER_ORDER = re.compile(r"[!！][^\W\d_]")
_REMARK = re.compile(r" (?:-+ |\()[^\W\d_]{2}")  # after a dash, or in brackets
_LONGEST = 12  # words in a name

TypedWords = Sequence[str]
Options = dict[str, Any]  # each value, by the order's field that takes it


class ReportedResult(Struct):
    """A reported result is one side's account of a battle."""

    opponent: PlayerId
    winner: PlayerId | None
    points: tuple[float, ...] | None  # lowest first
    order: Battle


class Confirmation(Struct):
    opponent: PlayerId | None


class Proposal(Struct):
    """A proposal is one side's half of an order that needs both, such as a postponement."""

    opponent: PlayerId
    order: Order
    options: Options


Intent = Order | ReportedResult | Confirmation | Proposal


def read_line(sender: Sender, verb: str, text: str) -> Intent:
    """Work out what a line asks for, or refuse it in words for its player."""
    if len(text) > limits.CHAT_LINE:
        raise Refused(tr("It is over the limit of {most} characters in an order.", most=limits.CHAT_LINE))
    if verb not in chat_verbs(sender.state):
        raise Refused(tr("That is not an order that a player can send."), Tip(_orders_hint(sender, verb, text)))
    form = CHAT_ORDERS[verb]
    try:
        typed = split_line(text)[1:]
    except BadInput:  # an order is too short to be over the other limits
        raise Refused(tr("A quote is opened and never closed.")) from None
    words, options = _split_options(sender, form, _with_tile_as_option(sender, form, typed))
    values = _slot_values(sender, verb, words)
    if verb in CONFIRMATION.verbs:
        return Confirmation(_opponent(sender, values[0]) if values else None)
    if verb in RESULT.verbs:
        return _reported_result(sender, verb, values, options)
    arguments = [tuple(values)] if form.takes_list else values
    order = (form.make or form.order)(sender.state.name(sender.player), *arguments, **options)
    return Proposal(_opponent(sender, values[0]), order, options) if form.needs_both else order


def _orders_hint(sender: Sender, verb: str, text: str) -> str:
    """Suggest the order that was meant, or else list those that these rules have."""
    verbs = chat_verbs(sender.state)
    usual = [*map(keyword, verbs)]
    if any(action_called(sender.state, head) for head, _ in _splits(text.split())):
        return tr("Write it like: {order}", order=f"{keyword('do')} {text}")
    if near := nearest(verb, [*usual, *verbs], 0.7):
        return tr("Did you mean {name}?", name=near)
    return tr("The orders are {orders}.", orders=listing(usual))


def _reported_result(sender: Sender, verb: str, values: list[str], options: Options) -> ReportedResult:
    """Read a result, in which the higher score is the winner's, whichever is typed first."""
    state, player, opponent = sender.state, sender.player, _opponent(sender, values[0])
    winner = {"won": player, "lost": opponent}.get(verb)
    score = typed_score(values[1]) if values[1:] else None
    if score and len(score.points) != 2:
        raise Refused(tr("A score has two numbers, such as 13-7."))
    if score and winner:
        score = TypedScore(tuple(sorted(score.points, reverse=winner == player)))
    sides = PlayerId(state.name(player)), PlayerId(state.name(opponent))
    winners = (PlayerId(state.name(winner)),) if winner else ()
    if figures := options.get("figures"):
        if len(dict(figures)) < len(figures):
            raise Refused(tr("{option} is given twice.", option=keyword("--figure")))
        options = options | {"figures": dict(figures)}
    order = Battle(sides, winners, draw=not winner, score=score.text if score else None, **options)
    order.tile = order.tile and find_tile(state, order.tile)
    return ReportedResult(opponent, winner, tuple(sorted(score.points)) if score else None, order)


def _opponent(sender: Sender, text: str) -> PlayerId:
    if not (player := sender.player_called(text)):
        names = map(sender.state.name, sender.state.players.active())
        raise Refused(tr("There is no player called {name}.", name=quoted(text)), suggestion(text, names))
    if player == sender.player:
        raise Refused(tr("Name your opponent, not yourself."))
    return player


def _with_tile_as_option(sender: Sender, form: ChatOrder, words: list[str]) -> list[str]:
    """Rewrite `Blue at C4` as `Blue --tile C4`, for an order that names only an opponent."""
    if form.slots == (OPPONENT,) and AT_TILE in form.options and not sender.player_called(" ".join(words)):
        for head, rest in _splits(words):
            tile = rest[1:] if rest and _is_filler(rest[0]) else rest
            if rest and OPPONENT.read(sender, head) and is_tile(sender.state, " ".join(tile)):
                return [*words[: -len(rest)], AT_TILE.flag, *tile]
    return words


def _slot_values(sender: Sender, verb: str, words: TypedWords) -> list[str]:
    """Fill the order's slots. The words may begin with the sender's own name, and hold fillers such as `to`."""
    form = CHAT_ORDERS[verb]
    named = [(who, rest) for head, rest in _splits(words) if (who := sender.player_called(head))]
    readings = [words, *(rest for who, rest in named if who == sender.player)]
    readings += [[word for word in each if not _is_filler(word)] for each in readings]
    for reading in readings:
        if (values := _fit(sender, form, reading)) is not None:
            return values
    others = [(who, rest) for who, rest in named if who != sender.player]
    for who, rest in others:
        if _fit(structs.replace(sender, player=who), form, rest) is not None:
            name = sender.state.name(who)
            raise Refused(tr("A player acts for nobody else, and this names {name}.", name=name))
    if any(_ANOTHER_ORDER.match(word) for word in words[1:]):
        raise Refused(tr("It can't be read."), Tip(tr("Put each order on a line of its own.")))
    # A remark is never cut off and the rest obeyed, as it may be a condition.
    if _REMARK.search(" ".join(["", *words])) or (form.needs_both and any(rest for _, rest in others)):
        raise Refused(tr("It can't be read."), Tip(tr("Put any remark on a line of its own.")))
    return _best_guess(sender, verb, min(filter(None, readings), key=len, default=words))


def _fit(sender: Sender, form: ChatOrder, words: TypedWords) -> list[str] | None:
    """Cut the words so that each slot names something, if one can. A name of several words needs no quotes."""
    if form.takes_list:
        return _fit_list(sender, form.slots[0], words)
    cuts = [[" ".join(words)]]
    if form.slots[1:]:
        cuts = [[head, " ".join(rest)] for head, rest in _splits(words)]
    if form.either_way:
        cuts += [cut[::-1] for cut in cuts]
    return next((values for cut in cuts if (values := _read_slots(sender, form, cut)) is not None), None)


def _read_slots(sender: Sender, form: ChatOrder, texts: list[str]) -> list[str] | None:
    """Read one text for each slot, and return the values, or None if any names nothing."""
    values: list[str] = []
    for slot, text in zip(form.slots, texts, strict=True):
        if not text and slot.optional:
            continue
        value = slot.read(structs.replace(sender, filled=tuple(values)), text) if text else None
        if value is None:
            return None
        if value:
            values.append(value)
    return values


def _fit_list(sender: Sender, slot: Slot, words: TypedWords) -> list[str] | None:
    values = []
    while words:
        found = next(
            ((value, rest) for head, rest in _splits(words) if (value := slot.read(sender, head))), None
        )
        if not found:
            return None
        values.append(found[0])
        words = found[1]
    return values or None


def _best_guess(sender: Sender, verb: str, words: TypedWords) -> list[str]:
    """Cut words of which some name nothing. The rules will say which, or know it once armies are placed."""
    form = CHAT_ORDERS[verb]
    last, has_two = form.slots[-1], len(form.slots) > 1 and len(words) > 1
    too_few = len(words) < len([slot for slot in form.slots if not slot.optional])
    if too_few or (has_two and form.either_way and last.optional and not last.read(sender, words[-1])):
        example = tr("Write it like: {order}", order=f"{keyword(verb)} {tr(form.example)}")
        raise Refused(tr("It can't be read."), Tip(example))
    if form.takes_list:
        return list(words)
    if not has_two:
        return [" ".join(words)]
    if form.either_way:
        return [" ".join(words[:-1]), words[-1]]
    cuts = [[head, " ".join(rest)] for head, rest in _splits(words) if rest][::-1]
    return next((cut for cut in cuts if not last.optional and last.read(sender, cut[1])), cuts[0])


def _splits(words: TypedWords) -> Iterator[tuple[str, TypedWords]]:
    """Yield each way to take a name off the front of the words, the longest first, with the words left."""
    return ((" ".join(words[:at]), words[at:]) for at in range(min(len(words), _LONGEST), 0, -1))


def _is_filler(word: str) -> bool:
    # Only a word in another alphabet is worth opening the catalogues for.
    return (key(word) if word.isascii() else keyword_meant(key(word), _FILLERS)) in _FILLERS


def _find_option(form: ChatOrder, typed: str) -> ChatOption:
    flag = keyword_meant(f"--{typed.lstrip('-').lower()}", _FLAGS)
    own = {option.flag: option for option in form.options}
    if flag in own:
        return own[flag]
    takes = tr("It takes {options}.", options=listing(map(keyword, own))) if own else tr("It takes no options.")
    if flag in _FLAGS:
        raise Refused(tr("This order doesn't take {option}.", option=keyword(flag)), Tip(takes))
    raise Refused(tr("A player can't use the option {option}.", option=quoted(flag)), Tip(takes))


def _split_options(sender: Sender, form: ChatOrder, typed: TypedWords) -> tuple[list[str], Options]:
    """Part the plain words from the options, and read each option's value."""
    words: list[str] = []
    given: list[tuple[ChatOption, list[str]]] = []
    runs_on = not (typed and _OPTION.match(typed[0]))  # after the plain words, a value may have several
    for word in typed:
        if _OPTION.match(word):
            flag, _, attached = word.partition("=")
            option = _find_option(form, flag)
            if not option.repeats and any(option is earlier for earlier, _ in given):
                raise Refused(tr("{option} is given twice.", option=keyword(option.flag)))
            given.append((option, [attached] if attached else []))
        elif given and (runs_on or not given[-1][1]):
            given[-1][1].append(word)
        elif word := word.rstrip(","):
            words.append(word)
    options: Options = {}
    for option, parts in given:
        if not parts:
            raise Refused(tr("{option} needs a value after it.", option=keyword(option.flag)))
        value = option.read(sender, " ".join(parts))
        options[option.field] = (*options.get(option.field, ()), value) if option.repeats else value
    return words, options
