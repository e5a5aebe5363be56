"""Defines the commands of the monastery game."""

from typing import Annotated, Literal

from commands.cli.shell import parameters as p
from commands.cli.shell.audiences import always
from commands.cli.shell.output import as_json, paint
from commands.cli.shell.parameters import argument, choice, choice_option, completing, flag, option
from commands.cli.shell.reading import View
from commands.cli.verbs import Verbs
from commands.rules.core.naming import find_player
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import orders as o
from ledger.schema.monastery.events import Back, Element
from ledger.schema.records import Order
from projections.state.campaign import State
from projections.views import queries

MONASTERY = "Record the monastery game"
verbs = Verbs(
    {
        "mission": "Draw, play and give Mission cards.",
        "disciple": "Add, train, promote and remove disciples.",
        "fight": "Open and close a fight on the stage.",
        "stage": "Play out the open fight, and show it.",
    },
    only=lambda rules: rules.monastery,
)


def _disciples(state: State, typed: dict[str, str]) -> list[str]:
    house = state.monastery[find_player(state, typed["player"])]
    return [state.names.label(DiscipleId, each) for each in house.disciples]


_DECKS = completing(lambda state, typed: list(state.rules.monastery.decks) if state.rules.monastery else [])

Disciple = Annotated[DiscipleId, argument("N", "The disciple's number.", completing(_disciples))]
CellArgument = Annotated[str, argument("CELL", "A cell of the stage, such as C3.")]
OccupiedCell = Annotated[
    str, argument("CELL", "Where it stands.", completing(lambda state, typed: list(state.stage.cells)))
]
Trap = Annotated[Back | None, choice_option("--trap", "The back of a trap, the first time that it springs.")]
ByPlayer = Annotated[PlayerId, p.player_option("--by", "Whose card does it.")]
EffectOption = Annotated[
    str | None, option("--effect", "EFFECT", "Its back, when first seen: glory+2, qi-1,quan+1 or none.")
]


@verbs.recording("mission draw", MONASTERY, "mission draw Crane first", everyday=always)
def mission_draw(player: p.Player, deck: Annotated[str, argument("DECK", "Such as first.", _DECKS)]) -> Order:
    """Draw a Mission into a player's hand (M2)."""
    return o.MissionDraw(player, deck)


@verbs.recording("mission play", MONASTERY, "mission play Crane", everyday=always)
def mission_play(player: p.Player, failed: bool = flag("--failed", "It leaves the game instead.")) -> Order:
    """Play a Mission from the hand to the discard (M2)."""
    return o.MissionPlay(player, failed)


@verbs.recording("mission give", MONASTERY, "mission give Crane Tiger")
def mission_give(
    player: p.Player, other: Annotated[PlayerId, argument("OTHER", "Who receives it.", p.PLAYERS)]
) -> Order:
    """Pass a Mission from one hand to another (M2)."""
    return o.MissionGive(player, other)


@verbs.recording("disciple add", MONASTERY, 'disciple add Crane --card "The Pilgrim"', everyday=always)
def disciple_add(player: p.Player, card: str | None = option("--card", "TEXT", "The Dao card.")) -> Order:
    """Add a disciple from a card. Achievements bring their own (M4)."""
    return o.DiscipleAdd(player, card)


@verbs.recording("disciple train", MONASTERY, "disciple train Crane 1", everyday=always)
def disciple_train(player: p.Player, disciple: Disciple) -> Order:
    """Raise a disciple by a level, at home (M4)."""
    return o.DiscipleTrain(player, disciple)


@verbs.recording("disciple promote", MONASTERY, "disciple promote Crane 1", everyday=always)
def disciple_promote(player: p.Player, disciple: Disciple) -> Order:
    """Make a disciple a fighter, with the bonus for its level (M4)."""
    return o.DisciplePromote(player, disciple)


@verbs.recording("disciple remove", MONASTERY, "disciple remove Crane 1")
def disciple_remove(player: p.Player, disciple: Disciple) -> Order:
    """Send a disciple away for good. The others keep their numbers (M4)."""
    return o.DiscipleRemove(player, disciple)


@verbs.recording("travel", MONASTERY, "travel Crane away", everyday=always)
def travel(player: p.Player, where: Annotated[Literal["home", "away"], choice("Where they are now.")]) -> Order:
    """Leave the monastery, or come home (M4)."""
    return o.Travel(player, where)


@verbs.recording("fight start", MONASTERY, "fight start Crane Tiger --siege", everyday=always)
def fight_start(
    player: p.Player,
    opponent: PlayerId | None = argument("OPPONENT", "Else a fight against the game.", p.PLAYERS),
    siege: bool = flag("--siege", "Of the opponent's monastery; against the game, of the player's."),
) -> Order:
    """Open the stage for a fight (M8)."""
    return o.FightStart(player, opponent, siege)


@verbs.recording("fight end", MONASTERY, "fight end --winner Tiger", everyday=always)
def fight_end(
    winner: p.Winner = None,
    draw: bool = flag("--draw", "Nobody won; a besieged monastery stands."),
    lost: bool = flag("--lost", "The game won."),
) -> Order:
    """Close the fight, and apply its tokens' effects (M8, M11)."""
    return o.FightEnd(winner, draw, lost)


@verbs.recording("stage add", MONASTERY, "stage add trap D3", everyday=always)
def stage_add(kind: Annotated[Element, choice("The element.")], cell: CellArgument) -> Order:
    """Lay an element, back down (M9)."""
    return o.StageAdd(kind, cell)


@verbs.recording("stage enter", MONASTERY, "stage enter Crane A1", everyday=always)
def stage_enter(
    player: p.Player,
    cell: CellArgument,
    disciple: bool = flag("--disciple", "Not a fighter."),
    trap: Trap = None,
) -> Order:
    """Put a piece on the stage, or bring one back (M8)."""
    return o.StageEnter(player, cell, disciple, trap)


@verbs.recording("stage move", MONASTERY, "stage move A1 B2", everyday=always)
def stage_move(
    origin: OccupiedCell,
    cell: Annotated[str, argument("TO", "Where it goes.")],
    by: PlayerId | None = p.player_option("--by", "Who pushes it. A token needs this."),
    trap: Trap = None,
) -> Order:
    """Move a piece or a token (M10, M11)."""
    return o.StageMove(origin, cell, by, trap)


@verbs.recording("stage remove", MONASTERY, "stage remove B2 --final", everyday=always)
def stage_remove(cell: OccupiedCell, final: bool = flag("--final", "It may not return.")) -> Order:
    """Knock a piece out (M8)."""
    return o.StageRemove(cell, final)


@verbs.recording("stage flip", MONASTERY, "stage flip E5 --by Tiger --effect qi-1,quan+1", everyday=always)
def stage_flip(cell: OccupiedCell, by: ByPlayer, effect: EffectOption = None) -> Order:
    """Turn a round token over (M11)."""
    return o.StageFlip(cell, by, effect)


@verbs.recording("stage take", MONASTERY, "stage take B3 --by Crane --effect glory+2", everyday=always)
def stage_take(cell: OccupiedCell, by: ByPlayer, effect: EffectOption = None) -> Order:
    """Take a round token off the stage, to keep (M11)."""
    return o.StageTake(cell, by, effect)


@verbs.reading("stage show", MONASTERY, "stage show", everyday=always)
def stage_show(view: View) -> None:
    """Draw the open fight."""
    from projections.views.monastery.stage_drawing import draw_stage

    data = queries.stage_view(view.state)
    if view.json:
        as_json(data)
    else:
        paint(draw_stage(view.state))
