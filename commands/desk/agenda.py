"""Turns the choices of the moment into what the Now screen offers: games to score, and buttons."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from commands.app.chat.offers import offers_of
from commands.desk.titles import order_title
from commands.rules.core.endings import ends_calendar
from commands.rules.core.pairing.swiss import unpaired
from commands.rules.engine.choices import Advice, Choice
from ledger.schema.core.orders import Battle, EndTurn, Pair, Spend, Tiebreak
from ledger.schema.records import Order
from ledger.words.language import tr
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.views.core.lines import BLANK, order_line
from projections.views.core.rounds import round_and_delay

# The referee's own orders that move play on. The others among the choices are only examples.
_STEPS = ("next-phase", "roll-moves", "roll-mines", "end-turn")


class Button(Struct):
    """A button gives one order. It may first ask for a target, an amount or the faces of real dice."""

    title: str
    line: str
    targets: dict[str, str] = {}  # the line for each
    most: int = 0  # the amount, which is a blank in the line
    takes_dice: bool = False


class OwedGame(Struct):
    game: OpenGame
    caption: str
    battle: Battle | None  # None while an earlier game of the same sides would take the result
    buttons: list[Button]  # its other ways out, such as postponing it


class NextRound(Struct):
    """The next round is what the main button of a league brings about."""

    ends_turn: bool  # this turn has had its round
    is_arranged: bool  # as in a round robin, so that ending the turn is enough
    is_last: bool  # no turn follows, so only a knockout can
    has_spare_players: bool  # this turn has games, but two or more players have none, now or later


def buttons(state: State, choices: Iterable[Choice]) -> list[Button]:
    """Make a button of each choice, but for results, which have boxes, and the mere examples of `status`."""
    made = (_button(state, each) for each in choices if _has_button(each))
    return [*{button.line: button for button in made}.values()]


def _has_button(choice: Choice) -> bool:
    if choice.player:
        return not isinstance(choice.example, Battle) and (choice.in_chat or choice.owed)
    return choice.example.command in _STEPS


def _button(state: State, choice: Choice) -> Button:
    order: Order = choice.example
    is_own_roll = order.command == "roll-mines" and choice.player is not None
    if takes_dice := is_own_roll or BLANK in (getattr(order, "dice", None) or ""):
        order = structs.replace(order, dice=None)
    elif isinstance(order, Spend):
        order = structs.replace(order, amount=BLANK)
    line, offers = order_line(order, state.names), offers_of(state, choice)
    title = offers[0].label if offers else order_title(order.command)
    if isinstance(order, Tiebreak) and order.winner:
        title = tr("Won the deciding battle")
    lines = (order_line(each, state.names) for each in choice.orders())
    targets = dict(zip([*choice.tiles, *map(state.name, choice.opponents)], lines, strict=False))
    return Button(title, line, targets, choice.most, takes_dice)


def owed_games(state: State, advice: Advice) -> Iterator[OwedGame]:
    """List the games that wait for a result. A fight on the stage is ended there."""
    ways: dict[int | None, list[Choice]] = {}
    for choice in advice.choices:
        ways.setdefault(choice.game, []).append(choice)
    for index, game in enumerate([] if state.calendar.ending else advice.open):
        if not game.on_stage:
            own = ways.get(index, [])
            result = next((each.example for each in own if isinstance(each.example, Battle)), None)
            others = buttons(state, (each for each in own if each.player == game.sides[0]))
            yield OwedGame(
                game, _caption(state, game), result and Battle(result.sides, tile=result.tile), others
            )


def _caption(state: State, game: OpenGame) -> str:
    parts = [round_and_delay(game.fixture, state)] if game.fixture else []
    parts += [f"{tr('At stake')}: {game.tile}"] if game.tile else []
    parts += [tr("postponed")] if game.postponed else []
    return " · ".join(parts) or tr("Games to play")


def next_round(state: State, advice: Advice) -> NextRound | None:
    """Say how another round would come about, if these rules and this moment allow one."""
    games, is_stopped = state.open_games, state.calendar.ending or state.knockout.lasts or advice.blocks_turn
    if state.rules.has_armies or is_stopped or len(state.players.active()) < 2:
        return None
    ends_turn = not any(isinstance(each.example, Pair) for each in advice.choices)
    is_arranged = ends_turn and bool(games.of_turn(games.turn + 1))
    is_last = ends_turn and ends_calendar(state, EndTurn())
    spare = set(unpaired(state)) - {side for game in games.not_yet_due() for side in game.sides}
    return NextRound(ends_turn, is_arranged, is_last, ends_turn and len(spare) > 1)
