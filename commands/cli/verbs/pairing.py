"""Defines the commands that arrange games, and the one that lists them."""

from typing import Annotated

import typer

from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import with_rounds, without_armies
from commands.cli.shell.command import ARRANGE
from commands.cli.shell.output import as_json, say, table
from commands.cli.shell.parameters import argument, completing, flag, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.rules.core.naming import find_player
from ledger.schema.core import orders as o
from ledger.schema.ids import NONE, PlayerId, TileId
from ledger.schema.records import Order
from ledger.words.language import tr
from projections.views.core.fixtures import fixtures_table, fixtures_view

verbs = Verbs(only=without_armies)

_GROUPS = completing(lambda state, typed: [*filter(None, state.players.groups()), NONE])


@verbs.recording("pair", ARRANGE, "pair", everyday=with_rounds)
def pair(
    player: PlayerId | None = argument("[PLAYER]", "With OPPONENT, arranges one game by hand.", p.PLAYERS),
    opponent: PlayerId | None = argument("[OPPONENT]", "Whom they play.", p.PLAYERS),
    turn: int | None = option("--turn", "N", "When that game is due, if not in this turn."),
    tile: TileId | None = p.tile_option("--tile", "That game's stake."),
    lots: bool = flag("--lots", "Draw the round by lot, and not by the table."),
    round_robin: bool = flag("--round-robin", "Everyone plays everyone in their group, from this turn on."),
    twice: bool = flag("--twice", "Repeat the round robin with the sides swapped."),
    knockout: int | None = option("--knockout", "N", "Start a knockout of the best N."),
    dice: p.Faces = None,
    arranged: Annotated[list[PlayerId] | None, typer.Option("--arranged", hidden=True)] = None,
    sizes: Annotated[list[int] | None, typer.Option("--sizes", hidden=True)] = None,
) -> Order:
    """Arrange a Swiss round, a round robin, a knockout or one game (P1 to P5)."""
    standing = tuple(arranged or ()), tuple(sizes or ())  # only in an exported line
    return o.Pair(player, opponent, turn, tile, lots, dice, round_robin, twice, knockout, *standing)


@verbs.recording("unpair", ARRANGE, "unpair Red Blue")
def unpair(
    player: p.Player, opponent: Annotated[PlayerId, argument("OPPONENT", "Whom they were to play.", p.PLAYERS)]
) -> Order:
    """Withdraw an open fixture (P1)."""
    return o.Unpair(player, opponent)


@verbs.recording("group", ARRANGE, "group East Red Blue")
def group(
    name: Annotated[str, argument("NAME", "The group, or none to take them out.", _GROUPS)],
    players: Annotated[list[PlayerId], argument("PLAYER", "Who is in it.", p.PLAYERS)],
) -> Order:
    """Put players in a group, within which they are paired and ranked (P2)."""
    return o.Group(name, tuple(players))


@verbs.reading("fixtures", ARRANGE, "fixtures --player Red", everyday=with_rounds)
def fixtures(view: View, player: PlayerId | None = p.player_option("--player", "Only their games.")) -> None:
    """List the games that were arranged, with their results (P1)."""
    state = view.state
    whose = None if player is None else find_player(state, player)
    if view.json:
        as_json(fixtures_view(state, whose))
    elif (listed := fixtures_table(state, whose)).rows:
        table(listed)
    else:
        say(tr("No fixtures are arranged."))
