"""The score, the sheets and the seasons, laid out for a terminal's width."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from math import ceil

from msgspec import Struct

from projections.core.verdict import parting_text, verdict
from projections.counts import figure_counts
from projections.game import Json
from projections.games import played
from projections.house.awards import awards
from projections.reports.league import ALWAYS, is_league, league_table
from projections.score import ScoreLine, partings, score_table, team_table
from projections.state import State

_PARTINGS = 20  # more would push the table off the screen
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
        yield Text("Nobody has joined yet.")
        return
    yield Text(verdict(state), bold=True)
    yield from (_league if is_league(state.rules) else _sums)(state, lines, width)
    if teams := team_table(state, lines):
        rows = [[each.rank, each.team, each.total, state.names.listing(each.members)] for each in teams]
        yield from (Text(""), Grid(["Rank", "Team", "Total", "Players"], rows, left=(1, 3)))
    if won := awards(state):
        rows = [[each.name.replace("_", " "), state.names.listing(each.players), each.value] for each in won]
        yield from (Text(""), Grid(["Award", "Held by", "With"], rows, left=(0, 1)))
    parted = partings(lines)
    if parted:
        yield Text("\n" + "\n".join(parting_text(each, state.names) for each in parted[:_PARTINGS]), hang=2)
    if more := len(parted[_PARTINGS:]):
        yield Text(f"And {more:,} more: `campaign export table.html` lists them all.")


def _side_by_side(
    state: State, lines: list[ScoreLine], width: int, columns: list[tuple[str, list[str]]]
) -> Iterator[Text | Grid]:
    """Columns that don't fit the screen go on in another table."""
    ranks, names = [line.rank or "left" for line in lines], [state.name(line.player) for line in lines]
    room = _room(state, lines, width)
    while columns:
        fit = max(1, sum(used <= room for used in accumulate(_width(*column) for column in columns)))
        titles, cells = zip(*columns[:fit], strict=True)
        rows = zip(ranks, names, *cells, (line.total for line in lines), strict=True)
        yield Grid(["Rank", "Player", *titles, "Total"], rows, left=(1,))
        if columns := columns[fit:]:
            yield Text()


def _width(title: str, cells: list[str]) -> int:
    return max(map(len, [title, *cells])) + 2


def _room(state: State, lines: list[ScoreLine], width: int) -> int:
    """What is left beside rank, name and total. A very long name is wrapped."""
    names = min(_width("Player", [state.name(line.player) for line in lines]), width // 3)
    return width - len("Rank ") - names - _width("Total", [str(line.total) for line in lines])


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
    standings = [[line.rank or "left", state.name(line.player), line.total] for line in lines]
    sums = [[f"{line.counts[row]}×{each} = {line.rows[row]}" for row, each in points.items()] for line in lines]
    titles = [row.replace("_", " ") for row in points]
    widths = [max(map(len, column)) + 2 for column in zip(titles, *sums, strict=True)]
    longest = max(len(state.name(line.player)) for line in lines)
    if sum(widths) + longest + 16 <= width:
        yield Grid(["Rank", "Player", "Total", *titles], map(list.__add__, standings, sums), left=(1,))
        return
    if len(lines) > _BY_COLUMN and titles:
        yield from _side_by_side(
            state, lines, width, [(title, [row[at] for row in sums]) for at, title in enumerate(titles)]
        )
        return
    yield Grid(["Rank", "Player", "Total"], standings, left=(1,))
    # Too wide for a line each, so the sums stand in columns, for as many players as fit.
    column = max([min(longest, 10), *(len(cell) for row in sums for cell in row)]) + 2
    fit = max(1, (width - max(map(len, ["Count × points", *titles]))) // column)
    across = ceil(len(lines) / ceil(len(lines) / fit))
    for start in range(0, len(lines), across):
        some = lines[start : start + across]
        totals = ("total", *(line.total for line in some))
        rows = [*zip(titles, *sums[start : start + across], strict=True), totals]
        yield Text()
        yield Grid(["Count × points", *(state.name(line.player) for line in some)], rows)


def players_blocks(sheets: list[Json], state: State) -> Iterator[Text | Grid]:
    if not sheets:
        yield Text("Nobody has joined yet.")
    for index, sheet in enumerate(sheets):
        marks = " (has left)" * sheet["left"] + " (skipped this turn)" * sheet["skipped"]
        yield Text("\n" * bool(index) + sheet["player"] + marks, bold=True)
        facts = {
            "Battles": f"{sheet['wins']} won, {sheet['draws']} drawn, {sheet['losses']} lost",
            "Counts": ", ".join(
                f"{name} {sheet['counts'][name]}"
                for name in ("played", "byes", "forfeits", "scored", "conceded", "difference")
                if sheet["counts"].get(name) and name not in state.rules.tracks
            ),
            "The club's counts": ", ".join(
                f"{name} {sheet['counts'][name]}"
                for name in (*state.rules.counts, *figure_counts(state.rules))
                if name in sheet["counts"]
            ),
            "Tracks": ", ".join(f"{track} {level}" for track, level in sheet["tracks"].items()),
        }
        for game in played(state.rules):
            facts |= game.sheet(sheet)
        yield Text("\n".join(f"  {title}: {fact}" for title, fact in facts.items() if fact), hang=4)


def seasons_blocks(data: Json) -> Iterator[Text | Grid]:
    for season in data["seasons"]:
        yield Text(f"Season {season['season']}{'' if season['closed'] else ', so far'}", bold=True)
        rows = ([line["rank"] or "left", line["player"], line["total"]] for line in season["table"])
        yield Grid(["Rank", "Player", "Total"], rows, left=(1,))
        yield Text()
    if data["head_to_head"]:
        yield Text("Head to head", bold=True)
        rows = (list(record.values()) for record in data["head_to_head"])
        yield Grid(["Player", "Against", "Won", "Drawn", "Lost"], rows, left=(0, 1))
