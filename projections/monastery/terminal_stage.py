"""The stage in a terminal."""

from collections import Counter
from collections.abc import Iterator

from ledger.boards.hexes import position, tile_name
from ledger.schema.ids import PlayerId
from ledger.words.text import counted
from projections.monastery.sentences import effect_text, fight_title
from projections.monastery.stage import Thing
from projections.render.heraldry import Arms, heraldry
from projections.render.spans import Line, Span
from projections.state import State


def _mark(thing: Thing | None, arms: dict[PlayerId, Arms]) -> Span:
    if thing is None:
        return "     ", None
    if thing.player:
        letter = arms[thing.player].letter
        mark = f"[{letter}]" if thing.kind == "fighter" else f"({letter})"
        return mark.center(5), arms[thing.player].colour
    marks = {"obstacle": ("#####", "#####"), "trap": (" ^?^ ", " ^!^ "), "token": ("  o  ", "  *  ")}
    return marks[thing.kind][thing.turned], None


def draw_stage(state: State) -> Iterator[Line]:
    stage, arms = state.stage, heraldry(state.players)
    assert stage.fight
    title, (columns, rows) = fight_title(stage.fight, state.names), stage.fight.size
    rule: Line = [("   +" + "-----+" * columns, None)]
    yield [(title[0].upper() + title[1:], None)]
    yield [
        ("   " + "".join(f"{tile_name(column + 1, 1)[:-1]:>4}  " for column in range(columns)).rstrip(), None)
    ]
    yield rule
    for row in range(1, rows + 1):
        marks = (_mark(stage.cells.get(tile_name(column + 1, row)), arms) for column in range(columns))
        yield [(f"{row:>2} |", None), *(span for mark in marks for span in (mark, ("|", None)))]
        yield rule
    yield [("[X] fighter  (X) disciple  ##### obstacle  ^?^ trap  o token; ^!^ and * turned", None)]
    for side in stage.fight.sides:
        out = Counter(kind for player, kind in stage.out if player == side)
        qi = stage.qi.get(side, state.players.level(side, "qi"))
        facts = [f"{qi} qi", *["moves first"] * (side == stage.fight.first)]
        facts += [f"{counted(count, kind)} out for good" for kind, count in out.items()]
        yield [(f"[{arms[side].letter}] {arms[side].name}: {', '.join(facts)}", arms[side].colour)]
    for text in _backs(state):
        yield [(text, None)]


def _backs(state: State) -> Iterator[str]:
    """What is known of the elements that have been turned over."""
    for cell, thing in sorted(state.stage.cells.items(), key=lambda item: position(item[0])):
        if thing.back:
            yield f"Trap on {cell}: {'out for good' if thing.back == 'final' else 'the piece may return'}"
        elif thing.turned and thing.effect is not None:
            effect = effect_text(thing.effect)
            yield f"Token on {cell}: {effect} for {state.name(thing.flipped_by)}, after the fight"
    for token in state.stage.taken:
        yield f"Token taken: {effect_text(token.effect)} for {state.name(token.by)}, after the fight"
