"""The answer to a chat's orders, to be pasted back."""

from collections import Counter

from commands.app.chat.lines import Counted, Line
from commands.app.session import Session, is_own_roll
from ledger import limits
from ledger.words.chat_text import inert
from ledger.words.text import counted, handle_key, listing, one_line, some

_QUOTED = 80  # characters of an order


def _outcome(line: Line, story: str, dry_run: bool) -> str:
    return {
        "recorded": f"{'would be ' * dry_run}recorded as entry {line.entry}. {story}",
        "waiting": f"waiting: {line.why}",
        "refused": f"refused: {line.why}",
        "agrees": f"it agrees with entry {line.entry}, which already has this result.",
        "undone": f"the referee took back entry {line.entry}, so it stays out.",
    }[line.fate].strip()


def _summary(found: Counted) -> str:
    fates = Counter(line.fate for line in found.lines)
    counts = {
        "recorded": fates["recorded"],
        "waiting": fates["waiting"],
        "refused": fates["refused"] + found.strangers.total() + found.too_many.total(),
        "dealt with before": fates["done"] + fates["undone"] + fates["agrees"],
    }
    said = listing(f"{count:,} {fate}" for fate, count in counts.items() if count)
    return f"Orders: {said}." if said else "There are no orders for this turn."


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
        by_author.setdefault((state.name(line.player), line.author), []).append(
            f"• {text} — {_outcome(line, told.get(line.entry or 0, ''), session.dry_run)}"
        )
    said = [_summary(found)]
    for (name, author), lines in by_author.items():
        heading = name if handle_key(name) == handle_key(author) else f"{name} ({one_line(author)})"
        said += ["", f"From {heading}", *lines]
    for player, count in (+found.too_many).items():
        more = counted(count, "more order")
        said += ["", f"{more} from {state.name(player)} refused, being over the limit of {limits.CHAT_ORDERS}."]
    if found.strangers:
        names = some([one_line(name)[: limits.NAME] or "someone with no name" for name in found.strangers])
        said += ["", f"Refused, as no player goes by that name here — {names}."]
    return [inert(line) for line in said]
