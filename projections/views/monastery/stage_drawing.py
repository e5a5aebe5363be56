"""Draws the stage for a terminal."""

from collections import Counter
from collections.abc import Iterator

from ledger.boards.hexes import position, tile_name
from ledger.schema.ids import PlayerId
from ledger.schema.monastery.events import TrackChanges
from ledger.words.language import tr
from ledger.words.plurals import amount
from ledger.words.text import counted
from ledger.words.titles import capitalised
from projections.state.campaign import State
from projections.state.monastery import Occupant
from projections.views.heraldry import Arms, heraldry
from projections.views.monastery.sentences import effect_text, fight_title
from projections.views.spans import Line, Span


def _mark(thing: Occupant | None, arms: dict[PlayerId, Arms]) -> Span:
    if thing is None:
        return "     ", None
    if thing.player:
        letter = arms[thing.player].letter
        mark = f"[{letter}]" if thing.kind == "fighter" else f"({letter})"
        return mark.center(5), arms[thing.player].colour
    marks = {"obstacle": ("#####", "#####"), "trap": (" ^?^ ", " ^!^ "), "token": ("  o  ", "  *  ")}
    face, back = marks[thing.kind]
    return back if thing.turned else face, None


def draw_stage(state: State) -> Iterator[Line]:
    stage, arms = state.stage, heraldry(state.players)
    assert stage.fight
    title, (columns, rows) = fight_title(stage.fight, state.names), stage.fight.size
    rule: Line = [("   +" + "-----+" * columns, None)]
    yield [(capitalised(title), None)]
    letters = "".join(f"{tile_name(column + 1, 1)[:-1]:>4}  " for column in range(columns))
    yield [("   " + letters.rstrip(), None)]
    yield rule
    for row in range(1, rows + 1):
        marks = (_mark(stage.cells.get(tile_name(column + 1, row)), arms) for column in range(columns))
        yield [(f"{row:>2} |", None), *(span for mark in marks for span in (mark, ("|", None)))]
        yield rule
    yield [(tr("[X] fighter  (X) disciple  ##### obstacle  ^?^ trap  o token; ^!^ and * turned"), None)]
    for side in stage.fight.sides:
        out = Counter(kind for player, kind in stage.out if player == side)
        qi = stage.qi.get(side, state.players.level(side, "qi"))
        facts = [amount(qi, "qi")]
        if side == stage.fight.first:
            facts.append(tr("moves first"))
        facts += [tr("{pieces} out for good", pieces=counted(count, kind)) for kind, count in out.items()]
        yield [(f"[{arms[side].letter}] {arms[side].name}: {', '.join(facts)}", arms[side].colour)]
    for text in backs(state):
        yield [(text, None)]


def backs(state: State) -> Iterator[str]:
    """Describe the back of each element that has been turned over."""
    for cell, thing in sorted(state.stage.cells.items(), key=lambda item: position(item[0])):
        if thing.back == "final":
            yield tr("Trap on {cell}: out for good", cell=cell)
        elif thing.back:
            yield tr("Trap on {cell}: the piece may return", cell=cell)
        elif thing.turned and thing.effect is not None:
            promise = _promise(thing.effect, state.name(thing.flipped_by))
            yield tr("Token on {cell}: {promise}", cell=cell, promise=promise)
    for token in state.stage.taken:
        yield tr("Token taken: {promise}", promise=_promise(token.effect, state.name(token.by)))


def _promise(effect: TrackChanges, player: str) -> str:
    return tr("{effect} for {player}, after the fight", effect=effect_text(effect), player=player)
