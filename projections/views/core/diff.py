"""Finds what differs between two points of a campaign, or at one point with and without a correction."""

from msgspec import Struct

from ledger.words.language import term, terms, tr, trc
from ledger.words.titles import count_label
from projections.state.campaign import State
from projections.state.core.names import Names, owned
from projections.state.score import score_table
from projections.views.core.bracket import bracket, games_by_title
from projections.views.game import Facts
from projections.views.games import GAMES


class Change(Struct):
    subject: str
    before: str | None
    after: str | None

    def __str__(self) -> str:
        none = trc("no value", "none")
        return f"{self.subject}: {self.before or none} → {self.after or none}"


def _parts(state: State, names: Names, for_script: bool) -> dict[str, Facts]:
    """Gather the facts to compare, by part. The games' own parts come first, then those of every campaign."""
    tracks: Facts = {
        (player, track): (owned(names.player(player), term(track)), str(state.players.level(player, track)))
        for player in state.players.sheets
        for track in state.rules.tracks
    }
    scores: Facts = {}
    for line in score_table(state):
        name = names.player(line.player)
        standing = tr("rank {rank}", rank=line.rank) if line.rank else trc("the campaign", "left")
        scores[line.player] = name, f"{line.total} ({standing})"
        for row, points in line.rows.items():
            subject = tr("{player}: points for {count}", player=name, count=count_label(row))
            scores[line.player, row] = f"{name}: {row}" if for_script else subject, str(points)
    calendar, tied = state.calendar, state.calendar.tied
    winner = tr("{players} tied", players=names.listing(tied)) if tied else names.player(calendar.winner)
    outcome: Facts = {
        "turn": (tr("Turn"), f"S{calendar.season}T{calendar.turn}"),
        "winner": (tr("Winner"), winner if calendar.ending else tr("still in play")),
        **{title: (title, game) for title, game in games_by_title(bracket(state)).items()},
    }
    shared = dict(zip(terms("players", "score", "outcome"), (tracks, scores, outcome), strict=True))
    own: dict[str, Facts] = {}
    for part, facts in (each for game in GAMES for each in game.facts(state, names).items()):
        (shared if part in shared else own).setdefault(part, {}).update(facts)
    return own | shared


def diff(before: State, after: State, for_script: bool = False) -> dict[str, list[Change]]:
    """List the changes in each part. For a script, a row of the score goes by its key."""
    names = Names(before.names.players | after.names.players)
    changes, later = {}, _parts(after, names, for_script)
    for part, old in _parts(before, names, for_script).items():
        new = later[part]
        changes[part] = [
            Change(subject, old[key][1] if key in old else None, new[key][1] if key in new else None)
            for key, (subject, *_) in (old | new).items()
            if key not in old or key not in new or old[key][-1] != new[key][-1]
        ]
    return changes
