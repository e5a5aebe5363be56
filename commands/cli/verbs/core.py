"""Defines the recording commands that every campaign takes."""

from typing import Annotated

from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import (
    always,
    with_challenges,
    with_mines,
    with_points,
    with_rounds,
    with_tracks,
)
from commands.cli.shell.command import TABLE
from commands.cli.shell.parameters import argument, completing, flag, option
from commands.cli.verbs import Verbs
from commands.files.text import InputFiles
from ledger.errors import BadInput
from ledger.schema.core import orders as o
from ledger.schema.core.events import ByeResult
from ledger.schema.ids import PlayerId, TileId
from ledger.schema.records import Order
from ledger.words.scores import typed_score
from ledger.words.text import clean_name, find, quoted, whole_number

verbs = Verbs()
Amounts = Annotated[
    list[str], argument("N TRACK", "How many of which track; several pairs may follow.", p.TRACKS)
]

_TABLES = completing(lambda state, typed: [*state.rules.tables, "D6", "2D6", "D3"])
_FIGURES = completing(lambda state, typed: [f"{name}=" for name in state.rules.figures])
_LEVELS = completing(lambda state, typed: [f"{track}=" for track in state.rules.tracks])
_BYE_RESULTS: dict[str, ByeResult | None] = {"win": None, "draw": "draw", "loss": "loss"}
_BYE_WORDS = completing(lambda state, typed: list(_BYE_RESULTS))


@verbs.recording("battle", TABLE, "battle Red Blue --winner Red --score 13-7", everyday=always)
def battle(
    inputs: InputFiles,
    player: Annotated[
        PlayerId, argument("PLAYER", "One side. Several players on a side are Red+Gold.", p.PLAYERS)
    ],
    opponents: Annotated[
        list[PlayerId],
        argument("OPPONENT", "The other side or sides. A score such as 13-7 may follow.", p.PLAYERS),
    ],
    winner: list[PlayerId] | None = p.player_option("--winner", "Who won; repeat it if several sides did."),
    draw: bool = flag("--draw", "Nobody won."),
    unplayed: bool = flag("--unplayed", "Close it without a result."),
    forfeit: list[PlayerId] | None = p.player_option("--forfeit", "A side that gave the game up, and loses."),
    lost: bool = flag("--lost", "Every side takes a loss."),
    score: str | None = option("--score", "13-7", "In the order named, or like 6:-2. Alone, the higher wins."),
    off_map: bool = flag("--off-map", "A friendly or a finale, with no challenge and no land at stake."),
    siege: bool = flag("--siege", "Of the opponent's monastery."),
    save: str | None = option("--save", "N", "Another number for the fortress to hold on."),
    retreat: TileId | None = option("--retreat", "TILE|none", "Where the loser goes, if not home.", p.TILES),
    name: str | None = option("--name", "TEXT", "A finale's, or a scenario's."),
    figure: list[str] | None = option(
        "--figure", "NAME=3-1", "One of the rules' figures, for each side.", _FIGURES
    ),
    tile: TileId | None = p.tile_option("--tile", "Which battle, if these sides owe several."),
    dice: p.Faces = None,
) -> Order:
    """Record a battle's result (C6, C12, C13, E12, M5)."""
    # Only the ledger knows whether a last word such as 13-7 is a player's name, so it stays among the sides.
    last = typed_score(opponents[-1], len(opponents)) if opponents[1:] and not score else None
    sides = len(opponents) + (last is None)
    typed = typed_score(score, sides) if score else None
    inputs.remarks += [f"Warning: {each.doubt}" for each in (typed, last) if each and each.doubt]
    return o.Battle(
        (player, *opponents),
        tuple(winner or ()),
        draw,
        unplayed,
        typed.text if typed else score,
        off_map,
        siege,
        None if save is None else whole_number(save, "a number to save on"),
        retreat,
        dice,
        tuple(forfeit or ()),
        lost,
        name=name,
        figures=_figures(figure or [], sides) or None,
        tile=tile,
    )


def _figures(words: list[str], sides: int) -> dict[str, str]:
    figures: dict[str, str] = {}
    for name, _, numbers in (word.partition("=") for word in words):
        if not (typed := typed_score(numbers, sides)):
            message = f"--figure {quoted(name)} needs a number for each side."
            raise BadInput(message, "Write it like --figure casualties=3-1, in the order named.")
        if find(name, figures):
            raise BadInput(f"--figure gives {quoted(name)} twice.", "Keep one of the two.")
        figures[clean_name(name)] = typed.text
    return figures


@verbs.recording("challenge", TABLE, "challenge Red Blue", everyday=with_challenges)
def challenge(
    player: p.Player,
    opponent: Annotated[PlayerId, argument("OPPONENT", "Whom they challenge.", p.PLAYERS)],
    tile: TileId | None = p.tile_option("--tile", "The stake; or where, if several tiles qualify."),
    ally: PlayerId | None = option("--for", "ALLY", "The ally that they stand in for.", p.PLAYERS),
) -> Order:
    """Issue a challenge (C16, E9, E10)."""
    return o.Challenge(player, opponent, tile, ally)


@verbs.recording("bye", TABLE, "bye Green", everyday=with_rounds)
def bye(
    player: p.Player,
    counts_as: str | None = option("--as", "win|draw|loss", "What it counts as, if not a win.", _BYE_WORDS),
) -> Order:
    """Give a bye to a player with no opponent (C13, C21)."""
    word = "win" if counts_as is None else find(counts_as, _BYE_RESULTS)
    if word is None:
        raise BadInput(f"A bye can't count as {quoted(counts_as or '')}.", "Write --as win, draw or loss.")
    return o.Bye(player, _BYE_RESULTS[word])


@verbs.recording("roll", TABLE, "roll events --player Red --dice 3,5", everyday=lambda rules: rules.tables)
def roll(
    what: Annotated[
        list[str], argument("DICE|TABLE", 'Such as 2D6+1, D6+D3, D66, "10D6>=4", or a table.', _TABLES)
    ],
    player: PlayerId | None = p.player_option("--player", "Who rolled."),
    purpose: str | None = option("--for", "TEXT", "What the roll was for."),
    unit: p.UnitOption = None,
    dice: p.Faces = None,
) -> Order:
    """Record a roll of dice, or on a table (C3, C4)."""
    return o.Roll(" ".join(what), player, purpose, dice, unit)


def _amounts(words: list[str]) -> tuple[tuple[int, str], ...]:
    if len(words) % 2:
        raise BadInput("Each amount needs its track.", "Write them in pairs, such as: 2 glory 1 qi")
    amounts = (whole_number(word, "an amount") for word in words[::2])
    return tuple(zip(amounts, words[1::2], strict=True))


@verbs.recording("gain", TABLE, "gain Crane 2 glory 1 qi", only=with_points, everyday=with_tracks)
def gain(player: p.Player, amounts: Amounts, unit: p.UnitOption = None) -> Order:
    """Raise a player's tracks, or give mine points (C5)."""
    return o.Gain(player, _amounts(amounts), unit)


@verbs.recording(
    "lose",
    TABLE,
    "lose Crane 3 supplies",
    only=with_tracks,
    everyday=lambda rules: not (rules.is_league or rules.has_map),
)
def lose(player: p.Player, amounts: Amounts, unit: p.UnitOption = None) -> Order:
    """Lower a player's tracks (C5)."""
    return o.Lose(player, _amounts(amounts), unit)


@verbs.recording("spend", TABLE, "spend Red 100 gold", only=with_points, everyday=with_mines)
def spend(
    player: p.Player,
    amount: Annotated[str, argument("N", "How many points.")],
    resource: Annotated[str, argument("RESOURCE", "Such as gold or iron, or a track.", p.TRACKS)],
    against: PlayerId | None = option("--against", "OPPONENT", "Which battle, if several.", p.PLAYERS),
    tile: TileId | None = p.tile_option("--tile", "The same, by its tile."),
    unit: p.UnitOption = None,
) -> Order:
    """Spend mine points on this turn's battle, or from a track (E11, C15)."""
    return o.Spend(player, whole_number(amount, "an amount"), resource, against, unit, tile)


@verbs.recording("set-tracks", TABLE, "set-tracks Crane glory=12 quan=4", only=with_tracks)
def set_tracks(
    player: p.Player,
    levels: Annotated[list[str], argument("TRACK=N", "The levels.", _LEVELS)],
    unit: p.UnitOption = None,
) -> Order:
    """Copy a player's levels from the board (C5)."""
    if wrong := [word for word in levels if "=" not in word]:
        raise BadInput(f"{quoted(wrong[0])} is not TRACK=N.", "Write it without spaces, such as glory=12.")
    pairs = (word.partition("=") for word in levels)
    return o.SetTracks(player, {track: whole_number(level, "a level") for track, _, level in pairs}, unit)


@verbs.recording("note", TABLE, 'note "Next meeting is on the 14th"')
def note(text: Annotated[list[str], argument("TEXT", "Anything worth remembering.")]) -> Order:
    """Write a note in the log."""
    return o.Note(" ".join(text))


@verbs.recording("skip", TABLE, "skip Green")
def skip(
    player: p.Player, turns: int | None = option("--turns", "N", "For how many, this one included. 0 ends it.")
) -> Order:
    """Excuse an absent player for this turn (C1)."""
    return o.Skip(player, turns)


@verbs.recording("end-turn", TABLE, "end-turn", everyday=always)
def end_turn() -> Order:
    """End the turn, and print its seal (C2)."""
    return o.EndTurn()


@verbs.recording("end-season", TABLE, "end-season", everyday=lambda rules: rules.calendar.turns is None)
def end_season() -> Order:
    """End the turn and its season (C2)."""
    return o.EndSeason()


@verbs.recording("finish", TABLE, "finish", everyday=lambda rules: rules.calendar.seasons is None)
def finish(winner: PlayerId | None = p.player_option("--winner", "Wins, whatever the points.")) -> Order:
    """End the campaign where it stands (C2)."""
    return o.Finish(winner)


@verbs.recording("tiebreak", TABLE, "tiebreak --winner Red")
def tiebreak(
    first: PlayerId | None = p.player_option("--first", "Who won the lot for the first move."),
    winner: p.Winner = None,
    dice: p.Faces = None,
) -> Order:
    """Record the deciding battle, or open it on the stage (C8, M7)."""
    return o.Tiebreak(first, winner, dice)
