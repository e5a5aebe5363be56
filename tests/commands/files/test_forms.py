"""Every kind of file that people type or save gives the same result in every form that they save it in."""

import codecs
from pathlib import Path

import pytest
from msgspec import to_builtins

from ledger.storage import store
from ledger.storage.history import History
from projections.state.campaign import State
from tests.support.table import views_of

KINDS = {
    "play": (
        "turn.play",
        ["record turn.play"],
        'new X --rules league\njoin "{a}"\njoin "{b}"\nbattle "{a}" "{b}" --score 13-7 --date 2026-03-27\n',
    ),
    "rules": (
        "club.toml",
        ["new X --rules club.toml"],
        'extends = "league"\n[score]\nlosses = -1\n[tables.loot]\ndice = "D2"\n'
        'rows = [{{roll = "1-2", text = "{a}, {b}"}}]\n',
    ),
    "text map": ("map.txt", ["new X --map map.txt"], '0101 dark forest "{a}"\n0102 sea\n0201 hills "{b}"\n'),
    "table map": (
        "map.csv",
        ["new X --map map.csv"],
        "tile,terrain,name\nA1,dark forest,{a}\nA2,sea,\nB1,hills,{b}\n",
    ),
    "sheet": (
        "games.csv",
        ["new X --rules league", "import results games.csv --join"],
        "round,date,attacker,defender,score\n1,2026-03-27,{a},{b},13-7\n2,2026-03-28,{b},{a},draw\n",
    ),
    "dice log": ("die.txt", ["new X --rules league", "import dice die.txt --die D6"], "# {a}, {b}\n1\n6\n4\n"),
}
CYRILLIC, WESTERN = {"a": "Гномы", "b": "Лесные эльфы"}, {"a": "Légion", "b": "Köln Guard"}
TABLES = ("table map", "sheet")


def curly(text):
    first, *rest = text.split('"')
    return first + "".join("”“"[index % 2] + part for index, part in enumerate(rest, 1))


def shouting(text):
    for word in (
        "join",
        "battle",
        "--score",
        "extends",
        "league",
        "losses",
        "forest",
        "tile",
        "attacker",
        "draw",
    ):
        text = text.replace(word, word.upper())
    return text.replace("A1", "a1")


# Each form's name, how it changes the text or gives the bytes, and the kinds that it applies to, if not all.
FORMS = {
    "BOM": (lambda text: text.encode("utf-8-sig"), None),
    "CRLF": (lambda text: text.replace("\n", "\r\n"), None),
    "CR": (lambda text: text.replace("\n", "\r"), None),
    "UTF-16": (lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"), None),
    "UTF-16 with no mark": (lambda text: text.encode("utf-16-be"), None),
    "Windows-1251": (lambda text: text.encode("cp1251"), None),
    "Windows-1252": (lambda text: text.encode("cp1252"), None),
    "semicolons": (lambda text: text.replace(",", ";"), TABLES),
    "tabs": (lambda text: text.replace(",", "\t"), TABLES),
    "a title": (lambda text: f"Our winter campaign\n\n{text}", (*TABLES, "text map", "dice log")),
    "empty lines": (lambda text: "\n" + text.replace("\n", "\n\n"), None),
    "empty rows": (lambda text: text.replace("\n", "\n,,\n"), TABLES),
    "stray spaces": (lambda text: "  " + text.replace("\n", "  \n "), None),
    "spaces around cells": (lambda text: text.replace(",", " , "), TABLES),
    "non-breaking spaces": (lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n"), None),
    "curly quotes": (curly, ("play", "rules", "text map")),
    "long dashes": (
        lambda text: text.replace("--", "—").replace("13-7", "13–7").replace("= -", "= −"),
        ("play", "rules", "sheet"),
    ),
    "another case": (shouting, ("play", "rules", "text map", *TABLES)),
    "day-first dates": (lambda text: text.replace("2026-03-27", "27-3-2026"), ("play", "sheet")),
    "dates in words": (lambda text: text.replace("2026-03-27", '"27 March 2026"'), ("play", "sheet")),
    "a date's serial number": (lambda text: text.replace("2026-03-27", "46108"), ("sheet",)),
    "a chat's code fence": (lambda text: f"```text\n{text}```\n", None),
    "a terminal's colours": (lambda text: f"\x1b[32m{text}\x1b[0m", None),
}


def result(campaign, kind, content, ledger):
    name, commands, _ = KINDS[kind]
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    for command in commands:
        campaign(f"{command} --file {ledger}")
    steps = list(History(store.read(Path(ledger))).steps())
    state = State().fold(steps)
    return views_of(state), to_builtins(state.rules), [(step.date, step.events) for step in steps[1:]]


@pytest.mark.parametrize(
    ("kind", "form"), [(kind, form) for form, (_, kinds) in FORMS.items() for kind in kinds or KINDS]
)
def test_the_form_makes_no_difference(campaign, kind, form):
    clean = KINDS[kind][2].format(**WESTERN if form == "Windows-1252" else CYRILLIC)
    changed = FORMS[form][0](clean)
    assert changed != clean
    assert result(campaign, kind, changed, "changed") == result(campaign, kind, clean, "clean")


@pytest.mark.parametrize("plain_lines", [0, 500])
@pytest.mark.parametrize(
    ("name", "encoding"), [("Ящеры", "windows-1251"), ("Орки", "windows-1251"), ("Hüter", "windows-1252")]
)
def test_the_answer_shows_how_an_old_encoding_was_read(campaign, name, encoding, plain_lines):
    padding = "# nothing but plain letters\n" * plain_lines
    Path("a.play").write_bytes(f"new X --rules league\n{padding}join {name}\n{padding}".encode(encoding))
    said = campaign("record a.play").out
    assert f'Read a.play as {encoding}, with "{name}". If that is wrong, use --encoding.' in said
    assert f"{name} joins" in campaign("log").out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
@pytest.mark.parametrize("name", ["Red", "Blue", "Орки", "Гномы"])
def test_a_nul_byte_is_refused_as_such(campaign, name, encoding):
    Path("a.play").write_bytes(f"new X --rules league\njoin {name}\0\n".encode(encoding))
    assert "holds a NUL byte" in campaign("record a.play", status=2).err


@pytest.mark.parametrize("start", ["new Война", "\ufeffnew X"])
def test_a_line_in_another_encoding_than_the_rest_is_named(campaign, start):
    Path("a.play").write_bytes(f"{start} --rules league\n".encode() + "join Орки".encode("cp1251"))
    assert "line 2: this is not utf-8 text" in campaign("record a.play", status=2).err


def test_a_date_that_reads_in_two_ways_is_never_guessed(campaign):
    Path("a.play").write_text("new X --rules league\nnote x --date 3/4/2026")
    assert "line 2" in campaign("record a.play", status=2).err
    campaign("record a.play --dates month-first")
    assert campaign("log --json").json[1]["date"] == "2026-03-04"
