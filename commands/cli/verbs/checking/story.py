"""Defines the commands that tell what happened and why: the log, an entry, a replay, causes and changes."""

from collections.abc import Iterable
from itertools import groupby
from typing import Annotated

from msgspec import structs, to_builtins

from commands.cli.shell.answers import show_changes
from commands.cli.shell.audiences import always
from commands.cli.shell.command import DISPUTES
from commands.cli.shell.output import as_json, draw_map, say, say_list, show_score
from commands.cli.shell.parameters import Season, argument, completing, flag, option, player_option, tile_option
from commands.cli.shell.reading import View, between_points, salvage, whole
from commands.cli.verbs import Verbs
from ledger.errors import BadInput
from ledger.schema.core.orders import Correct
from ledger.schema.ids import PlayerId, TileId
from ledger.storage.seals import seal_of
from ledger.words.language import tr, trn
from ledger.words.text import listing
from projections.state.moments import Moment, TurnPoint, locate, read_point, turn_stop
from projections.views.chronicle import chronicle, play_through, story_up_to
from projections.views.queries import cause_view, entry_view, parting_view
from projections.views.telling import NarratedEntry, long_date

verbs = Verbs()
Secrets = Annotated[bool, flag("--secrets", "Tell secret orders before movement closes.")]
_SUBJECTS = completing(lambda state, typed: [*map(state.name, state.players.sheets), *state.land.board.terrain])


def _list(entries: Iterable[NarratedEntry]) -> None:
    for (season, turn), run in groupby(entries, lambda narrated: (narrated.season, narrated.turn)):
        say(tr("Season {season}, turn {turn}", season=season, turn=turn), bold=True)
        lines = (
            f"{each.number:>5}  {each.step.day}  {f'[{each.mark}] ' if each.mark else ''}{each.text}"
            for each in run
        )
        say("\n".join(lines), hang=19)


@verbs.reading("log", DISPUTES, "log --player Red --season 1", everyday=always, aliases=("history",))
def log(
    view: View,
    player: PlayerId | None = player_option("--player", "Only entries that concern them."),
    tile: TileId | None = tile_option("--tile", "Only entries that concern it."),
    season: Season = None,
    turn: str | None = option("--turn", "N|S1T2", "Only this turn."),
    search: str | None = option("--search", "TEXT", "Only entries with these words."),
    secrets: Secrets = False,
) -> None:
    """List every entry as a sentence, with struck ones marked."""
    from commands.app.enquiries import LogFilter, matching

    view.campaign.secrets = secrets
    salvage(view.campaign, view.lang)
    entries = matching(view.moment, LogFilter(player, tile, season, turn, search), former=not view.json)
    if view.json:
        as_json([entry_view(narrated) for narrated in entries])
    elif entries:
        _list(entries)
    else:
        say(tr("No entry matches."))


@verbs.reading("show", DISPUTES, "show 8", whole)
def show(
    view: View, number: Annotated[int, argument("N", "The entry's number.")], secrets: Secrets = False
) -> None:
    """Show one entry in full: as first recorded, and as corrected."""
    from commands.app.enquiries import entry_versions
    from projections.views.core.sentences import is_untold
    from projections.views.disputes.why import fate, when

    view.campaign.secrets = secrets
    history, (narrated, shown) = view.history, entry_versions(view.history, number)
    entry = history.log.entry(number)
    changed = [step.number for step in entry.revisions]
    if view.json:
        as_json(entry_view(narrated) | {"recorded": entry.at, "versions": shown, "changed": changed})
        return
    fates = fate(narrated)
    lead = [] if is_untold(narrated.step) else [tr("It said:")]
    said = [*fates, *lead, narrated.text] if narrated.struck else [narrated.text, *fates]
    say(tr("Entry {entry}: {text}", entry=number, text=" ".join(said)), bold=True)
    recorded = tr("It was recorded on {day} at {time}.", day=long_date(entry.at), time=f"{entry.at:%H:%M}")
    say(f"{tr('That was in {when}.', when=when(narrated))} {recorded}")
    if isinstance(entry.order, Correct) and changed:
        which = listing(changed)
        say(trn("It changed entry {entries}.", "It changed entries {entries}.", len(changed), entries=which))
    for version in shown:
        after = tr("After entry {entry} ({reason}):", entry=version.by, reason=version.reason)
        title = tr("As recorded:") if version.reason is None else after
        story = [version.text, *version.changes] if len(shown) > 1 else []
        lines = [tr("It was struck out.")] if version.struck else [*story, f"campaign {version.line}"]
        say_list(f"\n{title}", lines)
    say("\n" + tr("Seal: {seal}", seal=seal_of(history.log)))


def _start_of(end: Moment, text: str | None) -> int:
    """Find where in the timeline a replay starts. It includes the turn, day or entry that is named."""
    point, history = None if text is None else read_point(text), end.history
    if point is None:
        return 0
    if isinstance(point, int):
        return locate(history, text).stop - 1
    if isinstance(point, TurnPoint):
        turn_stop(history, point)
        starts = (point.covers(narrated.season, narrated.turn) for narrated in chronicle(history))
    else:
        starts = (step.day >= point for step in history.steps())
    return next((index for index, start in enumerate(starts) if start), end.stop)


@verbs.reading("replay", DISPUTES, "replay --from S1T2 --to S1T3", between_points)
def replay(
    view: View,
    start: str | None = option("--from", "POINT", "The first turn, day or entry."),
    stop: str | None = option("--to", "POINT", "The last."),
    no_map: bool = flag("--no-map", "Only the words."),
) -> None:
    """Tell the story turn by turn, with the map."""
    end = view.look_from(stop)
    first = _start_of(end, start)
    if first >= end.stop:
        raise BadInput("Nothing was played between those points.", "Put the earlier one after --from.")
    earlier = set(end.history.timeline[:first])
    story = story_up_to(end, list(chronicle(end.history)))
    standing = [narrated for narrated in story if not narrated.step.struck and narrated.number not in earlier]
    if view.json:
        whole = set(end.numbers())
        as_json([entry_view(narrated) for narrated in standing if narrated.number in whole])
        return
    state = structs.replace(end, stop=first, closing=()).state()
    for _, run in groupby(standing, lambda narrated: (narrated.season, narrated.turn)):
        entries = list(run)
        _list(narrated for narrated in entries if narrated.sentences)
        for _, ends_turn in play_through(state, entries):
            if ends_turn and state.rules.has_map and not no_map:
                draw_map(state)
        say()
    show_score(state)


@verbs.reading("why", DISPUTES, "why C3", everyday=always)
def why(
    view: View,
    subject: Annotated[str, argument("TILE|PLAYER", "What is in dispute.", _SUBJECTS)],
    detail: list[str] | None = argument("DETAIL", "Its track, count, mark or unit; or a unit and its track."),
) -> None:
    """Show the entries behind a tile's owner, a player's score, or one detail."""
    from commands.app.disputes import explain
    from projections.views.disputes.why import as_of

    state = view.state
    found = explain(view.moment, state, subject, " ".join(detail or ()))
    if view.json:
        causes = [cause_view(cause) for cause in found.causes]
        entries = [cause.narrated.number for cause in found.causes]
        ties = [parting_view(state, each) for each in found.parted]
        reasons = [{"entry": each.entry, "text": each.text} for each in found.reasons]
        as_json(
            {"subject": found.subject, "entries": entries, "causes": causes, "parted": ties, "reasons": reasons}
        )
        return
    say(found.answer + as_of(view.moment, view.at, view.as_recorded), bold=True)
    ties_broken, *story = found.paragraphs(state)
    for line in ties_broken:
        say(line)
    for lines in filter(None, story):
        say("\n" + "\n".join(lines), hang=4)
    say("\n" + tr("Seal: {seal}", seal=seal_of(view.history.log)))


@verbs.reading("diff", DISPUTES, "diff S1T1 S1T2", between_points)
def show_diff(
    view: View,
    first: Annotated[str, argument("POINT", "An entry's number, S2T1, S2 or a date.")],
    second: Annotated[str, argument("POINT", "Another.")],
) -> None:
    """Show what changed on the map, in the pools and in the score."""
    from projections.views.core.diff import diff

    changes = diff(view.look_from(first).state(), view.look_from(second).state(), for_script=view.json)
    if view.json:
        as_json(to_builtins(changes))
    else:
        show_changes(changes, tr("Nothing changed."))
