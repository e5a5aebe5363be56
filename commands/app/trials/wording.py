"""Puts a trial's findings into words."""

from collections.abc import Iterator

from commands.app.trials.playing import Problem
from commands.app.trials.trial import FEWEST, Ending, Findings, chance_range
from commands.app.trials.unused_rules import UnusedRule
from ledger.words.text import counted, listing
from projections.views.games import ENDINGS


def topics(found: Findings) -> dict[str, list[str]]:
    """Return the lines to print, under their headings."""
    said = {"Can play get stuck?": [line for each in found.problems for line in _problem(each)] or [_SOUND]}
    if found.endings:
        said["Which rules never ran?"] = [line for each in found.never for line in _unused(each)] or [_ALL_RAN]
        said["How do campaigns end?"] = [_ending(each, found) for each in found.endings]
        said["How do the seats fare?"] = list(_seats(found))
    return said


_SOUND = "It never did, and no order ran into a limit."
_ALL_RAN = "None. Every trigger, action, table row and award came into play."


def _problem(problem: Problem) -> Iterator[str]:
    what = {
        "refused": f"`{problem.order}` was refused:",
        "stuck": "the turn couldn't end, and nothing else could be done:",
        "endless": "a turn was still going after hundreds of orders.",
    }
    yield f"In {counted(problem.campaigns, 'campaign')}, {what[problem.kind]} {problem.message}"
    if problem.hint:
        yield f"  {problem.hint}"


def _unused(unused: UnusedRule) -> Iterator[str]:
    yield f"{unused.rule}{f', `{unused.part}`' if unused.part else ''}: {unused.reason}"
    if unused.waits_on:
        yield f"  It asks for {listing(unused.waits_on)}. No rule gives that, so only the referee can."


def _ending(ending: Ending, found: Findings) -> str:
    stopped = "the trial stopped there, as the rules had not ended it"
    how = stopped if ending.by == "referee" else ENDINGS[ending.by]
    length = f"after {counted(ending.usual, 'turn')}"
    if ending.shortest != ending.longest:
        length = f"after {ending.shortest} to {ending.longest} turns, usually {ending.usual}"
    tied = f" {ending.tied:,} of them had a tie for first place." if ending.tied else ""
    return f"{ending.campaigns:,} of {found.campaigns:,} ended {length}: {how}.{tied}"


def _seats(found: Findings) -> Iterator[str]:
    ended, even = sum(each.campaigns for each in found.endings), 1 / found.players
    for seat in found.seats:
        yield f"Seat {seat.seat} won {seat.wins:.0%}, with a mean total of {seat.mean_total:,.1f}."
    if ended < FEWEST:
        yield f"That is too few campaigns to tell a seat's advantage from chance: it takes {FEWEST} or more."
        return
    mean = sum(seat.mean_total for seat in found.seats) / found.players
    beyond = []
    for seat in found.seats:
        ways = [f"wins {'more' if seat.wins > even else 'less'} often"] if seat.wins_stand_out else []
        if seat.total_stands_out:
            ways.append(f"scores {'more' if seat.mean_total > mean else 'less'}")
        if ways:
            beyond.append(f"seat {seat.seat} {listing(ways)}")
    least, most = chance_range(found.players, ended)
    yield (
        f"More than chance: {'; '.join(beyond)}." if beyond else "Chance alone could explain these differences."
    )
    yield (
        f"Over {ended:,} campaigns, a fair seat may win from {least:.0%} to {most:.0%} by chance. "
        "A smaller advantage takes more --campaigns to show."
    )
