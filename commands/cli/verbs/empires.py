"""Recording commands of the map campaign."""

from typing import Annotated, Any, Literal

from commands.cli.shell.catalogue import EMPIRES
from commands.cli.shell.parameters import (
    PLAYERS,
    TILES,
    Faces,
    Player,
    Reason,
    Tile,
    argument,
    choice,
    choice_option,
    completing,
    option,
)
from commands.cli.shell.recording import recording
from commands.rules.core.naming import find_player
from commands.rules.empires.goes import settings
from commands.rules.empires.movement import in_reach
from commands.rules.empires.placement import army_labels, find_army
from ledger.boards.dice import read_dice
from ledger.schema.empires import orders as o
from ledger.schema.land.orders import SetTile
from ledger.schema.records import Order
from projections.state import State


def _player(state: State, typed: dict[str, Any]) -> str:
    return find_player(state, typed.get("player") or "")


def _reach(state: State, typed: dict[str, Any]) -> list[str]:
    army = state.armies[find_army(state, _player(state, typed), typed.get("army") or "")]
    rolled = state.progress.rolled.get(army.id)
    return (
        in_reach(state, army, rolled.steps if rolled else read_dice(settings(state).movement).best)
        if army.tile
        else []
    )


_ARMIES = completing(lambda state, typed: army_labels(state, _player(state, typed)))
_LAND = completing(lambda state, typed: state.land.tiles_of(_player(state, typed)))
_STANDS = completing(
    lambda state, typed: [army.tile or "" for army in state.armies.fielded(_player(state, typed))]
)

Army = Annotated[str, argument("ARMY", "Its number or name.", _ARMIES)]
Other = Annotated[str, argument("OTHER", "The other player.", PLAYERS)]
Stand = Annotated[str, argument("TILE", "Where the army stands.", _STANDS)]


@recording("place", EMPIRES, "place Red B2 B2 C3")
def place(
    player: Player,
    tiles: Annotated[list[str], argument("TILE", "A tile of their own for each army.", _LAND)],
    name: Annotated[list[str] | None, option("--name", "TEXT", "A name for each army, in order.")] = None,
) -> Order:
    """Place armies at the start of a season (E5)."""
    return o.Place(player, tuple(tiles), tuple(name or ()))


@recording("move", EMPIRES, "move Red 1 C4 --dice 2")
def move(
    player: Player,
    army: Army,
    tile: Annotated[
        str | None, argument("TILE", "Without it, only rolls and lists the reach.", completing(_reach))
    ] = None,
    roll: Annotated[str | None, option("--roll", "DICE", "Other dice, after an event: 2D3kl1.")] = None,
    dice: Faces = None,
) -> Order:
    """Roll for an army, and move it (E6 to E8).

    --dice unknown allows the best roll, and records none.
    """
    return o.Move(player, army, tile, roll, dice)


@recording("hold", EMPIRES, "hold Red 2")
def hold(
    player: Player, army: Annotated[str | None, argument("ARMY", "Else all that are left.", _ARMIES)] = None
) -> Order:
    """Use a go to keep armies where they are (E6)."""
    return o.Hold(player, army)


@recording("challenge", EMPIRES, "challenge Red Blue")
def challenge(
    player: Player,
    opponent: Annotated[str, argument("OPPONENT", "Whom they challenge.", PLAYERS)],
    tile: Annotated[str | None, option("--tile", "TILE", "Where, if several tiles qualify.", TILES)] = None,
    ally: Annotated[str | None, option("--for", "ALLY", "The ally that they stand in for.", PLAYERS)] = None,
) -> Order:
    """Issue a challenge (E9, E10)."""
    return o.Challenge(player, opponent, tile, ally)


@recording("roll-mines", EMPIRES, "roll-mines Red --dice 4,6")
def roll_mines(
    player: Annotated[
        str | None, argument("PLAYER", "Else everyone who owes a roll, by seat.", PLAYERS)
    ] = None,
    dice: Faces = None,
) -> Order:
    """Roll for each mine, by column and then row (E11)."""
    return o.RollMines(player, dice)


@recording("claim", EMPIRES, "claim Red D4")
def claim(player: Player, tile: Stand) -> Order:
    """Claim the unclaimed tile where an army stands (E13)."""
    return o.Claim(player, tile)


@recording("build", EMPIRES, "build Red D4 city")
def build(
    player: Player, tile: Stand, building: Annotated[Literal["city", "fortress", "mine"], choice("What.")]
) -> Order:
    """Build where an army stands (E13)."""
    return o.Build(player, tile, building)


@recording("ally", EMPIRES, "ally Red Green")
def ally(player: Player, other: Other) -> Order:
    """Make an alliance (E15)."""
    return o.Ally(player, other)


@recording("unally", EMPIRES, "unally Red Green")
def unally(player: Player, other: Other) -> Order:
    """Break an alliance (E15)."""
    return o.Unally(player, other)


@recording("set-tile", EMPIRES, 'set-tile D4 --owner none --reason "a revolt"')
def set_tile(
    tile: Tile,
    reason: Reason,
    owner: Annotated[str | None, option("--owner", "PLAYER|none", "Its new owner.", PLAYERS)] = None,
    building: Annotated[
        Literal["capital", "city", "fortress", "mine", "none"] | None,
        choice_option("--building", "Its new building."),
    ] = None,
    terrain: Annotated[str | None, option("--terrain", "TEXT", "Its new terrain.")] = None,
) -> Order:
    """Edit a tile: for an event, or a campaign taken over mid-way."""
    return SetTile(tile=tile, owner=owner, building=building, terrain=terrain, reason=reason)


@recording("set-army", EMPIRES, 'set-army Red 2 B2 --reason "lost in the dust"')
def set_army(
    player: Player,
    army: Army,
    tile: Annotated[str, argument("TILE|none", "Where it goes; none is off the map.", TILES)],
    reason: Reason,
) -> Order:
    """Put an army somewhere else, likewise."""
    return o.SetArmy(player, army, tile, reason)
