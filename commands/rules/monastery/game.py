"""Lists the monastery game's deciders, and joins it to the core's orders."""

import re
from collections.abc import Iterable, Iterator

from msgspec import structs

from commands.rules.core.chat_orders import RESULT
from commands.rules.core.endings import FINAL
from commands.rules.engine.deciding import Breach, Decision
from commands.rules.engine.game import Finder, Game, OwedBattle
from commands.rules.monastery import books, fights, guide, stage
from ledger.boards.hexes import read_size
from ledger.errors import BadInput, Refused, SettingError
from ledger.schema.core.events import BattleFought, Joined, Returned, RulesChanged, TrackChanged
from ledger.schema.core.orders import Battle, Finish, Gain, Lose, SetTracks, Tiebreak
from ledger.schema.games import Rulebook
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import orders as o
from ledger.schema.monastery.events import MissionPlayed, QiSpent
from ledger.schema.records import Event, Order
from ledger.words.language import phrase, tr
from ledger.words.text import find, key, quoted, stored_term, suggestion
from projections.state.campaign import State
from projections.state.core.open_games import OpenGame
from projections.views.monastery.sentences import fight_title

_ON_STAGE = (o.StageAdd, o.StageEnter, o.StageMove, o.StageRemove, o.StageFlip, o.StageTake, o.FightEnd)
_REWARDS = (Gain, Lose, SetTracks, o.MissionPlay, o.DiscipleAdd)


def _still_on_stage(state: State, order: Battle) -> str | None:
    """Make a reported result wait for its fight to end, or the fight would be counted twice."""
    if state.stage.fight and set(order.sides) <= set(state.stage.fight.sides):
        return tr("the referee has yet to end that fight on the stage")
    return None


class Monastery(Game):
    section = "monastery"
    title = phrase("the monastery game")
    chat_orders = (structs.replace(RESULT, comes_early=_still_on_stage),)
    deciders = {
        o.MissionDraw: books.draw_mission,
        o.MissionPlay: books.play_mission,
        o.MissionGive: books.give_mission,
        o.DiscipleAdd: books.add_disciple,
        o.DiscipleTrain: books.train_disciple,
        o.DisciplePromote: books.promote_disciple,
        o.DiscipleRemove: books.remove_disciple,
        o.Travel: books.travel,
        o.FightStart: fights.start_fight,
        o.FightEnd: fights.end_fight,
        o.StageAdd: stage.add_element,
        o.StageEnter: stage.enter_piece,
        o.StageMove: stage.move_thing,
        o.StageRemove: stage.remove_piece,
        o.StageFlip: stage.flip_or_take_token,
        o.StageTake: stage.flip_or_take_token,
        Finish: fights.finish,
        Tiebreak: fights.tiebreak,
    }
    finders = {DiscipleId: Finder(books.find_disciple, books.check_disciple)}
    options = {Battle: ("siege",)}
    ending = staticmethod(books.ending)
    advise = staticmethod(guide.advise)

    def check_rules(self, rules: Rulebook) -> Iterator[SettingError]:
        assert rules.monastery
        try:
            read_size(rules.monastery.stage)
        except BadInput as error:
            yield SettingError(f"monastery.stage: {error.message}", error.hint, "monastery.stage")
        for track in ("qi", "fighters"):
            if track not in rules.tracks:
                message = f"The monastery game needs tracks.{track} (rule M1)."
                yield SettingError(message, "Put it back.", "tracks")
        for achievement in rules.monastery.achievements:
            what, _, level = achievement.rpartition("-")
            if what not in (books.MISSIONS, *rules.tracks) or not re.fullmatch("[0-9]{1,9}", level):
                hint = f'Write a track or "missions", a dash and a level. {suggestion(what, rules.tracks)}'
                message = f"{quoted(achievement)} is not an achievement (rule M3)."
                yield SettingError(message, hint, "monastery.achievements")
        for level, bonus in rules.monastery.bonuses.items():
            setting = f"monastery.bonuses.{level}"
            if not re.fullmatch("[0-9]{1,9}", level):
                yield SettingError(f"{setting} is not a training level (rule M4).", "Give a number.", setting)
            for track in bonus:
                if not find(track, rules.tracks):
                    message = f"{setting} gives {track}, which is no track."
                    yield SettingError(message, suggestion(track, rules.tracks), setting)

    def prepare(self, state: State, order: Order) -> Order:
        if isinstance(order, o.MissionDraw):
            return structs.replace(order, deck=stored_term(order.deck, books.cards_left(state)))
        if isinstance(order, o.StageFlip | o.StageTake) and order.effect:
            return structs.replace(order, effect=stage.stored_effect(state, order.effect))
        return order

    def on_leave(self, state: State, player: PlayerId) -> Decision:
        if books.is_in_a_fight(state, player):
            yield from fights.abandon_fight(state)

    def on_event(self, state: State, event: Event) -> Iterable[Event]:
        # After each event, not each order: the order of a fight's effects decides who was first.
        if isinstance(event, TrackChanged | MissionPlayed | Joined | Returned):
            return books.award_achievements(state, [event.player])
        if isinstance(event, RulesChanged):
            return books.award_achievements(state, state.players.active())
        return ()

    def take_change(self, state: State, player: PlayerId, name: str, change: int) -> list[Event] | None:
        if name != "qi" or change > 0 or player not in state.stage.qi:
            return None
        spent = min(-change, state.stage.qi[player])
        return [QiSpent(player, spent, state.stage.qi[player] - spent)]

    def after_battle(
        self, state: State, order: Battle, fought: BattleFought, owed: OwedBattle | None
    ) -> Decision:
        if order.siege:
            if len(order.sides) > 2:
                message = tr("A siege has one besieger and one monastery (rule M5).")
                raise Refused(message, tr("Name the besieger, then the besieged."))
            yield from fights.siege_result(order.sides[1], fought)

    def close_turn(self, state: State) -> Decision:
        if fight := state.stage.fight:
            message = tr("No turn ends during {fight}", fight=fight_title(fight, state.names))
            yield Breach("C2", message, fights.END_IT, "owed")
        yield from fights.abandon_fight(state)

    def open_games(self, state: State) -> list[OpenGame]:
        return [OpenGame(state.stage.fight.sides, on_stage=True)] if state.stage.fight else []

    def plays_after_end(self, state: State, order: Order) -> bool:
        fight, calendar = state.stage.fight, state.calendar
        if fight and fight.deciding and isinstance(order, Lose):
            return order.player in fight.sides and all(key(track) == "qi" for _, track in order.amounts)
        if fight:
            return isinstance(order, _ON_STAGE)
        stopped_by_itself = calendar.ending is not None and calendar.ending.by not in FINAL
        return stopped_by_itself and not calendar.tie_winner and isinstance(order, _REWARDS)
