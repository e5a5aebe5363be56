"""From raw entries to the timeline."""

import json

from ledger.storage.history import History
from ledger.storage.log import Log
from projections.state.campaign import State
from tests.support.givens import league


def test_an_undo_is_found_however_its_entry_is_laid_out():
    table = league().play("bye Red\nundo")
    log = Log()
    log.bodies = [
        json.dumps(dict(reversed(json.loads(body).items())), indent=9).encode()
        for body in table.history.log.bodies
    ]
    assert State().fold(History(log).facts()).folds == league().state.folds
