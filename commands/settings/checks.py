"""Turns a draft into a rulebook, or reports all its errors."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, pairwise

import msgspec
from msgspec import structs

from commands.settings.house import check_formula, check_house_rules
from commands.settings.overlay import Draft
from ledger import limits
from ledger.boards.dice import is_dice, read_dice
from ledger.errors import BadInput, SettingError, raise_all
from ledger.schema.core.settings import StandingsRules, Table
from ledger.schema.games import BUCHHOLZ, Rulebook
from ledger.words.language import ENGLISH, languages, speaking
from ledger.words.text import NameIndex, find, listing, quoted, suggestion
from projections.state.house.compiler import compiler_for
from projections.state.score import HEAD_TO_HEAD, countable


def checked_rules(draft: Draft, games_checks: Callable[[Rulebook], Iterable[SettingError]]) -> Rulebook:
    """Make the rulebook, with its names in one spelling. `games_checks` adds each game's own checks."""
    try:
        rules = msgspec.convert(draft, Rulebook)
    except msgspec.ValidationError as error:
        problem = str(error).replace("$.", "").replace("Object missing required field", "There is no")
        raise BadInput(f"The rules are incomplete. {problem}.", "Add it, or see `campaign rules`.") from None
    counts = NameIndex(countable(rules))
    score = {find(name, counts) or name: points for name, points in rules.score.items() if points}
    tables = {}
    for name, table in rules.tables.items():  # `Gold` and `gold` are one pool
        lowered = ((row, {pool.lower(): n for pool, n in row.yields.items()}) for row in table.rows)
        rows = (structs.replace(row, yields=yields) for row, yields in lowered)
        tables[name] = structs.replace(table, rows=tuple(rows))
    known = NameIndex([*counts, HEAD_TO_HEAD, find(BUCHHOLZ, counts) or BUCHHOLZ])
    written = rules.standings.tiebreaks
    tiebreaks = (find(name, known) or find(re.sub("[- ]", "_", name), known) or name for name in written)
    rules = structs.replace(rules, score=score, tables=tables, standings=StandingsRules(tuple(tiebreaks)))
    # Each error looks through all the known names for a suggestion, so a file with thousands must stop early.
    errors = list(islice(chain(_check_settings(rules), games_checks(rules)), limits.ERRORS + 1))
    raise_all(errors[: limits.ERRORS], "Mend these first: there are more." if errors[limits.ERRORS :] else "")
    return rules


def _check_settings(rules: Rulebook) -> Iterator[SettingError]:
    yield from _check_tracks(rules)
    if rules.buildings and not rules.has_map:
        yield SettingError("These rules have buildings, but no map (rule L4).", "Leave them out.", "buildings")
    yield from _check_standings(rules)
    if rules.language not in languages():
        hint = f"Give {listing(languages(), 'or')}."
        yield SettingError(f"There is no language {quoted(rules.language)}.", hint, "language")
    # A table that an effect rolls with a modifier may have rows beyond its dice.
    modified = {effect.name for _, effect in compiler_for(rules).effects("roll") if effect.amount}
    for name, table in rules.tables.items():
        yield from _check_table(name, table, name in modified)
    yield from check_house_rules(rules)


def check_dice(text: str, setting: str) -> Iterator[SettingError]:
    try:
        with speaking(ENGLISH):  # as are all errors in a rules file
            read_dice(text)
    except BadInput as error:
        yield SettingError(f"{setting}: {error.message}", error.hint, setting)


def _check_tracks(rules: Rulebook) -> Iterator[SettingError]:
    resources = NameIndex(rules.resources())
    for name in rules.tracks:
        if find(name, resources):
            message = f"A track can't be called {name}, which the mines yield."
            yield SettingError(message, "Rename it.", f"tracks.{name}")
    tracks = {f"tracks.{name}": each for name, each in rules.tracks.items()}
    tracks |= {f"units.tracks.{name}": each for name, each in rules.units.tracks.items()}
    for setting, track in tracks.items():
        if track.min > min(track.start, track.start if track.max is None else track.max):
            message = f"{setting}.min is {track.min}, which is above its start or its max (rule C15)."
            yield SettingError(message, "Lower the min, which is 0 unless set, or raise the other.", setting)


def _check_standings(rules: Rulebook) -> Iterator[SettingError]:
    """Check that the score's rows and the tiebreaks name things that these rules count."""
    counts, setting = dict.fromkeys(countable(rules)), "standings.tiebreaks"
    for name in (name for name in rules.score if name not in counts):
        message = f"score.{name} names nothing that these rules count (rule C7)."
        yield SettingError(
            message, f"{suggestion(name, counts)} To drop the row, set it to 0.", f"score.{name}"
        )
    named = dict.fromkeys([*counts, HEAD_TO_HEAD, BUCHHOLZ])
    for name in (name for name in rules.standings.tiebreaks if name not in named):
        errors = list(check_formula(rules, name, setting))
        if errors and re.fullmatch(r"[\w ]+", name):
            message = f"{setting} has {quoted(name)}, which these rules don't count (rule C14)."
            errors = [SettingError(message, suggestion(name, named), setting)]
        yield from errors


def _check_table(name: str, table: Table, modified: bool) -> Iterator[SettingError]:
    """Check that every result has exactly one row. A `modified` table may have rows beyond its dice."""
    setting = f"tables.{name}"
    if is_dice(name):
        yield SettingError(f"A table can't be called {name}, which reads as dice.", "Rename it.", setting)
    if errors := list(check_dice(table.dice, f"{setting}.dice")):
        yield from errors
        return
    results = read_dice(table.dice).results()
    stretches = []  # of positions in `results`, so that a million results take no longer than six
    for row in table.rows:
        span = row.span() or range(0)
        start, stop = bisect_left(results, span.start), bisect_left(results, span.stop)
        if start < stop:
            stretches.append((start, stop))
        elif not (span and modified):
            message = f"{setting} has a row for {quoted(row.roll)}, which {table.dice} can't roll (rule C4)."
            hint = f'Write roll = "3" or "2-6", within {results[0]}-{results[-1]}.'
            yield SettingError(message, hint, setting)
    covered = 0
    for start, stop in [*sorted(stretches), (len(results), len(results))]:
        if start > covered:
            gap = listing(dict.fromkeys((results[covered], results[start - 1])), "to")
            message = f"{setting} has a gap: no row for {gap} (rule C4)."
            yield SettingError(message, "Give every result a row.", setting)
        elif start < covered:
            message = f"{setting} has an overlap: two rows for {results[start]} (rule C4)."
            yield SettingError(message, "Give every result one row only.", setting)
        covered = max(covered, stop)
    spans = sorted((each.start, each.stop) for row in table.rows if modified and (each := row.span()))
    for (_, stop), (start, _) in pairwise(spans):
        if start < stop and start not in results:
            message = f"{setting} has an overlap: two rows for {start} (rule C4)."
            yield SettingError(message, "Give every result one row only.", setting)
