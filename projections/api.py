"""The public Python API, for reading a ledger. Every other module is internal, and may change."""

import warnings
from os import PathLike
from pathlib import Path
from typing import Any

from ledger.errors import LedgerError
from ledger.storage import store
from ledger.storage.history import History
from ledger.storage.seals import seal_of
from projections.state.moments import locate
from projections.views import queries
from projections.views.chronicle import journal
from projections.views.veil import veiled

__all__ = ["Ledger", "LedgerError", "open_ledger"]


class Ledger:
    """A ledger as it was when it was opened. It holds no lock and no open file."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._history = veiled(History(store.read(Path(path))))

    @property
    def seal(self) -> str:
        return seal_of(self._history.log)

    def entries(self) -> list[dict[str, Any]]:
        """Return the entries that `campaign log --json` prints."""
        return [queries.entry_view(narrated) for narrated in journal(self._history)]

    def state(self, at: int | str | None = None, *, as_recorded: bool = False) -> dict[str, Any]:
        """Return the season, the turn, and what `map`, `pools`, `score` and `players` print as JSON."""
        moment = locate(self._history, None if at is None else str(at), as_recorded)
        if moment.warning:
            warnings.warn(moment.warning, stacklevel=2)
        state = moment.state()
        return {
            "season": state.calendar.season,
            "turn": state.calendar.turn,
            "map": queries.map_view(state),
            "pools": queries.pools_view(state),
            "score": queries.score_view(state),
            "players": queries.players_view(state),
        }


def open_ledger(path: str | PathLike[str]) -> Ledger:
    """Reads a ledger and checks its chain. Raises `LedgerError` if it is missing, damaged or too new."""
    return Ledger(path)
