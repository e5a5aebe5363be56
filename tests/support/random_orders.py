"""Lines that a table might type next. Many break a rule, and that is the point."""

from commands.rules.empires.movement import in_reach
from ledger.boards.hexes import tile_name
from projections.core.lines import quote

FACTIONS = ("Dwarfs", "Orcs", "High Elves", "Тигр", "Skaven", "Ogres", "O'Tribe", "Undead")


def new_campaign(chance, game):
    flag = lambda: chance.choice(["true", "false"])  # noqa: E731
    settings = [f"calendar.seasons={chance.randint(2, 3)}", f"calendar.turns={chance.randint(2, 4)}"]
    if game in ("empires", "both"):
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
    board = f"--size 6x5 --layout {layout}" if game in ("empires", "both") else f"--rules {game}"
    return f"new Simulated {board} " + " ".join(f"--set {quote(each)}" for each in settings)


def join(chance, state):
    line = f"join {quote(chance.choice(FACTIONS))}"
    if not state.rules.empires:
        return line
    capital = chance.choice(list(state.land.board.terrain))
    near = chance.sample(state.land.board.neighbours(capital), 2)
    return f"{line} --capital {capital}" + chance.choice(["", f" --mine {near[0]} --fortress {near[1]}"])


def faces(chance, most=6):
    return ",".join(str(chance.randint(1, most)) for _ in range(chance.choice([1, 1, 1, 2])))


def any_order(chance, state):
    players = [quote(sheet.name) for sheet in state.players.sheets.values()] or ["Nobody"]
    one, other = chance.choice(players), chance.choice(players)
    track = chance.choice([*state.rules.tracks, *state.pools.resources])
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
        "note a quiet evening",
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
    return f"move {quote(state.name(army.player))} {army.number} {tile}{dice}"


def _on_the_map(chance, state, one, other, result):
    tile = chance.choice(list(state.land.board.terrain))
    return [
        f"ally {one} {other}",
        chance.choice([f"unally {one} {other}", f"place {one} {tile}", f"hold {one}"]),
        f"challenge {one} {other}",
        f"battle {one} {other} {result}" + chance.choice(["", " --retreat none", f" --retreat {tile}"]),
        f"roll-mines {one} --dice {faces(chance)}",
        f"spend {one} 25 {chance.choice(state.pools.resources)}",
        f"build {one} {tile} {chance.choice(['mine', 'fortress', 'city'])}",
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
