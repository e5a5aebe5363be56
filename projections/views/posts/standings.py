"""The standings as lines, since a table's columns don't survive a phone."""

from ledger.words.language import tr
from projections.views.reports.model import Report, ScoreRow
from projections.views.table import Table

_TIES = 3  # more tie-breaks would bury the table, and the page has them all


def _line(row: ScoreRow, with_places: bool) -> str:
    changes = [f"{row.change:+}"] if row.change else []
    changes += [row.arrow] if with_places and row.arrow else []
    line = f"{row.player}: {row.total}" + (f" ({', '.join(changes)})" if changes else "")
    return f"{row.rank}. {line}" if row.rank else f"• {tr('{standing}, left the campaign', standing=line)}"


def standings(report: Report, title: str) -> list[Table]:
    # Where all began level, everyone but the leader would seem to have fallen.
    starts = {
        row.rank + row.places_gained for row in report.score if row.rank and row.places_gained is not None
    }
    ties = report.table.remarks if len(report.table.remarks) <= _TIES else []
    return [
        Table(title, [[_line(row, len(starts) > 1)] for row in report.score] + [[each] for each in ties]),
        Table(tr("Teams"), [[f"{row.rank}. {row.team}: {row.total}"] for row in report.teams]),
    ]
