"""M11: round tokens, whose effects wait for the fight's end."""

import re

from commands.rules.engine.deciding import Breach, Deciding, Decision
from commands.rules.monastery.stage import LOOK, find_cell, thing_on
from ledger.errors import BadInput, Refused
from ledger.schema.ids import NONE
from ledger.schema.monastery.events import Effect, TokenFlipped, TokenTaken
from ledger.schema.monastery.orders import StageFlip, StageTake
from ledger.words.text import key, pick, plain, quoted
from projections.monastery.sentences import effect_text
from projections.state import State

_EXAMPLE = "Add --effect glory+2 or --effect qi-1,quan+1; for a blank token, --effect none."


def _read_effect(state: State, text: str) -> Effect:
    if key(text) == NONE:
        return ()
    parts = [
        re.fullmatch(r"(.+?) ?([+-]) ?([0-9]{1,9})", part.strip()) for part in re.split("[,;]", plain(text))
    ]
    if not all(parts):
        raise BadInput(f"{quoted(text)} is not an effect.", _EXAMPLE)
    return tuple((pick(part[1], state.rules.tracks, "track"), int(part[2] + part[3])) for part in parts if part)


def _effect_on(state: State, cell: str, text: str | None) -> Deciding[Effect]:
    token = thing_on(state, cell)
    if token.kind != "token":
        rule = "M11" if token.player else "M10"
        raise Refused(
            f"Cards flip and take only round tokens, not the {token.kind} on {cell} (rule {rule}).", LOOK
        )
    effect = _read_effect(state, text) if text else token.effect
    if effect is None:
        raise Refused(f"The token on {cell} shows its effect for the first time (rule M11).", _EXAMPLE)
    if token.effect is not None and sorted(effect) != sorted(token.effect):
        yield Breach(
            "M11", f"The token on {cell} is known to give {effect_text(token.effect)}", "Leave out --effect."
        )
    return effect


def flip_token(state: State, order: StageFlip) -> Decision:
    cell = find_cell(state, order.cell)
    effect = yield from _effect_on(state, cell, order.effect)
    yield TokenFlipped(cell, order.by, effect, turned=not state.stage.cells[cell].turned)


def take_token(state: State, order: StageTake) -> Decision:
    cell = find_cell(state, order.cell)
    effect = yield from _effect_on(state, cell, order.effect)
    yield TokenTaken(cell, order.by, effect)
