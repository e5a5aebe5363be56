"""Writes the answer to a chat's orders, which the referee pastes back. It quotes no secret line."""

import re
from collections import Counter, defaultdict

from msgspec import structs

from commands.app.chat.inbox import ChatLine, ThisTurn
from commands.app.chat.lines import FoundLines
from commands.app.chat.secrecy import is_secret, is_secret_text
from commands.app.session import Recorded, Session, is_own_roll
from commands.rules.games import secret_verbs
from ledger import limits
from ledger.schema.entries import Sent
from ledger.schema.ids import PlayerId
from ledger.words.language import number, phrase, tr
from ledger.words.text import counted, listing, one_line, some
from projections.output.chats import messages
from projections.views.chronicle import tell
from projections.views.posts import Post, sum_up_rosters
from projections.views.reports.handles import handle_hider
from projections.views.table import bullets

_QUOTED = 80  # characters of an order
_PHONE_DIGITS = 7  # a name with so many may be a phone number
_OUTCOMES = {
    "recorded": phrase("recorded as entry {entry}. {story}"),
    "waiting": phrase("waiting: {why}"),
    "refused": phrase("refused: {why}"),
    "agrees": phrase("it agrees with entry {entry}, which already has this result."),
    "undone": phrase("the referee took back entry {entry}, so it stays out."),
}
_UNREAD = phrase("not read: an order must begin its line. Send it again, with no word, bullet or bold type.")
_REPEATED = phrase("passed over, as sent before. An order that is meant twice must be twice in one file.")
_MOST_UNREAD = 8  # for a player
_WOULD_BE = phrase("would be recorded as entry {entry}. {story}")
_SECRET = phrase("a secret order")
_UNTOLD = {
    "waiting": phrase("it lacks its phase or a roll."),
    "refused": phrase("ask the referee for the reason, and send a new one."),
}


def _outcome(line: ChatLine, story: str, dry_run: bool) -> str:
    text = _WOULD_BE if dry_run and line.fate == "recorded" else _OUTCOMES[line.fate]
    return tr(text, entry=line.entry, why=line.why, story=story).strip()


def _quoted(text: str) -> str:
    return f"{text[:_QUOTED]}…" if len(text) > _QUOTED else text


def _item(text: str, outcome: str) -> str:
    return f"{_quoted(text)} — {outcome}"


def _story(recorded: Recorded, session: Session) -> str:
    """Tell what an order did, with a roster's gains summed up. A dry run's own dice are never shown."""
    entry, state = recorded.entry, session.state
    if session.dry_run and any(map(is_own_roll, entry.events)):
        return ""
    others, rosters = sum_up_rosters(entry.events, state.names)
    if not rosters:
        return " ".join(recorded.sentences)
    return " ".join(tell(structs.replace(entry, events=tuple(others)), state.names, state.rules) + rosters)


def _from_chats(session: Session) -> list[tuple[Recorded, tuple[Sent, ...]]]:
    """List this run's entries that came from a chat, each with its lines as the log has them, none hidden."""
    log = session.history.log
    return [(each, log.entry(each.entry.number).sent) for each in session.recorded if each.entry.sent]


def _stories(session: Session) -> dict[int, str]:
    """Tell what each line did, by any of its entries. A public bare `!hold` may have made several."""
    stories: dict[tuple[Sent, ...], list[str]] = defaultdict(list)
    by_entry, secret = {}, () if session.secrets else secret_verbs(session.state)
    for recorded, sent in _from_chats(session):
        number = recorded.entry.number
        by_entry[number] = [] if sent[0].verb in secret else stories[sent]
        by_entry[number].append(_story(recorded, session))
    return {number: " ".join(parts) for number, parts in by_entry.items()}


def _secret_lines(lines: list[ChatLine], session: Session) -> list[ChatLine]:
    """Stand in for secret lines, with one for each of their entries, so that a bare `!hold` looks like moves.

    For the same reason, all of a player's that wait are told as one.
    """
    by_sent = {line.sent: line for line in lines}
    told = [
        structs.replace(line, fate="recorded", entry=recorded.entry.number)
        for recorded, sent in _from_chats(session)
        if (line := by_sent.get(sent[0]))
    ]
    told += {line.player: line for line in lines if line.is_waiting}.values()
    told += [line for line in lines if line.fate == "refused"]
    reasons = {fate: tr(why) for fate, why in _UNTOLD.items()}
    return [structs.replace(line, text=tr(_SECRET), why=reasons.get(line.fate, "")) for line in told]


def _stranger(name: str) -> str:
    """Name an unknown author. Of a phone number, only the last digits are shown."""
    digits = re.sub(r"\D", "", name)
    if len(digits) >= _PHONE_DIGITS:
        return f"…{digits[-2:]}"
    return one_line(name)[: limits.NAME] or tr("someone with no name")


def _summary(found: FoundLines) -> str:
    fates = Counter(line.fate for line in found.lines)
    counts = {
        phrase("{count} recorded"): fates["recorded"],
        phrase("{count} waiting"): fates["waiting"],
        phrase("{count} refused"): fates["refused"] + found.strangers.total() + found.too_many.total(),
        phrase("{count} dealt with before"): found.before + fates["undone"] + fates["agrees"],
    }
    said = listing(tr(text, count=number(count)) for text, count in counts.items() if count)
    return tr("Orders: {counts}.", counts=said) if said else tr("There are no orders for this turn.")


def answer(found: FoundLines, session: Session) -> Post:
    """Tell each player what became of their lines, under their name in the campaign and never their handle."""
    state, hide = session.state, handle_hider(session.history)
    secret = dict.fromkeys(line for line in found.lines if is_secret(state, line) and not session.secrets)
    public = [line for line in found.lines if line not in secret]
    found = structs.replace(found, lines=public + _secret_lines([*secret], session))
    stories = _stories(session)
    items: dict[PlayerId, list[str]] = {player: [] for player in state.players.sheets}
    for line in found.lines:
        outcome = _outcome(line, stories.get(line.entry or 0, ""), session.dry_run)
        items[line.player].append(_item(hide(line.text), outcome))

    def shown(text: str) -> str:
        return tr(_SECRET) if is_secret_text(state, text) and not session.secrets else hide(text)

    unread: Counter[PlayerId] = Counter()
    for player, text in dict.fromkeys((who, shown(text)) for (who, _), text in found.unread.items()):
        unread[player] += 1
        if unread[player] <= _MOST_UNREAD:
            items[player].append(_item(text, tr(_UNREAD)))
    repeats: dict[PlayerId, list[str]] = defaultdict(list)
    for line in found.repeats:
        repeats[line.player].append(_quoted(shown(line.text)))
    for player, texts in repeats.items():
        items[player].append(f"{some([*dict.fromkeys(texts)], _MOST_UNREAD)} — {tr(_REPEATED)}")
    lead = []
    for player, count in (+found.too_many).items():
        over = phrase("{orders} from {player} refused, being over the limit of {most}.")
        orders = counted(count, "more order")
        lead.append(tr(over, orders=orders, player=state.name(player), most=limits.CHAT_ORDERS))
    if found.strangers:
        names = some([*map(_stranger, found.strangers)])
        lead.append(tr("Refused, as no player goes by that name here — {names}.", names=names))
    parts = [
        bullets(tr("From {player}", player=state.name(player)), own) for player, own in items.items() if own
    ]
    return Post(_summary(found), lead, parts)


def reasons_for(player: PlayerId, lines: list[ChatLine], found: FoundLines, session: Session) -> Post:
    """Tell one player why their lines were refused, wait or weren't read, secret or not."""
    turn = ThisTurn(session.history).number
    by_turn: dict[int, list[str]] = defaultdict(list)
    for line in lines:
        if line.player == player and line.fate in ("refused", "waiting") and line.why:
            by_turn[line.turn].append(_item(line.text, _outcome(line, "", session.dry_run)))
    by_turn[turn] += [_item(text, tr(_UNREAD)) for (who, _), text in found.unread.items() if who == player]
    parts = [bullets(tr("This turn"), by_turn[turn]), bullets(tr("The turn before"), by_turn[turn - 1])]
    lead = [] if any(part.rows for part in parts) else [tr("No order was refused.")]
    return Post(tr("For {player} alone: send this privately", player=session.state.name(player)), lead, parts)


def as_lines(post: Post) -> list[str]:
    """Write an answer as lines of plain text."""
    return "\n".join(messages(post, "text")).split("\n")
