"""Lines that a table might type next. Many break a rule, and that is the point."""

import csv

from commands.files.maps.list_cells import list_cell
from commands.rules.empires.movement import in_reach
from ledger.boards.hexes import tile_name
from projections.core.lines import quote

FACTIONS = ("Dwarfs", "Orcs", "High Elves", "Тигр", "Skaven", "Ogres", "O'Tribe", "Undead")
TEAMS = ("North", "Юг")
REGIONS = ("Reed Fen", "Crow's Pass", "Высокий Лес", "Hold, Upper", "=1+1", "Hold", "B2", "# 7", "Côte")


def _region_map(chance, folder, deck):
    """Mostly joined up, but with the odd island and sea."""
    names = [*REGIONS, *(f"March {number}" for number in range(chance.randint(6, 20)))]
    chance.shuffle(names)
    placed, rows = chance.random() < 0.5, [["region", "terrain", "neighbours", "tags", "x", "y"]]
    for rank, name in enumerate(names):
        near = [] if deck else chance.sample(names[:rank], min(rank, chance.choice([0, 1, 2, 2, 2, 3, 3])))
        terrain, tags = chance.choice([*["hills", "лес"] * 4, "sea"]), chance.choice(["", "", "old, port"])
        point = [chance.randint(0, 900), chance.randint(0, 600)] * placed
        rows.append([list_cell([name]), terrain, list_cell(near), tags, *point])
    with (folder / "map.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return "--map map.csv"


def new_campaign(chance, game, folder):
    """A map of regions is left in the folder."""
    flag = lambda: chance.choice(["true", "false"])  # noqa: E731
    settings = [f"calendar.seasons={chance.randint(2, 3)}", f"calendar.turns={chance.randint(2, 4)}"]
    if game in ("empires", "regions", "both"):
        settings += [f"empires.{name}={flag()}" for name in ("strict_order", "three_way", "multiple_battles")]
        settings += [
            f"empires.armies={chance.randint(1, 3)}",
            f"empires.movement={chance.choice(['D3', 'D2', '2D2'])}",
        ]
        if chance.random() < 0.3:
            rows = '[{roll="1-2",collapses=true},{roll="3-6",yields={gold=60}}]'
            settings.append(f'tables.mines={{dice="D6",rows={rows}}}')
    if game in ("monastery", "both"):
        settings += [f"monastery.decks.{deck}={chance.randint(2, 6)}" for deck in ("first", "second", "third")]
        settings += [f"monastery.villages_to_stop={chance.randint(4, 10)}", "monastery.stage=3x3"]
    if game == "both":
        settings += ["score.glory=1", "score.monastery_kept=5"]
    if chance.random() < 0.4:
        settings += ["standings.tiebreaks=head_to_head,difference", "tracks.fame.min=-2", "score.fame=1"]
        settings.append(f"tracks.fame.resets={chance.choice(['turn', 'season'])}")
    if chance.random() < 0.2:
        settings.append("dice.real_only=true")
    layout = chance.choice(["flat-even", "flat-odd", "pointy-even", "pointy-odd"])
    board = f"--size 6x5 --layout {layout}" if game in ("empires", "both", "territories") else ""
    if game == "regions" or (game == "territories" and chance.random() < 0.8):
        board = _region_map(chance, folder, deck=game == "territories" and chance.random() < 0.5)
    if board and chance.random() < 0.6:
        settings.append("buildings.still={}")
    if game == "territories":
        settings.append(f"territories.stakes={chance.choice(['true', 'true', 'false'])}")
    if game in ("territories", "monastery", "league"):
        board += f" --rules {game}"
        settings += ["challenges.per_turn=2"] * (chance.random() < 0.3)
    return f"new Simulated {board} " + " ".join(f"--set {quote(each)}" for each in settings)


def _tile(chance, state):
    return quote(chance.choice(list(state.land.board.terrain)))


def join(chance, state):
    line, board = f"join {quote(chance.choice(FACTIONS))}", state.land.board
    line += f" --team {chance.choice(TEAMS)}" * (chance.random() < 0.25)
    if not state.rules.empires:
        return line + "".join(
            f" --tile {_tile(chance, state)}" for _ in range(chance.randint(0, 2)) if board.terrain
        )
    capital = chance.choice(list(board.terrain))
    near = chance.sample(board.neighbours(capital), len(board.neighbours(capital)))
    built = "".join(f" --{kind} {quote(tile)}" for kind, tile in zip(("mine", "fortress"), near, strict=False))
    return f"{line} --capital {quote(capital)}" + chance.choice(["", built])


def faces(chance, most=6):
    return ",".join(str(chance.randint(1, most)) for _ in range(chance.choice([1, 1, 1, 2])))


def any_order(chance, state):
    players = [quote(sheet.name) for sheet in state.players.sheets.values()] or ["Nobody"]
    one, other = chance.choice(players), chance.choice(players)
    track = chance.choice([*state.rules.tracks, *state.pools.resources] or ["fame"])
    results = [f"--winner {one}", f"--winner {other}", "--draw", "--unplayed", "--score 13-7"]
    result = chance.choice([*results, "--lost", f"--forfeit {one}"])
    partner = chance.choice(players)
    lines = [
        f"gain {one} {chance.randint(0, 12)} {track}",
        f"lose {one} {chance.randint(0, 5)} {track}",
        f"battle {one} {other} {result} --off-map",
        chance.choice(
            [f"bye {one}", f"spend {one} 2 {track}", f"battle {one}+{partner} {other} {result} --off-map"]
        ),
        f"roll 2D6 --player {one}",
        chance.choice(["note a quiet evening", f"team {one} {chance.choice([*TEAMS, 'none'])}"]),
        chance.choice(
            [
                join(chance, state),
                f"skip {one}",
                chance.choice([f"leave {one}", f"skip {one}"]),
                f"rename {one} {quote(chance.choice(FACTIONS))}",
                "end-turn",
                f"tiebreak --winner {one}",
                f"change-rules --reason club --set {quote(_setting(chance, state))}",
                chance.choice(["finish", f"finish --winner {one}", *["end-season"] * 6]),
            ]
        ),
    ]
    if state.rules.empires:
        lines += _on_the_map(chance, state, one, other, result)
    else:
        lines += _open_games(chance, state, one, other, result)
    if state.rules.monastery:
        lines += _in_the_monastery(chance, state, one, other, result)
    return chance.choice(lines)


def _setting(chance, state):
    settings = ["score.wins=2", "calendar.turns=1", "tracks.renown.max=3", "score.draws=0.5"]
    settings += ["empires.armies=2", "empires.three_way=true", "empires.strict_order=true"] * bool(
        state.rules.empires
    )
    return chance.choice(
        settings + ["tracks.qi.max=6", "monastery.decks.first=1"] * bool(state.rules.monastery)
    )


def march(chance, state, army):
    reach = in_reach(state, army, 2) or [army.tile]
    abroad = [tile for tile in reach if state.land.owners.get(tile) != army.player]
    tile = chance.choice(reach + 3 * abroad)
    dice = chance.choice(["", " --dice 2", " --dice 3", " --dice 1,2", " --dice unknown"])
    return f"move {quote(state.name(army.player))} {army.number} {quote(tile)}{dice}"


def _open_games(chance, state, one, other, result):
    lines = [f"challenge {one} {other}", f"battle {one} {other} {result}"]
    if waiting := list(state.open_games.waiting.values()):
        game = chance.choice(waiting)
        sides = [quote(state.name(each)) for each in (game.challenger, game.opponent)]
        lines.append(f"battle {' '.join(sides)} --winner {chance.choice(sides)}")
    if not state.land.board.terrain:
        return lines
    tile, building = _tile(chance, state), chance.choice(["still", "capital", "mine", "none"])
    edit = chance.choice([f"--owner {one}", "--owner none", f"--building {building}"])
    return [*lines, *2 * [f"challenge {one} {other} --tile {tile}"], f"set-tile {tile} --reason event {edit}"]


def _on_the_map(chance, state, one, other, result):
    tile = _tile(chance, state)
    return [
        f"ally {one} {other}",
        chance.choice([f"unally {one} {other}", f"place {one} {tile}", f"hold {one}"]),
        f"challenge {one} {other}",
        f"battle {one} {other} {result}" + chance.choice(["", " --retreat none", f" --retreat {tile}"]),
        f"roll-mines {one} --dice {faces(chance)}",
        f"spend {one} 25 {chance.choice(state.pools.resources)}",
        f"build {one} {tile} {chance.choice(['mine', 'fortress', 'city', 'still'])}",
        f"set-tile {tile} --reason event "
        + chance.choice([f"--owner {one}", "--owner none", "--building mine", "--terrain lake --owner none"]),
        f"set-army {one} {chance.randint(1, 3)} {chance.choice([tile, tile, 'none'])} --reason event",
        *(
            march(chance, state, army)
            for army in chance.sample(state.armies.fielded(), len(state.armies.fielded()))[:1]
        ),
    ]


def _in_the_monastery(chance, state, one, other, result):
    cell, second = (tile_name(chance.randint(1, 3), chance.randint(1, 3)) for _ in range(2))
    taken = chance.choice([*state.stage.cells, cell])
    if state.stage.fight:
        back, effect = (
            chance.choice(["returns", "final"]),
            chance.choice(["glory+9", "qi-1,quan+1", "villages+2"]),
        )
        return 3 * [
            f"stage add {chance.choice(['trap', 'token', 'token', 'obstacle'])} {cell}",
            f"stage enter {one} {cell} --trap {back}" + chance.choice(["", " --disciple"]),
            f"stage move {taken} {second} --by {one} --trap {back}",
            f"stage remove {taken}" + chance.choice(["", " --final"]),
            f"stage flip {taken} --by {one} --effect {effect}",
            f"stage take {taken} --by {one} --effect {effect}",
        ]
    return [
        f"gain {one} {chance.randint(3, 15)} glory",
        f"mission draw {one} {chance.choice(['first', 'second', 'third'])}",
        f"mission play {one}" + chance.choice(["", " --failed"]),
        f"disciple add {one}",
        f"disciple train {one} {chance.randint(1, 3)}",
        f"disciple promote {one} {chance.randint(1, 3)}",
        f"travel {one} {chance.choice(['home', 'away'])}",
        f"fight start {one} {chance.choice([other, other, ''])}" + chance.choice(["", "", "", " --siege"]),
        chance.choice([f"battle {one} {other} {result} --siege", f"set-tracks {one} glory=30", "note z"]),
    ]
