"""M11: round tokens, whose effects wait for the fight's end."""

import re

from commands.rules.engine.deciding import Breach, Deciding, Decision
from commands.rules.monastery.stage import LOOK, find_cell, thing_on
from ledger.errors import BadInput, Refused
from ledger.schema.ids import NONE
from ledger.schema.monastery.events import TokenFlipped, TokenTaken, TrackChanges
from ledger.schema.monastery.orders import StageFlip, StageTake
from ledger.words.language import phrase, term, tr
from ledger.words.text import key, pick_term, plain, quoted, stored_term
from projections.state.campaign import State
from projections.views.monastery.sentences import effect_text

_CHANGE = re.compile(r"(.+?) ?([+-]) ?([0-9]{1,9})")
_EXAMPLE = phrase("Add --effect glory+2 or --effect qi-1,quan+1; for a blank token, --effect none.")


def _changes(text: str) -> list[tuple[str, int]]:
    """Parse text such as `glory+2,qi-1` into tracks and changes. Return none if it has another form."""
    parts = [_CHANGE.fullmatch(part.strip()) for part in re.split("[,;]", plain(text))]
    return [(part[1], int(part[2] + part[3])) for part in parts if part] if all(parts) else []


def stored_effect(state: State, text: str) -> str:
    """Rewrite a typed effect with the rules' own names for its tracks."""
    typed = _changes(text)
    named = [(stored_term(word, state.rules.tracks), change) for word, change in typed]
    return text if named == typed else ",".join(f"{track}{change:+}" for track, change in named)


def _read_effect(state: State, text: str) -> TrackChanges:
    if key(text) == NONE:
        return ()
    if not (changes := _changes(text)):
        raise BadInput(tr("{word} is not an effect.", word=quoted(text)), tr(_EXAMPLE))
    return tuple((pick_term(word, state.rules.tracks, "track"), change) for word, change in changes)


def _effect_on(state: State, cell: str, text: str | None) -> Deciding[TrackChanges]:
    token = thing_on(state, cell)
    if token.kind != "token":
        rule = "M11" if token.player else "M10"
        message = tr(
            "Cards flip and take only round tokens, not the {kind} on {cell} (rule {rule}).",
            kind=term(token.kind),
            cell=cell,
            rule=rule,
        )
        raise Refused(message, tr(LOOK))
    effect = _read_effect(state, text) if text else token.effect
    if effect is None:
        message = tr("The token on {cell} shows its effect for the first time (rule M11).", cell=cell)
        raise Refused(message, tr(_EXAMPLE))
    if token.effect is not None and sorted(effect) != sorted(token.effect):
        message = tr(
            "The token on {cell} is known to give {effect}", cell=cell, effect=effect_text(token.effect)
        )
        yield Breach("M11", message, tr("Leave out --effect."))
    return effect


def flip_token(state: State, order: StageFlip) -> Decision:
    cell = find_cell(state, order.cell)
    effect = yield from _effect_on(state, cell, order.effect)
    yield TokenFlipped(cell, order.by, effect, turned=not state.stage.cells[cell].turned)


def take_token(state: State, order: StageTake) -> Decision:
    cell = find_cell(state, order.cell)
    effect = yield from _effect_on(state, cell, order.effect)
    yield TokenTaken(cell, order.by, effect)
