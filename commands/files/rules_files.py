"""Read and write rules files: a preset, an example, or a club's own with `extends`, and each `--set`."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from pathlib import Path

from msgspec import to_builtins

import campaigns
from commands.files.text import InputFiles, read_text
from commands.rules.referee import finish_rules
from commands.settings.overlay import BadSettings, Draft, apply_setting, check_nesting, overlay, split_setting
from commands.settings.toml_text import IN_ORDER, differences, inline, to_toml
from ledger import limits
from ledger.errors import BadInput, LedgerError, Problems, SettingError
from ledger.schema.games import GAME_SECTIONS, Rulebook
from ledger.schema.ids import NONE
from ledger.storage.files import already_there, check_name, draft_of, publish, write_synced
from ledger.words.text import (
    DASHES,
    find,
    has_any_phrase,
    key,
    listing,
    nearest,
    one_line,
    plain,
    printable,
    quoted,
)

SHIPPED = {
    **{name: campaigns.FOLDER / "examples" / f"{name}.toml" for name in campaigns.EXAMPLES},
    **{name: campaigns.FOLDER / "presets" / f"{name}.toml" for name in campaigns.PRESETS},
}
_WHOLE = "# The rules in force."  # heads a file that needs no preset
_STRING_OR_COMMENT = re.compile(
    r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|\#.*)|[“„«]([^”“»\n]*)[”“»]|‘([^’\n]*)’|([^"'#“„«‘]+)"""
)


def map_beside(rules: Path) -> Path:
    """Return the path at which a rules file would keep a map of its own."""
    return rules.parent / f"{rules.stem}.map.csv"


def map_of(rules: Path) -> Path | None:
    return map_beside(rules) if map_beside(rules).is_file() else None


def catalogue() -> str:
    """List the presets, and the examples with the titles from their first lines."""
    titles = {name: SHIPPED[name].read_text("utf-8").partition("\n")[0] for name in campaigns.EXAMPLES}
    lines = (f"  {name}: {title.partition(': ')[2]}" for name, title in titles.items())
    return "\n".join(["The examples are:", *lines, f"The presets are {listing(campaigns.PRESETS)}."])


def find_example(name: str) -> Path:
    """Find an example or a preset by name."""
    if found := find(name, SHIPPED):
        return SHIPPED[found]
    guess = f"Did you mean {near}? " if (near := nearest(name, SHIPPED)) else ""
    raise BadInput(f"There is no example called {quoted(name)}.", guess + catalogue())


def write_rules(path: Path, text: str, map_file: Path | None) -> list[Path]:
    """Write the rules and their map, or neither if a name is taken."""
    if path.suffix.lower() != ".toml":
        raise BadInput(f"{path} is no name for a rules file, which ends in .toml.", "Try --out club.toml")
    check_name(path)
    files = {path: text.encode()} | ({map_beside(path): map_file.read_bytes()} if map_file else {})
    if taken := next(filter(os.path.lexists, files), None):
        raise already_there(taken)
    for name, data in files.items():
        try:
            with draft_of(name) as draft:
                write_synced(draft, data)
                publish(draft, name)
        except OSError as error:
            hint = "Check that its folder exists, and that you may write there."
            raise BadInput(f"{name} can't be written: {error.strerror}.", hint) from None
    return list(files)


@cache
def _preset(name: str) -> Draft:
    """Read a preset or an example, with all that it extends. The draft is shared, so it must not be changed."""
    layer = tomllib.loads(SHIPPED[name].read_text("utf-8"))
    parent = layer.pop("extends", None)
    return overlay(_preset(parent) if parent else {}, layer)


def _mend(match: re.Match[str]) -> str:
    """Undo a chat's or a word processor's changes to TOML, outside of proper strings."""
    if match[1]:
        return match[1]
    if match[4] is None:
        return inline(match[2] or match[3] or "")
    bare = re.sub(f"[{DASHES}]", "-", re.sub(r"[^\S\n]|\u200b", " ", match[4]))
    bare = re.sub(r"(?i)\b(true|false)\b", lambda word: word[0].lower(), bare)
    return re.sub(r"[^\W\d][\w-]*", lambda word: word[0] if word[0].isascii() else inline(word[0]), bare)


def parse_rules(text: str, path: Path) -> Draft:
    try:
        check_nesting(text)
        dots = max(line.partition("=")[0].partition("#")[0].count(".") for line in text.split("\n"))
        limits.check(dots, 200, "dots in a key", "Shorten it.")
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_STRING_OR_COMMENT.sub(_mend, text))
    except BadInput as error:
        raise error.at(str(path)) from None
    except (ValueError, RecursionError) as error:
        place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
        number = int(place[1]) if place else None
        lines = text.split("\n")[number - 1 : number] if number else []
        faulty_line = "".join(f"\n  {printable(line.strip()[:120])}" for line in lines)
        raise BadInput(
            f"{path} is not valid TOML: {str(error)[:200]}.{faulty_line}",
            'Write key = value under a [section], with text in "quotes" and # before a title or comment.\n'
            "A formula is text too, and a quote within it is a single one: \"has('Old Wound')\".",
        ).on_line(path, number) from None


def _with_games(draft: Draft, layer: Draft) -> Draft:
    """Add the preset's settings, tracks and tables, but no score rows, for each game that `layer` starts."""
    for game in GAME_SECTIONS:
        section = find(game, layer)
        if section and isinstance(layer[section], dict) and not draft.get(game):
            preset = _preset(game)
            shared = {part: preset.get(part, {}) | (draft.get(part) or {}) for part in ("tracks", "tables")}
            draft = draft | shared | {game: preset[game]}
    return draft


def _line_of(setting: str, words: str, text: str) -> int | None:
    """Find the line that best matches a dotted key, or the first after it that has the `words`."""
    wanted, section, best = re.sub(r"\[\d+\]", "", key(setting)).split("."), [], (0, 0)
    for number, line in enumerate(text.split("\n"), 1):
        keys = line.partition("#")[0].partition("=")[0]
        named = [key(word) for word in re.findall(r"[\w -]+", keys) if word.strip()]
        if line.lstrip().startswith("["):
            section, named = named, []
        path = [*section, *named]
        if path == wanted[: len(path)] or path[: len(wanted)] == wanted:
            best = max(best, (min(len(path), len(wanted)), -number))
    lines = enumerate(text.split("\n")[-best[1] - 1 :], -best[1]) if words else ()
    exact = (number for number, line in lines if words in plain(line) and not line.lstrip().startswith("#"))
    return next(exact, -best[1]) if best[0] else None


class _Source:
    """Reads a preset, an example or a file, with all that it extends."""

    def __init__(self, name: str, inputs: InputFiles, base: Draft, depth: int = 0) -> None:
        self.path, self.text = inputs.path(name), ""
        self.map: Path | None = None
        self.switched_off: dict[str, str] = {}  # each setting that a file drops, with that file and line
        if shipped := find(name, campaigns.PRESETS if self.path.is_file() else SHIPPED):
            self.draft, self.map = _preset(shipped), map_of(SHIPPED[shipped])
            if not depth and (namesake := inputs.path(f"{name}.toml")).is_file():
                inputs.remarks.append(
                    f"Warning: {shipped} means the built-in rules. For your own file, give {namesake.name}."
                )
            return
        if not self.path.suffix and not self.path.is_file():
            near = nearest(name, SHIPPED)
            choices = listing([*campaigns.PRESETS, *campaigns.EXAMPLES], "or")
            hint = f"Did you mean {near}?" if near else f"Give {choices}, or a .toml file."
            raise BadInput(f"There is no preset or rules file called {quoted(name)}.", hint)
        limits.check(depth, limits.NESTING, "levels of nesting", "Does a rules file extend itself?")
        self.text = read_text(self.path, inputs, limits.RULES_BYTES)
        layer = parse_rules(self.text, self.path)
        if parent := find("extends", layer):
            beside = InputFiles(self.path.parent, inputs.encoding, remarks=inputs.remarks)
            extended = _Source(str(layer.pop(parent)).strip(), beside, base, depth + 1)
            base, self.map, self.switched_off = extended.draft, extended.map, extended.switched_off
        elif not layer:
            raise BadInput(f"{self.path} holds no rules.", 'Start it with a line such as: extends = "empires"')
        elif not base and not self.text.startswith(_WHOLE):
            inputs.remarks.append(
                f"{self.path.name} extends no preset, so it has only its own calendar and score."
            )
        dropped: list[str] = []
        try:
            self.draft = overlay(_with_games(base, layer), layer, switched_off=dropped)
        except LedgerError as error:
            faults = error.with_faults_of(finish_rules) if isinstance(error, BadSettings) else error
            raise self._located(faults) from None
        self.switched_off |= {setting: self._place(setting) for setting in dropped}
        if not parent:
            self._take_order_of(layer)
        self.map = map_of(self.path) or self.map

    def _take_order_of(self, layer: Draft) -> None:
        """Order the rules as the file does, so that one added to an edited copy runs where it was put."""
        for section in IN_ORDER:
            written, rules = layer.get(find(section, layer) or ""), self.draft.get(section)
            if rules and isinstance(written, dict):
                places = {key(name): place for place, name in enumerate(written)}
                in_file = (name for name in rules if key(name) in places)
                named = iter(sorted(in_file, key=lambda name: places[key(name)]))
                order = [next(named) if key(name) in places else name for name in rules]
                self.draft[section] = {name: rules[name] for name in order}

    def _line(self, setting: str, words: str) -> int | None:
        """Find the line of a setting, which may be under [trigger.x] for [triggers.x]."""
        return _line_of(setting, words, self.text) or _line_of(setting.replace("s.", ".", 1), words, self.text)

    def _place(self, setting: str, words: str = "") -> str:
        line = self._line(setting, words)
        return f"{self.path}, line {line}" if line else str(self.path)

    def _locate(self, error: LedgerError) -> LedgerError:
        """Add the file and the line. An error that names what is switched off gets that line too."""
        if not isinstance(error, SettingError):
            return error.at(str(self.path))
        place = self._place(error.key, error.text)
        for setting, switch in self.switched_off.items():
            if has_any_phrase(error.message.replace(error.key, "", 1), (setting.rpartition(".")[2],)):
                is_own = place != str(self.path) and error.text and error.text in plain(self.text)
                need = error.at(place).message if is_own else error.message
                return BadInput(f"{switch}: {setting} is switched off, but still needed. {need}", error.hint)
        return error.at(place).on_line(self.path, self._line(error.key, error.text))

    def _located(self, error: LedgerError) -> Problems:
        return Problems([self._locate(each) for each in Problems([error]).errors])

    def finish(self, settings: Sequence[str]) -> Rulebook:
        draft = reduce(apply_setting, settings, _games_for(self.draft, settings))
        try:
            return finish_rules(draft)
        except LedgerError as error:
            raise (self._located(error) if self.text else error) from None


def _games_for(draft: Draft, settings: Sequence[str]) -> Draft:
    for keys, value in map(split_setting, settings):
        draft = _with_games(draft, {keys[0]: {} if len(keys) > 1 else value})
    return draft


def read_rules(name: str, settings: Sequence[str], inputs: InputFiles) -> Rulebook:
    return _Source(name, inputs, {}).finish(settings)


def with_settings(rules: Rulebook, settings: Sequence[str]) -> Rulebook:
    """Apply each `--set` to rules that a ledger holds."""
    draft = reduce(apply_setting, settings, _games_for(to_builtins(rules), settings))
    return finish_rules(draft) if settings else rules


def own_map(name: str, inputs: InputFiles) -> Path | None:
    """Find the map that comes with the rules, or with those that they extend."""
    return _Source(name, InputFiles(inputs.folder, inputs.encoding), {}).map


def rule_changes(
    rules: Rulebook, name: str | None, settings: Sequence[str], inputs: InputFiles
) -> tuple[str, ...]:
    """Express a change as bare settings, so that it can be judged again without its file."""
    current = to_builtins(rules)
    wanted = to_builtins(_Source(name, inputs, current).finish(())) if name else current
    return (*differences(current, _games_for(wanted, settings)), *map(one_line, settings))


def rules_file(rules: Rulebook) -> str:
    """Write the rules as a file that reads back the same."""
    draft = to_builtins(rules)
    draft = _unset(_with_games({}, draft), draft)
    heading = f'{_WHOLE} Edit a copy, then: campaign change-rules FILE --reason "why"\n'
    heading += '# A line that you delete keeps its value: to drop it, set it to "none".\n\n'
    return heading + to_toml({name: value for name, value in draft.items() if value not in (None, {})})


def _unset(brought: Draft, draft: Draft, path: str = "") -> Draft:
    """Mark as "none" each setting that a game's section would bring, and that these rules lack."""
    merged = dict(draft)
    for name, value in brought.items():
        if name not in draft:
            merged[name] = NONE
        elif isinstance(value, dict) and isinstance(draft[name], dict) and path != "tables":
            merged[name] = _unset(value, draft[name], name)
    return merged


def house_numbers(rules: Rulebook, preset: str) -> Iterator[tuple[str, str]]:
    """Yield the section and the setting of each preset line marked [house] whose value still stands."""
    defaults, current, section = _preset(preset), to_builtins(rules), ""
    for line in SHIPPED[preset].read_text("utf-8").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif line.endswith("[house]") and not line.startswith("#"):
            setting = line.partition("#")[0].strip()
            default, value = defaults, current
            for step in (*section.split("."), setting.partition(" ")[0]):
                default, value = default[step], (value or {}).get(step)
            if default == value:
                yield section, setting
