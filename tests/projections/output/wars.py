"""Map campaigns for the players' page."""

from pathlib import Path

from tests.support.table import Table

HOUSES = [
    "Великое Княжество Верхнего Заболотья",
    "Вольные Города Северного Побережья",
    "Орден Пылающего Сердца Дракона",
    "Объединённые Кланы Железных Гор",
    "Тёмные Эльфы Сумеречного Леса",
    "Торговая Республика Семи Островов",
    "Кочевники Бескрайней Жёлтой Степи",
    "Королевство Забытых Мертвецов",
    "Священная Империя Золотого Льва",
    "Союз Свободных Баронов Приграничья",
    "Древнее Царство Людей-Ящеров",
    "Дружина Щитоносцев Широкой Реки",
]


def great_war():
    """Twelve long names on 30 by 30 hexes, by post. Each army has its roll."""
    lines = ["new 'Война двенадцати держав' --size 30x30 --set empires.by_post=true"]
    capitals = [f"{column}{row}" for row in (5, 15, 25) for column in "DKRY"]
    lines += [f"join '{name}' --capital {tile}" for name, tile in zip(HOUSES, capitals, strict=True)]
    lines += [f"place '{name}' {tile} {tile} {tile}" for name, tile in zip(HOUSES, capitals, strict=True)]
    return Table().seed_dice(1).play("\n".join([*lines, f"ally '{HOUSES[0]}' '{HOUSES[1]}'", "roll-moves"]))


def skirmish():
    """It is Blue's go to move. Entry 6 once gave Red the tile E2, and a handle was corrected."""
    return Table("""
        new Skirmish --size 8x6 --set empires.armies=2 --set empires.movement=2
        join Red --capital B2
        join "Blue <b>Host</b>" --capital G4
        join Green --capital B5 --force "close, but agreed"
        ally Red Green
        set-tile E2 --owner Red --reason "A gift"
        handle Red "+44 7700 900123"
        correct 6 'set-tile E1 --owner Red --reason "A gift"' --reason "The wrong hex was written down"
        correct 7 'handle Red "+44 7700 900456"' --reason "A new phone"
        place "Blue <b>Host</b>" G4 F4
        place Green B5 B5
        place Red B2 C2 --name Vanguard
        handle Red none
        set-tile A2 --building city --reason "An old town"
        deadline "Friday 20:00"
    """)


def send(table, *messages):
    """Imports a chat of (author, text), and gives the answer to the players."""
    Path("chat.txt").write_text("\n".join(f"{name}: {text}" for name, text in messages), encoding="utf-8")
    return "\n".join(table.play("import chat chat.txt").session.reply)


# A moment for each kind of order.
WAR = """new War --size 6x4 --set empires.armies=2 --set empires.movement=2 --set empires.free_challenges=true
join Red --capital B2 --mine A2\njoin "St. Blue Jr." --capital E2\n"""
MET = f"""{WAR}place Red C2 C2\nplace "St. Blue Jr." D2 E2
move Red 1 D2\nhold "St. Blue Jr."\nmove Red 2 B2\n"""
MOMENTS = {
    "placement": WAR,
    "movement": f'{WAR}place Red A2 B2\nplace "St. Blue Jr." E2 E2'.replace("movement=2", "movement=1"),
    "war": MET,
    "battles": f"""{MET.replace("D2 E2", "D2 E1").replace("2 B2", "2 B1")}set-tile E1 --owner none --reason x
        challenge "St. Blue Jr." Red\nroll-mines Red --dice 3""",
    "league": "new Cup --rules league\njoin Red\njoin 'Team 2'\njoin Орки-мл.\nchallenge Red Орки-мл.",
    "stakes": """new Turf --rules territories --size 3x2 --set 'challenges.where="distance <= 1"'
        join Red --tile A1\njoin Blue --tile C2""",
    "actions": """new Gangs --rules league --set tracks.cash.start=40 --set units.tracks.rank={} \
        --set 'actions.patch_up={choose="unit",cost={cash=30},do=["gain 1 rank"]}' \
        --set 'actions.rob={choose="opponent",do=["gain D6 cash"]}'
        join Red\njoin Blue\nunit add Red 'Big Al'""".replace("\\\n", ""),
}
