"""Input beyond each limit. Each case writes its files, and gives a command and the words of its refusal."""

import base64
import io
import random
import struct
import zipfile
import zlib
from pathlib import Path
from string import ascii_lowercase

_ENTITIES = '<!DOCTYPE map [<!ENTITY a0 "ha">{}]>'.format(
    "".join(f'<!ENTITY a{level + 1} "{f"&a{level};" * 10}">' for level in range(9))
)
_TILED = '<map orientation="hexagonal"><layer width="9000" height="9000">{}</layer></map>'
NEW = ["new", "y", "--file", "y.campaign"]


def _file(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def _sparse(name):
    with Path(name).open("wb") as file:
        file.truncate(2_000_000_000)
    return name


def _workbook(xml, part="sheet1.xml"):
    from openpyxl import Workbook

    plain, packed = io.BytesIO(), io.BytesIO()
    Workbook().save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, xml if name.endswith(part) else source.read(name))
    return _file("sheet.xlsx", packed.getvalue())


def _rows(rows):
    namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    return f'<worksheet xmlns="{namespace}"><sheetData>{rows}</sheetData></worksheet>'


def _packed_map():
    data = base64.b64encode(zlib.compress(b"\1\0\0\0" * 81_000_000, 1)).decode()
    return _file("map.tmx", _TILED.format(f'<data encoding="base64" compression="zlib">{data}</data>'))


def _tiles(count):
    return "".join(f"{index // 400 + 1:03}.{index % 400 + 1:03} forest\n" for index in range(count))


def _results(rows, *options):
    return ["import", "results", _file("games.csv", "Home,Away,Score,Notes\n" + rows), *options]


def _strangers(count, prefix=""):
    chance = random.Random(1)
    names = [prefix + "".join(chance.choices(ascii_lowercase, k=12)).title() for _ in range(count)]
    return "".join(f"{home},{away},3-1\n" for home, away in zip(names[::2], names[1::2], strict=True))


def claimed_png(width, height):
    """A header that claims this size, over almost no pixels."""
    chunks = (b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(bytes(99)))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks
    )


def _animated():
    from PIL import Image

    first, *rest = (Image.new("L", (400, 400), shade) for shade in range(50))
    first.save("map.png", save_all=True, append_images=rest)
    return "map.png"


def _webp():
    """Write a tiny lossless WebP whose header claims 8,000 pixels a side."""
    from PIL import Image

    file = io.BytesIO()
    Image.new("RGB", (1, 1)).save(file, "WEBP", lossless=True)
    data = file.getvalue()
    return _file("map.webp", data[:21] + struct.pack("<I", 7999 | 7999 << 14) + data[25:])


def _crowded_zip(name):
    """Write no more of a zip than its first bytes and the signatures of its index."""
    return _file(name, b"PK\x03\x04" + b"PK\x01\x02" * 100_001)


def _chat(text):
    return ["import", "chat", _file("chat.txt", text)]


def _matrix(count):
    names = [f"Land {number}" for number in range(count)]
    return _file("map.csv", f",{','.join(names)}\n" + "".join(f"{name},1\n" for name in names))


def _dice(name):
    return ["import", "dice", name, "--die", "D6"]


_ROW = "<row>" + "<c><v>1</v></c>" * 10 + "</row>"

CASES = {
    "48 MB of long lines": (lambda: ["record", _file("a.play", f"note {'xy ' * 16_000}\n" * 1000)], "20 MB"),
    "48 MB of orders": (lambda: ["record", _file("a.play", f"note {'x' * 244}\n" * 192_000)], "20 MB"),
    "words": (lambda: ["record", _file("a.play", f"note {'x! ' * 16_000}\n" * 400)], "5,000 words"),
    "48 MB sheet": (lambda: _results(f"Red,Blue,3-1,{'x' * 236}\n" * 192_000), "10 MB"),
    "sheet rows": (lambda: _results("Red,Blue,3-1\n" * 700_000), "200,000 rows"),
    "sheet cells": (lambda: _results(f"Red,Blue{',' * 90}\n" * 90_000), "5,000,000 cells"),
    "names in a sheet": (lambda: _results(_strangers(4000), "--join"), "1,000 players"),
    "long names in a sheet": (
        lambda: _results(_strangers(4000, "The Grand Army of " * 4), "--join"),
        "1,000 players",
    ),
    "48 MB dice log": (lambda: _dice(_file("dice.txt", f"1{' ' * 248}\n" * 192_000)), "10 MB"),
    "dice log lines": (lambda: _dice(_file("dice.txt", "1\n" * 4_000_000)), "200,000 lines"),
    "dice log cells": (
        lambda: _dice(_file("dice.csv", "A,B\n" + f"{'1,' * 49}1\n" * 90_000)),
        "1,000,000 cells",
    ),
    "48 MB map": (lambda: [*NEW, "--map", _file("map.txt", f"0101 {'x' * 244}\n" * 192_000)], "10 MB"),
    "48 MB Tiled map": (lambda: [*NEW, "--map", _file("map.tmx", _TILED.format("1" * 48_000_000))], "10 MB"),
    "map table": (
        lambda: [*NEW, "--map", _file("map.csv", "tile,terrain\n" + _tiles(190_000).replace(" ", ","))],
        "50,000 rows",
    ),
    "48 MB workbook": (lambda: ["import", "results", _workbook(_rows(_ROW * 295_000))], "once unpacked"),
    "play file": (lambda: ["record", _sparse("big.play")], "20 MB"),
    "results file": (lambda: ["import", "results", _sparse("big.csv")], "50 MB"),
    "exported ledger": (lambda: ["import", "ledger", _sparse("big.jsonl")], "MB"),
    "rules file": (lambda: [*NEW, "--rules", _sparse("big.toml")], "1 MB"),
    "lines": (lambda: ["record", _file("long.play", "note x\n" * 2_000_000)], "200,000 lines"),
    "line": (lambda: ["record", _file("wide.play", "note " + "x " * 9_000_000)], "50,000 characters"),
    "workbook unpacked": (lambda: ["import", "results", _workbook(" " * 60_000_000)], "once unpacked"),
    "workbook rows": (lambda: ["import", "results", _workbook(_rows('<row r="999999999"/>'))], "200,000 rows"),
    "workbook entities": (lambda: ["import", "results", _workbook(_ENTITIES + _rows("&a9;"))], "XML entities"),
    "map unpacked": (lambda: [*NEW, "--map", _packed_map()], "1,000,000 cells"),
    "map entities": (
        lambda: [*NEW, "--map", _file("map.tmx", _ENTITIES + _TILED.format("&a9;"))],
        "XML entities",
    ),
    "map nesting": (lambda: [*NEW, "--map", _file("map.json", '{"a":' * 200_000)], "32 levels"),
    "map groups": (lambda: [*NEW, "--map", _file("map.tmx", "<map>" * 5000 + "</map>" * 5000)], "32 levels"),
    "tiles in a file": (lambda: [*NEW, "--map", _file("map.txt", _tiles(150_000))], "10,000 tiles"),
    "picture file": (lambda: [*NEW, "--picture", _sparse("big.jpg")], "30 MB"),
    "picture pixels": (lambda: [*NEW, "--picture", _file("a.png", claimed_png(9000, 9000))], "million pixels"),
    "picture bomb": (lambda: [*NEW, "--picture", _file("a.png", claimed_png(10**6, 10**6))], "million pixels"),
    "picture cut short": (lambda: [*NEW, "--picture", _file("a.png", claimed_png(8000, 8000))], "cut short"),
    "picture frames": (lambda: [*NEW, "--picture", _animated()], "animated"),
    "picture in name only": (lambda: [*NEW, "--picture", _file("a.png", b"x" * 29_000_000)], "is not a PNG"),
    "WebP pixels": (lambda: [*NEW, "--picture", _webp()], "36 million pixels"),
    "picture side": (lambda: [*NEW, "--picture", _file("a.png", claimed_png(1, 64_000_000))], "pixels a side"),
    "chat objects": (lambda: _chat('{"messages":[' + '{"a":1},' * 4_900_000 + "{}]}"), "1,000,000 objects"),
    "chat values": (lambda: _chat('{"messages":[' + "[]," * 16_000_000 + "{}]}"), "3,000,000 values"),
    "chat lines": (lambda: _chat("ab\r" * 16_000_000), "1,000,000 lines"),
    "chat cells": (lambda: _chat("AuthorID,Author,Date,Content\n" + "ab," * 16_000_000), "5,000,000 cells"),
    "files in a chat's zip": (lambda: ["import", "chat", _crowded_zip("chat.zip")], "100,000 files"),
    "files in a workbook": (lambda: ["import", "results", _crowded_zip("sheet.xlsx")], "100,000 files"),
    "workbook items": (
        lambda: ["import", "results", _workbook(_rows(f"<row>{'<c/>' * 4_900_000}</row>"))],
        "1,500,000 items",
    ),
    "workbook styles": (
        lambda: ["import", "results", _workbook("<xf/>" * 1_000_000, "styles.xml")],
        "100,000 styles",
    ),
    "exported ledger's lines": (lambda: ["import", "ledger", _file("a.jsonl", "ab\n" * 16_000_000)], "Line 1"),
    "marked-up map": (
        lambda: [*NEW, "--map", _file("map.json", '{"campaign-ledger-map":1,"a":[' + "[0,0]," * 8_000_000)],
        "3,000,000 values",
    ),
    "matrix": (lambda: [*NEW, "--map", _matrix(9000)], "250,000 cells"),
    "tiles by size": (lambda: [*NEW, "--size", "100000x100000"], "10,000 tiles"),
    "players": (
        lambda: ["record", _file("a.play", "".join(f"join P{n}\n" for n in range(998)))],
        "1,000 players",
    ),
    "dice": (lambda: ["roll", "999999999D6"], "1,000 dice"),
    "faces": (lambda: ["roll", "D1001"], "1,000 faces"),
    "name": (lambda: ["join", "x" * 101], "100 characters"),
    "note": (lambda: ["note", "x" * 10_001], "10,000 characters"),
    "rules nesting": (lambda: [*NEW, "--rules", _file("deep.toml", "a = " + "[" * 100_000)], "32 levels"),
    "rules extending themselves": (
        lambda: [*NEW, "--rules", _file("a.toml", 'extends = "a.toml"')],
        "32 levels",
    ),
}
