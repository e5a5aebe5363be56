"""Chooses a terrain's colour and sign by the words in its name, and the signs of a club's buildings."""

import re
from collections.abc import Iterable
from itertools import chain, count
from zlib import crc32

from msgspec import Struct

from ledger.schema.games import Rulebook
from ledger.schema.land.events import BUILDINGS
from ledger.words.language import term, terms

# Those of a plain map, of the maps that come with the ledger, and of the preset's impassable ones.
terms("plains", "coast", "sand coast", "desert", "forest", "hills", "marsh", "moor", "mountains")
terms("sea", "ocean", "water", "lake")


class Look(Struct, frozen=True):
    kind: str
    sign: str  # for the terminal
    fill: str
    barred: bool = False


WATER = Look("water", "~~", "#b4d3e4", True)
_LOOKS = {
    "sea ocean water lake море озеро вода": WATER,
    "mountain moutain volcano peak cliff гор": Look("mountain", "/\\", "#d2cbc3"),
    "forest wood jungle tree fir лес": Look("forest", "&&", "#c6dab0"),
    "swamp marsh wetland bog fen болот": Look("marsh", ",,", "#c9d6c3"),
    "hill highland холм": Look("hills", "nn", "#e0d3ac"),
    "desert sand dune dust waste badland coast beach пустын": Look("desert", "::", "#f1e2b6"),
    "snow ice tundra glacier снег тундр": Look("snow", "**", "#eef2f3"),
    "plain grass field empty meadow open clear открыт равнин степ пол": Look("plains", "", "#ebe9cf"),
}
_OTHER_FILLS = ("#e6d8cb", "#dadfc4", "#d9d5e2", "#e8dfbd", "#cfe0d7", "#e7d2d0", "#dcdcd4", "#d3dbe6")


def look_of(terrain: str, rules: Rulebook) -> Look:
    words = re.findall(r"[^\W_]+", terrain.casefold())
    barred = rules.bars(terrain)
    for stems, look in _LOOKS.items():
        named = any(
            word.startswith(stem) and len(word) <= len(stem) + 4 for stem in stems.split() for word in words
        )
        if named and (look is not WATER or barred):
            return look if look is WATER or not barred else Look(look.kind, "##", "#a9a49c", True)
    if barred:
        return Look("other", "##", "#a9a49c", True)
    seed = int(terrain) if re.fullmatch(r"[0-9]{1,9}", terrain) else crc32(terrain.encode())
    sign = re.sub(r"[^0-9a-zа-я]", "", term(terrain).lower())[:2]
    return Look("other", sign, _OTHER_FILLS[seed % len(_OTHER_FILLS)])


def building_signs(kinds: Iterable[str], length: int, taken: Iterable[str] = ()) -> dict[str, str]:
    """Abbreviate the name of each of a club's own buildings, so that no two signs are the same."""
    signs, used = {}, {each.casefold() for each in taken}
    for kind in dict.fromkeys(kind for kind in kinds if kind not in BUILDINGS):
        letters = "".join(filter(str.isalnum, term(kind)))
        stem = letters[: length - 1]
        choices = (f"{stem}{end}" for end in chain(letters[length - 1 :] or [""], count(2)))
        signs[kind] = next(each for each in choices if each and each.casefold() not in used)
        used.add(signs[kind].casefold())
    return signs
