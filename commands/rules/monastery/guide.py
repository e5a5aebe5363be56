"""Say where the monastery game stands, and list what the referee may record."""

from commands.rules.core.choices import task_of_playing
from commands.rules.core.endings import FINAL
from commands.rules.engine.choices import ANY_PLAYER, Advice, Choice, for_referee
from commands.rules.monastery import books
from commands.rules.monastery.stage import pieces_of
from ledger.boards.hexes import tile_name
from ledger.schema.core.orders import Battle, Gain, SetTracks, Tiebreak
from ledger.schema.ids import PlayerId
from ledger.schema.monastery import orders as o
from ledger.schema.monastery.events import FightStarted
from ledger.schema.records import Order
from ledger.words.language import phrase, term, terms, tr
from ledger.words.text import listing
from projections.state.campaign import State
from projections.views.core.lines import BLANK, order_line
from projections.views.monastery.sentences import achievement_name, fight_title

(_FIGHT,) = terms("a fight on the stage")
_REWARDS_COUNT = phrase(
    "The last action's rewards still count: gain, lose, set-tracks, mission play and disciple add."
)


def advise(state: State, advice: Advice) -> None:
    players, ending = state.players.active(), state.calendar.ending
    if fight := state.stage.fight:
        _advise_fight(state, advice, fight)
    elif ending:
        if ending.by not in FINAL and not state.calendar.tie_winner:
            advice.facts.append(tr(_REWARDS_COUNT))
        if state.calendar.tied:
            advice.add(for_referee(Tiebreak(dice=BLANK if state.rules.dice.real_only else None)))
    elif players:
        advice.prompt = advice.prompt or tr("Record what the cards do.")
        advice.facts += _nearness(state, players)
        if full := [player for player in players if books.limit_reached(state, player) is not None]:
            names = state.names.listing(full)
            advice.facts.append(tr("No room for another disciple: {players}.", players=names))
        choices = _optional(state, _orders(state, players))
        levels = [
            SetTracks(player, {track: state.players.level(player, track) for track in state.rules.tracks})
            for player in players
        ]
        how = "Copy the levels from the board, or take the # off what happened:"
        choices[0].template = [how, *levels, *choices[0].template]
        advice.add(choices)


def _optional(state: State, orders: list[Order]) -> list[Choice]:
    """Make choices of the referee's, which the template has as comments."""
    return [Choice(None, order, template=[order_line(order, state.names)]) for order in orders]


def _nearness(state: State, players: list[PlayerId]) -> list[str]:
    """Say how near each ending is, and which achievements are left."""

    def ahead(track: str, goal: int) -> str:
        best = max(state.players.level(player, track) for player in players)
        leading = [player for player in players if state.players.level(player, track) == best]
        who = state.names.listing(leading) if len(leading) < len(players) else tr("all level")
        return tr("{best} of {goal} ({who})", best=best, goal=goal, who=who)

    decks, rules, glory = books.decks_in_play(state), books.settings(state), books.most_glory(state)
    endings = []
    if glory is not None and decks:
        lead, least = ahead("glory", glory), min(decks.values())
        endings.append(tr("Glory: {lead}, and the smallest deck has {least} left.", lead=lead, least=least))
    endings.append(tr("A monastery falls: at any lost siege."))
    if decks:
        in_decks = ", ".join(f"{term(deck)} {cards}" for deck, cards in decks.items())
        left = books.missions_left(state)
        words = phrase("Missions: {left} left ({in_decks}; in hands {in_hands}).")
        endings.append(tr(words, left=left, in_decks=in_decks, in_hands=left - sum(decks.values())))
    if rules.villages_to_stop:
        endings.append(tr("Villages: {lead}.", lead=ahead("villages", rules.villages_to_stop)))
    facts = [tr("How near each ending is:"), *(f"  {each}" for each in endings)]
    if free := [each for each in rules.achievements if each not in state.monastery.achievements]:
        names = listing(map(achievement_name, free))
        facts.append(tr("Achievements to win: {achievements}.", achievements=names))
    return facts


def _orders(state: State, players: list[PlayerId]) -> list[Order]:
    """List an example of each thing that the cards may do."""
    rules, first = books.settings(state), players[0]
    orders: list[Order] = [Gain(first, ((1, next(iter(state.rules.tracks))),))]
    orders += [o.DiscipleAdd(player) for player in players if books.limit_reached(state, player) is None][:1]
    orders += [o.MissionDraw(first, deck) for deck, left in books.cards_left(state).items() if left][:1]
    for player in players:
        house = state.monastery[player]
        if house.hand:
            orders.append(o.MissionPlay(player))
        if not house.home:
            orders.append(o.Travel(player, "home"))
        elif trainees := [each for each, level in house.disciples.items() if level < rules.highest_level]:
            orders.append(o.DiscipleTrain(player, trainees[0]))
        ready = [each for each, level in house.disciples.items() if level >= rules.promote_from]
        if ready and state.players.level(player, "fighters") != state.rules.tracks["fighters"].max:
            orders.append(o.DisciplePromote(player, ready[0]))
    rival = players[1] if len(players) > 1 else None
    orders.append(o.FightStart(first, rival))
    if rival:
        orders.append(Battle((first, rival), winner=(rival,), siege=True, off_map=state.rules.has_armies))
    return orders


def _advise_fight(state: State, advice: Advice, fight: FightStarted) -> None:
    title = fight_title(fight, state.names)
    advice.phase = advice.short_phase = _FIGHT
    advice.blocks_turn = True
    for choice in advice.choices:  # the fight comes before all else
        choice.listed, choice.template = False, ()
    advice.prompt = tr("Play out {title}.", title=title)
    advice.owed.append(tr("A result for {title}", title=title))
    columns, rows = fight.size
    cells = (tile_name(column + 1, row + 1) for column in range(columns) for row in range(rows))
    orders: list[Order] = []
    free = next((cell for cell in cells if cell not in state.stage.cells), None)
    if free and (fight.deciding or not state.calendar.ending):
        orders += [] if fight.deciding else [o.StageAdd("trap", free)]
        for side in fight.sides:
            if state.stage.committed(side, "fighter") < pieces_of(state, side, "fighter"):
                orders.append(o.StageEnter(side, free))
        for cell in [cell for cell, thing in state.stage.cells.items() if thing.player][:1]:
            orders += [o.StageMove(cell, free), o.StageRemove(cell)]
    advice.add(_optional(state, orders))
    game, ends = len(advice.open) - 1, []
    for side in fight.sides:
        task = task_of_playing(state, fight.sides, side)
        ends.append(Choice(side, o.FightEnd(winner=side), game=game, owed=True, task=task, in_chat=False))
    if not fight.deciding:
        ends.append(Choice(None, o.FightEnd(draw=True), game=game, owed=True))
    if len(fight.sides) == 1:
        ends.append(Choice(None, o.FightEnd(lost=True), game=game, owed=True))
    ends[0].template = [o.FightEnd(winner=ANY_PLAYER)]
    advice.add(ends)
