"""Defines the commands of any campaign with a map."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from commands.app.requests import MapChange
from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always, with_map
from commands.cli.shell.command import LOOK
from commands.cli.shell.output import as_json, draw_map, say
from commands.cli.shell.parameters import BUILDINGS, PLAYERS, Reason, Tile, argument, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.files.text import InputFiles
from ledger.boards.board import Board
from ledger.boards.hexes import Layout
from ledger.errors import BadInput
from ledger.schema.ids import NONE, PlayerId, TileId
from ledger.schema.land.orders import ChangeMap, SetPicture, SetTile
from ledger.schema.records import Order
from ledger.words.language import tr
from ledger.words.text import one_line, quoted
from projections.views import queries

verbs = Verbs(only=with_map)
MAP = "Record the map campaign"
_OLD_NAMES = p.completing(lambda state, typed: [f"{tile}=" for tile in state.land.board.terrain])
_SHEETS = (".csv", ".tsv", ".xlsx", ".xlsm")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")


@verbs.reading("map", LOOK, "map --at S1T2", after="status", everyday=always)
def show_map(view: View) -> None:
    """Draw the map."""
    if view.json:
        as_json(queries.map_view(view.state))
    elif view.state.rules.has_map:
        draw_map(view.state)
    else:
        say(tr("This campaign has no map. Try `campaign score` or `campaign players`."))


@verbs.recording("set-tile", MAP, 'set-tile D4 --owner none --reason "a revolt"')
def set_tile(
    tile: Tile,
    reason: Reason,
    owner: PlayerId | None = option("--owner", "PLAYER|none", "Its new owner.", PLAYERS),
    building: str | None = option(
        "--building", "BUILDING|none", "Such as capital, city, fortress or mine.", BUILDINGS
    ),
    terrain: str | None = option("--terrain", "TEXT", "Its new terrain."),
) -> Order:
    """Edit a tile: for an event, or a campaign taken over mid-way."""
    return SetTile(tile=tile, owner=owner, building=building, terrain=terrain, reason=reason)


@verbs.recording("picture", MAP, "picture island.jpg")
def picture(
    inputs: InputFiles,
    name: Annotated[str, argument("FILE|none", "A PNG, JPEG or WebP, or a marked-up map.")],
    hexes: p.Hexes = None,
    original: p.Original = None,
) -> Order:
    """Put your own picture under the map, or take it away."""
    from commands.files.maps.underlay import lined_up, read_picture

    if name.lower() == NONE:
        return SetPicture(NONE, lined_up(None, hexes or (), original))
    path = inputs.path(name)
    return SetPicture(one_line(path.name), lined_up(read_picture(path, inputs), hexes or (), original))


@verbs.recording("change-map", MAP, 'change-map island.csv --rename Fen=Meadow --reason "drained"')
def change_map(
    inputs: InputFiles,
    reason: Reason,
    name: str | None = argument("FILE", "The whole new map, in any form that `new` reads."),
    renames: list[str] | None = option(
        "--rename", "OLD=NEW", "A region that keeps all but its name.", _OLD_NAMES
    ),
    layout: Layout | None = p.choice_option("--layout", "Stagger the hexes in another way."),
    columns: p.MapColumns = None,
    encoding: p.Encoding = None,
    picture_file: str | None = option("--picture", "FILE", "Another picture to go under the map."),
    hexes: p.Hexes = None,
    original: p.Original = None,
) -> Order | MapChange:
    """Change the map from now on. The past stays as it was (L6)."""
    from commands.files.maps.markup import Dot, read_mended
    from commands.files.maps.reading import refuse_sheet_options
    from commands.files.maps.underlay import in_place_of, is_marked_up, lined_up, map_and_picture, read_picture

    order = ChangeMap(renames=_read_renames(renames or ()), reason=reason)
    if picture_file == "none":
        raise BadInput("change-map can't take the picture away.", "campaign picture none")
    if name is None:
        if hexes and not picture_file:
            raise BadInput("There is no picture to line up.", "Name its file again, with --picture FILE.")
        if layout or columns or not (renames or picture_file):
            raise BadInput("There is no new map.", "Give its file, or only --rename OLD=NEW or --picture FILE.")
        picture = read_picture(inputs.path(picture_file), inputs) if picture_file else None
        order.picture = lined_up(picture, hexes or (), original)
        return order
    inputs = inputs.with_options(encoding)
    path = inputs.path(name)
    if path.suffix.lower() in _PICTURES:
        raise BadInput(
            f"{path} is a picture, and no map.", "To put it under the map, give it as --picture FILE."
        )
    order.file = one_line(path.name)
    dots: tuple[Dot, ...] = ()
    drawn_on = None
    if is_marked_up(path):
        refuse_sheet_options(layout, columns or (), "marked-up")
        order.board, picture, dots, drawn_on = read_mended(path, inputs, with_picture=picture_file == name)
        if picture and picture_file == name:
            picture_file = None
    else:
        order.board, picture = map_and_picture(path, inputs, layout, columns or ())
    if layout or _states_layout(path, order.board):
        order.layout = order.board.hex_layout
    if picture_file:
        picture = in_place_of(picture, read_picture(inputs.path(picture_file), inputs), inputs)
    order.picture = lined_up(picture, hexes or (), original)
    return MapChange(order, dots, drawn_on) if dots else order


def _read_renames(words: Sequence[str]) -> dict[TileId, TileId]:
    renames: dict[TileId, TileId] = {}
    for word in words:
        # A name may begin with an equals sign, as it does when a spreadsheet took it for a formula.
        rest, _, after = word[1:].partition("=")
        old, new = TileId((word[:1] + rest).strip()), TileId(after.strip())
        if not (old and new):
            raise BadInput(f"{quoted(word)} is not a rename.", 'Give both names: --rename "Old Fen=Meadow"')
        if renames.setdefault(old, new) != new:
            raise BadInput(f"{old} is renamed twice.", "Give it one --rename.")
    return renames


def _states_layout(path: Path, board: Board) -> bool:
    """Tell whether a map's file says how its hexes are staggered. A sheet never does, and a text may not."""
    suffix = path.suffix.lower()
    return suffix not in _SHEETS and (suffix != ".txt" or board.layout != "flat-even")
