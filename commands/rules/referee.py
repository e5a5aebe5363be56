"""Judge any order, by the core's rules and those of the games that are on."""

from collections.abc import Iterator
from functools import partial

from commands.rules.core import battles, charter, choices, endings, players, rolls, tracks
from commands.rules.core.naming import find_player, with_leaver, with_sides, with_terms
from commands.rules.core.pairing import fixtures, pair
from commands.rules.engine.choices import Advice, Choice
from commands.rules.engine.deciding import Breach, Decider, Decision
from commands.rules.engine.dice_sources import DiceSource
from commands.rules.engine.driver import Judgement, drive
from commands.rules.engine.game import ChatOrder, PhaseOfGoes
from commands.rules.games import CHAT_ORDERS, GAMES, secret_verbs
from commands.settings.checks import checked_rules
from commands.settings.overlay import Draft
from ledger.errors import Refused
from ledger.schema.core import orders
from ledger.schema.core.orders import Battle, Join, Rename
from ledger.schema.games import Rulebook
from ledger.schema.ids import Kind, Name, PlayerId, references, translated
from ledger.schema.records import Order
from ledger.words.language import phrase, tr
from ledger.words.text import clean_name, clean_note
from projections.state.campaign import State
from projections.state.core.game_link import GameLink

_CORE_DECIDERS: dict[type[Order], Decider] = {
    orders.Battle: partial(battles.battle, games=GAMES),
    orders.Challenge: battles.challenge,
    orders.Pair: pair.pair,
    orders.Unpair: fixtures.unpair,
    orders.Group: players.group,
    orders.Team: players.team,
    orders.Handle: players.handle,
    orders.Deadline: endings.deadline,
    orders.Bye: battles.bye,
    orders.EndTurn: partial(endings.end_turn, games=GAMES),
    orders.EndSeason: partial(endings.end_turn, games=GAMES),
    orders.Finish: endings.finish,
    orders.New: charter.new,
    orders.ChangeRules: partial(charter.change_rules, games=GAMES),
    orders.Tiebreak: endings.tiebreak,
    orders.Join: partial(players.join, games=GAMES),
    orders.Leave: partial(players.leave, games=GAMES),
    orders.Skip: players.skip,
    orders.Rename: players.rename,
    orders.Note: players.note,
    orders.Roll: rolls.roll,
    orders.ImportDice: rolls.import_dice,
    orders.Gain: partial(tracks.gain_or_lose, games=GAMES),
    orders.Lose: partial(tracks.gain_or_lose, games=GAMES),
    orders.SetTracks: tracks.set_tracks,
    orders.Spend: tracks.spend,
}
NOBODY = PlayerId("")
_MOST_PLAYERS = 200  # beyond which working out everyone's choices would hold a page or a post up
_FINDERS = {kind: finder for game in GAMES.all for kind, finder in game.finders.items()}


def resolve(state: State, order: Order, aliases: dict[PlayerId, str] | None = None) -> Order:
    """Return the order with ids in place of what was typed. A piece belongs to the first player named."""
    _check_game(state, order)
    if isinstance(order, Battle):
        order = with_sides(state, order, aliases)
    elif isinstance(order, Join):
        order = with_leaver(state, order, aliases)
    order = with_terms(state, order)
    for game in GAMES.on(state):
        order = game.prepare(state, order)
    named: list[PlayerId] = []

    def to_id(kind: Kind, word: str) -> str:
        if kind is PlayerId:
            named.append(find_player(state, word, aliases))
            return named[-1]
        if finder := _FINDERS.get(kind):
            return finder.find(state, named[0] if named else NOBODY, word)
        return clean_name(word) if kind == Name else clean_note(word)

    return translated(order, to_id)


def judge(
    state: State, number: int, order: Order, source: DiceSource, link: GameLink | None = None
) -> Judgement:
    """Judge an order on a draft, so that `state` stays as it is. If it stands, the caller folds its entry."""
    draft = state.draft()
    draft.entry, draft.link = number, link
    return drive(draft, order, _whole_decision(draft, order), source, GAMES)


def _whole_decision(state: State, order: Order) -> Decision:
    _check_game(state, order)
    yield from endings.check_still_playing(state, order, GAMES)
    yield from _check_references(state, order)
    before = state.calendar.ending, state.calendar.winner
    deciders = (game.deciders[type(order)] for game in GAMES.on(state) if type(order) in game.deciders)
    yield from (next(deciders, None) or _CORE_DECIDERS[type(order)])(state, order)
    yield from endings.review_ending(state, GAMES)
    if state.calendar.ending and before != (state.calendar.ending, state.calendar.winner):
        yield from endings.warn_of_games_outstanding(state, GAMES)
        for game in GAMES.on(state):
            yield from game.on_ending(state)


def _check_game(state: State, order: Order) -> None:
    """Refuse an order, or an option of one, that belongs to a game which these rules don't play."""
    kind, playing = type(order), GAMES.on(state)
    for game in GAMES.all:
        if game in playing or not (kind in game.deciders or kind in game.options):
            continue
        if kind in _CORE_DECIDERS:
            given = (field for field in game.options.get(kind, ()) if getattr(order, field))
            asked = [f"--{kind.__struct_encode_fields__[kind.__struct_fields__.index(each)]}" for each in given]
        else:
            asked = [order.command]
        if asked:
            words = phrase("`{option}` belongs to {title}, and these rules have no [{section}] section.")
            message = tr(words, option=asked[0], title=tr(game.title), section=game.section)
            raise Refused(message, tr("`campaign status` lists what can be recorded here."))


def _check_references(state: State, order: Order) -> Decision:
    """Check that all that an order names still exists, since a correction can take it away."""
    owner = NOBODY
    for kind, value in references(order.afresh() if isinstance(order, orders.Pair) else order):
        if kind is not PlayerId:
            _FINDERS[kind].check(state, owner, value)
            continue
        player = PlayerId(value)
        owner = owner or player
        if player not in state.players.sheets:
            raise Refused(tr("The player of entry {player} has not joined (rule C1).", player=player))
        if not state.players[player].left or isinstance(order, Rename | Join):
            continue
        # A ruling may have brought a leaver into a battle, which then has to get its result.
        owed = (
            each.sides for games in (GAMES.open_games(state), state.open_games.not_yet_due()) for each in games
        )
        if not any(player in sides for sides in owed):
            message = tr("{player} has left the campaign", player=state.name(player))
            yield Breach("C1", message, tr("`campaign join` with that name brings them back."))


def advise(state: State) -> Advice:
    """Say where play stands, and list what may be done next."""
    return choices.advise(state, GAMES)


def sendable(state: State, advice: Advice) -> Iterator[tuple[PlayerId, Choice]]:
    """Yield the choices that players could send in the present phase, each with its player."""
    if state.calendar.ending or len(state.players.active()) > _MOST_PLAYERS:
        return
    for choice in advice.all_choices():
        if choice.player and choice.in_chat and not comes_early(state, choice.example):
            yield choice.player, choice


def takes_secret_orders(state: State, advice: Advice) -> bool:
    """Tell whether what players may order now is secret, and so must be sent privately (E20)."""
    secret = secret_verbs(state)
    return any(choice.army and choice.example.command in secret for choice in advice.choices)


def finish_rules(draft: Draft) -> Rulebook:
    """Turn a draft into a rulebook, once it passes the checks of every game."""
    return checked_rules(draft, GAMES.check_rules)


def chat_form(order: Order) -> ChatOrder | None:
    """Find how players send this order, if they can."""
    return next((form for form in CHAT_ORDERS.values() if isinstance(order, form.order)), None)


def _declared(state: State, order: Order) -> list[ChatOrder]:
    """Find how the games that are on declare this order for a chat."""
    return [form for game in GAMES.on(state) for form in game.chat_orders if isinstance(order, form.order)]


def phase_of_goes(state: State, order: Order) -> PhaseOfGoes | None:
    return next((form.phase for form in _declared(state, order) if form.phase), None)


def comes_early(state: State, order: Order) -> str | None:
    """Say why a player's order must wait, such as who could still act in a phase that it would close."""
    reasons = (form.comes_early(state, order) for form in _declared(state, order) if form.comes_early)
    return next(filter(None, reasons), None)


def lacks_a_roll(state: State, order: Order) -> str | None:
    """Say which roll of the referee's a player's order waits for, if any."""
    reasons = (form.lacks_a_roll(state, order) for form in _declared(state, order) if form.lacks_a_roll)
    return next(filter(None, reasons), None)
