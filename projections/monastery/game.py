"""What the monastery game adds to the views and reports."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.boards.hexes import position
from ledger.errors import Refused
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.schema.monastery.events import MonasteryBesieged
from ledger.schema.records import Event
from ledger.words.text import listing, whose
from projections.core.names import Names
from projections.game import Count, Facts, Game, Json
from projections.monastery import report as own
from projections.monastery.sentences import TELLERS
from projections.reports.layout import Section
from projections.reports.model import Battles, Report
from projections.state import State
from projections.telling import Story, events_of

_ROUTINE = (
    *(e.MissionDrawn, e.DiscipleTrained, e.DiscipleTurnedAway, e.Travelled, e.FightStarted, e.QiSpent),
    *(e.CellFilled, e.CellMoved, e.CellCleared, e.TrapSprung, e.TokenFlipped, e.TokenTaken),
)


def stage_view(state: State) -> Json:
    stage = state.stage
    if not stage.fight:
        raise Refused(
            "No fight is open.", "Open one with `campaign fight start`, or look back with --at ENTRY."
        )
    cells = [
        {
            "cell": cell,
            "kind": thing.kind,
            "player": state.name_if_any(thing.player),
            "turned": thing.turned,
            "back": thing.back,
            "effect": None if thing.effect is None else [list(each) for each in thing.effect],
        }
        for cell, thing in sorted(stage.cells.items(), key=lambda item: position(item[0]))
    ]
    qi = {state.name(side): stage.qi.get(side, state.players.level(side, "qi")) for side in stage.fight.sides}
    return {"first_move": state.name_if_any(stage.fight.first), "qi": qi, "cells": cells}


COUNTS: dict[str, Count] = {
    "monastery_kept": lambda state, player: int(not state.monastery[player].fallen),
    "missions_played": lambda state, player: state.monastery[player].played,
    "missions_in_hand": lambda state, player: state.monastery[player].hand,
    "disciples": lambda state, player: len(state.monastery[player].disciples),
}
ENDINGS = {
    "glory": "Glory is at its maximum and a Mission deck is empty",
    "monastery_fell": "a monastery has fallen",
    "missions": "no Mission is left",
    "villages": "a player holds enough villages",
}
VIEWS = {"stage": stage_view}
TABLES: dict[str, type[Struct]] = {"achievements": own.AchievementRow, "disciples": own.DiscipleRow}


class MonasteryGame(Game):
    section, battle_word = "monastery", "fight"
    tellers, counts, endings, views, tables = TELLERS, COUNTS, ENDINGS, VIEWS, TABLES

    def constant_player_keys(self, state: State, player: PlayerId) -> Json:
        return {
            "achievements": [name for name, holder in state.monastery.achievements.items() if holder == player],
            "disciples": [
                {"disciple": state.names.number(DiscipleId, disciple), "level": level}
                for disciple, level in state.monastery[player].disciples.items()
            ],
        }

    def player_keys(self, state: State, player: PlayerId) -> Json:
        house = state.monastery[player]
        missions = {"missions_in_hand": house.hand, "missions_played": house.played}
        return missions | {"home": house.home, "monastery_kept": not house.fallen}

    def sheet(self, view: Json) -> dict[str, str]:
        walls = "standing" if view["monastery_kept"] else "fallen"
        return {
            "Monastery": f"{walls}; {'at home' if view['home'] else 'away'}",
            "Missions": f"{view['missions_in_hand']} in hand, {view['missions_played']} played",
            "Disciples": ", ".join(f"{each['disciple']} (level {each['level']})" for each in view["disciples"]),
            "Achievements": listing(view["achievements"]),
        }

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        won = state.monastery.achievements
        return {"players": {name: (name, names.player(holder)) for name, holder in won.items()}}

    def detail(self, battles: Battles, steps: Story, state: State) -> None:
        for narrated, _fought, row in battles.fought:
            for _, siege in events_of([narrated], MonasteryBesieged):
                fate = "fell" if siege.fell else "held"
                row.kind = f"siege: {whose(state.name(siege.player))} monastery {fate}"

    def under_way(self, state: State) -> tuple[tuple[PlayerId, ...], str] | None:
        return (state.stage.fight.sides, "on the stage") if state.stage.fight else None

    def rows(self, report: Report, before: Story, during: Story, state: State) -> Iterable[Struct]:
        return [*own.achievement_rows([*before, *during], state), *own.disciple_rows([*before, *during], state)]

    def is_routine(self, event: Event) -> bool:
        return isinstance(event, _ROUTINE) or (isinstance(event, e.FightEnded) and not event.abandoned)

    def sections(self, report: Report) -> Iterable[Section]:
        return [own.achievements_section(report), own.disciples_section(report)]
