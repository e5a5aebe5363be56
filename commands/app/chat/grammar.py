"""What a line of a chat asks for.

A line is never run as it was typed. Its words are sorted into a known order's places, and only that is parsed.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from commands.app.chat.lines import Line, authors
from commands.app.requests import Request
from commands.files.chat.orders import CONFIRM, OPTIONS, OUTCOMES, VERBS
from commands.files.play.words import split_line
from commands.rules.house.actions import action_called
from commands.rules.land.naming import find_tile
from ledger import limits
from ledger.errors import BadInput, LedgerError, Refused, Tip
from ledger.schema.core.orders import Battle
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.words.language import keyword, keyword_meant, keywords, phrase, tr
from ledger.words.scores import typed_score, written_points
from ledger.words.text import clean_name, find, find_term, handle_key, key, listing, nearest, quoted, suggestion
from projections.state.campaign import State

_FILLERS = (*keywords("to", "army", "against", "and"), "on", "at", "vs", "v", "with", "a", "->", "→")
_ALL = keywords("all")
_OPTION = re.compile(r"-+[^\W\d]")
_ANOTHER_ORDER = re.compile(r"[!！][^\W\d_]")
_REMARK = re.compile(r" (?:-+ |\()[^\W\d_]{2}")  # after a dash, or in brackets
_LONGEST = 12  # words in a name
_OPTIONS_OF = {
    "place": ("--name",),
    "challenge": ("--tile", "--for"),
    "postpone": ("--tile", "--until"),
    "spend": ("--against", "--tile"),
    **dict.fromkeys(OUTCOMES, ("--tile", "--name")),
}
_EXAMPLES = {
    "place": "B2 B2 C3",
    "move": "1 C4",
    "claim": "C4",
    "spend": phrase("100 gold"),
    "build": phrase("C4 city"),
    "do": phrase("annex C4"),
    **dict.fromkeys(("challenge", "postpone"), phrase("Blue")),
    **dict.fromkeys(OUTCOMES, phrase("Blue 13-7")),
}


class Report(Struct):
    """One side's word for a result."""

    opponent: PlayerId
    winner: PlayerId | None
    points: tuple[float, ...] | None  # lowest first
    order: Battle


class Confirmation(Struct):
    opponent: PlayerId | None


class Postponement(Struct):
    opponent: PlayerId
    order: Order


Wish = Order | Report | Confirmation | Postponement
Words = Sequence[str]


class Grammar:
    def __init__(self, state: State, parse: Callable[[list[str]], Request]) -> None:
        self.state, self.parse, self.handles = state, parse, authors(state)

    def read(self, line: Line) -> Wish:
        if len(line.text) > limits.CHAT_LINE:
            raise Refused(tr("It is over the limit of {most} characters in an order.", most=limits.CHAT_LINE))
        if (verb := line.sent.verb) not in VERBS:
            usual = [*map(keyword, VERBS)]
            near = nearest(verb, [*usual, *VERBS], 0.7)
            hint = near and tr("Did you mean {name}?", name=near)
            hint = hint or tr("The orders are {orders}.", orders=listing(usual))
            raise Refused(tr("That is not an order that a player can send."), Tip(hint))
        words, options = _sorted(verb, self._with_its_tile(verb, _words(line.text)[1:], line.player))
        places, own = self._places(verb, words, line.player), self.state.name(line.player)
        if verb == CONFIRM:
            return Confirmation(self._opponent(places[0], line) if places else None)
        if verb in OUTCOMES:
            return self._report(line, places, options)
        if verb != "postpone":
            return self._order([verb, *options, "--", own, *places])
        opponent = self._opponent(places[0], line)
        try:
            return Postponement(opponent, self._order([verb, *options, "--", own, *places]))
        except BadInput:  # all else in it is sorted already
            example = tr("Write it like: {order}", order=f"{keyword('--until')} 2026-03-28")
            raise Refused(tr("Its date can't be read for certain."), Tip(example)) from None

    def _order(self, words: list[str]) -> Order:
        order = self.parse(words).order
        assert isinstance(order, Order)
        return order

    def _report(self, line: Line, places: list[str], options: list[str]) -> Report:
        opponent, name = self._opponent(places[0], line), self.state.name
        winner = {"won": line.player, "lost": opponent}.get(line.sent.verb)
        score = typed_score(places[1]) if places[1:] else None
        if score and len(score.points) != 2:
            raise Refused(tr("A score has two numbers, such as 13-7."))
        points = (
            sorted(score.points, reverse=winner == line.player) if score and winner else score and score.points
        )
        result = [f"--winner={name(winner)}" if winner else "--draw"]
        result += [f"--score={written_points(points)}"] if points else []
        order = self._order(["battle", *result, *options, "--", name(line.player), name(opponent)])
        assert isinstance(order, Battle)
        order.tile = order.tile and find_tile(self.state, order.tile)
        return Report(opponent, winner, tuple(sorted(points)) if points else None, order)

    def _player(self, text: str) -> PlayerId | None:
        players = self.state.players
        return players.called(text) or players.called(text.lstrip("@")) or self.handles.get(handle_key(text))

    def _opponent(self, text: str, line: Line) -> PlayerId:
        if not (player := self._player(text)):
            names = map(self.state.name, self.state.players.active())
            raise Refused(tr("There is no player called {name}.", name=quoted(text)), suggestion(text, names))
        if player == line.player:
            raise Refused(tr("Name your opponent, not yourself."))
        return player

    def _is_tile(self, text: str) -> bool:
        try:
            find_tile(self.state, text)
        except LedgerError:
            return False
        return True

    def _with_its_tile(self, verb: str, words: list[str], player: PlayerId) -> list[str]:
        """`Blue at C4` is `Blue --tile C4`."""
        if verb in ("challenge", "postpone") and not self._player(" ".join(words)):
            for head, at in _heads(words[:-1]):
                tile = words[at + 1 :] if _is_filler(words[at]) else words[at:]
                if self._player(head) not in (None, player) and self._is_tile(" ".join(tile)):
                    return [*words[:at], "--tile", *tile]
        return words

    def _places(self, verb: str, words: Words, player: PlayerId) -> list[str]:
        """The order's arguments after its player. A name of several words needs no quotes."""
        named = [(self._player(head), words[at:]) for head, at in _heads(words)]
        readings = [words, *(rest for who, rest in named if who == player)]
        readings += [[word for word in each if not _is_filler(word)] for each in readings]
        for reading in readings:
            if (places := next(self._fitting(verb, reading, player), None)) is not None:
                return places
        for who, rest in named:
            if who not in (None, player) and any(True for _ in self._fitting(verb, rest, who or player)):
                raise Refused(
                    tr("A player acts for nobody else, and this names {name}.", name=self.state.name(who))
                )
        if any(_ANOTHER_ORDER.match(word) for word in words[1:]):
            raise Refused(tr("It can't be read."), Tip(tr("Put each order on a line of its own.")))
        if _has_talk(verb, words, [who for who, rest in named if rest and who != player]):
            raise Refused(tr("It can't be read."), Tip(tr("Put any remark on a line of its own.")))
        shortest = min(filter(None, readings), key=len, default=words)
        if verb == "move":  # perhaps of an army that this very chat places and names
            cuts = ([army, " ".join(shortest[at:])] for army, at in reversed([*_heads(shortest)]))
            shortest = next((cut for cut in cuts if self._is_tile(cut[1])), shortest)
        return _best_guess(verb, shortest)

    def _fitting(self, verb: str, words: Words, player: PlayerId) -> Iterator[list[str]]:
        """The ways to read the words in which each names something that there is."""
        state, whole = self.state, " ".join(words)
        cuts = [(head, " ".join(words[at:])) for head, at in _heads(words)]
        match verb:
            case "hold" | "confirm" if not words or (
                verb == "hold" and keyword_meant(key(whole), _ALL) in _ALL
            ):
                yield []
            case "hold" if self._is_army(whole, player):
                yield [whole]
            case "move":
                yield from (
                    [army, tile] for army, tile in cuts if self._is_army(army, player) and self._is_tile(tile)
                )
            case "place" if tiles := self._tiles(words):
                yield tiles
            case "claim" if self._is_tile(whole):
                yield [whole]
            case "build":
                pairs = [*cuts, *((tile, kind) for kind, tile in cuts)]
                yield from (
                    [a, b] for a, b in pairs if find_term(b, state.rules.building_kinds) and self._is_tile(a)
                )
            case "spend" if words[1:] and words[0].isdigit():
                yield [words[0], " ".join(words[1:])]
            case "do":
                for action, target in cuts:
                    if name := action_called(state, action):
                        other = self._player(target) if state.rules.actions[name].choose == "opponent" else None
                        yield [name, *filter(None, [state.name(other) if other else target])]
            case "challenge" | "postpone" | "confirm" | "won" | "lost" | "drew":
                pairs = [*cuts, *((who, score) for score, who in cuts)] if verb in OUTCOMES else [(whole, "")]
                for who, score in pairs:
                    if (other := self._player(who)) and other != player and (not score or typed_score(score)):
                        yield [state.name(other), *filter(None, [score])]

    def _is_army(self, text: str, player: PlayerId) -> bool:
        return text.isdigit() or bool(
            find(text, (army.name or "" for army in self.state.armies.roster(player)))
        )

    def _tiles(self, words: Words) -> list[str]:
        tiles = []
        while words:
            if not (found := next(((head, at) for head, at in _heads(words) if self._is_tile(head)), None)):
                return []
            tiles.append(found[0])
            words = words[found[1] :]
        return tiles


def _is_filler(word: str) -> bool:
    """Only a word in another alphabet is worth opening the catalogues for."""
    return (key(word) if word.isascii() else keyword_meant(key(word), _FILLERS)) in _FILLERS


def _has_talk(verb: str, words: Words, opponents: list[PlayerId | None]) -> bool:
    """It is never cut off and the rest obeyed, as it may be a condition. More words follow `opponents`."""
    return bool(_REMARK.search(" ".join(["", *words])) or (verb == "postpone" and any(opponents)))


def _heads(words: Words) -> Iterator[tuple[str, int]]:
    """Its beginnings, the longest first, each with how many words it takes."""
    return ((" ".join(words[:at]), at) for at in range(min(len(words), _LONGEST), 0, -1))


def _words(text: str) -> list[str]:
    try:
        return split_line(text)
    except BadInput:  # an order is too short to be over the other limits
        raise Refused(tr("A quote is opened and never closed.")) from None


def _check_option(verb: str, flag: str, earlier: list[str]) -> None:
    """Here, as the command line's own errors would offer a player the referee's options."""
    own = _OPTIONS_OF.get(verb, ())
    if flag not in own:
        message = (
            tr("This order doesn't take {option}.", option=keyword(flag))
            if flag in OPTIONS
            else tr("A player can't use the option {option}.", option=quoted(flag))
        )
        takes = tr("It takes {options}.", options=listing(map(keyword, own))) if own else ""
        raise Refused(message, Tip(takes or tr("It takes no options.")))
    if flag in earlier and verb != "place":
        raise Refused(tr("{option} is given twice.", option=keyword(flag)))


def _sorted(verb: str, typed: Words) -> tuple[list[str], list[str]]:
    """The words, and the options. An option's value is joined to it, so that it can never be another option."""
    words: list[str] = []
    options: list[list[str]] = []
    runs_on = not (typed and _OPTION.match(typed[0]))  # after the words, a value may have several
    for word in typed:
        if _OPTION.match(word):
            flag, _, value = word.partition("=")
            flag = keyword_meant(f"--{flag.lstrip('-').lower()}", OPTIONS)
            _check_option(verb, flag, [option[0] for option in options])
            options.append([flag, *filter(None, [value])])
        elif options and (runs_on or len(options[-1]) == 1):
            options[-1].append(word)
        elif word := word.rstrip(","):
            words.append(word)
    if lacking := [option[0] for option in options if len(option) == 1]:
        raise Refused(tr("{option} needs a value after it.", option=keyword(lacking[0])))
    for name in (" ".join(value) for flag, *value in options if flag == "--name"):
        try:
            clean_name(name)
        except LedgerError:
            raise Refused(tr("{name} can't be a name.", name=quoted(name))) from None
    return words, [f"{flag}={' '.join(value)}" for flag, *value in options]


def _best_guess(verb: str, words: Words) -> list[str]:
    """Something in it is unknown. The rules will say what, or will know it once armies are placed."""
    two = verb in ("move", "spend", "build")
    if len(words) < 1 + two or (verb in OUTCOMES and words[1:] and not typed_score(words[-1])):
        raise Refused(
            tr("It can't be read."),
            Tip(tr("Write it like: {order}", order=f"{keyword(verb)} {tr(_EXAMPLES[verb])}")),
        )
    if verb == "place":
        return list(words)
    if verb in ("build", *OUTCOMES) and words[1:]:
        return [" ".join(words[:-1]), words[-1]]
    return [words[0], " ".join(words[1:])] if words[1:] and (two or verb == "do") else [" ".join(words)]
