"""The `new` line of a random campaign: a game under random settings, or rules that ship with the tool."""

import csv
from pathlib import Path
from shutil import copy

from campaigns import EXAMPLES, PRESETS
from commands.files.maps.list_cells import list_cell
from projections.views.core.lines import quote

_VARIED = ("empires", "monastery", "regions", "both", "league", "territories", "every-effect", "paired")
_VARIED += ("marches",)  # a small map of regions, with most of the settings of E19 to E23
GAMES = (*_VARIED, *(name for name in (*PRESETS, *EXAMPLES) if name not in _VARIED))
_MAP_SETTINGS = (
    "empires.banners=true",
    "empires.by_post=true",
    "empires.free_challenges=true",
    "empires.march_overrides=true",
    'empires.order=["-wins", "tiles(mine)"]',
    "empires.save=7 - 2 * tile.has(capital) - touching(fortress) - armies_near",
)
_MARCH_SETTINGS = (
    "empires.secret=true",
    "empires.retreat=back",
    "empires.step=(1 + tile.has(лес)) / (1 + (tile.has(road) and from.has(road))) - army.has(Wounded)",
    "teams.share_land=true",
)
REGIONS = ("Reed Fen", "Crow's Pass", "Высокий Лес", "Hold, Upper", "=1+1", "Hold", "B2", "# 7", "Côte")


def _region_map(chance, folder, deck, small):
    """Mostly joined up, but with the odd island and sea."""
    names = [*REGIONS, *(f"March {number}" for number in range(3 if small else chance.randint(6, 20)))]
    chance.shuffle(names)
    placed, rows = chance.random() < 0.5, [["region", "terrain", "neighbours", "tags", "x", "y"]]
    for rank, name in enumerate(names):
        near = [] if deck else chance.sample(names[:rank], min(rank, chance.choice([0, 1, 2, 2, 2, 3, 3])))
        terrain, tags = (
            chance.choice([*["hills", "лес"] * 4, "sea"]),
            chance.choice(["", "road", "old, port, road"]),
        )
        point = [chance.randint(0, 900), chance.randint(0, 600)] * placed
        rows.append([list_cell([name]), terrain, list_cell(near), tags, *point])
    with (folder / "map.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return "--map map.csv"


def new_campaign(chance, game, folder):
    """A map of regions is left in the folder."""
    flag = lambda: chance.choice(["true", "false"])  # noqa: E731
    settings = [f"calendar.seasons={chance.randint(2, 3)}", f"calendar.turns={chance.randint(2, 4)}"]
    if game not in _VARIED:
        settings.append("dice.real_only=true" if chance.random() < 0.15 else "score.draws=1")
        return _new(f"--rules {game}", settings)
    if game in ("empires", "regions", "marches", "both", "every-effect"):
        settings += [f"empires.{name}={flag()}" for name in ("strict_order", "three_way", "multiple_battles")]
        settings += [
            f"empires.armies={chance.randint(1, 3)}",
            f"empires.movement={chance.choice(['D3', 'D2', '2D2', '1', '2'])}",
        ]
        settings += [each for each in _MAP_SETTINGS if chance.random() < 0.35]
        settings += [each for each in _MARCH_SETTINGS if chance.random() < (0.8 if game == "marches" else 0.2)]
        if chance.random() < (0.7 if game == "marches" else 0.1):
            settings += ["empires.banners=true", "empires.overrun=support + armies_here > opponent.armies_here"]
        if chance.random() < 0.2:
            settings += [f"empires.expeditions={chance.choice(['[]', 'claim,city'])}"]
        if chance.random() < 0.3:
            rows = '[{roll="1-2",collapses=true},{roll="3-6",yields={gold=60}}]'
            settings.append(f'tables.mines={{dice="D6",rows={rows}}}')
    if game in ("monastery", "both"):
        settings += [f"monastery.decks.{deck}={chance.randint(2, 6)}" for deck in ("first", "second", "third")]
        settings += [f"monastery.villages_to_stop={chance.randint(4, 10)}", "monastery.stage=3x3"]
        settings += ["monastery.max_disciples=2"] * (chance.random() < 0.3)
    if game == "both":
        settings += ["score.glory=1", "score.monastery_kept=5"]
    if chance.random() < 0.4:
        settings += ["standings.tiebreaks=head_to_head,difference", "tracks.fame.min=-2", "score.fame=1"]
        settings.append(f"tracks.fame.resets={chance.choice(['turn', 'season'])}")
    if chance.random() < 0.2:
        settings.append("dice.real_only=true")
    layout = chance.choice(["flat-even", "flat-odd", "pointy-even", "pointy-odd"])
    board = (
        f"--size 6x5 --layout {layout}" if game in ("empires", "both", "territories", "every-effect") else ""
    )
    if game in ("regions", "marches") or (game == "territories" and chance.random() < 0.8):
        deck = game == "territories" and chance.random() < 0.5
        board = _region_map(chance, folder, deck, small=game == "marches")
    if board and chance.random() < 0.6:
        settings.append("buildings.still={}")
    if game == "territories":
        settings.append(f"territories.stakes={chance.choice(['true', 'true', 'false'])}")
        settings += ["teams.share_land=true"] * (chance.random() < 0.4)
    if game in ("territories", "monastery", "league"):
        board += f" --rules {game}"
        settings += ["challenges.per_turn=2"] * (chance.random() < 0.3)
    if game == "paired":
        board = "--rules league"
        settings += [f"pairings.by={chance.choice(['swiss', 'swiss', 'lots'])}", "calendar.turns=6"]
        settings += ["standings.tiebreaks=buchholz"] * (chance.random() < 0.5)
    if game == "every-effect":
        board += f" --rules {Path(copy(Path(__file__).with_name('every-effect.toml'), folder)).name}"
    return _new(board, settings)


def _new(options, settings):
    return f"new Simulated {options} " + " ".join(f"--set {quote(each)}" for each in settings)
