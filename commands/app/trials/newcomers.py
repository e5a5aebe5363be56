"""Makes up the players of a trial, and places them on the map."""

from random import Random

from commands.app.trials.rule_summary import RuleSummary
from ledger.boards.board import Board
from ledger.errors import BadInput
from ledger.schema.core.orders import Join
from ledger.schema.ids import TileId
from ledger.words.text import counted

_NAMES = ("Red", "Blue", "Green", "Gold", "Teal", "Grey", "Black", "White")
_TEAMS = ("North", "South")


def newcomers(summary: RuleSummary, board: Board | None, players: int, chance: Random) -> list[Join]:
    """Make each player's `join`. Sites are dealt by lot, so that no seat has the better one."""
    joins = [Join(_NAMES[seat] if seat < len(_NAMES) else f"Seat {seat + 1}") for seat in range(players)]
    for seat, join in enumerate(joins if summary.has_teams else ()):
        join.team = _TEAMS[seat % 2]
    if not board:
        return joins
    land = [tile for tile, terrain in board.terrain.items() if not summary.rules.bars(terrain)]
    if len(land) < players:
        message = f"The map has {counted(len(land), 'tile')} to start on, for {counted(players, 'player')}."
        raise BadInput(message, "Give fewer --players, or a larger --map.")
    sites = _sites(board, land, players, chance)
    taken = set(sites)
    for join, site in zip(joins, sites, strict=True):
        if not summary.rules.plays("empires"):
            join.tiles = (site,)
            continue
        around = [tile for tile in board.neighbours(site) if tile not in taken and tile in land]
        if beside := [each.capital for each in joins if each.capital in board.neighbours(site)]:
            message = f"The map has no room for {counted(players, 'capital')}: {site} is beside {beside[0]}."
            raise BadInput(message, "Give fewer --players, or a larger --map.")
        taken.update(around)
        chance.shuffle(around)
        join.capital, (join.mine, join.fortress) = site, [*around, None, None][:2]
    return joins


def _sites(board: Board, land: list[TileId], players: int, chance: Random) -> list[TileId]:
    """Pick starting tiles three steps apart if the map has room, else two, else anywhere."""
    for gap in (2, 1):
        for _ in range(50):
            sites: list[TileId] = []
            crowded: set[TileId] = set()
            for tile in chance.sample(land, len(land)):
                if tile not in crowded:
                    sites.append(tile)
                    near = {tile}
                    for _ in range(gap):
                        near |= {each for here in near for each in board.neighbours(here)}
                    crowded |= near
                if len(sites) == players:
                    return chance.sample(sites, players)
    return chance.sample(land, players)
