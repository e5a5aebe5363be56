"""The commands of any campaign with a map."""

from typing import Annotated

import typer

from commands.cli.shell import tables
from commands.cli.shell.command import LOOK
from commands.cli.shell.output import as_json, say
from commands.cli.shell.parameters import BUILDINGS, PLAYERS, Reason, Tile, argument, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.files.text import InputFiles
from ledger.schema.ids import NONE, PlayerId
from ledger.schema.land.orders import SetPicture, SetTile
from ledger.schema.records import Order
from ledger.words.language import tr
from ledger.words.text import one_line
from projections import queries

verbs = Verbs()
MAP = "Record the map campaign"
Hexes = Annotated[
    list[str] | None, option("--hex", "TILE=X,Y", "A hex's centre on the picture. Two line up the grid.")
]
Original = Annotated[str | None, typer.Option("--original", hidden=True)]


@verbs.reading("map", LOOK, "map --at S1T2", after="status")
def show_map(view: View) -> None:
    """Draw the map."""
    if view.json:
        as_json(queries.map_view(view.state))
    elif view.state.rules.has_map:
        tables.draw_map(view.state)
    else:
        say(tr("This campaign has no map. Try `campaign score` or `campaign players`."))


@verbs.recording("set-tile", MAP, 'set-tile D4 --owner none --reason "a revolt"')
def set_tile(
    tile: Tile,
    reason: Reason,
    owner: Annotated[PlayerId | None, option("--owner", "PLAYER|none", "Its new owner.", PLAYERS)] = None,
    building: Annotated[
        str | None, option("--building", "BUILDING|none", "Such as capital, city, fortress or mine.", BUILDINGS)
    ] = None,
    terrain: Annotated[str | None, option("--terrain", "TEXT", "Its new terrain.")] = None,
) -> Order:
    """Edit a tile: for an event, or a campaign taken over mid-way."""
    return SetTile(tile=tile, owner=owner, building=building, terrain=terrain, reason=reason)


@verbs.recording("picture", MAP, "picture island.jpg")
def picture(
    inputs: InputFiles,
    name: Annotated[str, argument("FILE|none", "A PNG, JPEG or WebP, or a marked-up map.")],
    hexes: Hexes = None,
    original: Original = None,
) -> Order:
    """Put your own picture under the map, or take it away."""
    from commands.files.maps.underlay import lined_up, read_picture

    if name.lower() == NONE:
        return SetPicture(NONE, lined_up(None, hexes or (), original))
    path = inputs.path(name)
    return SetPicture(one_line(path.name), lined_up(read_picture(path, inputs), hexes or (), original))
