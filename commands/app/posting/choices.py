"""What those who are waited for have to choose from. A player with only a phone can't ask `status`."""

from collections.abc import Iterator

from msgspec import structs

from commands.rules import referee
from commands.rules.engine.advice import Advice
from commands.rules.engine.choices import Choice
from ledger.schema.house.orders import Do
from ledger.schema.ids import PlayerId
from ledger.words.language import keyword, term, tr
from projections.state.campaign import State
from projections.views.posts.model import bullets
from projections.views.table import Table

_MOST_SHOWN = 40


def _targets(choice: Choice, order: Do, state: State) -> list[str]:
    if order.army:
        return [state.names.army(order.army)]
    if order.unit:
        return [state.names.unit(order.unit)]
    return [*choice.tiles, *map(state.name, choice.opponents)]


def _worded(choice: Choice, state: State, owed: set[tuple[PlayerId, str]]) -> Iterator[tuple[str, list[str]]]:
    """What it is, and its options. Moves have a part of their own, and the rest need no list."""
    order, player = choice.example, state.name(choice.player)
    fields = structs.asdict(order)
    match order.command:
        case "place":
            yield tr("{player} may place on", player=player), [*choice.tiles]
        case "claim":
            yield tr("{player} may claim", player=player), [fields["tile"]]
        case "build":
            yield tr("{player} may build on", player=player), [fields["tile"]]
        case "challenge" if choice.stake and (fields["tile"] or fields["ally"]):
            opponent = state.name(fields["opponent"])
            what = tr("{player} may challenge {opponent}", player=player, opponent=opponent)
            what += f" {keyword('--for')} {state.name(fields['ally'])}" if fields["ally"] else ""
            yield what, [f"{keyword('--tile')} {choice.stake}" if fields["tile"] else choice.stake]
        case "do" if isinstance(order, Do) and (order.player, order.action) in owed:
            what = tr("{player} may do {action}", player=player, action=term(order.action))
            yield what, _targets(choice, order, state)


def choices(advice: Advice, state: State) -> Table:
    owed = {(debt.player, debt.action) for debt in state.debts.owed.values()}
    asked = advice.waiting and (state.rules.empires or owed)
    found: dict[PlayerId, dict[str, list[str]]] = {player: {} for player in advice.waiting}
    for choice in referee.propose(state, found) if asked else ():
        for what, options in _worded(choice, state, owed):
            found[choice.player].setdefault(what, []).extend(options)
    lines = []
    for what, options in (each for own in found.values() for each in own.items() if each[1]):
        options = [*dict.fromkeys(options)]
        more = [tr("{count} more", count=len(options) - _MOST_SHOWN)] if options[_MOST_SHOWN:] else []
        lines.append(f"{what}: {', '.join(options[:_MOST_SHOWN] + more)}")
    return bullets(tr("To choose from"), lines)
