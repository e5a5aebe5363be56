"""Seed a knockout, and move it along as results come in and players leave (P5)."""

from commands.rules.core.pairing.as_arranged import as_arranged
from commands.rules.core.pairing.fixtures import arrange, games_in_words
from commands.rules.engine.deciding import Caution, Decision
from ledger.errors import BadInput, Refused, Tip
from ledger.schema.core.events import BattleFought, KnockoutDrawn, WentThrough
from ledger.schema.core.orders import Pair
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, tr
from projections.state.campaign import State
from projections.state.score import score_table


def seeding(state: State, size: int) -> tuple[PlayerId, ...]:
    """Choose the seeds, the best first: each group's winner, then each group's second, and so on."""
    groups: dict[str | None, list[PlayerId]] = {}  # in the order of their winners
    for line in score_table(state):
        if line.rank:
            groups.setdefault(state.players[line.player].group, []).append(line.player)
    if size < 2:
        raise BadInput(tr("A knockout needs two or more players (rule P5)."), tr("Give --knockout 2 or more."))
    if size > (players := len(state.players.active())):
        message = tr("There are too few players for a knockout of {size} (rule P5).", size=size)
        raise Refused(message, tr("Players who haven't left: {count}.", count=players))
    each, over = divmod(size, len(groups))
    if over or each > min(map(len, groups.values())):
        words = phrase("A knockout of {size} can't take equally many from each group (rule P5).")
        sizes = (f"{name or tr('no group')}: {len(members)}" for name, members in groups.items())
        hint = phrase("Give a multiple of {count} that every group can fill. Their players: {sizes}.")
        raise Refused(tr(words, size=size), tr(hint, count=len(groups), sizes=", ".join(sizes)))
    return tuple(members[place] for place in range(each) for members in groups.values())


def draw(state: State, order: Pair, size: int) -> Decision:
    if state.knockout.seeds:
        message = tr("The knockout has already been seeded (rule P5).")
        raise Refused(message, tr("To seed it anew, undo or correct that entry."))
    (seeds,) = yield from as_arranged(state, order, lambda: [seeding(state, size)])
    if owed := [game for game in state.open_games.waiting.values() if game.is_fixture]:
        words = phrase(
            "These games have no result yet, and won't change the seeds: {games}. "
            "To count them first, `undo` this entry."
        )
        yield Caution(tr(words, games=games_in_words(state, owed)))
    yield KnockoutDrawn(seeds)
    yield from move_along(state)


def move_along(state: State) -> Decision:
    """Arrange each game whose sides have become known. If one of them has left, the other goes through."""
    arranged = {game.sides for game in state.open_games.waiting.values() if game.round_of}
    for number in range(len(state.knockout.rounds())):
        # The bracket is read anew, since somebody may just have gone through the round before.
        for match in state.knockout.rounds()[number]:
            first, second = match.sides
            if match.winner or not (first and second) or match.sides in arranged:
                continue
            if state.players[second].left:
                yield WentThrough(first, second, match.round_of)
            elif state.players[first].left:
                yield WentThrough(second, first, match.round_of)
            else:
                yield arrange(state, first, second, round_of=match.round_of)


def check_one_winner(state: State, fought: BattleFought) -> None:
    if len(fought.winners) != 1:
        words = phrase("The game of {sides} belongs to the knockout, and needs a winner (rule P5).")
        hint = Tip(tr("Name who goes through, even if the score is level."))
        raise Refused(tr(words, sides=state.names.listing(fought.sides)), hint)
