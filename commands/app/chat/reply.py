"""Writes the answer to a chat's orders, which the referee pastes back."""

import re
from collections import Counter, defaultdict

from msgspec import structs

from commands.app.chat.inbox import ChatLine
from commands.app.chat.lines import FoundLines
from commands.app.session import Recorded, Session, is_own_roll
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


def _stories(session: Session) -> dict[int, str]:
    """Tell what each line did, by any of its entries. A bare `!hold` may have made several."""
    stories: dict[tuple[Sent, ...], list[str]] = defaultdict(list)
    by_entry = {}
    for recorded in (each for each in session.recorded if each.entry.sent):
        by_entry[recorded.entry.number] = stories[recorded.entry.sent]
        stories[recorded.entry.sent].append(_story(recorded, session))
    return {number: " ".join(parts) for number, parts in by_entry.items()}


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
    stories = _stories(session)
    items: dict[PlayerId, list[str]] = {player: [] for player in state.players.sheets}
    for line in found.lines:
        outcome = _outcome(line, stories.get(line.entry or 0, ""), session.dry_run)
        items[line.player].append(_item(hide(line.text), outcome))
    unread: Counter[PlayerId] = Counter()
    for (player, _), (_, text) in found.unread.items():
        unread[player] += 1
        if unread[player] <= _MOST_UNREAD:
            items[player].append(_item(hide(text), tr(_UNREAD)))
    repeats: dict[PlayerId, list[str]] = defaultdict(list)
    for line in found.repeats:
        repeats[line.player].append(_quoted(hide(line.text)))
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


def reply(found: FoundLines, session: Session) -> list[str]:
    """Write the answer as lines of plain text."""
    return "\n".join(messages(answer(found, session), "text")).split("\n")
