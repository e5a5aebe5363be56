"""Draws the scores over time as an SVG line chart. Each line ends in its player's letter."""

from html import escape
from math import ceil, floor, log10

from ledger.schema.ids import PlayerId
from ledger.words.language import tr, trn
from projections.state.numbers import Number
from projections.views.reports.model import Report

_WIDTH, _LEFT, _RIGHT, _TOP, _FOOT, _BADGE = 720, 68, 48, 16, 36, 22
_DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5")


def _ticks(low: Number, high: Number) -> list[float]:
    rough = max(high - low, 4) / 5
    unit = 10.0 ** floor(log10(rough))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
    first = floor(low / step)
    return [index * step for index in range(first, max(ceil(high / step), first + 1) + 1)]


def _spread(wanted: dict[PlayerId, float], bottom: float) -> dict[PlayerId, float]:
    """Find heights near the wanted ones, at which no two badges touch."""
    placed, edge = {}, 0.0
    for player in sorted(wanted, key=wanted.__getitem__):
        placed[player] = max(wanted[player], edge)
        edge = placed[player] + _BADGE
    for player in reversed(placed):
        placed[player] = min(placed[player], bottom)
        bottom = placed[player] - _BADGE
    return placed


def chart_note(report: Report) -> str:
    shown, players = len(report.progress.players), len(report.score)
    axis = {"turn": "", "date": tr("By date, a step for each day of play."), "entry": tr("By entry number.")}
    top = trn("The top {shown} of {n} player.", "The top {shown} of {n} players.", players, shown=shown)
    return f"{top if shown < players else ''} {axis[report.progress.by]}".strip()


def chart(report: Report) -> str | None:
    samples, players = report.progress.samples, report.progress.players
    totals = [total for sample in samples for total in sample.totals.values()]
    if len(samples) < 2 or not totals:
        return None
    ticks = _ticks(min(totals), max(totals))
    bottom = _TOP + max(250, _BADGE * len(players))
    across = (_WIDTH - _LEFT - _RIGHT) / (len(samples) - 1)

    def height(total: Number) -> float:
        return bottom - (total - ticks[0]) / (ticks[-1] - ticks[0]) * (bottom - _TOP)

    parts = [
        f'<path class="rule" d="M{_LEFT} {height(tick):.0f}H{_WIDTH - _RIGHT}"/>'
        f'<text x="{_LEFT - 8}" y="{height(tick):.0f}" dy=".35em" text-anchor="end">{tick:g}</text>'
        for tick in ticks
    ]
    labels = 4 if report.progress.by == "date" else 7  # as many as fit a phone
    for index in range(0, len(samples), ceil(len(samples) / labels)):
        parts.append(f'<text x="{_LEFT + index * across:.0f}" y="{bottom + 28}">{samples[index].label}</text>')
    badges = _spread({player: height(total) for player, total in samples[-1].totals.items()}, bottom)
    for place, player in enumerate(players):
        own = report.arms[player]
        points = [
            f"{_LEFT + index * across:.1f},{height(sample.totals[player]):.1f}"
            for index, sample in enumerate(samples)
            if player in sample.totals
        ]
        dashes, x = _DASHES[place % len(_DASHES)], _WIDTH - _RIGHT + 26
        pen = f'stroke="{own.colour}" style="--pale:{own.pale}"'
        if points:
            parts.append(
                f'<path class="line" d="M{" ".join(points)}" {pen} stroke-dasharray="{dashes}">'
                f"<title>{escape(own.name)}</title></path>"
            )
        if player in badges:
            parts.append(
                f'<path class="tie" d="M{points[-1]} {x},{badges[player]:.0f}" {pen}/>'
                f'<circle cx="{x}" cy="{badges[player]:.0f}" r="10.5" fill="{own.colour}" {pen}/>'
                f'<text class="letter{" pair" if own.letter[1:] else ""}" x="{x}" y="{badges[player]:.0f}" '
                f'dy=".35em">{escape(own.letter)}</text>'
            )
    name = escape(tr("Scores over time"))
    return (
        f'<svg viewBox="0 0 {_WIDTH} {bottom + _FOOT}" role="img" aria-label="{name}" '
        f'text-anchor="middle">{"".join(parts)}</svg>'
    )
