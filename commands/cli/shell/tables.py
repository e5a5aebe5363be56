"""The map, the score and the players' sheets, laid out for a terminal."""

from itertools import accumulate
from math import ceil

from commands.cli.shell import output
from commands.cli.shell.output import say
from ledger.words.text import counted, listing
from projections.core.sentences import parting_text
from projections.core.verdict import verdict
from projections.queries import Json
from projections.reports.league import ALWAYS, is_league, league_table
from projections.score import ScoreLine, partings, score_table
from projections.state import State

_PARTINGS = 20  # more would push the table off the screen
_BY_COLUMN = 12  # players, beyond which their sums are easier to read a line each


def draw_map(state: State) -> None:
    from projections.land.terminal_map import draw_map

    output.paint(draw_map(state, output.width()))


def show_score(state: State) -> None:
    lines = score_table(state)
    if not lines:
        say("Nobody has joined yet.")
        return
    say(verdict(state), bold=True)
    (_show_league if is_league(state.rules) else _show_sums)(state, lines)
    parted = partings(lines)
    if parted:
        say("\n" + "\n".join(parting_text(each, state.names) for each in parted[:_PARTINGS]), hang=2)
    if more := len(parted[_PARTINGS:]):
        say(f"And {more:,} more: `campaign export table.html` lists them all.")


def _side_by_side(state: State, lines: list[ScoreLine], columns: list[tuple[str, list[str]]]) -> None:
    """Columns that don't fit the screen go on in another table."""
    ranks, names = [line.rank or "left" for line in lines], [state.name(line.player) for line in lines]
    room = _room(state, lines)
    while columns:
        fit = max(1, sum(used <= room for used in accumulate(_width(*column) for column in columns)))
        titles, cells = zip(*columns[:fit], strict=True)
        rows = zip(ranks, names, *cells, (line.total for line in lines), strict=True)
        output.table(["Rank", "Player", *titles, "Total"], rows, left=(1,))
        if columns := columns[fit:]:
            say()


def _width(title: str, cells: list[str]) -> int:
    return max(map(len, [title, *cells])) + 2


def _room(state: State, lines: list[ScoreLine]) -> int:
    """What is left beside rank, name and total. A very long name is wrapped."""
    names = min(_width("Player", [state.name(line.player) for line in lines]), output.width() // 3)
    return output.width() - len("Rank ") - names - _width("Total", [str(line.total) for line in lines])


def _show_league(state: State, lines: list[ScoreLine]) -> None:
    league = league_table(state, lines)
    titles = [column.title for column in league.columns]
    cells = [column.texts for column in league.columns]
    # The longest titles give way first; then Played, Won, Drawn and Lost together; then the rest.
    others = sorted(range(len(ALWAYS), len(titles)), key=lambda at: -len(titles[at]))
    for group in [*([at] for at in others if len(titles[at]) > len("Conceded")), range(len(ALWAYS)), others]:
        if sum(map(_width, titles, cells)) > _room(state, lines):
            for at in group:
                titles[at] = league.columns[at].short
    shortened = [each for each, title in zip(league.columns, titles, strict=True) if title != each.title]
    _side_by_side(state, lines, list(zip(titles, cells, strict=True)))
    say()
    if shortened:
        say(", ".join(f"{each.short}: {each.title}" for each in shortened) + ".")
    say(league.note)


def _show_sums(state: State, lines: list[ScoreLine]) -> None:
    points = state.rules.score
    standings = [[line.rank or "left", state.name(line.player), line.total] for line in lines]
    sums = [[f"{line.counts[row]}×{each} = {line.rows[row]}" for row, each in points.items()] for line in lines]
    titles = [row.replace("_", " ") for row in points]
    widths = [max(map(len, column)) + 2 for column in zip(titles, *sums, strict=True)]
    longest = max(len(state.name(line.player)) for line in lines)
    if sum(widths) + longest + 16 <= output.width():
        output.table(["Rank", "Player", "Total", *titles], map(list.__add__, standings, sums), left=(1,))
        return
    if len(lines) > _BY_COLUMN and titles:
        _side_by_side(state, lines, [(title, [row[at] for row in sums]) for at, title in enumerate(titles)])
        return
    output.table(["Rank", "Player", "Total"], standings, left=(1,))
    # Too wide for a line each, so the sums stand in columns, for as many players as fit.
    column = max([min(longest, 10), *(len(cell) for row in sums for cell in row)]) + 2
    fit = max(1, (output.width() - max(map(len, ["Count × points", *titles]))) // column)
    across = ceil(len(lines) / ceil(len(lines) / fit))
    for start in range(0, len(lines), across):
        some = lines[start : start + across]
        rows = [
            *zip(titles, *sums[start : start + across], strict=True),
            ("total", *(line.total for line in some)),
        ]
        say()
        output.table(["Count × points", *(state.name(line.player) for line in some)], rows)


def show_players(sheets: list[Json], state: State) -> None:
    if not sheets:
        say("Nobody has joined yet.")
    for index, sheet in enumerate(sheets):
        marks = " (has left)" * sheet["left"] + " (skipped this turn)" * sheet["skipped"]
        say("\n" * bool(index) + sheet["player"] + marks, bold=True)
        facts = {
            "Battles": f"{sheet['wins']} won, {sheet['draws']} drawn, {sheet['losses']} lost",
            "Counts": ", ".join(
                f"{name} {sheet['counts'][name]}"
                for name in ("played", "byes", "forfeits", "scored", "conceded", "difference")
                if sheet["counts"].get(name) and name not in state.rules.tracks
            ),
            "Tracks": ", ".join(f"{track} {level}" for track, level in sheet["tracks"].items()),
        }
        if state.rules.empires:
            capital = f", capital {sheet['capital']}" if sheet["capital"] else ""
            facts |= {"Empire": counted(sheet["tiles"], "tile") + capital, "Allies": listing(sheet["allies"])}
        if state.rules.monastery:
            walls = "standing" if sheet["monastery_kept"] else "fallen"
            facts |= {
                "Monastery": f"{walls}; {'at home' if sheet['home'] else 'away'}",
                "Missions": f"{sheet['missions_in_hand']} in hand, {sheet['missions_played']} played",
                "Disciples": ", ".join(
                    f"{each['disciple']} (level {each['level']})" for each in sheet["disciples"]
                ),
                "Achievements": listing(sheet["achievements"]),
            }
        say("\n".join(f"  {title}: {fact}" for title, fact in facts.items() if fact), hang=4)


def show_seasons(data: Json) -> None:
    for season in data["seasons"]:
        say(f"Season {season['season']}{'' if season['closed'] else ', so far'}", bold=True)
        rows = ([line["rank"] or "left", line["player"], line["total"]] for line in season["table"])
        output.table(["Rank", "Player", "Total"], rows, left=(1,))
        say()
    if data["head_to_head"]:
        say("Head to head", bold=True)
        rows = (list(record.values()) for record in data["head_to_head"])
        output.table(["Player", "Against", "Won", "Drawn", "Lost"], rows, left=(0, 1))
