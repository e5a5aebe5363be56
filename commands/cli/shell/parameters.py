"""Defines the arguments and options that several commands share, and what completes each."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from commands.app.campaign import Campaign
from commands.cli.shell.command import find_ledger
from ledger.errors import LedgerError
from ledger.schema.ids import PlayerId, TileId, UnitId
from projections.state.campaign import State

Completer = Callable[[State, dict[str, str]], Iterable[str]]  # given the player, army and action typed


def completing(completer: Completer) -> Callable[..., list[str]]:
    """Make a Tab completer for Typer from a function of the campaign's state."""

    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        named = ctx.params.get("file") or ctx.find_root().params.get("file")
        typed = {name: ctx.params.get(name) or "" for name in ("player", "army", "action")}
        try:
            path = find_ledger(Path(named) if named else getattr(ctx.obj, "file", None))
            return list(completer(Campaign(path).state, typed))
        except LedgerError:
            return []

    return complete


PLAYERS = completing(lambda state, typed: map(state.name, state.players.active()))
TILES = completing(lambda state, typed: state.land.board.terrain)
BUILDINGS = completing(lambda state, typed: state.rules.building_kinds)
TRACKS = completing(lambda state, typed: [*state.rules.tracks, *state.rules.units.tracks, *state.purses])


def _units(state: State, typed: dict[str, str]) -> list[str]:
    player = state.players.called(typed["player"])
    return [unit.name for unit in (state.units.of(player) if player else state.units.present())]


UNITS = completing(_units)


def argument(metavar: str, help: str, complete: Callable[..., list[str]] | None = None) -> Any:
    return typer.Argument(metavar=metavar, help=help, autocompletion=complete, show_default=False)


def option(flag: str, metavar: str, help: str, complete: Callable[..., list[str]] | None = None) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, autocompletion=complete, show_default=False)


def player_option(flag: str, help: str) -> Any:
    return option(flag, "PLAYER", help, PLAYERS)


def tile_option(flag: str, help: str) -> Any:
    return option(flag, "TILE", help, TILES)


def flag(name: str, help: str) -> Any:
    return typer.Option(name, metavar="", help=help)


def choice(help: str) -> Any:
    return typer.Argument(help=help, case_sensitive=False, show_default=False)


def choice_option(flag: str, help: str) -> Any:
    return typer.Option(flag, help=help, case_sensitive=False, show_default=False)


Player = Annotated[PlayerId, argument("PLAYER", "A player's name.", PLAYERS)]
Tile = Annotated[TileId, argument("TILE", "A tile, such as C4.", TILES)]
UnitOption = Annotated[UnitId | None, option("--unit", "NAME", "One of the player's units.", UNITS)]
Winner = Annotated[PlayerId | None, player_option("--winner", "Who won.")]
Reason = Annotated[str, option("--reason", "TEXT", "Why, for the log.")]
_FACES = "Real dice, such as 3,5. Without it, the ledger rolls."
Faces = Annotated[
    str | None, typer.Option("--dice", metavar="FACES", parser=lambda text: text.strip().lower(), help=_FACES)
]
Season = Annotated[int | None, option("--season", "N", "Only this season.")]
Settings = Annotated[list[str] | None, option("--set", "KEY=VALUE", "One setting, such as calendar.seasons=2.")]
MapColumns = Annotated[
    list[str] | None, option("--column", "FIELD=HEADER", "Name a column of the map, such as region=Seat.")
]
Hexes = Annotated[
    list[str] | None, option("--hex", "TILE=X,Y", "A hex's centre on the picture. Two line up the grid.")
]
Original = Annotated[str | None, typer.Option("--original", hidden=True)]
Encoding = Annotated[str | None, option("--encoding", "NAME", "The file's encoding, where it can't be told.")]
Dates = Annotated[Literal["day-first", "month-first"] | None, choice_option("--dates", "How to read 3/4/2026.")]
