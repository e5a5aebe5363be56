"""Any input gives a result or a clear error. Random text seldom gets far, so most is made of likely pieces."""

import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from commands.cli.shell.catalogue import COMMANDS
from commands.files.maps.reading import read_map
from commands.files.play.words import split_line
from commands.files.results.headers import COLUMNS
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.boards.dice import read_dice
from ledger.errors import LedgerError
from ledger.words.text import printable
from projections.views.core.lines import quote
from tests.support.givens import facing, league


def pieces(words, between=""):
    return st.lists(st.sampled_from(words) | st.text(max_size=3), max_size=14).map(between.join) | st.text()


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except LedgerError as error:
        assert error.message and error.status in (1, 2)
        return None


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode(errors="replace"))
    return Path(name)


@given(pieces([*"dDкx+-% 01236", "kh", "kl", "66", "999999999"]))
def test_dice(text):
    if dice := outcome(read_dice, text):
        assert read_dice(str(dice)) == dice
        assert dice.total([1] * dice.count) == dice.results()[0]


@given(st.lists(st.text(min_size=1, max_size=8).map(printable).filter(lambda word: "\u200b" not in word)))
def test_quoted_words_read_back_unchanged(words):
    assert split_line(" ".join(map(quote, words))) == words


WORDS = "Red Blue 1 2 -1 0 B3 D4 none glory gold D6 - 13-7 1e9 \" ' # = -- "
WORDS += "--dice --winner --set --force --reason --for"
ORDERS = [name for name in COMMANDS if not name.startswith(("import", "record", "new"))]


@given(st.sampled_from(ORDERS), pieces(WORDS.split(), " "))
def test_lines(command, rest):
    table = facing("Red 1 D4", "monastery={}", players=2)
    before = table.entries
    accepted = outcome(table.play, f"{command} {rest}".replace("\n", " "))
    assert table.entries == before + bool(accepted)


KEYS = (
    "calendar empires monastery tracks score tables turns armies saves mines rows dice roll max decks extends x"
)
VALUES = [
    '"empires"',
    '"D6"',
    '"none"',
    "0",
    "-1",
    "1.5",
    "nan",
    "true",
    "[]",
    "[1]",
    "{}",
    '[{roll="1-6"}]',
    "2026-01-01",
]
SETTINGS = st.tuples(st.lists(st.sampled_from(KEYS.split()), min_size=1, max_size=3), st.sampled_from(VALUES))


@given(
    st.lists(SETTINGS, max_size=4).map(lambda all: "".join(f"{'.'.join(k)} = {v}\n" for k, v in all))
    | st.binary()
)
def test_rules_files(content):
    if rules := outcome(read_rules, str(saved("club.toml", content)), (), InputFiles()):
        assert all(track.start >= 0 for track in rules.tracks.values())


def check_board(board):
    for tile in board.terrain if board else ():
        assert all(tile in board.neighbours(each) for each in board.neighbours(tile))


MAP = ["0101", "0102", "-0100", "A1", "01.02", " ", "\n", "\n", ",", ";", '"', "forest", "tile,terrain\n", "#"]


@given(st.sampled_from(["map.txt", "map.csv", "map.tmx", "map.xlsx"]), pieces(MAP) | st.binary())
def test_maps(name, content):
    check_board(outcome(read_map, saved(name, content), InputFiles()))


JUNK = st.recursive(st.none() | st.integers() | st.text(max_size=4), lambda inner: st.lists(inner, max_size=4))


@given(
    st.dictionaries(
        st.sampled_from(["width", "height", "data", "chunks", "encoding", "compression", "type"]),
        JUNK,
        max_size=2,
    ),
    JUNK,
)
def test_tiled_maps(changes, tilesets):
    layer = {"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]} | changes
    text = json.dumps({"orientation": "hexagonal", "layers": [layer], "tilesets": tilesets})
    check_board(outcome(read_map, saved("map.tmj", text), InputFiles()))


CELLS = [
    "Red",
    "Blue",
    "1",
    "0",
    "999",
    "13-7",
    "7-Mar",
    "31/2/2026",
    "3/4/26",
    "draw",
    "",
    ",",
    ",",
    ",",
    "\n",
    '"',
]


@given(st.lists(st.sampled_from(list(COLUMNS)), max_size=4), pieces(CELLS))
def test_result_sheets(columns, rows):
    table = league("calendar.turns=2", "calendar.seasons=2")
    saved("results.csv", f"player,opponent,{','.join(columns)}\nRed,Blue,{rows}")
    outcome(table.play, "import results results.csv")
    assert set(table.totals) == {"Red", "Blue", "Green"}
