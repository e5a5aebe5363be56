"""Defines the commands of a club's own rules: actions, units, marks and formulas."""

from collections.abc import Iterable
from typing import Annotated

from commands.app.requests import OwedActions, Work
from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always
from commands.cli.shell.output import as_json, say, warn_of
from commands.cli.shell.parameters import argument, completing, flag, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.rules.core.naming import find_player
from commands.rules.house.actions import action_called, attempts
from commands.rules.house.units import find_unit
from commands.rules.land.naming import find_tile
from commands.settings.house import check_formula
from ledger.errors import BadInput, raise_all
from ledger.schema.house import orders as o
from ledger.schema.ids import ArmyId, PlayerId, TileId, UnitId
from ledger.schema.records import Order
from ledger.words.language import number, phrase, tr
from ledger.words.text import one_line
from projections.state.campaign import State
from projections.state.house.environment import Scope
from projections.state.house.evaluator import LARGEST, Evaluator, as_number
from projections.views.house.in_words.explaining import missing_from_scope, opponents_values, variable_values

verbs = Verbs({"unit": "Add, remove or rename a player's named units."})
HOUSE = "A club's own rules"
_LACKS = {
    "step": phrase("Only empires.step has a tile that is left, so from.has gives 0 here."),
    "opponent": phrase("With no --opponent, a name that needs one gives 0."),
    "tile": phrase("With no --tile, a name that needs one gives 0."),
    "unit": phrase("With no --unit, a name that needs one gives 0."),
    "army": phrase("There is no army here, so a name that needs one gives 0."),
    "battle": phrase("There is no battle here, so a name that needs one gives 0."),
}


def _actions(state: State, typed: dict[str, str]) -> Iterable[str]:
    player, evaluator = state.players.called(typed["player"]), Evaluator(state)
    for name in state.rules.actions:
        if not player or any(each.could_be_done for each in attempts(evaluator, name, player)):
            yield name


def _targets(state: State, typed: dict[str, str]) -> Iterable[str]:
    player, name = state.players.called(typed["player"]), action_called(state, typed["action"])
    tries = attempts(Evaluator(state), name, player) if player and name else []
    targets = (each for attempt in tries for each in attempt.choices() if each)
    kinds = {"army": ArmyId, "unit": UnitId, "opponent": PlayerId}
    return dict.fromkeys(state.names.label(kinds.get(tries[0].action.choose or ""), each) for each in targets)


_ACTIONS, _TARGETS = completing(_actions), completing(_targets)
_MARKS = completing(
    lambda state, typed: dict.fromkeys(text for held in state.marks.held.values() for text in held)
)
UnitArgument = Annotated[UnitId, argument("NAME", "The unit.", p.UNITS)]
MarkText = Annotated[list[str], argument("TEXT", "A few words, such as Wounded.", _MARKS)]
MarkedPlayer = Annotated[
    PlayerId | None, p.player_option("--player", "The player, or whose unit or army it is.")
]
ArmyOption = Annotated[ArmyId | None, option("--army", "ARMY", "One of the player's armies.")]
TileOption = Annotated[TileId | None, p.tile_option("--tile", "A tile.")]


@verbs.recording("do", HOUSE, "do Red annex C4", only=lambda rules: rules.actions, everyday=always)
def do(
    player: PlayerId | None = argument("PLAYER", "Who does it.", p.PLAYERS),
    action: str | None = argument("ACTION", "One of the rules' actions.", _ACTIONS),
    target: list[str] | None = argument("TARGET", "A tile, unit, army or opponent, if it takes one.", _TARGETS),
    owed: bool = flag("--owed", "Do all that are owed and need no choice, with the ledger's dice."),
    dice: p.Faces = None,
) -> Work:
    """Do one of the club's actions (H5)."""
    if owed and (player or dice):
        raise BadInput(
            tr("--owed goes alone, and uses the ledger's dice."), tr("For one action, leave out --owed.")
        )
    if owed:
        return OwedActions()
    if not player or not action:
        raise BadInput(
            tr("`do` needs a player and an action, or --owed."), tr("`campaign status` lists what can be done.")
        )
    return o.Do(player, action, " ".join(target or ()) or None, dice=dice)


@verbs.recording("unit add", HOUSE, 'unit add Red "Old Guard"')
def add_unit(player: p.Player, name: Annotated[str, argument("NAME", "What it is called.")]) -> Order:
    """Add a character, regiment or ship to a player's roster (C18)."""
    return o.AddUnit(player, name)


@verbs.recording("unit remove", HOUSE, 'unit remove Red "Old Guard"')
def remove_unit(player: p.Player, name: UnitArgument) -> Order:
    """Take a unit off the roster. Its history stays (C18)."""
    return o.RemoveUnit(player, name)


@verbs.recording("unit rename", HOUSE, 'unit rename Red "Old Guard" Ironsides')
def rename_unit(
    player: p.Player, name: UnitArgument, new: Annotated[str, argument("NEW", "Its new name.")]
) -> Order:
    """Give a unit another name (C18)."""
    return o.RenameUnit(player, name, new)


def _marking(order: o.Marking) -> Order:
    piece = order.unit or order.army
    if bool(order.player) == bool(order.tile) or (order.unit and order.army) or (piece and order.tile):
        hint = tr("Give --tile TILE; or --player PLAYER, with --unit or --army if it is one of theirs.")
        raise BadInput(tr("A mark is on one player, unit, army or tile (rule C19)."), hint)
    return order


@verbs.recording("mark", HOUSE, "mark Wounded --player Red --unit Ironsides")
def mark(
    text: MarkText,
    player: MarkedPlayer = None,
    unit: p.UnitOption = None,
    army: ArmyOption = None,
    tile: TileOption = None,
) -> Order:
    """Put a few words on a player, unit, army or tile (C19)."""
    return _marking(o.Mark(" ".join(text), player, unit, army, tile))


@verbs.recording("unmark", HOUSE, "unmark razed --tile C4")
def unmark(
    text: MarkText,
    player: MarkedPlayer = None,
    unit: p.UnitOption = None,
    army: ArmyOption = None,
    tile: TileOption = None,
) -> Order:
    """Take a mark off (C19)."""
    return _marking(o.Unmark(" ".join(text), player, unit, army, tile))


@verbs.reading("calc", HOUSE, 'calc "tiles(city) * 2 + wins" --player Red')
def calc(
    view: View,
    formula: Annotated[list[str], argument("FORMULA", "In quotes.")],
    player: Annotated[str, p.player_option("--player", "For whom it is worked out.")],
    opponent: str | None = p.player_option("--opponent", "Without it, the tile's owner."),
    tile: TileOption = None,
    unit: p.UnitOption = None,
) -> None:
    """Try a formula, and see each name's value (H1)."""
    state, text = view.state, one_line(" ".join(formula))
    raise_all(list(check_formula(state.rules, text, "The formula")))
    other = find_player(state, opponent) if opponent else None
    whose = find_player(state, player)
    tile, unit = tile and find_tile(state, tile), unit and find_unit(state, whose, unit)
    scope = Scope(whose, other, tile, unit=unit).with_opponent(state)
    evaluator = Evaluator(state)
    exact, names = evaluator.value(text, scope), variable_values(evaluator, text, scope)
    if not -LARGEST <= exact <= LARGEST:
        raise BadInput(
            tr("The formula comes to more than {most}.", most=number(LARGEST)), tr("Try a smaller part of it.")
        )
    warn_of(*(tr(_LACKS[missing]) for missing in missing_from_scope(evaluator, text, scope)))
    for name in evaluator.compiler.lacking_inside(text):
        warn_of(tr("Inside opponents(…) there are only a player's own names, so {name} gives 0.", name=name))
    if view.json:
        as_json({"value": int(exact) if exact == int(exact) else float(exact), "names": names})
    else:
        for sentence in opponents_values(evaluator, text, whose):
            say(f"  {sentence}", hang=2)
        for name, value in names.items():
            if name != text:
                say(f"  {name} = {value}")
        say(f"{text} = {as_number(exact)}", bold=True)
