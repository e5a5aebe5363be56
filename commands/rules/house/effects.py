"""H6: running a rule's `do`. An effect yields the ordinary events, which then bear the name of its rule."""

import math
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec import Struct, structs

from commands.rules.core.rolls import warn_of_what_only_mines_do
from commands.rules.core.tracks import Overflow, adjusted, change_track, set_track
from commands.rules.engine.deciding import (
    Breach,
    Caution,
    Deciding,
    Decision,
    Effort,
    Passed,
    RollCall,
    Subtask,
    Yielded,
    throw,
)
from commands.rules.engine.game import Games
from commands.rules.house.units import marking
from commands.rules.land.tiles import hand_over, passable, tile_change
from ledger import limits
from ledger.boards.dice import Dice, read_dice
from ledger.errors import Refused
from ledger.formulas.effects import Effect, Quantity
from ledger.formulas.tree import Exact
from ledger.schema.core.events import TableRead, TrackChanged
from ledger.schema.core.settings import Row
from ledger.schema.house.events import ActionOwed, Marked, UnitRemoved
from ledger.schema.ids import TileId
from ledger.schema.records import Event
from ledger.words.language import number, term, tr
from projections.state.campaign import State
from projections.state.house.focus import Focus
from projections.state.house.reckoning import Reckoning, Unrolled, bounded
from projections.views.core.game import row_words
from projections.views.house.sentences import roll_purpose


class Source(Struct, frozen=True):
    """Where a `do` comes from."""

    rule: str  # such as actions.annex
    key: str  # with its target: what the keys of its rolls begin with, so that a correction finds them again
    depth: int = 0  # how many tables were rolled to reach it

    @property
    def name(self) -> str:
        return self.rule.partition(".")[2]

    @property
    def is_trigger(self) -> bool:
        return self.rule.startswith("triggers.")


def owing(state: State, action: str, focus: Focus) -> ActionOwed:
    kept = focus.opponent, focus.tile_in(state), focus.army, focus.unit, focus.battle, focus.challengers
    return ActionOwed(state.debts.next_id(state.entry), focus.player, action, *kept)


class Runner:
    def __init__(self, state: State, games: Games) -> None:
        self.state, self.games, self.reckoning = state, games, Reckoning(state)
        # One order may roll a table thousands of times, so each row is found and worded only once.
        self._read_row = cache(self._find_row)
        self._purpose = cache(roll_purpose)

    def emit(self, items: Iterable[Yielded], rule: str) -> Decision:
        for item in items:
            if isinstance(item, Event):
                item.by_rule = rule
                yield item
                self.reckoning.notice(item)
            else:
                yield item

    def run(self, do: tuple[str, ...], focus: Focus, source: Source) -> Decision:
        for line, text in enumerate(do, 1):
            item, key = self.reckoning.glossary.item(text), f"{source.key}:{line}"
            if item.condition and not (yield from self._value(item.condition, focus, source, key)):
                continue
            if item.condition:
                yield Passed(source.rule, text)
            for place, effect in enumerate(item.effects, 1):
                if not (yield Effort(source.is_trigger)):
                    return
                if aim := focus.swapped(self.state) if effect.swapped else focus:
                    yield from self._apply(effect, aim, source, f"{key}.{place}")

    def _value(self, formula: Quantity, focus: Focus, source: Source, key: str) -> Deciding[Exact | None]:
        """None, if nobody made one of its rolls."""
        rolls: dict[int, int] = {}
        while True:
            try:
                return self.reckoning.value(formula.text, focus, rolls)
            except Unrolled as unrolled:
                die = unrolled.die
            call = self._call(f"{key}d{die.position}", die.dice, focus, source.rule)
            if (total := (yield from throw(call)).total) is None:
                return None
            rolls[die.position] = total

    def _call(self, key: str, dice: Dice, focus: Focus, rule: str) -> RollCall:
        unit = focus.unit_in(self.state)
        about = self.state.units[unit].name if unit else focus.tile_in(self.state)
        return RollCall(key, dice, focus.player, self._purpose(rule, about), rule, about)

    def _apply(self, effect: Effect, focus: Focus, source: Source, key: str) -> Decision:
        if effect.verb == "roll":
            yield from self._roll(effect, focus, source, key)
        elif not effect.amount:
            yield from self.emit(self._act(effect, focus, source), source.rule)
        elif effect.name not in self.state.rules.units.tracks or focus.unit_in(self.state):
            amount = yield from self._value(effect.amount, focus, source, key)
            if amount is None:
                return
            try:
                events = self._count(effect, focus, math.floor(amount))
            except Overflow as overflow:
                if not source.is_trigger:
                    raise
                # Nobody can decline a trigger, so a ruling must be able to go on without this effect.
                yield overflow.breach
            else:
                yield from self.emit(events, source.rule)

    def _roll(self, effect: Effect, focus: Focus, source: Source, key: str) -> Decision:
        if source.depth + 1 >= limits.NESTING:
            message = tr(
                "This order would roll tables {depth} deep, at {table} (rule H9).",
                depth=limits.NESTING,
                table=term(effect.name),
            )
            raise Refused(message, tr("Give that table a row that doesn't roll again."))
        table = self.state.rules.tables[effect.name]
        total = (yield from throw(self._call(key, read_dice(table.dice), focus, f"tables.{effect.name}"))).total
        if total is None:
            return
        change = (yield from self._value(effect.amount, focus, source, key)) if effect.amount else 0
        if change is None:
            return
        modifier = math.floor(bounded(change))
        row, words = self._read_row(effect.name, total + modifier)
        yield from self.emit([TableRead(effect.name, words, total + modifier, modifier)], source.rule)
        yield from warn_of_what_only_mines_do(row)
        if row.do:
            deeper = Source(f"tables.{effect.name}", f"{key}>{row.roll}", source.depth + 1)
            yield Subtask(self.run(row.do, focus, deeper))

    def _find_row(self, table: str, total: int) -> tuple[Row, str]:
        row = self.state.rules.tables[table].row(total)
        return row, row_words(row)

    def _count(self, effect: Effect, focus: Focus, amount: int) -> list[Event]:
        state, name = self.state, effect.name
        unit = focus.unit if name in state.rules.units.tracks else None
        player = state.units[unit].player if unit else focus.player
        change = max(0, amount) * (1 if effect.verb == "gain" else -1)
        if effect.verb == "set":
            events: list[Event] = [set_track(state, player, name, amount, unit)]
        elif not change:
            return []
        elif unit:
            events = [change_track(state, player, name, change, unit)]
        elif name not in state.rules.tracks and change > limits.NUMBER:
            message = tr("This would give over {most} {name}", most=number(limits.NUMBER), name=term(name))
            raise Overflow(Breach("H9", message, tr("Check the rule's formula.")))
        else:
            events = adjusted(state, player, name, change, self.games)
        return [each for each in events if not (isinstance(each, TrackChanged) and each.was == each.level)]

    def _act(self, effect: Effect, focus: Focus, source: Source) -> Iterator[Yielded]:
        state, verb = self.state, effect.verb
        tile, army, unit = focus.tile_in(state), focus.army_in(state), focus.unit_in(state)
        if verb == "owe":
            yield owing(state, effect.name, focus)
        elif verb in ("mark", "unmark"):
            yield from self._mark(effect, focus)
        elif verb in ("take", "release", "build", "raze"):
            yield from self._change_tile(effect, focus, tile, source) if tile else ()
        elif verb == "disband" and unit:
            yield UnitRemoved(state.units[unit].player, unit)
        else:
            for game in self.games.on(state):
                # An army that has gone missing is not the same as having none.
                if verb == "march" and (army or not focus.army):
                    yield from game.march(state, focus.player, army, effect.name)
                elif verb == "muster":
                    yield from game.muster(state, focus.player, tile)
                elif verb in ("recall", "disband") and army:
                    yield from (game.recall if verb == "recall" else game.disband)(state, army)

    def _mark(self, effect: Effect, focus: Focus) -> list[Marked]:
        state, wanted = self.state, Marked(effect.mark, effect.verb == "mark")
        if effect.name == "player":
            wanted.player = focus.player
        elif effect.name == "tile" and (tile := focus.tile_in(state)):
            wanted.tile = tile
        elif effect.name == "unit" and (unit := focus.unit_in(state)):
            wanted = structs.replace(wanted, player=state.units[unit].player, unit=unit)
        elif effect.name == "army" and (army := focus.army_in(state)):
            wanted = structs.replace(wanted, player=state.armies[army].player, army=army)
        else:
            return []
        return marking(state, wanted)

    def _change_tile(self, effect: Effect, focus: Focus, tile: TileId, source: Source) -> Iterable[Yielded]:
        state, owner = self.state, self.state.land.owner(tile)
        if effect.verb == "take" and not passable(state, tile):
            message = tr(
                "{rule} didn't take {tile}: nobody owns a tile of {terrain} (rule E1).",
                rule=term(source.name),
                tile=tile,
                terrain=term(state.land.board.terrain[tile]),
            )
            return [Caution(message)]
        if effect.verb == "take":
            return hand_over(state, tile, "conquered" if owner else "claimed", focus.player)
        if effect.verb == "release":
            return hand_over(state, tile, "released", None)
        return tile_change(state, tile, "built" if effect.name else "razed", owner, effect.name or None)
