"""Looks things up in the log: the entries that match a filter, and the versions of one entry."""

from datetime import date

from msgspec import Struct, structs

from commands.app.opening_line import opening_line
from commands.rules.core.naming import find_player
from commands.rules.land.naming import find_tile
from ledger.errors import BadInput
from ledger.schema.core.orders import New
from ledger.schema.entries import Step
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.orders import ChangeMap
from ledger.schema.records import Withheld
from ledger.storage.history import History
from ledger.words.text import key, quoted
from projections.state.core.names import Names
from projections.state.moments import Moment, check_entry, read_turn
from projections.views.chronicle import all_names, chronicle, differences, journal, sentences, versions
from projections.views.core.lines import BLANK, anchor_words, bare_line, order_line, step_line
from projections.views.disputes.why import Former, formerly, name_in_entries
from projections.views.telling import NarratedEntry


class LogFilter(Struct):
    player: str | None
    tile: str | None
    season: int | None
    turn: str | None
    search: str | None


class Version(Struct):
    by: int  # the entry that wrote it
    reason: str | None
    struck: bool
    line: str
    text: str
    date: date
    changes: list[str]  # since the version before, apart from the line


def matching(moment: Moment, wanted: LogFilter, former: bool = False) -> list[NarratedEntry]:
    """List the entries that fit a filter. `former` adds those that did until a correction, and that one."""
    entries = journal(moment.history)[: moment.entries]
    if moment.day:
        hidden = moment.left_out.union(moment.history.timeline[moment.stop :])
        shown = set(moment.numbers())
        entries = [
            each for each in entries if each.number in shown or hidden.isdisjoint((each.number, each.target))
        ]
    for kind, word, find in ((PlayerId, wanted.player, find_player), (TileId, wanted.tile, find_tile)):
        if word is not None:
            subject = find(moment.state(), word)
            called = name_in_entries(moment, kind, subject)
            concerned = {each.number for each in entries if called(each.number) in each.concerns(kind)}
            earlier = formerly(moment, kind, subject) if former else []
            past = [each for each in earlier if each.entry not in concerned]
            concerned.update(each.entry for each in past)
            corrections = {each.by for each in past}
            entries = [
                _with_past(each, past)
                for each in entries
                if each.number in concerned or each.target in concerned or each.number in corrections
            ]
    if (turn := wanted.turn) is not None:
        point = read_turn(turn) or read_turn(f"S0T{turn.lower().removeprefix('t')}")
        if not point:
            raise BadInput(f"{quoted(turn)} is not a turn.", "Give its number, or one such as S1T2.")
        entries = [each for each in entries if point.covers(each.season if point.season else 0, each.turn)]
    entries = [each for each in entries if wanted.season in (None, each.season)]
    if not wanted.search:
        return entries
    exact = [each for each in entries if key(wanted.search) in key(each.text)]
    words = [key(word) for word in wanted.search.split()]  # in any order, if no entry has the phrase
    return exact or [each for each in entries if all(word in key(each.text) for word in words)]


def _with_past(narrated: NarratedEntry, past: list[Former]) -> NarratedEntry:
    said = [each.sentence for each in past if each.entry == narrated.number]
    new = [sentence for sentence in said if sentence not in narrated.sentences]
    return structs.replace(narrated, sentences=narrated.sentences + new)


def _line_to_show(step: Step, names: Names) -> str:
    """Write a step's line, with a blank for any file whose name the ledger doesn't keep."""
    order = step.order
    if isinstance(order, ChangeMap) and order.picture:
        return order_line(order, names, picture=BLANK, hex=anchor_words(order.picture))
    return opening_line(order) if isinstance(order, New) else bare_line(step, names)


def _names_at(history: History, number: int) -> Names:
    names = all_names(history)
    for each in chronicle(history, names, only=()):  # which brings the names up to that time
        if each.number == number:
            break
    return names


def line_to_correct(history: History, number: int) -> str:
    """Write an order's line as a correction starts from it. A secret order has none.

    It has only the dice that were typed, since a correction keeps the ledger's own rolls by itself.
    """
    step, names = history.step(number), _names_at(history, number)
    if isinstance(step.order, Withheld):
        return ""
    if isinstance(step.order, New | ChangeMap):
        return _line_to_show(step, names)
    return step_line(step, names, dice=getattr(step.order, "dice", None), force=None)


def entry_versions(history: History, number: int) -> tuple[NarratedEntry, list[Version]]:
    """Return an entry as it is told today, and each version that it has had."""
    check_entry(history, number)
    names = _names_at(history, number)
    reasons = {entry.number: corrected.reason for entry, corrected in history.corrections()}
    written = versions(history, number)
    return journal(history)[number - 1], [
        Version(
            by,
            reasons.get(by),
            step.struck,
            _line_to_show(step, names),
            " ".join(sentences(step, names)),
            step.day,
            differences(written[index - 1][1], step) if index else [],
        )
        for index, (by, step) in enumerate(written)
    ]
