"""Defines the commands of the map campaign."""

from collections.abc import Sequence
from typing import Annotated

from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always, with_mines
from commands.cli.shell.command import BY_CHAT, LOOK
from commands.cli.shell.output import as_json, say, table
from commands.cli.shell.parameters import argument, completing, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.cli.verbs.land import MAP
from commands.files.text import InputFiles
from commands.rules.core.naming import find_player
from commands.rules.empires.goes import farthest, pace_of
from commands.rules.empires.movement import in_reach, supportable
from commands.rules.empires.placement import army_labels, find_army
from ledger.schema.empires import orders as o
from ledger.schema.ids import ArmyId, PlayerId, TileId
from ledger.schema.records import Order
from ledger.words.dates import read_date
from ledger.words.language import tr
from ledger.words.titles import label
from projections.state.campaign import State
from projections.state.empires.armies import Army
from projections.views import queries
from projections.views.table import text_table

verbs = Verbs(only=lambda rules: rules.has_armies)


def _army(state: State, typed: dict[str, str]) -> Army:
    return state.armies[find_army(state, find_player(state, typed["player"]), typed["army"])]


def _reach(state: State, typed: dict[str, str]) -> Sequence[str]:
    army = _army(state, typed)
    rolled = state.progress.rolled.get(army.id)
    steps = rolled.steps if rolled else farthest(pace_of(state, army))
    return in_reach(state, army, steps) if army.tile else []


_ARMIES = completing(lambda state, typed: army_labels(state, find_player(state, typed["player"])))
_REACH = completing(_reach)
_BESIDE = completing(lambda state, typed: supportable(state, _army(state, typed)))
_LAND = completing(lambda state, typed: state.land.tiles_of(find_player(state, typed["player"])))
_STANDS = completing(
    lambda state, typed: [army.tile or "" for army in state.armies.fielded(find_player(state, typed["player"]))]
)

ArmyArgument = Annotated[ArmyId, argument("ARMY", "Its number or name.", _ARMIES)]
Other = Annotated[PlayerId, argument("OTHER", "The other player.", p.PLAYERS)]
Stand = Annotated[TileId, argument("TILE", "Where the army stands.", _STANDS)]


@verbs.recording("place", MAP, "place Red B2 B2 C3", everyday=always)
def place(
    player: p.Player,
    tiles: Annotated[list[TileId], argument("TILE", "A tile of their own for each army.", _LAND)],
    name: list[str] | None = option("--name", "TEXT", "A name for each army, in order."),
) -> Order:
    """Place armies at the start of a season (E5)."""
    return o.Place(player, tuple(tiles), tuple(name or ()))


@verbs.recording("move", MAP, "move Red 1 C4 --dice 2", everyday=always)
def move(
    player: p.Player,
    army: ArmyArgument,
    tile: TileId | None = argument("TILE", "Without it, only rolls and lists the reach.", _REACH),
    roll: str | None = option("--roll", "DICE", "Other dice, after an event: 2D3kl1."),
    dice: p.Faces = None,
) -> Order:
    """Roll for an army, and move it (E6 to E8).

    --dice unknown allows the best roll, and records none.
    """
    return o.Move(player, army, tile, roll, dice)


@verbs.recording("hold", MAP, "hold Red 2", everyday=always)
def hold(player: p.Player, army: ArmyId | None = argument("ARMY", "Else all that are left.", _ARMIES)) -> Order:
    """Use a go to keep armies where they are (E6)."""
    return o.Hold(player, army)


@verbs.recording(
    "support",
    MAP,
    "support Red 2 C4",
    only=lambda rules: rules.empires and rules.empires.banners,
    everyday=lambda rules: rules.overrun or rules.names_support(),
)
def support(
    player: p.Player,
    army: ArmyArgument,
    tile: Annotated[TileId, argument("TILE", "A bordering tile.", _BESIDE)],
) -> Order:
    """Hold an army, and have it back up a tile (E23)."""
    return o.Support(player, army, tile)


@verbs.recording("roll-mines", MAP, "roll-mines Red --dice 4,6", only=with_mines, everyday=always)
def roll_mines(
    player: PlayerId | None = argument("PLAYER", "Else everyone who owes a roll, by seat.", p.PLAYERS),
    dice: p.Faces = None,
) -> Order:
    """Roll for each mine, by column and then row (E11)."""
    return o.RollMines(player, dice)


@verbs.recording("claim", MAP, "claim Red D4", only=lambda rules: "claim" in rules.expeditions, everyday=always)
def claim(player: p.Player, tile: Stand) -> Order:
    """Claim the unclaimed tile where an army stands (E13)."""
    return o.Claim(player, tile)


@verbs.recording(
    "build", MAP, "build Red D4 city", only=lambda rules: set(rules.expeditions) - {"claim"}, everyday=always
)
def build(
    player: p.Player,
    tile: Stand,
    building: Annotated[str, argument("BUILDING", "city, fortress, mine, or a kind of your own.", p.BUILDINGS)],
) -> Order:
    """Build where an army stands (E13)."""
    return o.Build(player, tile, building)


@verbs.recording("postpone", MAP, "postpone Red Blue --until 2026-04-11")
def postpone(
    inputs: InputFiles,
    player: p.Player,
    opponent: Annotated[PlayerId, argument("OPPONENT", "The other side.", p.PLAYERS)],
    until: str | None = option("--until", "DATE", "When it is booked for. It is only shown."),
    tile: TileId | None = p.tile_option("--tile", "Which battle, if they owe several."),
) -> Order:
    """Let the turn go on without a battle's result (E16)."""
    return o.Postpone(player, opponent, None if until is None else read_date(until, inputs.dates), tile)


@verbs.recording("roll-moves", BY_CHAT, "roll-moves", after="deadline", everyday=lambda rules: rules.by_post)
def roll_moves(
    player: PlayerId | None = argument("PLAYER", "Without it, everyone.", p.PLAYERS), dice: p.Faces = None
) -> Order:
    """Roll for every army at once, by seat and then number (E17)."""
    return o.RollMoves(player, dice)


@verbs.recording("next-phase", MAP, "next-phase", everyday=always)
def next_phase(dice: p.Faces = None) -> Order:
    """Close the present phase, and no other (E4)."""
    return o.NextPhase(dice)


@verbs.recording("ally", MAP, "ally Red Green")
def ally(player: p.Player, other: Other) -> Order:
    """Make an alliance (E15)."""
    return o.Ally(player, other)


@verbs.recording("unally", MAP, "unally Red Green")
def unally(player: p.Player, other: Other) -> Order:
    """Break an alliance (E15)."""
    return o.Unally(player, other)


@verbs.recording("set-army", MAP, 'set-army Red 2 B2 --reason "lost in the dust"', after="set-tile")
def set_army(
    player: p.Player,
    army: ArmyArgument,
    tile: Annotated[TileId, argument("TILE|none", "Where it goes; none is off the map.", p.TILES)],
    reason: p.Reason,
) -> Order:
    """Put an army somewhere else, likewise."""
    return o.SetArmy(player, army, tile, reason)


@verbs.reading("pools", LOOK, "pools", after="score", only=with_mines, everyday=always)
def pools(view: View) -> None:
    """Show mine points: the totals so far, and what can be spent now."""
    rows = queries.pools_view(view.state)
    if view.json:
        as_json(rows)
    elif rows:
        titles = [tr("Player"), tr("Resource"), tr("Gained"), tr("Spent"), tr("Lapsed"), tr("Available")]
        shown = (row | {"resource": label(row["resource"])} for row in rows)
        table(text_table("pools", "", titles, (list(row.values()) for row in shown)))
        say("\n" + tr("These are totals since the campaign began."))
        if view.at:
            say(tr("A report on a turn or season counts that period alone, after its last points lapse."))
    elif view.state.rules.has_mines:
        say(tr("Nobody has a mine pool yet."))
    else:
        say(tr("This campaign has no mines."))
