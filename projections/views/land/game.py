"""Adds the land to the views and reports of any campaign with a map."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.schema.land.events import TileChanged
from ledger.schema.records import Event
from ledger.words.language import term, terms, things, tr
from ledger.words.text import counted
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.land.holdings import Holdings
from projections.views.game import Facts, GameViews, Json
from projections.views.land.overlay import Overlay, staked_games
from projections.views.land.report import LandRow, TileRow, land_section
from projections.views.land.sentences import TELLERS, holding
from projections.views.reports.model import Report, dated
from projections.views.table import Table
from projections.views.telling import Story, events_of

things("tile", "region", "card")
terms("capital", "city", "fortress", "mine")


def _layout_facts(land: Holdings) -> Facts:
    """List the names, tags and borders, which only a change of map alters (L6)."""
    board, identity = land.board, land.identities.of
    facts: Facts = {}
    names = board.labels if board.hex_layout else {tile: str(tile) for tile in board.terrain}
    for tile, name in names.items():
        facts[identity(tile), "name"] = tr("{tile} name", tile=tile), name
    for tile, tags in board.tags.items():
        facts[identity(tile), "tags"] = tr("{tile} tags", tile=tile), ", ".join(sorted(tags))
    for tile, others in board.borders.items():
        for other in others:
            if board.ranks[tile] < board.ranks[other]:
                facts[frozenset((identity(tile), identity(other)))] = f"{tile} – {other}", tr("neighbours")
    return facts


class LandGame(GameViews):
    tellers = TELLERS
    tables = {"tiles": TileRow, "land": LandRow}

    def is_on(self, rules: Rulebook) -> bool:
        return rules.has_map

    def player_keys(self, state: State, player: PlayerId) -> Json:
        return {"capital": state.land.capital(player), "tiles": state.land.size(player)}

    def sheet(self, view: Json) -> dict[str, str]:
        size, capital = counted(view["tiles"], "tile"), view["capital"]
        return {tr("Empire"): tr("{size}, capital {tile}", size=size, tile=capital) if capital else size}

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        land, terrain = state.land, state.land.board.terrain
        facts: Facts = {}
        for tile in terrain:
            holder = holding(land.owner(tile), land.buildings.get(tile), names)
            facts[land.identities.of(tile), "held"] = tile, holder
        for tile in terrain:
            facts[land.identities.of(tile), "terrain"] = tr("{tile} terrain", tile=tile), term(terrain[tile])
        return {"tiles": facts | _layout_facts(land)}

    def overlay(self, state: State, events: Sequence[Event]) -> Overlay | None:
        stakes = {game.battle: [tile] for tile, game in staked_games(state)}
        return Overlay(battles=stakes, contested=tr("at stake in an open game")) if stakes else None

    def rows(self, report: Report, before: Story, during: Story, state: State) -> Iterable[Struct]:
        for narrated, change in events_of(during, TileChanged):
            owners = state.name_if_any(change.old_owner), state.name_if_any(change.owner)
            yield LandRow(*dated(narrated), change.tile, change.cause, *owners, change.building)
        if frame := report.chapters[-1].frame:
            pieces: dict[str, list[str]] = {}
            for piece in frame.overlay.pieces:
                pieces.setdefault(piece.tile, []).append(f"{state.name(piece.player)} {piece.number}")
            for tile, terrain in frame.board.terrain.items():
                owner, armies = (
                    state.name_if_any(frame.owners.get(tile)),
                    ", ".join(pieces.get(tile, ())) or None,
                )
                yield TileRow(
                    tile, terrain, frame.board.labels.get(tile), owner, frame.buildings.get(tile), armies
                )

    def sections(self, report: Report) -> Iterable[Table]:
        return [land_section(report)]
