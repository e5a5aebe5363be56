"""Merges a club's settings into a rulebook, and checks each against its type."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from ledger import limits
from ledger.errors import BadInput, LedgerError, Problems, SettingError
from ledger.schema.games import Rulebook
from ledger.schema.ids import NONE
from ledger.words.text import (
    NameIndex,
    clean_name,
    clean_note,
    find,
    key,
    listing,
    nearest,
    plain,
    quoted,
    suggestion,
)

Draft = dict[str, Any]  # a rulebook as plain data, not yet checked
_ALSO_CALLED = {"when": "on", "condition": "if", "then": "do", "effect": "do", "effects": "do", "price": "cost"}
_SWITCHABLE = ("tracks", "units.tracks", "tables", "triggers", "actions")  # where NAME = false drops NAME

_SAME_AS = {
    "victory": "win", "defeat": "loss", "lose": "loss", "tie": "draw", "game": "battle", "match": "battle",
    "round": "turn", "beginning": "start", "my": "own", "player": "opponent", "enemy": "opponent",
    "territory": "tile", "region": "tile", "hex": "tile",
}  # fmt: skip


@cache
def _schema() -> Any:
    from msgspec.inspect import type_info

    return type_info(Rulebook)


def _shape(info: Any) -> tuple[str, Any]:
    """Return the name and description of the type that a key takes. Of a union, take the last and widest."""
    if options := getattr(info, "types", None):
        info = [each for each in options if type(each).__name__ != "NoneType"][-1]
    return type(info).__name__, info


def _items(text: str) -> list[str]:
    """Split a list at the commas that aren't inside a formula's brackets."""
    items, depth = [""], 0
    for letter in text.strip("[]"):
        depth = max(0, depth + {"(": 1, ")": -1}.get(letter, 0))
        if letter == "," and not depth:
            items.append("")
        else:
            items[-1] += letter
    return [word for each in items if (word := each.strip())]


def _likely_choice(text: str, choices: tuple[str, ...]) -> str | None:
    """Find the choice that a text means, even in other words: "start of each turn" is turn-start."""
    words = {_SAME_AS.get(word, word) for word in re.findall(r"\w+", key(text))}
    within = [each for each in choices if set(re.findall(r"\w+", each)) <= words]
    return max(within, key=len) if within else nearest(text, choices)


class BadSettings(Problems):
    """Reports the settings that couldn't be merged, and holds the draft that the others make."""

    def __init__(self, errors: list[LedgerError], draft: Draft) -> None:
        super().__init__(errors)
        self.draft = draft

    def with_faults_of(self, finish: Callable[[Draft], object]) -> Problems:
        """Add the errors that `finish` finds in the draft, but for those that ours cause (H9)."""
        keys = [each.key for each in self.errors if isinstance(each, SettingError)]
        try:
            finish(self.draft)
        except LedgerError as error:
            found = (each for each in Problems([error]).errors if isinstance(each, SettingError))
            own = (each for each in found if each.text or not any(f.startswith(each.key) for f in keys))
            return Problems([*self.errors, *own])
        return self


class _Overlay:
    def __init__(self, whole_tables: bool, switched_off: list[str]) -> None:
        self.whole_tables, self.switched_off = whole_tables, switched_off
        self.errors: list[LedgerError] = []

    def lay(self, base: Any, value: Any, info: Any, path: str) -> Any:
        """Merge a value into `base`. `info` is msgspec's description of the setting at `path`."""
        kind, info = _shape(info)
        if kind in ("StructType", "DictType"):
            if isinstance(value, dict):
                return self._section(dict(base or {}), value, info, path)
            if path.endswith(".cost"):
                raise self._wrong(path, value, "each track with its amount, as in cost = { gold = 3 }")
            named = kind == "DictType" and _shape(info.value_type)[0] == "StructType"
            raise self._wrong(path, value, f"a section, such as [{path}{'.NAME' if named else ''}]")
        if kind == "VarTupleType":
            if isinstance(value, str):  # a shell has eaten the quotes of ["sea", "lake"]
                value = [value] if path.endswith(".do") and not value.startswith("[") else _items(value)
            if not isinstance(value, list | tuple):
                raise self._wrong(path, value, "a list in [square brackets]")
            return [self.lay(None, each, info.item_type, f"{path}[{at}]") for at, each in enumerate(value, 1)]
        return self._scalar(value, kind, info, path)

    def _section(self, section: Draft, layer: Draft, info: Any, path: str) -> Draft:
        fields = {field.encode_name: field.type for field in getattr(info, "fields", ())}
        names = NameIndex(section)
        for word, value in layer.items():
            try:
                if path in _SWITCHABLE and isinstance(value, bool | str) and key(str(value)) == "false":
                    self._switch_off(section, word, path)
                    continue
                name = self._field(word, fields, path) if fields else names.add(self._name(word))
                if value is None or (isinstance(value, str) and key(value) == NONE and name != "text"):
                    section.pop(name, None)
                    continue
                base = None if path == "tables" and self.whole_tables else section.get(name)
                inner = fields[name] if fields else info.value_type
                section[name] = self.lay(base, value, inner, f"{path}.{name}".lstrip("."))
            except SettingError as error:
                self.errors.append(error)
            except BadInput as error:
                self.errors.append(SettingError(f"{path}: {error.message}", error.hint, f"{path}.{word}"))
        return section

    def _switch_off(self, section: Draft, word: str, path: str) -> None:
        if not (name := find(word, section)):
            hint = suggestion(word, section) if section else "Leave it out."
            raise SettingError(f"There is no {path}.{clean_name(word)} to switch off.", hint, f"{path}.{word}")
        del section[name]
        self.switched_off.append(f"{path}.{name}")

    def _field(self, word: str, fields: Draft, path: str) -> str:
        """Find the setting that a key names, whatever its case and whether it has spaces or hyphens."""
        if name := find(re.sub("[- ]", "_", plain(word)), fields):
            return name
        full = f"{path}.{word}".lstrip(".")
        meant = find(_ALSO_CALLED.get(key(word), ""), fields) or nearest(word, fields, 0.85)
        error = SettingError(f"There is no setting {quoted(full)}.", suggestion(meant or word, fields), full)
        if not meant:
            raise error
        self.errors.append(error)
        return meant  # so that what it holds is checked in the same round

    def _name(self, word: str) -> str:
        name = clean_name(word)
        if re.search(r"[.=,+]", name):
            raise BadInput(f"{quoted(name)} can't be a name here.", "Leave out . = , and +")
        return name

    def _scalar(self, value: Any, kind: str, info: Any, path: str) -> Any:
        if kind == "BoolType":
            if key(str(value)) not in ("true", "false"):
                raise self._wrong(path, value, "true or false")
            return key(str(value)) == "true"
        if kind == "LiteralType":
            if not (chosen := find(str(value), info.values)):
                choices = listing(map(quoted, info.values), "or")
                if isinstance(value, list):
                    raise SettingError(f"{path} takes one word, not a list.", f"Give {choices}.", path)
                near = _likely_choice(str(value), info.values)
                raise self._wrong(path, value, choices, f"Did you mean {quoted(near)}? " if near else "")
            return chosen
        if kind == "StrType":
            if type(value) is float:  # a bare number may stand for a formula
                value = format(Decimal(repr(value)), "f")
            if type(value) not in (str, int):
                raise self._wrong(path, value, "text in quotes")
            return clean_note(str(value)) if str(value).strip() else ""
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,12}", plain(value)):
            value = int(plain(value))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        allowed = (int,) if kind == "IntType" else (int, float)
        if type(value) not in allowed or not info.ge <= value <= info.le:
            number = "a whole number" if kind == "IntType" else "a number"
            raise self._wrong(path, value, f"{number} from {info.ge:,} to {info.le:,}")
        return value

    def _wrong(self, path: str, value: Any, wanted: str, guess: str = "") -> SettingError:
        shown = "that number" if isinstance(value, int) and abs(value) > 10**30 else quoted(str(value))
        return SettingError(f"{path} can't be {shown}.", f"{guess}Give {wanted}.", path)


def overlay(
    base: Draft, layer: Draft, whole_tables: bool = True, switched_off: list[str] | None = None
) -> Draft:
    """Merge a layer into a draft. Sections merge, a table replaces the one of its name, and "none" unsets.

    The settings that the layer drops with `false` are added to `switched_off`. Their score rows go too.
    """
    laying = _Overlay(whole_tables, [] if switched_off is None else switched_off)
    draft: Draft = laying.lay(base, layer, _schema(), "")
    for setting in laying.switched_off:
        section, _, name = setting.rpartition(".")
        is_gone = (section == "tracks" or setting == "tables.mines") and not find(name, draft.get("counts", {}))
        if is_gone and "score" in draft:
            draft["score"] = {row: points for row, points in draft["score"].items() if key(row) != key(name)}
    if laying.errors:
        raise BadSettings(laying.errors, draft)
    return draft


def check_nesting(text: str) -> None:
    """Refuse brackets that nest too deep, before a recursive parser sees them."""
    depth = deepest = 0
    for bracket in re.findall(r"[][{}]", re.sub(r'"(?:[^"\\\n]|\\.)*+"?', "", text)):
        depth = max(0, depth + (1 if bracket in "[{" else -1))
        deepest = max(deepest, depth)
    limits.check(deepest, limits.NESTING, "levels of nesting", "Take out the extra brackets.")


def split_setting(setting: str) -> tuple[list[str], Any]:
    """Split KEY=VALUE into the key's parts and the value, which is text unless it reads as TOML."""
    import tomllib

    path, equals, text = setting.partition("=")
    if not equals or not path.strip():
        message = f"{quoted(setting)} is not a setting."
        raise BadInput(message, "Write --set KEY=VALUE, such as calendar.seasons=2.")
    check_nesting(text)
    keys = [each.strip().strip('"') for each in path.split(".")]
    limits.check(len(keys), limits.NESTING, "levels of nesting", "Shorten the key.")
    try:
        return keys, tomllib.loads(f"value = {' '.join(text.splitlines())}")["value"]
    except (ValueError, RecursionError):
        return keys, text.strip()


def apply_setting(draft: Draft, setting: str) -> Draft:
    keys, layer = split_setting(setting)
    for each in reversed(keys):
        layer = {each: layer}
    return overlay(draft, layer, whole_tables=len(keys) < 3)
