"""A league's table as clubs publish it, for the terminal and for reports alike."""

from ledger.schema.games import Rulebook
from projections.games import played
from projections.house.reckoning import Reckoning, as_number
from projections.reports.model import Column, LeagueTable, Number
from projections.score import HEAD_TO_HEAD, ScoreLine, tiebreak_value
from projections.state import State

# Each count's title, and a short one for a narrow screen.
_TITLES = {
    "played": ("Played", "P"),
    "wins": ("Won", "W"),
    "draws": ("Drawn", "D"),
    "losses": ("Lost", "L"),
    "byes": ("Byes", "B"),
    "forfeits": ("Forfeits", "F"),
    "scored": ("Scored", "Sc"),
    "conceded": ("Conceded", "Con"),
    "difference": ("Difference", "Diff"),
    HEAD_TO_HEAD: ("Head to head", "H2H"),
    f"{HEAD_TO_HEAD} again": ("Head to head again", "H2H 2"),
}
ALWAYS = ("played", "wins", "draws", "losses")
_SCORES = ("scored", "conceded", "difference")


def is_league(rules: Rulebook) -> bool:
    return not rules.has_map and not any(game.section for game in played(rules))


def _titles(name: str, rules: Rulebook) -> tuple[str, str]:
    if name in _TITLES and name not in rules.tracks:
        return _TITLES[name]
    title = name[:1].upper() + name[1:].replace("_", " ")
    # A club's track may be called as one of the table's own columns is.
    taken = {"Rank", "Player", "Total", "Change", *(_TITLES[each][0] for each in ALWAYS if each != name)}
    title += " (track)" * (title in taken)
    return title, title


def league_table(state: State, lines: list[ScoreLine]) -> LeagueTable:
    rules = state.rules
    tiebreaks = rules.standings.tiebreaks
    mutual = HEAD_TO_HEAD not in rules.tracks
    reckoning = Reckoning(state)

    def cell(line: ScoreLine, name: str) -> Number:
        return as_number(tiebreak_value(reckoning, line.player, name))

    names = dict.fromkeys([*ALWAYS, "byes", "forfeits", *_SCORES, *rules.score, *tiebreaks])
    wanted = (name for name in names if not (mutual and name == HEAD_TO_HEAD))
    counts = {name: [cell(line, name) for line in lines] for name in wanted}
    used = {*ALWAYS, *tiebreaks, *(name for name, cells in counts.items() if any(cells))}
    if any(counts["scored"]) and "scored" not in rules.tracks:
        used.update(_SCORES)
    columns = [
        Column(*_titles(name, rules), list(cells), signed=name == "difference")
        for name, cells in counts.items()
        if name in used
    ]
    # These have a value only for those who were still level.
    labels = dict.fromkeys(label for line in lines for label in line.tiebreaks)
    among = [label for label in labels if mutual and label.startswith(HEAD_TO_HEAD) and label not in counts]
    columns += [Column(*_titles(each, rules), [line.tiebreaks.get(each) for line in lines]) for each in among]
    byes = any(state.players[line.player].byes for line in lines)
    return LeagueTable(columns, _note(rules, used, bool(among), byes))


def _note(rules: Rulebook, shown: set[str], head_to_head: bool, byes: bool) -> str:
    terms = " + ".join(
        f"{each} × {_titles(name, rules)[0]}" for name, each in rules.score.items() if name in shown
    )
    said = [f"Total is in points{': ' * bool(terms)}{terms.replace(' + -', ' - ')}."]
    if head_to_head:
        said.append("Head to head is the points from games among those who are level.")
    said.append("The other columns are counts.")
    if byes:
        said.append("A bye counts as won, but not as played.")
    if tiebreaks := rules.standings.tiebreaks:
        said.append(f"Ties are broken by {', then '.join(each.replace('_', ' ') for each in tiebreaks)}.")
    return " ".join(said)
