"""Builds what a finished season or campaign opens with: its result, its highlights and the players' cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from ledger.schema.core.events import ByeGiven
from ledger.schema.ids import PlayerId
from ledger.storage.history import History
from ledger.words.language import tr, trn
from ledger.words.text import some
from ledger.words.titles import capitalised, count_label, label
from projections.state.campaign import State
from projections.state.score import ScoreLine, awards, leaders, partings
from projections.views.core.sentences import round_name
from projections.views.core.standings import by_group, group_title, parting_text
from projections.views.reports.highlights import Highlights, Win, wins_in_a_row
from projections.views.reports.model import Fact, Finale, Place, Report
from projections.views.telling import Story, events_of

_BYES = {None: "won", "draw": "drawn", "loss": "lost"}


def headline(state: State) -> str:
    """Name who has won the campaign or, if play goes on, who is first as this state's season ends."""
    if state.calendar.winner:
        return tr("Champion: {player}", player=state.name(state.calendar.winner))
    who = some([*map(state.name, state.calendar.tied or leaders(state))])
    if state.calendar.ending:
        return tr("Tied for first, with a deciding battle to come: {players}", players=who)
    return tr("First at the end of season {season}: {players}", season=state.calendar.season, players=who)


def finale(report: Report, steps: Story, table: list[ScoreLine], state: State, history: History) -> Finale:
    """Sum up a finished period from the entries that stand in it. `table` and `state` are those of its end."""
    highlights = Highlights(report, steps, state, history)
    podium = []
    for rank, run in groupby(table, lambda line: line.rank):
        if rank and rank <= 3:
            lines = list(run)
            podium.append(Place(rank, [state.name(line.player) for line in lines], _merit(lines[0], state)))
    honours, cards = [*_honours(report, table, state)], [*_cards(highlights, table, state)]
    return Finale(headline(state), podium, honours, highlights.facts(), cards)


def _merit(line: ScoreLine, state: State) -> str:
    """Say what a place was earned with: how far the player got in the knockout, or else their total."""
    if state.calendar.ended_by_knockout and line.player in state.knockout.seeds:
        if field := state.knockout.out_in(line.player):
            last_rounds = {2: tr("Reached the final"), 4: tr("Reached the semi-final")}
            return last_rounds.get(field) or tr("Reached: {round}", round=round_name(field))
        return tr("Won the final")
    total = tr("Total: {total}", total=line.total)
    return f"{total} · {tr('won the deciding battle')}" if line.player == state.calendar.tie_winner else total


def _honours(report: Report, table: list[ScoreLine], state: State) -> Iterator[Fact]:
    """Yield the tie-breaks that set the podium, the teams on it, the winner of each group, and the awards."""
    if parted := partings(table[:4]):
        yield Fact(tr("Level on points"), [parting_text(each, state.names) for each in parted])
    if teams := [
        f"{row.rank}. {row.team}: {row.total} ({row.players})" for row in report.teams if row.rank <= 3
    ]:
        yield Fact(tr("Teams"), teams)
    groups = by_group(table)
    for name, lines in groups.items() if len(groups) > 1 and not state.calendar.ended_by_knockout else ():
        if first := [state.name(line.player) for line in lines if line.rank == 1]:
            yield Fact(group_title(name, groups), [tr("First: {players}", players=some(first))])
    for award in awards(state):
        holders = some([*map(state.name, award.players)])
        yield Fact(capitalised(label(award.name)), [f"{holders} ({award.value})"])


def _records(highlights: Highlights) -> dict[PlayerId, Counter[str | None]]:
    """Count each player's results as the table does: with byes, and with a knockout's wins apart."""
    records: dict[PlayerId, Counter[str | None]] = defaultdict(Counter)
    for _, game in highlights.games:
        for player in game.winners if game.round_of else game.sides:
            records[player]["knockout" if game.round_of else game.result_of(player)] += 1
    for _, bye in events_of(highlights.steps, ByeGiven):
        records[bye.player].update([_BYES[bye.counts_as], "bye"])
    return records


def _cards(highlights: Highlights, table: list[ScoreLine], state: State) -> Iterator[Fact]:
    """Yield a card for each player, but for a leaver who had no result in the period."""
    records, field = _records(highlights), len(state.players.active())
    best_wins: dict[PlayerId, Win] = {}
    for win in sorted(highlights.wins, key=lambda win: win.margin):
        best_wins.update((player, win) for side in win.winners for player in side)
    best_runs = dict(sorted(highlights.runs, key=lambda run: len(run[1])))
    for line in (line for line in table if line.rank or line.player in records):
        place = tr("Place {rank} of {count}", rank=line.rank, count=field) if line.rank else tr("Left early")
        card = Fact(state.name(line.player), [f"{place}. {_merit(line, state)}."])
        sources = [(name, points) for name, points in Counter(line.rows).most_common(3) if points > 0]
        if sources and not state.rules.is_league:
            rows = ", ".join(f"{count_label(name)} ({points})" for name, points in sources)
            card.lines.append(tr("Most points from: {rows}.", rows=rows))
        record = records[line.player]
        if record["won"] or record["drawn"] or record["lost"]:
            wins, draws, losses = record["won"], record["drawn"], record["lost"]
            results = tr("{wins} won, {draws} drawn, {losses} lost", wins=wins, draws=draws, losses=losses)
            byes = trn("with {n} bye", "with {n} byes", record["bye"])
            card.lines.append(capitalised(f"{results}, {byes}." if record["bye"] else f"{results}."))
        if record["knockout"]:
            card.lines.append(tr("Wins in the knockout: {count}.", count=record["knockout"]))
        if best := best_wins.get(line.player):
            losers = highlights.names(best.losers)
            card.lines.append(tr("Best win: {score}, against {loser}.", score=best.score, loser=losers))
            card.entries.append(best.entry)
        if len(run := best_runs.get(line.player, [])) > 1:
            card.lines.append(f"{wins_in_a_row(len(run))}.")
            card.entries = sorted({*card.entries, *run})
        yield card
