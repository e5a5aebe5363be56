"""Decides missions, achievements, disciples, and how the game stops (M2 to M5)."""

from collections.abc import Iterator

from commands.rules.core.tracks import change_track
from commands.rules.engine.deciding import Breach, Decision, command
from ledger.errors import Refused
from ledger.schema.core.events import Ended
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.schema.monastery import orders as o
from ledger.schema.monastery.settings import MonasteryRules
from ledger.schema.records import Event
from ledger.words.language import phrase, term, tr
from ledger.words.text import counted, find, key, listing, pick_term, quoted, whose
from projections.state.campaign import State
from projections.state.score import leaders

MISSIONS = "missions"


def settings(state: State) -> MonasteryRules:
    assert state.rules.monastery, "the driver lets no monastery order into a campaign without that game"
    return state.rules.monastery


def cards_left(state: State) -> dict[str, int]:
    drawn = state.monastery.drawn
    return {deck: max(0, size - drawn.get(deck, 0)) for deck, size in settings(state).decks.items()}


def decks_in_play(state: State) -> dict[str, int]:
    """Count the cards left in each deck. A deck that never had a card is left out, as it didn't run empty."""
    return {deck: left for deck, left in cards_left(state).items() if left or deck in state.monastery.drawn}


def reward(state: State, player: PlayerId, changes: e.TrackChanges) -> Decision:
    for word, change in changes:
        if track := find(word, state.rules.tracks):  # a change of rules may have taken it away
            yield change_track(state, player, track, change)


def draw_mission(state: State, order: o.MissionDraw) -> Decision:
    left = cards_left(state)
    deck = pick_term(order.deck, left, "deck")
    if not left[deck]:
        others = listing((term(name) for name, cards in left.items() if cards), "or")
        hint = tr("Draw from {others}.", others=others) + " " if others else ""
        message = tr("The {deck} deck is empty (rule M2).", deck=term(deck))
        raise Refused(message, hint + tr("monastery.decks sets each deck's size."))
    yield e.MissionDrawn(order.player, deck)


def _require_mission(state: State, player: PlayerId) -> None:
    if not state.monastery[player].hand:
        hint = tr("Draw one first: {command}", command=command(state, o.MissionDraw(player, "DECK")))
        raise Refused(tr("{player} has no Mission in hand (rule M2).", player=state.name(player)), hint)


def play_mission(state: State, order: o.MissionPlay) -> Decision:
    _require_mission(state, order.player)
    yield e.MissionPlayed(order.player, order.failed)


def give_mission(state: State, order: o.MissionGive) -> Decision:
    if order.player == order.other:
        message = tr("A Mission is given to another player (rule M2).")
        raise Refused(message, tr("Name the giver, then the receiver."))
    _require_mission(state, order.player)
    yield e.MissionGiven(order.player, order.other)


def limit_reached(state: State, player: PlayerId) -> int | None:
    """Return the limit on disciples if the player has reached it, and otherwise None."""
    limit = settings(state).max_disciples
    return limit if limit is not None and len(state.monastery[player].disciples) >= limit else None


def _arrival(
    state: State, player: PlayerId, disciple: DiscipleId, card: str | None = None
) -> e.DiscipleArrived:
    return e.DiscipleArrived(player, disciple, state.monastery[player].arrivals + 1, card)


def award_achievements(state: State, players: list[PlayerId]) -> Iterator[Event]:
    for achievement in settings(state).achievements:
        if achievement in state.monastery.achievements:
            continue
        what, _, needed = achievement.rpartition("-")
        for player in players:
            level = state.monastery[player].played if what == MISSIONS else state.players.level(player, what)
            if level >= int(needed) and not state.players[player].left:
                yield e.AchievementWon(player, achievement)
                if (limit := limit_reached(state, player)) is None:
                    yield _arrival(state, player, DiscipleId(f"{player}:{achievement}"))
                else:
                    yield e.DiscipleTurnedAway(player, limit)
                break


def add_disciple(state: State, order: o.DiscipleAdd) -> Decision:
    if (limit := limit_reached(state, order.player)) is not None:
        has = counted(len(state.monastery[order.player].disciples), "disciple")
        message = tr("{player} has {has}, and no room for one more", player=state.name(order.player), has=has)
        hint = tr("monastery.max_disciples allows {limit}. Promote or remove one first.", limit=limit)
        yield Breach("M4", message, hint)
    yield _arrival(state, order.player, DiscipleId(str(state.entry)), order.card)


def _title(state: State, order: o.DiscipleTrain | o.DisciplePromote) -> str:
    number = state.names.number(DiscipleId, order.disciple)
    return tr("{whose} disciple {number}", whose=whose(state.name(order.player)), number=number)


def train_disciple(state: State, order: o.DiscipleTrain) -> Decision:
    house, name = state.monastery[order.player], state.name(order.player)
    level = house.disciples[order.disciple]
    if not house.home:
        message = tr("{player} is away, and disciples train inside their own monastery", player=name)
        yield Breach("M4", message, command(state, o.Travel(order.player, "home")))
    if level >= settings(state).highest_level:
        message = tr("{disciple} is at level {level}, the highest", disciple=_title(state, order), level=level)
        yield Breach("M4", message, tr("Promote it, or raise monastery.highest_level."))
    yield e.DiscipleTrained(order.player, order.disciple, level + 1)


def is_in_a_fight(state: State, player: PlayerId) -> bool:
    return state.stage.fight is not None and player in state.stage.fight.sides


def promote_disciple(state: State, order: o.DisciplePromote) -> Decision:
    level, rules = state.monastery[order.player].disciples[order.disciple], settings(state)
    name = state.name(order.player)
    if level < rules.promote_from:
        words = phrase("{disciple} is at level {level}, and promotion starts at {promote_from}")
        message = tr(words, disciple=_title(state, order), level=level, promote_from=rules.promote_from)
        yield Breach("M4", message, command(state, o.DiscipleTrain(order.player, order.disciple)))
    if is_in_a_fight(state, order.player):
        message = tr("{player} is in a fight, and promotion waits until it is over", player=name)
        yield Breach("M4", message, "campaign fight end --winner PLAYER")
    fighter = change_track(state, order.player, "fighters", 1)
    if fighter.stopped:
        fighters = counted(fighter.level, "fighter")
        message = tr("{player} has {fighters}, and no room for one more", player=name, fighters=fighters)
        yield Breach("M4", message, tr("tracks.fighters.max sets how many."))
    yield e.DisciplePromoted(order.player, order.disciple, level)
    yield fighter
    if earned := [each for each in rules.bonuses if int(each) <= level]:
        yield from reward(state, order.player, tuple(rules.bonuses[max(earned, key=int)].items()))


def remove_disciple(state: State, order: o.DiscipleRemove) -> Decision:
    # Pieces bear no numbers, so any disciple may go while one is free of the fight.
    player, name, stage = order.player, state.name(order.player), state.stage
    if stage.committed(player, "disciple") >= len(state.monastery[player].disciples):
        cells = [cell for cell, at in stage.cells.items() if at.player == player and at.kind == "disciple"]
        hint = tr("Remove it once the fight is over.")
        if cells:
            hint = tr("Take the piece off first: {command}", command=command(state, o.StageRemove(cells[0])))
        message = tr("{player} has no disciple that isn't on the stage or out for good", player=name)
        yield Breach("M8", message, hint)
    yield e.DiscipleRemoved(player, order.disciple)


def travel(state: State, order: o.Travel) -> Decision:
    yield e.Travelled(order.player, home=order.where == "home")


def most_glory(state: State) -> int | None:
    glory = state.rules.tracks.get("glory")
    return glory.max if glory else None


def missions_left(state: State) -> int:
    in_hands = sum(state.monastery[player].hand for player in state.players.active())
    return sum(cards_left(state).values()) + in_hands


def ending(state: State) -> Ended | None:
    players, level, villages = state.players.active(), state.players.level, settings(state).villages_to_stop
    glorious = tuple(player for player in players if level(player, "glory") == most_glory(state))
    if glorious and 0 in decks_in_play(state).values():
        return Ended("glory", glorious)
    if any(state.monastery[player].fallen for player in players):
        return Ended("monastery_fell", leaders(state))
    if state.monastery.drawn and not missions_left(state):
        return Ended("missions", leaders(state))
    if villages and any(level(player, "villages") >= villages for player in players):
        return Ended("villages", leaders(state))
    return None


def find_disciple(state: State, player: PlayerId, word: str) -> DiscipleId:
    numbers = {str(state.names.number(DiscipleId, each)): each for each in state.monastery[player].disciples}
    if key(word) not in numbers:
        choose = tr("Choose disciple {numbers}.", numbers=listing(numbers, "or"))
        message = tr("{player} has no disciple {word} (rule M4).", player=state.name(player), word=quoted(word))
        raise Refused(message, choose if numbers else tr("They have none: campaign players"))
    return numbers[key(word)]


def check_disciple(state: State, player: PlayerId, disciple: DiscipleId) -> None:
    if disciple not in state.monastery[player].disciples:
        name = state.name(player)
        raise Refused(tr("That disciple of {player} never arrived, or is gone (rule M4).", player=name))
