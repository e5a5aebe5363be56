"""The views as plain data. Their keys are a promise: `--json`, the exports and the API all give these."""

from typing import Any

from msgspec import to_builtins

from ledger.boards.hexes import position
from ledger.errors import Refused
from ledger.schema.ids import DiscipleId, PlayerId
from projections.chronicle import NarratedEntry
from projections.score import Parting, count, countable, partings, score_table
from projections.state import State

Json = dict[str, Any]


def map_view(state: State) -> Json:
    board = state.land.board
    tiles = [
        {
            "tile": tile,
            "terrain": terrain,
            "name": board.labels.get(tile),
            "owner": state.name_if_any(state.land.owners.get(tile)),
            "building": state.land.buildings.get(tile),
            "neighbours": sorted(board.neighbours(tile), key=position),
        }
        for tile, terrain in board.terrain.items()
    ]
    armies = [
        {"player": state.name(army.player), "army": army.number, "name": army.name, "tile": army.tile}
        for player in state.players.sheets
        for army in state.armies.fielded(player)
    ]
    return {"layout": board.layout if tiles else None, "tiles": tiles, "armies": armies}


def pools_view(state: State) -> list[Json]:
    return [
        {"player": state.name(player), "resource": resource, **to_builtins(pool), "available": pool.available}
        for player in state.players.sheets
        for resource in state.pools.resources
        for pool in [state.pools.pool(player, resource)]
    ]


def score_view(state: State) -> Json:
    calendar, lines = state.calendar, score_table(state)
    table = [
        {
            "rank": line.rank,
            "player": state.name(line.player),
            "total": line.total,
            "rows": line.rows,
            "counts": line.counts,
            "tiebreaks": line.tiebreaks,
        }
        for line in lines
    ]
    return {
        "final": calendar.ending is not None,
        "ended_by": calendar.ending.by if calendar.ending else None,
        "winner": state.name_if_any(calendar.winner),
        "tied": [state.name(player) for player in calendar.tied],
        "table": table,
        "parted": [parting_view(state, each) for each in partings(lines)],
    }


def parting_view(state: State, parting: Parting) -> Json:
    names = {"above": state.name(parting.above), "below": state.name(parting.below)}
    return names | {"by": parting.by, "values": list(parting.values)}


def players_view(state: State) -> list[Json]:
    return [_player_view(state, player) for player in state.players.sheets]


def _player_view(state: State, player: PlayerId) -> Json:
    sheet, house = state.players[player], state.monastery[player]
    view: Json = {
        "player": sheet.name,
        "left": sheet.left,
        "skipped": player in state.players.skipped,
        "wins": sheet.wins,
        "draws": sheet.draws,
        "losses": sheet.losses,
        "counts": {name: count(state, player, name) for name in countable(state.rules)},
        "tracks": {track: state.players.level(player, track) for track in state.rules.tracks},
        "achievements": [name for name, holder in state.monastery.achievements.items() if holder == player],
        "disciples": [
            {"disciple": state.names.number(DiscipleId, disciple), "level": level}
            for disciple, level in house.disciples.items()
        ],
    }
    if state.rules.empires:
        allies = [state.name(other) for other in state.players.sheets if state.alliances.allied(player, other)]
        view |= {"capital": state.land.capital(player), "tiles": state.land.size(player), "allies": allies}
    if state.rules.monastery:
        view |= {
            "missions_in_hand": house.hand,
            "missions_played": house.played,
            "home": house.home,
            "monastery_kept": not house.fallen,
        }
    return view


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


def entry_view(narrated: NarratedEntry) -> Json:
    step = narrated.step
    return {
        "entry": step.number,
        "season": narrated.season,
        "turn": narrated.turn,
        "date": step.day.isoformat(),
        "command": step.order.command,
        "text": narrated.text,
        "struck": step.struck or narrated.mark == "undone",
        "mark": narrated.mark,
        "note": step.note,
        "ruling": step.force,
        "events": to_builtins(step.events),
    }
