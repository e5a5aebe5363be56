"""A league's table as clubs publish it, for the terminal and for reports alike."""

from ledger.schema.games import Rulebook
from ledger.words.language import phrase, tr, trc
from ledger.words.titles import capitalised, count_label
from projections.state.campaign import State
from projections.state.house.reckoning import Reckoning, as_number
from projections.state.numbers import Number
from projections.state.score import HEAD_TO_HEAD, ScoreLine, tiebreak_value
from projections.views.games import played
from projections.views.reports.model import Column, LeagueTable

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


def is_league(rules: Rulebook) -> bool:
    return not rules.has_map and not any(game.section for game in played(rules))


def _own_titles(name: str) -> tuple[str, str]:
    title, _, short = tr(_TITLES[name]).partition("|")
    return title, short


def _titles(name: str, rules: Rulebook) -> tuple[str, str]:
    if name in _TITLES and name not in rules.tracks:
        return _own_titles(name)
    title = capitalised(count_label(name))
    # A club's track may be called as one of the table's own columns is.
    results = (_own_titles(each)[0] for each in ALWAYS if each != name)
    if title in (tr("Rank"), tr("Player"), tr("Total"), tr("Change"), *results):
        title = tr("{title} (track)", title=title)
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
    byes = {result for line in lines for result in state.players[line.player].bye_results}
    return LeagueTable(columns, _note(rules, used, bool(among), byes))


def _note(rules: Rulebook, shown: set[str], head_to_head: bool, byes: set[str]) -> str:
    terms = " + ".join(
        f"{each} × {_titles(name, rules)[0]}" for name, each in rules.score.items() if name in shown
    )
    said = [
        tr("Total is in points: {sum}.", sum=terms.replace(" + -", " - "))
        if terms
        else tr("Total is in points.")
    ]
    if head_to_head:
        said.append(tr("Head to head is the points from games among those who are level."))
    said.append(tr("The other columns are counts."))
    if byes == {"win"}:
        said.append(tr("A bye counts as won, but not as played."))
    elif byes:
        said.append(tr("A bye counts as won, drawn or lost, as it was given, but not as played."))
    if tiebreaks := rules.standings.tiebreaks:
        in_turn = f", {trc('in a list', 'then')} ".join(map(count_label, tiebreaks))
        said.append(tr("Ties are broken by {tiebreaks}.", tiebreaks=in_turn))
    return " ".join(said)
