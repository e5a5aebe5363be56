"""The standings as lines, since a table's columns don't survive a phone."""

from ledger.words.language import tr
from projections.views.posts.model import Part
from projections.views.reports.model import Report, ScoreRow

_TIES = 3  # more tie-breaks would bury the table, and the page has them all


def _line(row: ScoreRow, with_places: bool) -> str:
    places = row.places_gained if with_places else None
    changes = [f"{row.change:+}"] if row.change else []
    changes += [f"{'▲' if places > 0 else '▼'}{abs(places)}"] if places else []
    line = f"{row.player}: {row.total}" + (f" ({', '.join(changes)})" if changes else "")
    return f"{row.rank}. {line}" if row.rank else f"• {tr('{standing}, left the campaign', standing=line)}"


def standings(report: Report, title: str) -> list[Part]:
    # Where all began level, everyone but the leader would seem to have fallen.
    began_apart = (
        len(
            {row.rank + row.places_gained for row in report.score if row.rank and row.places_gained is not None}
        )
        > 1
    )
    ties = report.partings if len(report.partings) <= _TIES else []
    return [
        Part(title, [[_line(row, began_apart)] for row in report.score] + [[each] for each in ties]),
        Part(tr("Teams"), [[f"{row.rank}. {row.team}: {row.total}"] for row in report.teams]),
    ]
