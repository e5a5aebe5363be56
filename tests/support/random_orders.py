"""Lines that a table might type next. Many break a rule, and that is the point."""

from commands.files.chat.orders import VERBS
from commands.rules.empires.movement import in_reach
from commands.rules.referee import advise
from ledger.boards.hexes import tile_name
from projections.views.core.lines import order_line, quote

FACTIONS = ("Dwarfs", "Orcs", "High Elves", "Тигр", "Skaven", "Ogres", "O'Tribe", "Undead")
TEAMS = ("North", "Юг")
GROUPS = ("East", "Запад", "none")
HANDLES = ("grim.beard", "Волк", "none")
UNITS = ("Old Guard", "Стража", "1", "O'Hare")
REGION_NAMES = ("Meadow", "Новый Лес", "St. Ann's: East", "Reed Fen")
MARKS = ("Wounded", "wounded", "dug in", "Клад")


def _tile(chance, state):
    return quote(chance.choice(list(state.land.board.terrain)))


def join(chance, state):
    leavers = [sheet.name for sheet in state.players.sheets.values() if sheet.left]
    line, board = f"join {quote(chance.choice([*FACTIONS, *4 * leavers]))}", state.land.board
    line += f" --team {chance.choice(TEAMS)}" * (
        chance.random() < (0.7 if state.rules.teams.share_land else 0.25)
    )
    if not state.rules.empires:
        return line + "".join(
            f" --tile {_tile(chance, state)}" for _ in range(chance.randint(0, 2)) if board.terrain
        )
    unclaimed = [each for each in board.terrain if not state.land.owner(each)]
    capital = chance.choice([*board.terrain, *5 * unclaimed])
    near = chance.sample(board.neighbours(capital), len(board.neighbours(capital)))
    built = "".join(f" --{kind} {quote(tile)}" for kind, tile in zip(("mine", "fortress"), near, strict=False))
    return f"{line} --capital {quote(capital)}" + chance.choice(["", built])


def faces(chance, most=6):
    return ",".join(str(chance.randint(1, most)) for _ in range(chance.choice([1, 1, 1, 2])))


def any_order(chance, state):
    players = [quote(sheet.name) for sheet in state.players.sheets.values()] or ["Nobody"]
    one, other = chance.choice(players), chance.choice(players)
    track = chance.choice([*state.rules.tracks, *state.pools.resources] or ["fame"])
    score = f"--score {chance.choice(['13-7', '13-7', '6:-2', '-3:-1'])}"
    bye = f"bye {one} --as {chance.choice(['win', 'draw', 'loss'])}"
    results = [f"--winner {one}", f"--winner {other}", "--draw", "--unplayed", score]
    result = chance.choice([*results, "--lost", f"--forfeit {one}"])
    partner = chance.choice(players)
    lines = [
        f"gain {one} {chance.randint(0, 12)} {track}",
        f"lose {one} {chance.randint(0, 5)} {track}",
        f"battle {one} {other} {result} --off-map",
        chance.choice([bye, f"spend {one} 2 {track}", f"battle {one}+{partner} {other} {result} --off-map"]),
        f"roll {quote(chance.choice(['2D6', '2D6', 'D6+D3', '5D6>=4']))} --player {one}",
        chance.choice(["note a quiet evening", f"team {one} {chance.choice([*TEAMS, 'none'])}"]),
        chance.choice(
            [
                join(chance, state),
                f"skip {one} --turns {chance.choice([0, 1, 1, 2])}",
                chance.choice([f"handle {one} {chance.choice(HANDLES)}", "deadline Friday"]),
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
        arranging = _arranging(chance, state, one, other, result)
        lines += arranging if state.rules.pairings.by else [chance.choice(arranging)]
    if state.rules.teams.share_land:
        lines.append(chance.choice([f"leave {one}", join(chance, state)]))
    if state.rules.monastery:
        lines += _in_the_monastery(chance, state, one, other, result)
    if state.rules.actions or state.rules.triggers:
        lines += _by_house_rules(chance, state, one, other)
    if state.land.board.terrain and not state.land.board.hex_layout:
        lines.append(renaming(chance, state))
    return chance.choice([*lines, _marking(chance, state, one)])


def renaming(chance, state):
    """Give a region that is in play a new name, or swap its name with another's."""
    board = state.land.board
    old, other = chance.choice([*state.land.owners] or [*board.terrain]), chance.choice([*board.terrain])
    pairs = chance.choice([[(old, chance.choice(REGION_NAMES))], [(old, other), (other, old)]])
    return "change-map --reason survey " + " ".join(f"--rename {quote('='.join(pair))}" for pair in pairs)


def _unit(chance, state):
    """Its player's name and its own. It may have been removed."""
    units = [(state.name(unit.player), unit.name) for unit in state.units.by_id.values()]
    return map(quote, chance.choice(units or [("Nobody", "Nothing")]))


def _marking(chance, state, one):
    owner, unit = _unit(chance, state)
    bearers = [f"--player {one}", f"--player {owner} --unit {unit}"]
    bearers += [f"--tile {_tile(chance, state)}"] if state.land.board.terrain else []
    bearers += [f"--player {one} --army {chance.randint(1, 3)}"] * bool(state.rules.empires)
    return f"{chance.choice(['mark', 'mark', 'unmark'])} {quote(chance.choice(MARKS))} {chance.choice(bearers)}"


def _by_house_rules(chance, state, one, other):
    rules, (owner, unit) = state.rules, _unit(chance, state)
    action, track = (
        quote(chance.choice([*names] or ["none"])) for names in (rules.actions, rules.units.tracks)
    )
    tile = _tile(chance, state) if state.land.board.terrain else ""
    target = chance.choice(["", "", tile, unit, other, "1"])
    return [
        f"do {owner if target == unit else one} {action} {target}"
        + chance.choice(["", f" --dice {faces(chance)}"]),
        f"unit add {one} {quote(chance.choice(UNITS))}",
        chance.choice(
            [f"unit remove {owner} {unit}", f"unit rename {owner} {unit} {quote(chance.choice(UNITS))}"]
        ),
        f"{chance.choice(['gain', 'lose', 'spend'])} {owner} 2 {track} --unit {unit}",
        f"roll {quote(chance.choice([*rules.tables] or ['D6']))} --player {owner} --unit {unit}",
    ]


def _setting(chance, state):
    settings = ["score.wins=2", "calendar.turns=1", "tracks.renown.max=3", "score.draws=0.5"]
    settings += [
        "empires.armies=2",
        "empires.three_way=true",
        "empires.strict_order=true",
        "empires.banners=true",
        "empires.banners=false",
        "empires.by_post=true",
        "empires.by_post=false",
        "empires.secret=true",
        "empires.secret=false",
        "empires.retreat=back",
        "empires.step=1 + tile.has(mine)",
    ] * bool(state.rules.empires)
    settings += [f"actions.{name}=none" for name in list(state.rules.actions)[:2]]
    return chance.choice(
        settings + ["tracks.qi.max=6", "monastery.decks.first=1"] * bool(state.rules.monastery)
    )


def march(chance, state, army):
    """A move, or now and then support. It favours tiles where other players' armies stand."""
    if chance.random() < 0.2 and (near := state.land.board.neighbours(army.tile)):
        return f"support {quote(state.name(army.player))} {army.number} {quote(chance.choice(near))}"
    reach = in_reach(state, army, 2) or [army.tile]
    abroad = [tile for tile in reach if state.land.owners.get(tile) != army.player]
    held = [each.tile for each in state.armies.fielded() if each.player != army.player and each.tile in reach]
    tile = chance.choice(reach + 3 * abroad + 9 * held)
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


def _arranging(chance, state, one, other, result):
    """Any fixture may be picked, so its result may come early, late or twice."""
    fixtures = [each.sides for each in state.open_games.fixtures.values()]
    sides = [quote(state.name(each)) for each in chance.choice(fixtures)] if fixtures else [one, other]
    stake = f" --tile {_tile(chance, state)}" if state.land.board.terrain else ""
    return [
        chance.choice(["pair", "pair --lots", "pair --round-robin", "pair --round-robin --twice"]),
        f"pair {one} {other} --turn {state.calendar.turn + chance.randint(0, 2)}{stake}",
        f"battle {' '.join(sides)} {result}",
        chance.choice([f"group {chance.choice(GROUPS)} {one} {other}", f"skip {one} --turns 2"]),
        chance.choice([f"unpair {' '.join(sides)}", f"leave {sides[0]}", join(chance, state), "end-turn"]),
        chance.choice([f"pair --knockout {chance.randint(2, 6)}", *["end-turn"] * 7]),
    ]


def _on_the_map(chance, state, one, other, result):
    tile = _tile(chance, state)
    return [
        f"ally {one} {other}",
        chance.choice([f"unally {one} {other}", f"place {one} {tile}", f"hold {one}", "next-phase"]),
        *[f"hold {one} {chance.randint(1, 3)}", f"next-phase --dice {faces(chance)}"]
        * state.rules.empires.secret,
        f"challenge {one} {other}",
        chance.choice([f"postpone {one} {other}", f"roll-moves {one}", "roll-moves"]),
        f"battle {one} {other} {result}" + chance.choice(["", " --retreat none", f" --retreat {tile}"]),
        f"roll-mines {one} --dice {faces(chance)}",
        f"spend {one} 25 {chance.choice(state.pools.resources or ['gold'])}",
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
        chance.choice([f"mission give {one} {other}", f"disciple remove {one} {chance.randint(1, 2)}"]),
        f"disciple train {one} {chance.randint(1, 3)}",
        f"disciple promote {one} {chance.randint(1, 3)}",
        f"travel {one} {chance.choice(['home', 'away'])}",
        f"fight start {one} {chance.choice([other, other, ''])}" + chance.choice(["", "", "", " --siege"]),
        chance.choice([f"battle {one} {other} {result} --siege", f"set-tracks {one} glory=30", "note z"]),
    ]


def chat_lines(chance, state):
    """Who sends what: some of the orders that are legal now, some that may be soon, and results."""
    advice, players = advise(state), list(state.players.sheets)
    offered = [each for choice in advice.choices if choice.listed for each in choice.orders()]
    offered = [each for each in offered if each.command in VERBS]
    lines = [(each.player, order_line(each, state.names).partition(" --dice")[0]) for each in offered]
    lines = chance.sample(lines, min(len(lines), 4))
    for army in chance.sample(state.armies.fielded(), min(len(state.armies.fielded()), 2)):
        lines.append((army.player, march(chance, state, army).partition(" --dice")[0]))
    for one, other in [each.sides[:2] for each in advice.open if each.sides[1:]][:2]:
        own, theirs = state.name(one), state.name(other)
        replies = ["confirm", f"lost {own}", f"won {own}", f"postpone {own}"]
        lines += [(one, f"{chance.choice(['won', 'postpone'])} {theirs}"), (other, chance.choice(replies))]
    lines.append((chance.choice(players), "hold"))
    return [(state.players[player].handle or state.name(player), f"!{text}") for player, text in lines]
