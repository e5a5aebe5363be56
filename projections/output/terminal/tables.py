"""The score, the sheets and the seasons, laid out for a terminal's width."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import ceil

from msgspec import Struct

from ledger.words.language import number, tr, trc
from ledger.words.titles import capitalised, count_label, label, period_name
from projections.state.campaign import State
from projections.state.counts import figure_counts
from projections.state.house.awards import awards
from projections.state.score import ScoreLine, partings, score_table, team_table
from projections.views.core.verdict import parting_text, verdict
from projections.views.game import Json
from projections.views.games import played
from projections.views.reports.layout import rank
from projections.views.reports.league import ALWAYS, is_league, league_table

_PARTINGS = 20  # more would push the table off the screen
_RESULTS = ("played", "byes", "forfeits", "scored", "conceded", "difference")
_BY_COLUMN = 12  # players, beyond which their sums are easier to read a line each


class Text(Struct):
    text: str = ""
    bold: bool = False
    hang: int = 0


class Grid(Struct):
    titles: list[str]
    rows: Iterable[Sequence[object]]
    left: tuple[int, ...] = (0,)


def score_blocks(state: State, width: int) -> Iterator[Text | Grid]:
    lines = score_table(state)
    if not lines:
        yield Text(tr("Nobody has joined yet."))
        return
    yield Text(verdict(state), bold=True)
    yield from (_league if is_league(state.rules) else _sums)(state, lines, width)
    if teams := team_table(state, lines):
        rows = [[each.rank, each.team, each.total, state.names.listing(each.members)] for each in teams]
        yield from (Text(""), Grid([tr("Rank"), tr("Team"), tr("Total"), tr("Players")], rows, left=(1, 3)))
    if won := awards(state):
        rows = [[label(each.name), state.names.listing(each.players), each.value] for each in won]
        yield from (Text(""), Grid([tr("Award"), tr("Held by"), tr("With")], rows, left=(0, 1)))
    parted = partings(lines)
    if parted:
        yield Text("\n" + "\n".join(parting_text(each, state.names) for each in parted[:_PARTINGS]), hang=2)
    if more := len(parted[_PARTINGS:]):
        yield Text(tr("And {count} more: `campaign export table.html` lists them all.", count=number(more)))


def _short_titles() -> list[str]:
    return [tr("Rank"), tr("Player"), tr("Total")]


def _side_by_side(
    state: State, lines: list[ScoreLine], width: int, columns: list[tuple[str, list[str]]]
) -> Iterator[Text | Grid]:
    """Columns that don't fit the screen go on in another table."""
    ranks, names = [rank(line.rank) for line in lines], [state.name(line.player) for line in lines]
    room = _room(state, lines, width)
    while columns:
        fit = max(1, sum(used <= room for used in accumulate(_width(*column) for column in columns)))
        titles, cells = zip(*columns[:fit], strict=True)
        rows = zip(ranks, names, *cells, (line.total for line in lines), strict=True)
        yield Grid([tr("Rank"), tr("Player"), *titles, tr("Total")], rows, left=(1,))
        if columns := columns[fit:]:
            yield Text()


def _width(title: str, cells: list[str]) -> int:
    return max(map(len, [title, *cells])) + 2


def _room(state: State, lines: list[ScoreLine], width: int) -> int:
    """What is left beside rank, name and total. A very long name is wrapped."""
    names = min(_width(tr("Player"), [state.name(line.player) for line in lines]), width // 3)
    return width - len(tr("Rank")) - 1 - names - _width(tr("Total"), [str(line.total) for line in lines])


def _league(state: State, lines: list[ScoreLine], width: int) -> Iterator[Text | Grid]:
    league = league_table(state, lines)
    titles = [column.title for column in league.columns]
    cells = [column.texts for column in league.columns]
    # The longest titles give way first; then Played, Won, Drawn and Lost together; then the rest.
    others = sorted(range(len(ALWAYS), len(titles)), key=lambda at: -len(titles[at]))
    for group in [*([at] for at in others if len(titles[at]) > len("Conceded")), range(len(ALWAYS)), others]:
        if sum(map(_width, titles, cells)) > _room(state, lines, width):
            for at in group:
                titles[at] = league.columns[at].short
    shortened = [each for each, title in zip(league.columns, titles, strict=True) if title != each.title]
    yield from _side_by_side(state, lines, width, list(zip(titles, cells, strict=True)))
    yield Text()
    if shortened:
        yield Text(", ".join(f"{each.short}: {each.title}" for each in shortened) + ".")
    yield Text(league.note)


def _sums(state: State, lines: list[ScoreLine], width: int) -> Iterator[Text | Grid]:
    points = state.rules.score
    standings = [[rank(line.rank), state.name(line.player), line.total] for line in lines]
    sums = [[f"{line.counts[row]}×{each} = {line.rows[row]}" for row, each in points.items()] for line in lines]
    titles = [count_label(row) for row in points]
    first, corner = _short_titles(), tr("Count × points")
    widths = [max(map(len, column)) + 2 for column in zip(titles, *sums, strict=True)]
    longest = max(len(state.name(line.player)) for line in lines)
    if sum(widths) + longest + len(tr("Rank") + tr("Total")) + 7 <= width:
        yield Grid([*first, *titles], map(list.__add__, standings, sums), left=(1,))
        return
    if len(lines) > _BY_COLUMN and titles:
        yield from _side_by_side(
            state, lines, width, [(title, [row[at] for row in sums]) for at, title in enumerate(titles)]
        )
        return
    yield Grid(first, standings, left=(1,))
    # Too wide for a line each, so the sums stand in columns, for as many players as fit.
    column = max([min(longest, 10), *(len(cell) for row in sums for cell in row)]) + 2
    fit = max(1, (width - max(map(len, [corner, *titles]))) // column)
    across = ceil(len(lines) / ceil(len(lines) / fit))
    for start in range(0, len(lines), across):
        some = lines[start : start + across]
        totals = (trc("under a column", "total"), *(line.total for line in some))
        rows = [*zip(titles, *sums[start : start + across], strict=True), totals]
        yield Text()
        yield Grid([corner, *(state.name(line.player) for line in some)], rows)


def _levels(numbers: Json, names: Iterable[str]) -> str:
    return ", ".join(f"{count_label(name)} {numbers[name]}" for name in names if name in numbers)


def players_blocks(sheets: list[Json], state: State) -> Iterator[Text | Grid]:
    if not sheets:
        yield Text(tr("Nobody has joined yet."))
    for index, sheet in enumerate(sheets):
        marks = f" ({tr('has left')})" * sheet["left"] + f" ({tr('skipped this turn')})" * sheet["skipped"]
        yield Text("\n" * bool(index) + sheet["player"] + marks, bold=True)
        counts = sheet["counts"]
        results = (name for name in _RESULTS if counts.get(name) and name not in state.rules.tracks)
        facts = {
            tr("Battles"): tr(
                "{wins} won, {draws} drawn, {losses} lost",
                wins=sheet["wins"],
                draws=sheet["draws"],
                losses=sheet["losses"],
            ),
            tr("Counts"): _levels(counts, results),
            tr("The club's counts"): _levels(counts, (*state.rules.counts, *figure_counts(state.rules))),
            tr("Tracks"): _levels(sheet["tracks"], sheet["tracks"]),
        }
        for game in played(state.rules):
            facts |= game.sheet(sheet)
        yield Text("\n".join(f"  {title}: {fact}" for title, fact in facts.items() if fact), hang=4)


def seasons_blocks(data: Json) -> Iterator[Text | Grid]:
    for season in data["seasons"]:
        title = capitalised(period_name(season["season"], None))
        is_over = season["closed"] or data["final"]
        yield Text(title if is_over else tr("{season}, so far", season=title), bold=True)
        rows = ([rank(line["rank"]), line["player"], line["total"]] for line in season["table"])
        yield Grid(_short_titles(), rows, left=(1,))
        yield Text()
    if data["head_to_head"]:
        yield Text(tr("Head to head"), bold=True)
        rows = (list(record.values()) for record in data["head_to_head"])
        results = [trc("games", "Won"), trc("games", "Drawn"), trc("games", "Lost")]
        yield Grid([tr("Player"), tr("Against"), *results], rows, left=(0, 1))
