"""Adds the land to the views and reports of any campaign with a map."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.land.events import TileChanged
from ledger.schema.records import Event
from ledger.words.language import phrase, term, terms, things, tr, trc
from ledger.words.text import counted
from ledger.words.titles import label
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.land.holdings import Holdings
from projections.views.game import Facts, GameViews, Json
from projections.views.land.overlay import Overlay, staked_games
from projections.views.land.sentences import TELLERS, holding
from projections.views.reports.model import Dated, Report, dated
from projections.views.table import Column, Table, player_column, text_table
from projections.views.telling import Story, events_of

things("tile", "region", "card")
terms("capital", "city", "fortress", "mine")


class LandRow(Dated):
    tile: str
    cause: str
    old_owner: str | None
    owner: str | None
    building: str | None


class TileRow(Struct):
    tile: str
    terrain: str
    name: str | None
    owner: str | None
    building: str | None
    armies: str | None


def _passed(tile: str, words: str, player: str | None) -> str:
    return tr(words, tile=tile, player=player) if player else tile


def _land_section(report: Report) -> Table:
    changes = [row for row in report.rows_of(LandRow) if row.cause != "founded"]
    ranks = frame.board.ranks if (frame := report.chapters[-1].frame) else {}
    moved = [row for row in changes if row.owner != row.old_owner]
    moved.sort(key=lambda row: ranks.get(TileId(row.tile), len(ranks)))  # a name that is gone comes last
    won, lost, built = defaultdict(list), defaultdict(list), defaultdict(list)
    for row in moved:
        won[row.owner].append(_passed(row.tile, phrase("{tile} (from {player})"), row.old_owner))
        lost[row.old_owner].append(_passed(row.tile, phrase("{tile} (to {player})"), row.owner))
    for row in (row for row in changes if row.cause == "built"):
        built[row.owner].append(tr("{piece} on {tile}", piece=label(row.building or ""), tile=row.tile))
    rows = []
    for player in (row.player for row in report.score):
        if won[player] or lost[player] or built[player]:
            net = f"{len(won[player]) - len(lost[player]):+}".replace("+0", "0")
            rows.append(
                [player, net, ", ".join(won[player]), ", ".join(lost[player]), ", ".join(built[player])]
            )
    lists = trc("land", "Won"), trc("land", "Lost"), tr("Built")
    columns: list[Column | str] = [player_column(), Column(trc("land", "Tiles"), int), *lists]
    return text_table("land", tr("Land won and lost"), columns, rows)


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

    def battle_rules(self, rules: Rulebook) -> Iterator[str]:
        if rules.teams.share_land:
            yield tr("Where a rule asks whose a tile is, or how near your land, a teammate's counts as yours.")
            yield tr("If you leave, your tiles go to a teammate.")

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
                name, owner = frame.board.labels.get(tile), state.name_if_any(frame.owners.get(tile))
                armies = ", ".join(pieces.get(tile, ())) or None
                yield TileRow(tile, terrain, name, owner, frame.buildings.get(tile), armies)

    def sections(self, report: Report) -> Iterable[Table]:
        return [_land_section(report)]
