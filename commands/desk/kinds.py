"""Describes the kinds of campaign that can be started, and the maps that can be chosen, in plain words."""

from pathlib import Path

from commands.desk.acting import UPLOADS
from ledger.schema.games import Rulebook
from ledger.storage.files import is_within_reach
from ledger.words.language import phrase

LEAGUES = {
    "league": (phrase("League"), phrase("Play for as long as you like, with 3 points a win and 1 a draw.")),
    "swiss": (phrase("Swiss event"), phrase("Five rounds, each against somebody with a similar score.")),
    "cup": (phrase("Cup"), phrase("Everybody plays their group, and the best go on to a knockout.")),
    "ladder": (phrase("Ladder"), phrase("Challenge somebody just above you, and win their place.")),
    "sports-league": (phrase("Sports league"), phrase("A league with bonus points, gate money and prizes.")),
}
ON_A_MAP = {
    "territories": (phrase("Territories"), phrase("Challenge each other, and play each game for a tile.")),
    "empire-points": (
        phrase("Points that buy land"),
        phrase("Games earn points, which buy tiles and buildings."),
    ),
    "gang-turf": (phrase("Gang turf"), phrase("Gangs fight for territory cards, and their fighters grow.")),
    "empires": (phrase("Empires"), phrase("Armies march, challenge and build cities, fortresses and mines.")),
    "badlands": (phrase("Badlands"), phrase("Empires, with random events and capitals that can fall.")),
    "banners": (phrase("Banners"), phrase("Armies take the land they march onto, and fight where they meet.")),
    "secret-war": (phrase("Secret war"), phrase("Everybody orders in secret, and all armies march at once.")),
}
BOARD_GAMES = {"monastery": (phrase("Monasteries"), phrase("Keep the sheets of a game of Wuxia! as you play."))}
# Each has the names of presets and examples, with a title and a sentence for each.
GROUPS = {
    phrase("Leagues and events"): LEAGUES,
    phrase("On a map"): ON_A_MAP,
    phrase("A board game"): BOARD_GAMES,
}
# The maps in `campaigns/maps`, each with the picture that goes under it.
SHIPPED_MAPS = {
    "badlands.txt": (phrase("The Badlands: hexes of desert, hills and sea"), None),
    "marches.csv": (phrase("The Marches: named regions on a painted map"), "marches.jpg"),
}
_MAP_FILES = (".json", ".csv", ".tsv", ".xlsx", ".txt", ".tmx", ".tmj", ".wxx")


def kind_of(rules: Rulebook) -> str:
    """Give the title of the preset that these rules are built on, or of the example that they play like."""
    if rules.orders_in_secret or rules.has_banners:
        return ON_A_MAP["secret-war" if rules.orders_in_secret else "banners"][0]
    kinds = {name: title for group in GROUPS.values() for name, (title, _) in group.items()}
    return kinds[next(filter(rules.plays, ("empires", "territories", "monastery")), "league")]


def _files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    found = (path for path in folder.glob("*") if path.suffix.lower() in suffixes and path.name[0] != ".")
    return sorted(path for path in found if path.is_file() and is_within_reach(path))


def rules_files() -> list[Path]:
    return _files_in(Path(), (".toml",))


def map_files() -> list[Path]:
    """List the files that could be maps. Only reading one tells for sure."""
    return [*_files_in(Path(), _MAP_FILES), *_files_in(UPLOADS, _MAP_FILES)]
