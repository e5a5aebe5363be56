"""Declares the orders that the players of any campaign can send: challenges, spending and results."""

from typing import Any

from commands.rules.engine.choices import Choice
from commands.rules.engine.game import ChatOption, ChatOrder, Sender, Slot
from ledger.errors import LedgerError, Refused, Tip
from ledger.schema.core.orders import Battle, Challenge, Spend
from ledger.schema.ids import PlayerId
from ledger.words.language import after_number, keyword, keywords, phrase, term, tr, trc
from ledger.words.scores import typed_score
from ledger.words.text import clean_name, find_term, quoted, whole_number
from ledger.words.titles import label
from projections.state.campaign import State
from projections.views.offers import Offer, chat_line, chat_options, chat_term, chat_word


def _opponent(sender: Sender, text: str) -> str | None:
    other = sender.player_called(text)
    return sender.state.name(other) if other and other != sender.player else None


def _new_name(sender: Sender, text: str) -> str:
    try:
        clean_name(text)
    except LedgerError:
        raise Refused(tr("{name} can't be a name.", name=quoted(text))) from None
    return text


def _figure(sender: Sender, text: str) -> tuple[str, str]:
    """Read a figure's name and its two numbers, the sender's first (H7)."""
    name, _, numbers = text.rpartition("=")
    typed, name = typed_score(numbers, 2), name.strip()
    if not (name and typed and len(typed.points) == 2):
        first = next(iter(sender.state.rules.figures), "fouls")
        example = tr("Write it like: {order}", order=f"{keyword(_FIGURE)} {term(first)}=3-1")
        raise Refused(tr("It can't be read."), Tip(example))
    return find_term(name, sender.state.rules.figures) or name, typed.text


(_FIGURE,) = keywords("--figure")
_TILE, _FOR, _AGAINST, _NAME = keywords("--tile", "--for", "--against", "--name")
OPPONENT = Slot(_opponent)
AT_TILE, NAME = ChatOption(_TILE, "tile"), ChatOption(_NAME, "name", _new_name)


def _offer_challenge(state: State, order: Challenge, choice: Choice) -> list[Offer]:
    slot = "challenge" if state.rules.has_armies else ""  # there, a player has one in a turn (E9)
    if choice.opponents:
        return [Offer(trc("a button", "Challenge"), chat_line("challenge"), slot=slot)]
    opponent, ally = state.name(order.opponent), order.ally and state.name(order.ally)
    head, tail = chat_line("challenge", opponent), ""
    if choice.tiles:
        words, head = tr("Play {player} for a stake", player=opponent), f"{head} {keyword(_TILE)}"
    else:
        words = tr("Challenge {player} at {tile}", player=opponent, tile=choice.stake)
        words = tr("{challenge}, standing in for {ally}", challenge=words, ally=ally) if ally else words
        tail = chat_options({_TILE: order.tile, _FOR: ally})
    return [Offer(words, head, tail, opponents=[order.opponent], slot=slot)]


def _offer_spending(state: State, order: Spend, choice: Choice) -> list[Offer]:
    rules, name, against = state.rules, order.resource, order.against and state.name(order.against)
    purses = {*rules.resources(), *rules.tracks, *rules.units.tracks}
    words = tr("Spend: {what}", what=label(name)) + (f" ({against})" if against else "")
    options = chat_options({_AGAINST: against, _TILE: order.tile})
    tails = {
        n: f"{chat_word(chat_term(name, purses, after_number(n, name)))} {options}".strip() for n in (1, 2, 5)
    }
    bent = tails if len(set(tails.values())) > 1 else {}
    return [Offer(words, chat_line("spend"), tails[5], "amount", tails=bent, price={name: 1})]


def _offer_result(state: State, order: Battle, choice: Choice) -> list[Offer]:
    """Word a win, a loss or a draw. The offer to confirm a report comes once, after the last of them."""
    opponents = [order.sides[1]]
    named = [] if choice.opponents else [state.name(order.sides[1])]

    def report(words: str, verb: str) -> Offer:
        tail = chat_options({_TILE: order.tile})
        return Offer(words, chat_line(verb, *named), tail, result=verb, opponents=opponents, slot="result")

    if choice.player in order.winner:
        return [report(tr("I won"), "won")]
    confirm = Offer(
        tr("Confirm their report"), chat_line("confirm", *named), opponents=opponents, slot="result"
    )
    if order.draw:
        return [report(trc("a button", "Draw"), "drew"), confirm]
    cannot_draw = any(game.round_of for game in state.open_games.between(order.sides))
    return [report(tr("I lost"), "lost"), *([confirm] if cannot_draw else [])]


def _spend(player: PlayerId, amount: str, resource: str, **options: Any) -> Spend:
    return Spend(player, whole_number(amount, "an amount"), resource, **options)


CHALLENGE = ChatOrder(
    keywords("challenge"),
    Challenge,
    (OPPONENT,),
    phrase("Blue"),
    _offer_challenge,
    options=(AT_TILE, ChatOption(_FOR, "ally")),
)
SPEND = ChatOrder(
    keywords("spend"),
    Spend,
    (Slot(lambda sender, text: text if text.isdigit() else None), Slot(lambda sender, text: text)),
    phrase("100 gold"),
    _offer_spending,
    options=(ChatOption(_AGAINST, "against"), AT_TILE),
    make=_spend,
    repeatable=True,
)
# A report and its confirmation make an order only together, which is the chat's own work.
RESULT = ChatOrder(
    keywords("won", "lost", "drew"),
    Battle,
    (OPPONENT, Slot(lambda sender, text: text if typed_score(text) else None, optional=True)),
    phrase("Blue 13-7"),
    _offer_result,
    options=(AT_TILE, NAME, ChatOption(_FIGURE, "figures", _figure, repeats=True)),
    either_way=True,
    repeatable=True,
)
CONFIRMATION = ChatOrder(
    keywords("confirm"), Battle, (Slot(_opponent, optional=True),), phrase("Blue"), _offer_result
)
CHAT_ORDERS = (CHALLENGE, SPEND, RESULT, CONFIRMATION)
