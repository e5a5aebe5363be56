"""Imports logs of real dice, once or again after they have grown."""

import re

from commands.app.requests import DiceImport, Request
from commands.app.session import Session
from commands.rules.core.naming import find_player
from ledger.boards.dice import read_dice
from ledger.schema.core.orders import ImportDice
from ledger.words.text import counted, key, quoted, suggestion

_BEYOND_CHANCE = 5  # faces alike
_SECOND_DOWNLOAD = re.compile(r" ?\([0-9]{1,3}\)(?=\.\w+(?:,|$))")


def import_dice(session: Session, request: Request, file: DiceImport) -> None:
    """Record an order for each of a file's logs that has new rolls."""
    state, logs, remarks = session.state, file.logs, session.remarks
    for log in logs:
        whole = file.order_for(log, state, alone=len(logs) == 1)
        if log.label and not whole.player and len(logs) > 1:
            column = quoted(log.column or "")
            hint = suggestion(log.label, map(state.name, state.players.sheets))
            remarks.append(f"Warning: the column {column} names no player, so its rolls are nobody's. {hint}")
        if order := whole if file.all_new else _only_the_rest(session, whole, file.name):
            session.submit(request.part(order))


def _only_the_rest(session: Session, order: ImportDice, file: str) -> ImportDice | None:
    """Leave out what earlier imports of the same log, die and player have recorded."""

    def identity(log: str, die: str, player: str | None) -> object:
        return _SECOND_DOWNLOAD.sub("", key(log), count=1), read_dice(die).sides, player

    history, remarks = session.history, session.remarks
    owner = order.player and find_player(session.state, order.player)
    # While a column was alone in its file, its log went by the file's name.
    wanted = {identity(name, order.die, owner) for name in (order.log, file)}
    logs = (step.order for step in history.steps() if isinstance(step.order, ImportDice) and not step.struck)
    earlier = [log.faces for log in logs if identity(log.log, log.die, log.player) in wanted]
    # The file may have been started afresh under its old name, so any import could be its beginning.
    seen, afresh = 0, False
    for start in range(len(earlier)):
        length = 0
        for faces in earlier[start:]:
            if order.faces[length : length + len(faces)] != faces:
                break
            length += len(faces)
        if length > seen:
            seen, afresh = length, start > 0
    name, rest = order.log, order.faces[seen:]
    if earlier and not seen:
        remarks.append(f"Warning: {name} doesn't begin as it did before, so all of it counts as new rolls.")
    elif afresh and seen < _BEYOND_CHANCE:
        remarks.append(
            f"Warning: {name} begins with the {counted(seen, 'face')} that it gave once before, "
            "which may be chance. If all its rolls are new, undo this and add --new."
        )
    remarks.append(f"{name}: {counted(len(order.faces), 'face')} read: {len(rest)} new, {seen} seen before.")
    return ImportDice(order.log, order.die, rest, order.player) if rest else None
