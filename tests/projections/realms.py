"""Maps of regions, made up to any size, and campaigns on them."""

import random
import struct
import zlib
from math import ceil, sqrt

from commands.app.requests import Request
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.boards.board import Board
from ledger.schema.core.orders import New
from ledger.schema.land.picture import Picture
from tests.support.table import Table

NAMES = ("Salt Gate", "Crow's Pass", "Mid: <b>&Ford", "Верхнее Заболотье Великого Княжества", "Fen", "Ёлки")


def regions(pairs="", alone=(), **more):
    """From borders such as `a-b b-c`."""
    pairs = [pair.split("-") for pair in pairs.split()] if isinstance(pairs, str) else pairs
    borders = {}
    for one, other in pairs:
        borders[one], borders[other] = (*borders.get(one, ()), other), (*borders.get(other, ()), one)
    return Board("regions", dict.fromkeys([*alone, *borders], "plains"), borders=borders, **more)


def realm(count, form):
    """Rows of regions, like bricks. `form` is deck, borders, points, some (have points) or traced."""
    chance, across = random.Random(count), ceil(sqrt(count * 1.3))
    names = [f"{NAMES[at % len(NAMES)]} {at}" for at in range(count)]
    points, outlines, pairs = {}, {}, []
    for at, name in enumerate(names):
        row, column = divmod(at, across)
        x, y = 70 + 100 * column + 50 * (row % 2), 65 + 90 * row
        sway = 5 if form == "traced" else 24
        points[name] = x + chance.uniform(-sway, sway), y + chance.uniform(-sway, sway)
        corners = ((0, -60), (50, -30), (50, 30), (0, 60), (-50, 30), (-50, -30))
        outlines[name] = tuple((x + right, y + down) for right, down in corners)
        for right, down in ((1, 0), (row % 2, 1), (row % 2 - 1, 1)):
            other = at + right + down * across
            if 0 <= column + right < across and other < count and chance.random() < 0.9:
                pairs.append((name, names[other]))
    placed = {"points": points, "traced": points, "some": dict(list(points.items())[::3])}.get(form, {})
    board = regions(
        pairs * (form != "deck"), names, points=placed, outlines=outlines if form == "traced" else {}
    )
    kinds = ["plains", "plains", "forest", "hills", "marsh", "mountains"]
    board.terrain.update({name: chance.choice(kinds) for name in names[1:]})
    return board


def painting(width, height, colour=lambda x, y: (200, 0, 200), anchors=()):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(colour(x, y)) for x in range(64)) for y in range(64))
    head = chunk(b"IHDR", struct.pack(">IIBBBBB", 64, 64, 8, 2, 0, 0, 0))
    data = b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return Picture(data, "image/png", width, height, anchors)


def campaign_on(board, preset="territories", picture=None, settings=()):
    table, rules = Table(), read_rules(preset, list(settings), InputFiles())
    table.campaign.record(Request(New("Marches", "00000000", rules, board, picture=picture)))
    return table


def contested(board, picture=None):
    """Red and Blue each hold a tile, Red's with a shrine, and play for the third."""
    first, second, third, *_ = board.terrain
    table = campaign_on(board, picture=picture, settings=["buildings.shrine={}"]).play("join Red\njoin Blue")
    table.play(f'set-tile "{first}" --owner Red --building shrine --reason x')
    return table.play(f'set-tile "{second}" --owner Blue --reason x\nchallenge Red Blue --tile "{third}"')
