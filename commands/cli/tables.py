"""The map, the score and the players' sheets, laid out for a terminal."""

from math import ceil

from commands.cli import output
from commands.cli.output import say
from ledger.text import counted, listing
from projections.score import score_table
from projections.state import State
from projections.verdict import verdict
from projections.views import Json


def draw_map(state: State) -> None:
    from projections.reports.terminal_map import draw_map

    output.paint(draw_map(state, output.width()))


def show_score(state: State) -> None:
    lines, points = score_table(state), state.rules.score
    if not lines:
        say("Nobody has joined yet.")
        return
    say(verdict(state), bold=True)
    standings = [[line.rank or "left", state.name(line.player), line.total] for line in lines]
    sums = [[f"{line.counts[row]}×{each} = {line.rows[row]}" for row, each in points.items()] for line in lines]
    titles = [row.replace("_", " ") for row in points]
    widths = [max(map(len, column)) + 2 for column in zip(titles, *sums, strict=True)]
    longest = max(len(state.name(line.player)) for line in lines)
    if sum(widths) + longest + 16 <= output.width():
        output.table(["Rank", "Player", "Total", *titles], map(list.__add__, standings, sums), left=(1,))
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
