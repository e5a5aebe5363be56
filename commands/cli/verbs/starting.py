"""Defines the commands that start a campaign, and set its players and rules."""

import os
from itertools import groupby
from typing import Annotated

import typer
from msgspec import structs

from campaigns import PRESETS
from commands.app.campaign import Campaign
from commands.app.requests import KEEPABLE, Joins, NextYear, RulesChange
from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always
from commands.cli.shell.command import START
from commands.cli.shell.parameters import argument, choice_option, option
from commands.cli.verbs import Verbs
from commands.files.play.sources import with_follows
from commands.files.text import InputFiles
from ledger.boards.board import plains
from ledger.boards.hexes import Layout
from ledger.errors import BadInput
from ledger.schema.core.events import Predecessor
from ledger.schema.core.orders import Join, Leave, New, Rename, Team
from ledger.schema.games import GAME_SECTIONS
from ledger.schema.ids import TileId
from ledger.schema.records import Order
from ledger.storage.seals import seal_of
from ledger.words.text import listing, pick_term
from projections.state.land.picture import picture_at

verbs = Verbs()
_TEAMS = p.completing(lambda state, typed: list(state.players.teams()))
_DEFAULT = GAME_SECTIONS[0]
_OTHERS = sorted((name for name in PRESETS if name != _DEFAULT), key=lambda name: name not in GAME_SECTIONS)


@verbs.recording("new", START, 'new "Summer War" --size 10x8 --set calendar.seasons=2')
def new(
    inputs: InputFiles,
    name: Annotated[str, argument("NAME", "The campaign's name, and its file's.")],
    rules: str | None = option(
        "--rules", "PRESET|FILE", f"{_DEFAULT} (the default), {', '.join(_OTHERS)}, an example or a file."
    ),
    map_file: str | None = option(
        "--map", "FILE", "CSV, .xlsx, Text Mapper, Tiled, Worldographer or draw-map's."
    ),
    size: str | None = option("--size", "10x8", "A plain map: columns by rows."),
    layout: Layout | None = choice_option("--layout", "Which columns or rows are staggered."),
    picture_file: str | None = option("--picture", "FILE", "A PNG, JPEG or WebP to go under the map."),
    hexes: p.Hexes = None,
    original: p.Original = None,
    settings: p.Settings = None,
    columns: p.MapColumns = None,
    encoding: p.Encoding = None,
    old_file: str | None = option(
        "--from", "LEDGER", "An old campaign, whose rules, map and players it takes."
    ),
    keep: list[str] | None = option("--keep", "WHAT", "With --from: also its tracks, units or land."),
    follows: str | None = typer.Option("--follows", hidden=True),
) -> Order | NextYear:
    """Start a campaign. Its rules and map are copied into the ledger."""
    from commands.files.maps.reading import describe
    from commands.files.maps.underlay import in_place_of, lined_up, map_and_picture, read_picture
    from commands.files.rules_files import house_numbers, own_map, read_rules, with_settings
    from commands.rules.land.pictures import check_anchors, misfits
    from commands.settings.rule_warnings import rule_warnings

    inputs = inputs.with_options(encoding)
    if keep and old_file is None:
        raise BadInput("--keep says what to carry over from an old campaign.", "Add --from LEDGER.")
    kept = [pick_term(word, KEEPABLE, "thing to keep") for words in keep or () for word in words.split(",")]
    old = None if old_file is None else Campaign(inputs.path(old_file))
    old_board = old.state.land.board if old and old.state.rules.has_map else None
    if rules is None and not old:
        rules = _DEFAULT
        inputs.remarks.append(
            f"This is {_DEFAULT}, a map campaign with armies. `new --rules KIND` starts another kind: "
            f"{listing(_OTHERS, 'or')}. A league has no map."
        )
    if old and rules is None:
        rulebook = with_settings(old.state.rules, settings or ())
    else:
        rulebook = read_rules(rules or "", settings or (), inputs)
    board, picture = None, None
    if columns and not map_file:
        raise BadInput("--column names a column of a map's sheet.", "Add --map FILE, or leave out --column.")
    if map_file and size:
        raise BadInput("A map has its own size.", "Give --map or --size, not both.")
    if rulebook.has_map:
        if map_file:
            board, picture = map_and_picture(inputs.path(map_file), inputs, layout, columns or ())
        elif old_board and not size:
            if layout and not old_board.hex_layout:
                raise BadInput("The old campaign's map has regions, not hexes.", "Leave out --layout.")
            board = structs.replace(old_board, layout=layout or old_board.layout)
        elif rules and not size and (own := own_map(rules, inputs)):
            inputs.remarks.append(
                f"The map is {own.name}, which comes with these rules. For another, give --map."
            )
            board, picture = map_and_picture(own, inputs, layout)
        else:
            board = plains(size or "10x8", layout or (old_board and old_board.hex_layout) or "flat-even")
        inputs.remarks += describe(board, rulebook)
        if old and old_board and not picture and (old_picture := picture_at(old.history)):
            if old_board.terrain.keys() <= board.terrain.keys():
                picture = old_picture
            elif not picture_file:
                inputs.remarks.append("This is another map, so the old one's picture is left out.")
        if picture_file:
            picture = in_place_of(picture, read_picture(inputs.path(picture_file), inputs), inputs)
        if picture := lined_up(picture, hexes or (), original):
            check_anchors(board, picture)
            inputs.remarks += [f"Warning: {each}" for each in misfits(board, picture.size, picture.anchors)]
    elif map_file or size or layout or picture_file or hexes:
        hint = f"Leave out --map, --size and --picture, or use --rules {_DEFAULT}."
        raise BadInput("These rules have no map.", hint)
    house = [line for game in GAME_SECTIONS if rulebook.plays(game) for line in house_numbers(rulebook, game)]
    house = house if rules else []  # an old campaign's were checked when it began
    if house:
        inputs.remarks.append("These numbers are our own [house] defaults. Check them against your box:")
    for section, lines in groupby(house, lambda line: line[0]):
        inputs.remarks.append(f"  {section}: {'; '.join(setting for _, setting in lines)}")
    inputs.remarks += [f"Warning: {each}" for each in rule_warnings(rulebook, board)]
    order = New(name, os.urandom(4).hex(), rulebook, board, picture)
    if not old:
        return order if follows is None else with_follows(order, follows)
    order.follows = Predecessor(old.state.charter.name, seal_of(old.session.history.log))
    return NextYear(order, old.history, old.state, kept)


@verbs.recording("join", START, "join Red --capital B2 --mine B1", everyday=always)
def join(
    names: Annotated[
        list[str], argument("PLAYER", 'New players or leavers. Quote a name with a space: "Red Baron".')
    ],
    capital: TileId | None = p.tile_option("--capital", "On a map: an unclaimed tile."),
    mine: TileId | None = p.tile_option("--mine", "A starting mine, beside the capital."),
    fortress: TileId | None = p.tile_option("--fortress", "A starting fortress, likewise."),
    colour: str | None = option("--colour", "COLOUR", "A name such as teal, or a code such as 0c8089."),
    tiles: list[TileId] | None = p.tile_option("--tile", "In territories: one that they start with."),
    team: str | None = option("--team", "TEAM", "Their team.", _TEAMS),
    handle: str | None = option("--handle", "NAME", "Their name in the chat, if it differs."),
) -> Order | Joins:
    """Add players, or bring leavers back (C1, C22, E2, L3)."""
    if len(names) == 1:
        return Join(names[0], capital, mine, fortress, colour, tuple(tiles or ()), team, handle)
    own = {
        "capital": capital,
        "mine": mine,
        "fortress": fortress,
        "colour": colour,
        "tile": tiles,
        "handle": handle,
    }
    if given := [name for name, value in own.items() if value]:
        hint = f'Join them one at a time. A name with a space goes in quotes: join "{" ".join(names[:2])}"'
        raise BadInput(f"--{given[0]} belongs to one player, and this line names {len(names)}.", hint)
    # A list may be typed with commas, which are no part of the names.
    return Joins([Join(name.rstrip(","), team=team) for name in names if name != ","])


@verbs.recording("team", START, "team Red North")
def team(player: p.Player, name: Annotated[str, argument("TEAM|none", "A team, old or new.", _TEAMS)]) -> Order:
    """Put a player in a team, or in none (C17)."""
    return Team(player, name)


@verbs.recording("leave", START, "leave Blue")
def leave(player: p.Player) -> Order:
    """Take a player out. Their history stays (C1)."""
    return Leave(player)


@verbs.recording("rename", START, 'rename Red "Red Horde"')
def rename(player: p.Player, name: Annotated[str, argument("NAME", "The new name.")]) -> Order:
    """Give a player another name (C1)."""
    return Rename(player, name)


@verbs.recording("change-rules", START, 'change-rules --set score.wins=2 --reason "agreed by the club"')
def change_rules(
    inputs: InputFiles,
    reason: p.Reason,
    rules: str | None = argument("FILE", "A rules file that states what changes."),
    settings: p.Settings = None,
    encoding: p.Encoding = None,
) -> RulesChange:
    """Change the rules from now on. The past stays as it was (C11)."""
    if not rules and not settings:
        raise BadInput("There is no change to make.", "Give a rules file, or --set KEY=VALUE.")
    return RulesChange(rules, settings or (), inputs.with_options(encoding), reason)
