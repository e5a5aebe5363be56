"""What units, marks and actions add to the views."""

from ledger.schema.ids import PlayerId, UnitId
from projections.game import Game, Json
from projections.house.sentences import TELLERS
from projections.state import State


class HouseGame(Game):
    tellers = TELLERS

    def constant_player_keys(self, state: State, player: PlayerId) -> Json:
        units = [
            {
                "unit": unit.name,
                "tracks": {track: unit.tracks.get(track, 0) for track in state.rules.units.tracks},
                "marks": list(state.marks.of(UnitId, unit.id)),
            }
            for unit in state.units.of(player)
        ]
        return {"marks": list(state.marks.of(PlayerId, player)), "units": units}
