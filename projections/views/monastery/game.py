"""Adds the monastery game to the views and reports."""

from collections.abc import Iterable

from msgspec import Struct

from ledger.boards.hexes import position
from ledger.errors import Refused
from ledger.schema.games import Rulebook
from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.schema.records import Event
from ledger.words.language import phrase, term, things, tr, trc
from ledger.words.plurals import amount
from ledger.words.text import listing, whose
from projections.state.campaign import State
from projections.state.core.names import Names
from projections.views.controls import Tabletop
from projections.views.game import Facts, GameViews, Json
from projections.views.monastery.sentences import TELLERS, achievement_name
from projections.views.reports.model import Battles, Dated, Report, dated
from projections.views.table import Column, Table, entry_column, player_column, text_table
from projections.views.telling import Story, events_of

_ROUTINE = (
    *(e.MissionDrawn, e.DiscipleTrained, e.DiscipleTurnedAway, e.Travelled, e.FightStarted, e.QiSpent),
    *(e.CellFilled, e.CellMoved, e.CellCleared, e.TrapSprung, e.TokenFlipped, e.TokenTaken),
)


class AchievementRow(Dated):
    achievement: str
    player: str


class DiscipleRow(Struct):
    player: str
    disciple: int
    level: int
    origin: str | None
    promoted: bool = False
    removed: bool = False


def _disciple_rows(steps: Story, state: State) -> list[DiscipleRow]:
    found = {}
    for _, arrived in events_of(steps, e.DiscipleArrived):
        origin = arrived.card or arrived.disciple.partition(":")[2] or None
        found[arrived.disciple] = DiscipleRow(state.name(arrived.player), arrived.number, 1, origin)
    for _, trained in events_of(steps, e.DiscipleTrained):
        found[trained.disciple].level = trained.level
    for _, promoted in events_of(steps, e.DisciplePromoted):
        found[promoted.disciple].promoted = True
    for _, removed in events_of(steps, e.DiscipleRemoved):
        found[removed.disciple].removed = True
    seats = {sheet.name: seat for seat, sheet in enumerate(state.players.sheets.values())}
    return sorted(found.values(), key=lambda row: seats[row.player])


def _now(row: DiscipleRow) -> str:
    return tr("a fighter") if row.promoted else trc("a disciple", "gone") if row.removed else tr("in training")


def stage_view(state: State) -> Json:
    stage = state.stage
    if not stage.fight:
        hint = tr("Open one with `campaign fight start`, or look back with --at ENTRY.")
        raise Refused(tr("No fight is open."), hint)
    cells = [
        {
            "cell": cell,
            "kind": thing.kind,
            "player": state.name_if_any(thing.player),
            "turned": thing.turned,
            "back": thing.back,
            "effect": None if thing.effect is None else [list(each) for each in thing.effect],
        }
        for cell, thing in sorted(stage.cells.items(), key=lambda item: position(item[0]))
    ]
    qi = {state.name(side): stage.qi.get(side, state.players.level(side, "qi")) for side in stage.fight.sides}
    return {"first_move": state.name_if_any(stage.fight.first), "qi": qi, "cells": cells}


class MonasteryGame(GameViews):
    section, battle_word = "monastery", things("fight")[0]
    tellers = TELLERS
    endings = {
        "glory": phrase("Glory is at its maximum and a Mission deck is empty"),
        "monastery_fell": phrase("a monastery has fallen"),
        "missions": phrase("no Mission is left"),
        "villages": phrase("a player holds enough villages"),
    }
    views = {"stage": stage_view}
    tables = {"achievements": AchievementRow, "disciples": DiscipleRow}

    def constant_player_keys(self, state: State, player: PlayerId) -> Json:
        return {
            "achievements": [name for name, holder in state.monastery.achievements.items() if holder == player],
            "disciples": [
                {"disciple": state.names.number(DiscipleId, disciple), "level": level}
                for disciple, level in state.monastery[player].disciples.items()
            ],
        }

    def player_keys(self, state: State, player: PlayerId) -> Json:
        house = state.monastery[player]
        missions = {"missions_in_hand": house.hand, "missions_played": house.played}
        return missions | {"home": house.home, "monastery_kept": not house.fallen}

    def sheet(self, view: Json) -> dict[str, str]:
        walls = trc("a monastery", "standing") if view["monastery_kept"] else trc("a monastery", "fallen")
        hand, played = view["missions_in_hand"], view["missions_played"]
        disciples = (
            tr("{number} (level {level})", number=each["disciple"], level=each["level"])
            for each in view["disciples"]
        )
        return {
            tr("Monastery"): f"{walls}; {tr('at home') if view['home'] else tr('away')}",
            tr("Missions"): tr("{hand} in hand, {played} played", hand=hand, played=played),
            tr("Disciples"): ", ".join(disciples),
            tr("Achievements"): listing(map(achievement_name, view["achievements"])),
        }

    def battle_rules(self, rules: Rulebook) -> Iterable[str]:
        assert rules.monastery
        yield tr("The stage's size is {size}.", size=rules.monastery.stage)

    def other_rules(self, rules: Rulebook) -> dict[str, list[str]]:
        own = rules.monastery
        assert own
        decks = [tr("Cards in the {deck} deck: {n}.", deck=term(deck), n=n) for deck, n in own.decks.items()]
        levels = tr(
            "Promotion starts at level {low}. The highest level is {high}.",
            low=own.promote_from,
            high=own.highest_level,
        )
        disciples = [levels]
        for level in sorted(own.bonuses, key=int):
            bonus = listing(
                amount(count, track).replace("_", " ") for track, count in own.bonuses[level].items()
            )
            disciples.append(
                tr("A promotion's bonus, from level {level}: {bonus}.", level=level, bonus=bonus or 0)
            )
        return {tr("Missions"): decks, tr("Disciples"): disciples}

    def tabletop(self, state: State) -> Tabletop:
        from projections.views.monastery.tabletop import tabletop  # which only the desk needs

        return tabletop(state)

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        won: Facts = {
            name: (tr("First to {goal}", goal=achievement_name(name)), names.player(holder))
            for name, holder in state.monastery.achievements.items()
        }
        return {"players": won}

    def detail(self, battles: Battles, steps: Story, state: State) -> None:
        for narrated, _fought, row in battles.fought:
            for _, siege in events_of([narrated], e.MonasteryBesieged):
                fell, held = phrase("siege: {whose} monastery fell"), phrase("siege: {whose} monastery held")
                row.kind = tr(fell if siege.fell else held, whose=whose(state.name(siege.player)))

    def under_way(self, state: State) -> tuple[tuple[PlayerId, ...], str] | None:
        return (state.stage.fight.sides, tr("on the stage")) if state.stage.fight else None

    def rows(self, report: Report, before: Story, during: Story, state: State) -> Iterable[Struct]:
        for narrated, won in events_of([*before, *during], e.AchievementWon):
            yield AchievementRow(*dated(narrated), won.achievement, state.name(won.player))
        yield from _disciple_rows([*before, *during], state)

    def is_routine(self, event: Event) -> bool:
        return isinstance(event, _ROUTINE) or (isinstance(event, e.FightEnded) and not event.abandoned)

    def sections(self, report: Report) -> Iterable[Table]:
        won = report.rows_of(AchievementRow)
        goals = {row.achievement: achievement_name(row.achievement) for row in won}
        columns: list[Column | str] = [entry_column(), tr("Turn"), tr("First to reach"), player_column()]
        achievements = ([row.entry, report.when(row), goals[row.achievement], row.player] for row in won)
        yield text_table("achievements", tr("Achievements"), columns, achievements)
        columns = [player_column(), tr("Disciple"), tr("Level"), tr("Came with"), tr("Now")]
        disciples = (
            [row.player, row.disciple, row.level, goals.get(row.origin or "", row.origin), _now(row)]
            for row in report.rows_of(DiscipleRow)
        )
        yield text_table("disciples", tr("Disciples"), columns, disciples)
