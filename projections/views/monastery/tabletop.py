"""Lays out the players' sheets and the stage, with a control for everything that the cards do."""

from collections.abc import Iterator

from msgspec import structs

from ledger.boards.hexes import tile_name
from ledger.schema.core.orders import Gain, Lose
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import orders as o
from ledger.schema.monastery.events import FightStarted
from ledger.words.language import term, tr, trc
from ledger.words.plurals import amount
from ledger.words.titles import capitalised, label
from projections.state.campaign import State
from projections.state.core.names import owned
from projections.state.monastery import Occupant
from projections.views.controls import Actor, Cell, Control, Gauge, Grid, Tabletop
from projections.views.core.lines import BLANK
from projections.views.monastery.sentences import fight_title
from projections.views.monastery.stage_drawing import backs

_SIGNS = {"obstacle": "▦▦", "trap": "△▲", "token": "○●"}  # as laid, and turned over


def tabletop(state: State) -> Tabletop:
    sheets = {player: [*_tracks(state, player), *_books(state, player)] for player in state.players.active()}
    fight = state.stage.fight
    return Tabletop(sheets, _grid(state, fight) if fight else None, (*o.ORDERS, Gain, Lose))


def _tracks(state: State, player: PlayerId) -> Iterator[Gauge]:
    for track in state.rules.tracks:
        words = capitalised(label(track))
        less = Control("−", Lose(player, ()), tr("{track}: less", track=words), counts=track)
        more = Control("+", Gain(player, ()), tr("{track}: more", track=words), counts=track)
        yield Gauge(words, str(state.players.level(player, track)), [less, more])


def _books(state: State, player: PlayerId) -> Iterator[Gauge]:
    assert state.rules.monastery
    house = state.monastery[player]
    rivals = {other: state.name(other) for other in state.players.active() if other != player}
    decks = [
        deck for deck, size in state.rules.monastery.decks.items() if size > state.monastery.drawn.get(deck, 0)
    ]
    missions = [Control(tr("Draw: {deck}", deck=term(deck)), o.MissionDraw(player, deck)) for deck in decks]
    if house.hand:
        missions.append(Control(trc("a Mission", "Play"), o.MissionPlay(player)))
        missions.append(Control(tr("Fail a Mission"), o.MissionPlay(player, failed=True), is_rare=True))
        for other, name in rivals.items():
            give = o.MissionGive(player, other)
            missions.append(Control(tr("Give a Mission: {player}", player=name), give, is_rare=True))
    yield Gauge(
        tr("Missions"), tr("{hand} in hand, {played} played", hand=house.hand, played=house.played), missions
    )
    add = Control("+", o.DiscipleAdd(player), tr("Add a disciple"))
    yield Gauge(tr("Disciples"), str(len(house.disciples)), [add])
    for disciple, level in house.disciples.items():
        number = state.names.number(DiscipleId, disciple)
        controls = [
            Control(tr("Train"), o.DiscipleTrain(player, disciple)),
            Control(tr("Promote"), o.DisciplePromote(player, disciple)),
            Control(tr("Remove disciple {n}", n=number), o.DiscipleRemove(player, disciple), is_rare=True),
        ]
        yield Gauge(tr("Disciple"), tr("{number} (level {level})", number=number, level=level), controls)
    if house.home:
        yield Gauge(capitalised(tr("at home")), "", [Control(tr("Go away"), o.Travel(player, "away"))])
    else:
        yield Gauge(capitalised(tr("away")), "", [Control(tr("Come home"), o.Travel(player, "home"))])
    if not (state.stage.fight or state.calendar.ending):
        fights = [Control(name, o.FightStart(player, other)) for other, name in rivals.items()]
        fights.append(Control(tr("The game"), o.FightStart(player)))
        for other, name in rivals.items():
            siege = o.FightStart(player, other, siege=True)
            fights.append(Control(tr("Lay siege: {player}", player=name), siege, is_rare=True))
        fights.append(Control(tr("Besieged by the game"), o.FightStart(player, siege=True), is_rare=True))
        yield Gauge(tr("Fight against"), "", fights)


def _grid(state: State, fight: FightStarted) -> Grid:
    stage, (columns, rows) = state.stage, fight.size
    cells = [[_cell(state, tile_name(x + 1, y + 1)) for x in range(columns)] for y in range(rows)]
    free = [cell.name for row in cells for cell in row if not cell.kind]
    actors = [Actor(state.name(side), side, list(_entrances(state, fight, side, free))) for side in fight.sides]
    if not fight.deciding:
        lay = [
            Control(capitalised(term(kind)), o.StageAdd(kind, BLANK), "", "cell", free)
            for kind in ("obstacle", "trap", "token")
        ]
        actors.append(Actor(tr("Lay an element"), None, lay))
    for cell, thing in stage.cells.items():
        if controls := list(_handling(state, fight, cell, thing, free)):
            actors.append(Actor(_cell(state, cell).words, thing.player, controls, cell))
    gauges = []
    for side in fight.sides:
        name = state.name(side) + (f" ({tr('moves first')})" if side == fight.first else "")
        spend = Control("−", Lose(side, ((1, "qi"),)), tr("{player} spends Qi", player=state.name(side)))
        gauges.append(Gauge(name, amount(stage.qi.get(side, state.players.level(side, "qi")), "qi"), [spend]))
    endings = [
        Control(tr("Winner: {player}", player=state.name(side)), o.FightEnd(side)) for side in fight.sides
    ]
    endings += [Control(tr("The game won"), o.FightEnd(lost=True))] if len(fight.sides) == 1 else []
    endings += [] if fight.deciding else [Control(tr("Nobody won"), o.FightEnd(draw=True))]
    return Grid(
        capitalised(fight_title(fight, state.names)), cells, actors, gauges, list(backs(state)), endings
    )


def _cell(state: State, name: str) -> Cell:
    if not (thing := state.stage.cells.get(name)):
        return Cell(name, words=name)
    if thing.player:
        piece = owned(state.name(thing.player), term(thing.kind))
        return Cell(name, thing.kind, "", thing.player, f"{name}: {piece}")
    return Cell(name, thing.kind, _SIGNS[thing.kind][thing.turned], words=f"{name}: {term(thing.kind)}")


def _steps(state: State, words: str, order: o.StageEnter | o.StageMove, free: list[str]) -> Iterator[Control]:
    """Yield the controls that take a piece to a cell. A trap that is face down asks what its back says."""
    traps = {cell: thing.back for cell, thing in state.stage.cells.items() if thing.kind == "trap"}
    yield Control(words, order, takes="cell", targets=[*free, *filter(traps.get, traps)])
    if unknown := [cell for cell, back in traps.items() if not back]:
        returns, final = (structs.replace(order, trap=back) for back in ("returns", "final"))
        yield Control(tr("{order}: a trap, and it may return", order=words), returns, "", "cell", unknown, True)
        yield Control(tr("{order}: a trap, out for good", order=words), final, "", "cell", unknown, True)


def _entrances(state: State, fight: FightStarted, side: PlayerId, free: list[str]) -> Iterator[Control]:
    yield from _steps(state, tr("A fighter enters"), o.StageEnter(side, BLANK), free)
    if state.monastery[side].disciples and (fight.deciding or fight.besieged == side):
        yield from _steps(state, tr("A disciple enters"), o.StageEnter(side, BLANK, disciple=True), free)


def _handling(
    state: State, fight: FightStarted, cell: str, thing: Occupant, free: list[str]
) -> Iterator[Control]:
    if thing.player:
        yield from _steps(state, trc("a piece", "Move"), o.StageMove(cell, BLANK), free)
        yield Control(tr("Knock out"), o.StageRemove(cell))
        yield Control(tr("Knock out for good"), o.StageRemove(cell, final=True))
    for side in fight.sides if thing.kind == "token" else ():
        name = state.name(side)
        asks = ("effect", tr("Its back, such as glory+2")) if thing.effect is None else None
        yield Control(tr("{player} turns it over", player=name), o.StageFlip(cell, side), asks=asks)
        yield Control(tr("{player} takes it", player=name), o.StageTake(cell, side), asks=asks)
        yield Control(tr("{player} pushes it", player=name), o.StageMove(cell, BLANK, side), "", "cell", free)
