"""Adds the land to the views and reports of any campaign with a map."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId
from ledger.schema.records import Event
from ledger.words.language import term, terms, things, tr
from ledger.words.text import counted
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.land.holdings import Holdings
from projections.views.game import Facts, GameViews, Json
from projections.views.land.overlay import Overlay, staked_games
from projections.views.land.report import LandRow, TileRow, land_rows, land_section, tile_rows
from projections.views.land.sentences import TELLERS, holding
from projections.views.reports.model import Report
from projections.views.table import Table
from projections.views.telling import Story

things("tile", "region", "card")
terms("capital", "city", "fortress", "mine")
TABLES: dict[str, type[Struct]] = {"tiles": TileRow, "land": LandRow}


def _layout_facts(land: Holdings) -> Facts:
    """List the names, tags and borders, which only a change of map alters (L6)."""
    board, identity = land.board, land.identities.of
    facts: Facts = {}
    for tile, name in (
        board.labels.items() if board.hex_layout else zip(board.terrain, board.terrain, strict=True)
    ):
        facts[identity(tile), "name"] = tr("{tile} name", tile=tile), name
    for tile, tags in board.tags.items():
        facts[identity(tile), "tags"] = tr("{tile} tags", tile=tile), ", ".join(sorted(tags))
    for tile, others in board.borders.items():
        for other in others:
            if board.ranks[tile] < board.ranks[other]:
                facts[frozenset((identity(tile), identity(other)))] = f"{tile} – {other}", tr("neighbours")
    return facts


class LandGame(GameViews):
    tellers, tables = TELLERS, TABLES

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
        return [*land_rows(during, state), *tile_rows(report.chapters[-1].frame, state)]

    def sections(self, report: Report) -> Iterable[Table]:
        return [land_section(report)]
