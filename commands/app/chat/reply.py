"""The answer to a chat's orders, to be pasted back."""

from collections import Counter

from commands.app.chat.lines import Counted, Line
from commands.app.session import Session, is_own_roll
from ledger import limits
from ledger.words.chat_text import inert, unlinked
from ledger.words.language import number, phrase, tr
from ledger.words.text import counted, handle_key, listing, one_line, some

_QUOTED = 80  # characters of an order
_OUTCOMES = {
    "recorded": phrase("recorded as entry {entry}. {story}"),
    "waiting": phrase("waiting: {why}"),
    "refused": phrase("refused: {why}"),
    "agrees": phrase("it agrees with entry {entry}, which already has this result."),
    "undone": phrase("the referee took back entry {entry}, so it stays out."),
}
_WOULD_BE = phrase("would be recorded as entry {entry}. {story}")


def _outcome(line: Line, story: str, dry_run: bool) -> str:
    text = _WOULD_BE if dry_run and line.fate == "recorded" else _OUTCOMES[line.fate]
    return tr(text, entry=line.entry, why=line.why, story=story).strip()


def _summary(found: Counted) -> str:
    fates = Counter(line.fate for line in found.lines)
    counts = {
        phrase("{count} recorded"): fates["recorded"],
        phrase("{count} waiting"): fates["waiting"],
        phrase("{count} refused"): fates["refused"] + found.strangers.total() + found.too_many.total(),
        phrase("{count} dealt with before"): fates["done"] + fates["undone"] + fates["agrees"],
    }
    said = listing(tr(text, count=number(count)) for text, count in counts.items() if count)
    return tr("Orders: {counts}.", counts=said) if said else tr("There are no orders for this turn.")


def reply(found: Counted, session: Session) -> list[str]:
    state = session.state
    # A dry run's own dice are never shown.
    shown = (
        each for each in session.recorded if not (session.dry_run and any(map(is_own_roll, each.entry.events)))
    )
    told = {each.entry.number: " ".join(each.sentences) for each in shown}
    by_author: dict[tuple[str, str], list[str]] = {}
    seats = {player: seat for seat, player in enumerate(state.players.sheets)}
    for line in sorted(
        (each for each in found.lines if each.fate != "done"), key=lambda each: seats[each.player]
    ):
        text = line.text[:_QUOTED] + "…" * (len(line.text) > _QUOTED)
        outcome = _outcome(line, told.get(line.entry or 0, ""), session.dry_run)
        by_author.setdefault((state.name(line.player), line.author), []).append(
            unlinked(f"• {text} — {outcome}")
        )
    said = [_summary(found)]
    for (name, author), lines in by_author.items():
        heading = name if handle_key(name) == handle_key(author) else f"{name} ({one_line(author)})"
        said += ["", tr("From {player}", player=heading), *lines]
    for player, count in (+found.too_many).items():
        over = phrase("{orders} from {player} refused, being over the limit of {most}.")
        orders = counted(count, "more order")
        said += ["", tr(over, orders=orders, player=state.name(player), most=limits.CHAT_ORDERS)]
    if found.strangers:
        names = some([one_line(name)[: limits.NAME] or tr("someone with no name") for name in found.strangers])
        said += ["", tr("Refused, as no player goes by that name here — {names}.", names=names)]
    return [inert(line) for line in said]
