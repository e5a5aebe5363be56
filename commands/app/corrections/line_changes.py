"""Tells what a corrected line changes that its sentence doesn't: settings, the map, and options left out."""

from collections.abc import Iterator, Mapping

from msgspec import structs, to_builtins

from commands.settings.overlay import Draft
from commands.settings.toml_text import IN_ORDER, differences, inline
from ledger.boards.board import Board, tile_word
from ledger.schema.core.events import RulesChanged, Started
from ledger.schema.core.orders import ChangeRules, New
from ledger.schema.entries import Step
from ledger.schema.games import Rulebook
from ledger.schema.ids import TileId, translated
from ledger.schema.land.orders import ChangeMap
from ledger.schema.records import Order
from ledger.storage.history import History
from ledger.words.text import counted, some
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.state.land.picture import picture_in
from projections.views.core.lines import BLANK, shell_word

_NEVER_DROPPED = {
    "dice",  # kept
    *("winner", "draw", "unplayed", "lost"),  # one way of giving a result replaces another
    *("teams", "returning", "arranged", "sizes"),  # not typed as options
    *("settings", "board", "picture"),  # compared by their content
}


def _rules_after(step: Step, before: Rulebook) -> Rulebook:
    events = step.standing_events
    return next((each.rules for each in events if isinstance(each, Started | RulesChanged)), before)


def _settings(old: Draft, new: Draft, path: str = "") -> Iterator[str]:
    for name in old | new:
        was, now = old.get(name), new.get(name)
        if isinstance(was, dict) and isinstance(now, dict):
            yield from _settings(was, now, f"{path}{name}.")
            kept = [each for each in was if each in now]
            if not path and name in IN_ORDER and kept != [each for each in now if each in was]:
                yield f"{name}: in another order"
        elif (was is None and isinstance(now, dict)) or (now is None and isinstance(was, dict)):
            yield f"{path}{name}: {'added' if was is None else 'taken away'}"
        elif was != now:
            shown = ("unset" if value is None else inline(value) for value in (was, now))
            yield f"{path}{name}: {' → '.join(shown)}"


def _map(old: Board | None, new: Board | None) -> Iterator[str]:
    if old == new:
        return
    sizes = (counted(len(each.terrain), tile_word(each)) if each else "none" for each in (old, new))
    yield f"The map: {' → '.join(sizes)}"
    if not old or not new:
        return
    if old.layout != new.layout:
        yield f"Its layout: {old.layout} → {new.layout}"
    both = [tile for tile in new.terrain if tile in old.terrain]

    def differing(was: Mapping[TileId, object], now: Mapping[TileId, object]) -> list[TileId]:
        return [tile for tile in both if was.get(tile) != now.get(tile)]

    listed = {
        "Gone from it": [tile for tile in old.terrain if tile not in new.terrain],
        "New on it": [tile for tile in new.terrain if tile not in old.terrain],
        "Other terrain": differing(old.terrain, new.terrain),
        "Other borders": [
            tile for tile in both if set(old.borders.get(tile, ())) != set(new.borders.get(tile, ()))
        ],
        "Other names": differing(old.labels, new.labels),
        "Other tags": differing(old.tags, new.tags),
        "Other positions": differing(old.points, new.points),
        "Other outlines": differing(old.outlines, new.outlines),
    }
    yield from (f"{what}: {some(tiles)}" for what, tiles in listed.items() if tiles)


def line_changes(old: Step, new: Step, rules: Rulebook) -> list[str]:
    """Name each change to the settings, and in entry 1 to the name, the map and the picture.

    `rules` are those in force before the entry.
    """
    said = []
    if isinstance(old.order, New) and isinstance(new.order, New):
        if old.order.name != new.order.name:
            said.append(f"The name: {old.order.name} → {new.order.name}")
        said += _map(old.order.board, new.order.board)
        was, now = picture_in(old), picture_in(new)
        if was != now:
            said.append(f"The picture is {'replaced' if was and now else 'added' if now else 'taken away'}")
    if (before := _rules_after(old, rules)) is not (after := _rules_after(new, rules)):
        said += _settings(to_builtins(before), to_builtins(after))
    return said


def _dropped_settings(old: Step, new: Step, rules: Rulebook) -> list[str]:
    """List the old line's --rules and --set options that the new one has neither kept nor changed."""
    before, after = _rules_after(old, rules), _rules_after(new, rules)
    if isinstance(new.order, New):
        from commands.app.opening_line import nearest_rules  # slow to import, and only entry 1 needs it

        (preset, made), (new_preset, remade) = nearest_rules(before), nearest_rules(after)
    else:
        preset = new_preset = BLANK
        made, remade = (tuple(differences(to_builtins(rules), to_builtins(each))) for each in (before, after))
    changed = {each.partition("=")[0] for each in differences(to_builtins(after), to_builtins(before))}
    dropped = changed - {each.partition("=")[0] for each in remade}
    options = [f"--set {shell_word(each)}" for each in made if each.partition("=")[0] in dropped]
    return options if preset in (new_preset, BLANK) else [f"--rules {preset}", *options]


def _dropped_options(old: Order, new: Order) -> Iterator[str]:
    """List the options that the old order had, and that are back at their defaults in the new one."""
    for field in structs.fields(old)[old.positional :]:
        was, now = getattr(old, field.name), getattr(new, field.name)
        flag = f"--{field.encode_name.replace('_', '-')}"
        if field.name in _NEVER_DROPPED or was == field.default:
            continue
        if isinstance(was, dict):
            yield from (f"{flag} {shell_word(f'{key}={was[key]}')}" for key in was if key not in (now or ()))
        elif now == field.default:
            values = was if isinstance(was, tuple) else (was,)
            yield from (flag if each is True else f"{flag} {shell_word(str(each))}" for each in values)


def left_out(old: Step, new: Step, rules: Rulebook, names: Names) -> list[str]:
    """Warn of what the old line had and its replacement doesn't. Its date, note, dice and source are kept."""
    if old.struck or type(old.order) is not type(new.order):
        return []
    dropped = list(_dropped_options(translated(old.order, names.label), new.order))
    if isinstance(old.order, New | ChangeRules):
        dropped += _dropped_settings(old, new, rules)
    if old.force and not new.force:
        dropped.append(f"--force {shell_word(old.force)}")
    if not dropped:
        return []
    options = " ".join(dropped)
    return [f"A new line replaces the whole of the old one, so entry {old.number} no longer has: {options}"]


def map_given_by(step: Step | None) -> Board | None:
    return step.order.board if step and not step.struck and isinstance(step.order, New | ChangeMap) else None


def map_given_again(history: History, anchor: int) -> Iterator[str]:
    """Warn that a corrected map holds only until a later entry gives the whole map again."""
    start = history.timeline.index(anchor)
    later = (history.step(history.timeline[at]) for at in history.places_of("change-map") if at > start)
    if step := next(filter(map_given_by, later), None):
        yield (
            f"Entry {step.number} gives the whole map again, so the corrected map holds only until then. "
            "To mend today's map too, use change-map."
        )


def lost_with_the_start(before: State, after: State, has_another_map: bool) -> str | None:
    """Warn if a correction of entry 1 loses players, or land that somebody holds."""
    sheets = before.players.sheets
    players = [sheets[player].name for player in sheets if player not in after.players.sheets]
    land = [tile for tile in before.land.owners if tile not in after.land.board.terrain]
    losses = [f"{what} ({some(lost)})" for what, lost in (("PLAYERS", players), ("LAND", land)) if lost]
    if not losses:
        return None
    warning = f"This correction of entry 1 LOSES {' and '.join(losses)}, with all that they took part in."
    if not has_another_map:
        return warning
    return (
        f"{warning}\nTo mend the map with nothing lost, leave entry 1 as it was, and use:\n"
        '  campaign change-map FILE --rename OLD=NEW --reason "why"'
    )
