"""A map campaign in which ground has a cost (E21), and 30 armies have their rolls and have yet to move."""

from pathlib import Path
from random import Random

from ledger.boards.board import plains

_STEP = (
    "(1 + tile.has(forest)) / (1 + (tile.has(road) and from.has(road)))"
    " - (tile.has(mountains) and not army.has(climbers))"
)
_CAPITALS = ("C3", "J3", "Q3", "C8", "J8", "Q8")


def write_ground(folder: Path, size: str) -> list[str]:
    """Write a map with roads on half of its hexes, and return the lines of a campaign on it."""
    chance, rows = Random(1), ["tile,terrain,tags"]
    for tile in plains(size).terrain:
        terrain = chance.choice(("plains", "plains", "plains", "forest", "mountains"))
        rows.append(f"{tile},{terrain},{chance.choice(('road', ''))}")
    (folder / f"ground{size}.csv").write_text("\n".join(rows))
    settings = f'--set empires.by_post=true --set empires.armies=5 --set "empires.step={_STEP}"'
    return [
        f"new Ground --rules empires --map ground{size}.csv --set empires.movement=D6 {settings}",
        *(f"join Realm{seat} --capital {tile}" for seat, tile in enumerate(_CAPITALS)),
        *(f"place Realm{seat} {' '.join([tile] * 5)}" for seat, tile in enumerate(_CAPITALS)),
        *(f"mark climbers --player Realm{seat} --army 1" for seat in range(len(_CAPITALS))),
        f"roll-moves --dice {','.join(str(army % 6 + 1) for army in range(30))}",
    ]
