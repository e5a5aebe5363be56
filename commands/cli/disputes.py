"""Commands that look back: the log, a replay, and the reasons behind a fact."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Annotated

from msgspec import to_builtins

from commands.cli import tables
from commands.cli.answers import show_changes
from commands.cli.app import DISPUTES, find_ledger
from commands.cli.output import as_json, say
from commands.cli.parameters import PLAYERS, TILES, argument, completing, flag, option
from commands.cli.reading import View, between_points, reading, whole
from commands.rules.names import find_player, find_tile
from ledger import store
from ledger.errors import BadInput, Refused
from ledger.hexes import read_position
from ledger.orders.core import Correct
from ledger.seals import seal_of
from ledger.text import counted, key, quoted
from projections.chronicle import Told, chronicle, full_cast, journal, sentences, versions
from projections.diff import diff
from projections.lines import step_line
from projections.points import Moment, TurnPoint, check_entry, locate, read_point, read_turn, turn_stop
from projections.state import State
from projections.views import entry_view
from projections.why import why_player, why_tile

_SUBJECTS = completing(lambda state, typed: [*map(state.name, state.players.sheets), *state.map.board.terrain])
Season = Annotated[int | None, option("--season", "N", "Only this season.")]


def _list(entries: Iterable[Told]) -> None:
    for (season, turn), run in groupby(entries, lambda told: (told.season, told.turn)):
        say(f"Season {season}, turn {turn}", bold=True)
        lines = (
            f"{told.number:>5}  {told.step.day}  {f'[{told.mark}] ' if told.mark else ''}{told.text}"
            for told in run
        )
        say("\n".join(lines), hang=19)


@reading("log", DISPUTES, "log --player Red --season 1")
def log(
    view: View,
    player: Annotated[
        str | None, option("--player", "PLAYER", "Only entries that concern them.", PLAYERS)
    ] = None,
    tile: Annotated[str | None, option("--tile", "TILE", "Only entries that concern it.", TILES)] = None,
    season: Season = None,
    turn: Annotated[str | None, option("--turn", "N|S1T2", "Only this turn.")] = None,
    search: Annotated[str | None, option("--search", "TEXT", "Only entries with these words.")] = None,
) -> None:
    """Every entry as a sentence, with struck ones marked."""
    view.salvage()
    entries = journal(view.moment.history)[: view.moment.entries]
    for kind, word, find in (("player", player, find_player), ("tile", tile, find_tile)):
        if word is not None:
            wanted = find(view.state, word)
            concerned = {told.number for told in entries if wanted in told.concerns(kind)}
            entries = [told for told in entries if told.number in concerned or told.target in concerned]
    if turn is not None:
        point = read_turn(turn) or read_turn(f"S0T{turn.lower().removeprefix('t')}")
        if not point:
            raise BadInput(f"{quoted(turn)} is not a turn.", "Give its number, or one such as S1T2.")
        entries = [told for told in entries if point.covers(told.season if point.season else 0, told.turn)]
    entries = [
        told
        for told in entries
        if season in (None, told.season) and (not search or key(search) in key(told.text))
    ]
    if view.json:
        as_json([entry_view(told) for told in entries])
    elif entries:
        _list(entries)
    else:
        say("No entry matches.")


@reading("show", DISPUTES, "show 8", whole)
def show(view: View, number: Annotated[int, argument("N", "The entry's number.")]) -> None:
    """One entry in full: as first recorded, and as corrected."""
    history = view.history
    check_entry(history, number)
    told = journal(history)[number - 1]
    cast = full_cast(history)
    next(
        (each for each in chronicle(history, cast) if each.number == number), None
    )  # for the names of that time
    reasons = {entry.number: corrected.reason for entry, corrected in history.corrections()}
    shown = [
        {
            "by": by,
            "reason": reasons.get(by),
            "struck": step.struck,
            "line": step_line(step, cast, date=None, note=None, force=None),
            "text": " ".join(sentences(step, cast)),
        }
        for by, step in versions(history, number)
    ]
    entry = history.log.entry(number)
    changed = [step.number for step in entry.revisions]
    if view.json:
        as_json(entry_view(told) | {"recorded": entry.at, "versions": shown, "changed": changed})
        return
    say(
        f"Entry {number}, season {told.season}, turn {told.turn}{f' [{told.mark}]' if told.mark else ''}",
        bold=True,
    )
    say(f"Recorded {entry.at:%Y-%m-%d %H:%M}{f'; played {told.step.date}' if told.step.date else ''}.")
    if number in history.edits:
        say(told.text)
    if isinstance(entry.order, Correct):
        say(f"It changed {counted(len(changed), 'entry', 'entries')}: {', '.join(map(str, changed))}.")
    for version in shown:
        title = (
            "As recorded:"
            if version["reason"] is None
            else f"After entry {version['by']} ({version['reason']}):"
        )
        say(title, bold=True)
        say("  Struck out." if version["struck"] else f"  campaign {version['line']}\n  {version['text']}")


def _start_of(end: Moment, text: str | None) -> int:
    """A replay from a turn, a day or an entry includes it."""
    point, history = None if text is None else read_point(text), end.history
    if point is None:
        return 0
    if isinstance(point, int):
        return locate(history, text).stop - 1
    if isinstance(point, TurnPoint):
        turn_stop(history, point)
        starts = (point.covers(told.season, told.turn) for told in chronicle(history))
    else:
        starts = (step.day >= point for step in history.steps())
    return next((index for index, start in enumerate(starts) if start), end.stop)


@reading("replay", DISPUTES, "replay --from S1T2 --to S1T3", between_points)
def replay(
    view: View,
    start: Annotated[str | None, option("--from", "POINT", "The first turn, day or entry.")] = None,
    stop: Annotated[str | None, option("--to", "POINT", "The last.")] = None,
    no_map: Annotated[bool, flag("--no-map", "Only the words.")] = False,
) -> None:
    """The story turn by turn, with the map."""
    end = locate(view.history, stop, view.as_recorded)
    first = _start_of(end, start)
    if first >= end.stop:
        raise BadInput("Nothing was played between those points.", "Put the earlier one after --from.")
    state = State().fold(end.history.steps(0, first))
    standing = [told for told in islice(chronicle(end.history), first, end.stop) if not told.step.struck]
    if view.json:
        as_json([entry_view(told) for told in standing])
        return
    for _, run in groupby(standing, lambda told: (told.season, told.turn)):
        *played, last = entries = list(run)
        _list(entries)
        ends = TurnPoint(last.season, last.turn).ends_in(last.step)  # the map is drawn before its armies leave
        state.fold(told.step for told in (played if ends else entries))
        if state.rules.empires and not no_map:
            tables.draw_map(state)
        state.fold([last.step] if ends else [])
        say()
    tables.show_score(state)


@reading("why", DISPUTES, "why C3")
def why(view: View, subject: Annotated[str, argument("TILE|PLAYER", "What is in dispute.", _SUBJECTS)]) -> None:
    """The entries behind a tile's owner, or a player's score."""
    state = view.state
    try:
        player = find_player(state, subject)
        name, causes = state.name(player), why_player(view.moment, player)
    except Refused:
        if not state.map.board.terrain or not (
            read_position(subject) or key(subject) in map(key, state.map.board.labels.values())
        ):
            raise
        name = find_tile(state, subject)
        causes = why_tile(view.moment, name)
    if view.json:
        detail = [entry_view(cause.told) | {"effect": cause.effect} for cause in causes]
        as_json({"subject": name, "entries": [cause.told.number for cause in causes], "causes": detail})
        return
    say(
        f"{name}: {counted(len(causes), 'entry', 'entries')}" if causes else f"No entry has changed {name}.",
        bold=True,
    )
    for cause in causes:
        told, mark = cause.told, f" [{cause.told.mark}]" if cause.told.mark else ""
        say(f"Entry {told.number}, S{told.season}T{told.turn}, {told.step.day}{mark}: {cause.effect}", hang=4)
        say(f"    {told.text}", dim=True)


@reading("diff", DISPUTES, "diff S1T1 S1T2", between_points)
def show_diff(
    view: View,
    first: Annotated[str, argument("POINT", "An entry's number, S2T1, S2 or a date.")],
    second: Annotated[str, argument("POINT", "Another.")],
) -> None:
    """What changed on the map, in the pools and in the score."""
    changes = diff(*(locate(view.history, point, view.as_recorded).state() for point in (first, second)))
    if view.json:
        as_json(to_builtins(changes))
    else:
        show_changes(changes, "Nothing changed.")


@reading("seal", DISPUTES, "seal")
def seal(view: View) -> None:
    """One short line for the players to keep."""
    log = view.history.log
    line = seal_of(log if view.at is None else log.up_to(view.moment.entries))
    if view.json:
        as_json({"seal": line})
    else:
        say(line)


@reading("audit", DISPUTES, "audit --season 1", whole)
def show_audit(
    view: View,
    seals: Annotated[
        list[str] | None, option("--seal", "SEAL", "A seal that a player kept; repeat it for more.")
    ] = None,
    season: Season = None,
) -> int:
    """Check that the log is honest, and list its rulings and corrections."""
    from commands.audit import audit

    report = audit(store.Salvage(find_ledger(view.file)), seals or (), season)
    if view.json:
        as_json(report)
        return int(not report.ok)
    if report.ok:
        sealed = f" It still begins with the history of {counted(len(seals), 'seal')}." if seals else ""
        say(
            f"No faults: the chain of {counted(report.entries, 'entry', 'entries')} is whole.{sealed}",
            bold=True,
        )
    else:
        say(
            f"{counted(len(report.faults), 'fault')}. The chain is whole as far as entry {report.entries}.",
            bold=True,
        )
        say("\n".join(f"  {fault.message}" for fault in report.faults))
    sections = {
        "Rulings": report.rulings,
        "Corrections": report.corrections,
        "Spare and undone rolls": report.rolls,
        "Verifiable dice": report.dice,
        "Remarks": report.remarks,
    }
    for title, findings in sections.items():
        if findings:
            say(f"\n{title}", bold=True)
            say("\n".join(f"  Entry {finding.entry}: {finding.message}" for finding in findings), hang=4)
    if report.ok:
        say(
            f"\nSeal: {report.seal}"
            + ("" if seals else "\nOnly an older seal (--seal) shows a cut-off or rewritten log.")
        )
    return int(not report.ok)
