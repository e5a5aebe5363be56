"""Gives the views as plain data. Their keys are a promise: `--json`, the exports and the API all use these."""

from msgspec import to_builtins

from ledger.schema.ids import PlayerId, TileId
from projections.state.campaign import State
from projections.state.score import Parting, awards, count, countable, partings, score_table, team_table
from projections.views.disputes.why import Cause
from projections.views.game import Json
from projections.views.games import GAMES, VIEWS, played
from projections.views.telling import NarratedEntry


def map_view(state: State) -> Json:
    board = state.land.board
    tiles = [
        {
            "tile": tile,
            "terrain": terrain,
            "name": board.labels.get(tile),
            "owner": state.name_if_any(state.land.owners.get(tile)),
            "building": state.land.buildings.get(tile),
            "neighbours": board.in_order(board.neighbours(tile)),
            "tags": list(board.tags.get(tile, ())),
            "marks": list(state.marks.of(TileId, tile)),
        }
        for tile, terrain in board.terrain.items()
    ]
    keys = {key: value for game in GAMES for key, value in game.map_keys(state).items()}
    return {"layout": board.layout if tiles else None, "tiles": tiles, **keys}


pools_view, stage_view = VIEWS["pools"], VIEWS["stage"]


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
            "group": line.group,
            "group_rank": line.group_rank,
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
        "teams": [
            {"team": each.team, "rank": each.rank, "total": each.total} for each in team_table(state, lines)
        ],
        "awards": [
            {"award": each.name, "players": list(map(state.name, each.players)), "value": each.value}
            for each in awards(state)
        ],
    }


def parting_view(state: State, parting: Parting) -> Json:
    names = {"above": state.name(parting.above), "below": state.name(parting.below)}
    return names | {"by": parting.by, "values": list(parting.values)}


def players_view(state: State) -> list[Json]:
    return [_player_view(state, player) for player in state.players.sheets]


def _player_view(state: State, player: PlayerId) -> Json:
    sheet = state.players[player]
    view: Json = {
        "player": sheet.name,
        "left": sheet.left,
        "skipped": player in state.players.skipped,
        "team": sheet.team,
        "group": sheet.group,
        "handle": sheet.handle,
        "wins": sheet.wins,
        "draws": sheet.draws,
        "losses": sheet.losses,
        "counts": {name: count(state, player, name) for name in countable(state.rules)},
        "tracks": {track: state.players.level(player, track) for track in state.rules.tracks},
    }
    for game in GAMES:
        view |= game.constant_player_keys(state, player)
    for game in played(state.rules):
        view |= game.player_keys(state, player)
    return view


def entry_view(narrated: NarratedEntry) -> Json:
    step = narrated.step
    return {
        "entry": step.number,
        "season": narrated.season,
        "turn": narrated.turn,
        "date": step.day.isoformat(),
        "command": step.order.command,
        "text": narrated.text,
        "struck": narrated.struck,
        "mark": narrated.mark,
        "note": step.note,
        "ruling": step.force,
        "events": to_builtins(step.events),
    }


def cause_view(cause: Cause) -> Json:
    return entry_view(cause.narrated) | {"effect": cause.effect, "changes": cause.changes, "rules": cause.rules}
