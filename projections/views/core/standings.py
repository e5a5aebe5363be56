"""Show how the players stand, in the campaign, by season and on their sheets, for every kind of output."""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs, to_builtins

from ledger.schema.core.events import SeasonEnded, Standing
from ledger.schema.games import BUCHHOLZ, Rulebook
from ledger.words.language import phrase, tr, trc
from ledger.words.titles import capitalised, count_label, period_name
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.counts import figure_counts
from projections.state.house.compiler import compiler_for
from projections.state.house.evaluator import Evaluator, as_number
from projections.state.moments import Moment, locate
from projections.state.score import (
    HEAD_TO_HEAD,
    Parting,
    ScoreLine,
    partings,
    score_table,
    team_table,
    tiebreak_value,
)
from projections.views.core.head_to_head import rivalries
from projections.views.core.sentences import tied
from projections.views.game import Json
from projections.views.games import ENDINGS, played
from projections.views.reports.model import TeamRow
from projections.views.table import Cell, Column, Table, player_column, text_table

# Each count's title, and a short one for a narrow screen.
_TITLES = {
    "played": phrase("Played|P"),
    "wins": phrase("Won|W"),
    "draws": phrase("Drawn|D"),
    "losses": phrase("Lost|L"),
    "byes": phrase("Byes|B"),
    "forfeits": phrase("Forfeits|F"),
    "scored": phrase("Scored|Sc"),
    "conceded": phrase("Conceded|Con"),
    "difference": phrase("Difference|Diff"),
    HEAD_TO_HEAD: phrase("Head to head|H2H"),
    f"{HEAD_TO_HEAD} again": phrase("Head to head again|H2H 2"),
}
ALWAYS = ("played", "wins", "draws", "losses")
_SCORES = ("scored", "conceded", "difference")
_RESULTS = ("played", "byes", "forfeits", "scored", "conceded", "difference")


def verdict(state: State) -> str:
    calendar = state.calendar
    if not calendar.ending:
        return tr("In play: season {season}, turn {turn}.", season=calendar.season, turn=calendar.turn)
    by = calendar.ending.by
    ended = tr("The game has ended: {why}.", why=tr(ENDINGS[by]) if by in ENDINGS else by)
    if calendar.tied:
        return f"{ended} {tied([*map(state.name, calendar.tied)])}"
    if not calendar.winner:
        return ended
    words = phrase("{player} wins the deciding battle.") if calendar.tie_winner else phrase("{player} wins.")
    return f"{ended} {tr(words, player=state.name(calendar.winner))}"


def parting_text(parting: Parting, names: Names) -> str:
    above, below, (higher, lower) = names.player(parting.above), names.player(parting.below), parting.values
    words = phrase("{above} is above {below} on {tiebreak}, {higher} to {lower}.")
    return tr(words, above=above, below=below, tiebreak=count_label(parting.by), higher=higher, lower=lower)


def rank(place: int | None) -> Cell:
    return place or trc("in place of a rank", "left")


def ranking_columns() -> list[Column]:
    return [Column(tr("Rank"), int), player_column(), Column(tr("Total"), float, "total")]


def group_title(group: str | None, groups: Iterable[str | None]) -> str:
    """Name one of the groups as a heading. Names such as "A" and "B" get the word "Group", all or none."""
    if group is None:
        return tr("In no group")
    return group if any(len(each or "") > 2 for each in groups) else tr("Group {name}", name=group)


def by_group(lines: list[ScoreLine]) -> dict[str | None, list[ScoreLine]]:
    """Part the score table by group, ranked within each (P2). Groups go by name, with those in none last."""
    if not any(line.group for line in lines):
        return {None: lines}
    groups: dict[str | None, list[ScoreLine]] = {}
    for line in sorted(lines, key=lambda line: (line.group is None, _in_natural_order(line.group or ""))):
        groups.setdefault(line.group, []).append(structs.replace(line, rank=line.group_rank))
    return groups


def _in_natural_order(name: str) -> str:
    """Return a key that sorts "Pod 2" before "Pod 10"."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(9), name.casefold())


def as_shown(lines: list[ScoreLine]) -> list[ScoreLine]:
    """Put the score table in the order of the standings' rows, with the ranks that they show."""
    return [line for group in by_group(lines).values() for line in group]


def standings_table(state: State, lines: list[ScoreLine]) -> Table:
    """Build the standings, with what each total is made of. Its remarks say which tie-break parted whom."""
    groups = by_group(lines)
    table = (_league_table if state.rules.is_league else _counts_table)(state, as_shown(lines))
    if state.calendar.ended_by_knockout:
        table.note = f"{tr('Players are ranked first by how far they got in the knockout.')} {table.note}"
    table.remarks = [parting_text(each, state.names) for group in groups.values() for each in partings(group)]
    if any(groups):
        table.groups = [(group_title(name, groups), len(group)) for name, group in groups.items()]
        table.apart = True
    return table


def _counts_table(state: State, lines: list[ScoreLine]) -> Table:
    titles = [f"{capitalised(count_label(name))} ×{each}" for name, each in state.rules.score.items()]
    rows = [[rank(line.rank), state.name(line.player), line.total, *line.counts.values()] for line in lines]
    note = tr("The other columns are counts: ×2 in a heading means 2 points for each.") if titles else ""
    columns = [*ranking_columns(), *(Column(title, float) for title in titles)]
    return Table(tr("Standings"), rows, columns, note=note)


def with_sums(table: Table, lines: list[ScoreLine], rules: Rulebook) -> Table:
    """Write out each count of standings that are not a league's as a sum, such as 3×2 = 6."""
    rows = [
        [*row[:3], *(f"{line.counts[name]}×{each} = {line.rows[name]}" for name, each in rules.score.items())]
        for row, line in zip(table.rows, as_shown(lines), strict=True)
    ]
    columns = [*ranking_columns(), *(Column(count_label(name), float) for name in rules.score)]
    return structs.replace(table, rows=rows, columns=columns)


def team_rows(state: State, lines: list[ScoreLine]) -> list[TeamRow]:
    teams = team_table(state, lines)
    return [TeamRow(each.rank, each.team, each.total, state.names.listing(each.members)) for each in teams]


def teams_table(rows: Iterable[TeamRow]) -> Table:
    columns = [tr("Rank"), tr("Team"), tr("Total"), tr("Players")]
    return text_table("teams", tr("Teams"), columns, map(structs.astuple, rows))


def usual_column(name: str) -> Column:
    title, _, short = tr(_TITLES[name]).partition("|")
    return Column(title, float, short=short)


def _column(name: str, rules: Rulebook) -> Column:
    if name in _TITLES and name not in rules.tracks:
        return usual_column(name)
    title = capitalised(count_label(name))
    # A club's track may be called as one of the table's own columns is.
    results = (usual_column(each).title for each in ALWAYS if each != name)
    if title in (tr("Rank"), tr("Player"), tr("Total"), tr("Change"), *results):
        title = tr("{title} (track)", title=title)
    return Column(title, float, short=title)


def _league_table(state: State, lines: list[ScoreLine]) -> Table:
    """Build the table as clubs publish it: results, scores and tie-breaks, and the total last."""
    rules = state.rules
    tiebreaks = rules.standings.tiebreaks
    mutual = HEAD_TO_HEAD not in rules.tracks
    evaluator = Evaluator(state)
    counts = {
        name: [as_number(tiebreak_value(evaluator, line.player, name)) for line in lines]
        for name in dict.fromkeys([*ALWAYS, "byes", "forfeits", *_SCORES, *rules.score, *tiebreaks])
        if not (mutual and name == HEAD_TO_HEAD)
    }
    used = {*ALWAYS, *tiebreaks, *(name for name, cells in counts.items() if any(cells))}
    if any(counts["scored"]) and "scored" not in rules.tracks:
        used.update(_SCORES)
    shown: dict[str, Iterable[Cell]] = {name: cells for name, cells in counts.items() if name in used}
    if "difference" in shown:
        shown["difference"] = [f"{each:+}" if each else each for each in counts["difference"]]
    # These have a value only for those who were still level.
    labels = dict.fromkeys(label for line in lines for label in line.tiebreaks)
    among = [label for label in labels if mutual and label.startswith(HEAD_TO_HEAD) and label not in counts]
    shown |= {label: [line.tiebreaks.get(label, "") for line in lines] for label in among}
    rows = [
        [rank(line.rank), state.name(line.player), *cells, line.total]
        for line, *cells in zip(lines, *shown.values(), strict=True)
    ]
    *first, total = ranking_columns()
    columns = [*first, *(_column(name, rules) for name in shown), total]
    byes = {result for line in lines for result in state.players[line.player].bye_results}
    return Table(tr("Standings"), rows, columns, note=_note(rules, used, bool(among), byes))


def _note(rules: Rulebook, shown: set[str], head_to_head: bool, byes: set[str]) -> str:
    terms = (f"{each} × {_column(name, rules).title}" for name, each in rules.score.items() if name in shown)
    total = " + ".join(terms).replace(" + -", " - ")
    said = [tr("Total is in points: {sum}.", sum=total) if total else tr("Total is in points.")]
    if head_to_head:
        said.append(tr("Head to head is the points from games among those who are level."))
    if BUCHHOLZ in rules.standings.tiebreaks and BUCHHOLZ not in compiler_for(rules).counts:
        said.append(tr("Buchholz is the sum of the totals of a player's opponents."))
    said.append(tr("The other columns are counts."))
    if byes == {"win"}:
        said.append(tr("A bye counts as won, but not as played."))
    elif byes:
        said.append(tr("A bye counts as won, drawn or lost, as it was given, but not as played."))
    if tiebreaks := rules.standings.tiebreaks:
        in_turn = f", {trc('in a list', 'then')} ".join(map(count_label, tiebreaks))
        said.append(tr("Ties are broken by {tiebreaks}.", tiebreaks=in_turn))
    return " ".join(said)


def standings(state: State) -> tuple[Standing, ...]:
    return tuple(Standing(line.player, line.rank, line.total) for line in score_table(state))


def seasons_view(moment: Moment) -> Json:
    state = moment.state()
    closed: dict[int, tuple[Standing, ...]] = {}
    for event in moment.events():
        if isinstance(event, SeasonEnded):
            closed[event.season] = event.standings
            if moment.left_out:  # the stored standings count every game, whatever its date
                end = locate(moment.history, f"S{event.season}")
                closed[event.season] = standings(structs.replace(end, left_out=moment.left_out).state())
    seasons = []
    for season in range(1, state.calendar.season + 1):
        lines = closed.get(season) or standings(state)
        table = [{"rank": each.rank, "player": state.name(each.player), "total": each.total} for each in lines]
        seasons.append({"season": season, "closed": season in closed, "table": table})
    called = {player: state.name(player) for player in state.players.sheets}
    head_to_head = to_builtins(rivalries(((game, called) for game in state.players.battles), called.values()))
    return {"final": state.calendar.ending is not None, "seasons": seasons, "head_to_head": head_to_head}


def seasons_tables(view: Json) -> Iterator[Table]:
    """Turn what `seasons_view` gives into a table for each season, and one of who has beaten whom."""
    for season in view["seasons"]:
        title = capitalised(period_name(season["season"], None))
        rows = [[rank(line["rank"]), line["player"], line["total"]] for line in season["table"]]
        is_over = season["closed"] or view["final"]
        yield Table(title if is_over else tr("{season}, so far", season=title), rows, ranking_columns())
    if records := [list(record.values()) for record in view["head_to_head"]]:
        results = trc("games", "Won"), trc("games", "Drawn"), trc("games", "Lost")
        columns = [tr("Player"), tr("Against"), *results]
        yield text_table("head-to-head", tr("Head to head"), columns, records)


def _levels(numbers: Json, names: Iterable[str]) -> str:
    return ", ".join(f"{count_label(name)} {numbers[name]}" for name in names if name in numbers)


def game_facts(sheet: Json, rules: Rulebook) -> dict[str, str]:
    """Return what the games have to say of a player, by title. `sheet` is the player's JSON view."""
    return {title: fact for game in played(rules) for title, fact in game.sheet(sheet).items() if fact}


def sheet_facts(sheet: Json, rules: Rulebook) -> dict[str, str]:
    """Return every line of a player's sheet, by title."""
    counts, record = sheet["counts"], {result: sheet[result] for result in ("wins", "draws", "losses")}
    results = (name for name in _RESULTS if counts.get(name) and name not in rules.tracks)
    facts = {
        tr("Battles"): tr("{wins} won, {draws} drawn, {losses} lost", **record),
        tr("Counts"): _levels(counts, results),
        tr("The club's counts"): _levels(counts, (*rules.counts, *figure_counts(rules))),
        tr("Tracks"): _levels(sheet["tracks"], sheet["tracks"]),
    }
    return {title: fact for title, fact in facts.items() if fact} | game_facts(sheet, rules)
