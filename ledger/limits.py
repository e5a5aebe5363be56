"""Limits on input. They keep a slip or a hostile file from hanging the tool."""

from ledger.errors import BadInput
from ledger.words.language import number, tr

FILE_BYTES = 50_000_000
PLAY_BYTES = 20_000_000
TABLE_BYTES = 10_000_000  # a sheet, a map or a dice log, as text
WORKBOOK_BYTES = 20_000_000  # unpacked, without its pictures
PICTURE_BYTES = 30_000_000
PICTURE_PIXELS = 64_000_000
WEBP_PIXELS = 36_000_000  # its decoder holds four copies of them
PICTURE_SIDE = 65_535
JSON_OBJECTS = 1_000_000
JSON_VALUES = 3_000_000
WORKBOOK_ITEMS = 1_500_000  # elements of XML; a cell is one to three
WORKBOOK_STYLES = 100_000  # elements too, each of which costs far more
ZIP_FILES = 100_000
TILES = 10_000
PLAYERS = 1_000
SIDE = 100
DICE = 1_000
FACES = 1_000
NAME = 100
NOTE = 10_000
NESTING = 32
NUMBER = 1_000_000_000
ARMIES = 100
LINE = 50_000
WORDS = 5_000
RULES_BYTES = 1_000_000
ROWS = 200_000
MAP_ROWS = 50_000
MATRIX_CELLS = 250_000
CELLS = 1_000_000
ERRORS = 50
FORMULA = 1_000
EFFECTS = 100_000
THROWN = 200_000  # dice, in one order
CHAT_ORDERS = 500  # of one player, in one import
CHAT_LINE = 500
CHAT_ROWS = 1_000_000
UNITS = 10_000


def check(count: int, limit: int, what: str, hint: str) -> None:
    if count > limit:
        raise BadInput(f"That is over the limit of {limit:,} {what}.", hint)


def check_order(count: int, limit: int, what: str, hint: str) -> None:
    """Check a limit of an order, whose error is in the reader's language. So are `what` and `hint`."""
    if count > limit:
        raise BadInput(tr("That is over the limit of {limit} {what}.", limit=number(limit), what=what), hint)
