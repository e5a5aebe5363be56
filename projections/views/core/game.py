"""Adds to the views what every campaign has: teams, open games and the purposes of rolls."""

from ledger.schema.core.events import GameLapsed, GameOpened, Rolled
from ledger.schema.core.orders import ImportDice, Pair, Roll
from ledger.schema.core.settings import Row
from ledger.schema.records import Event
from ledger.words.language import after_number, phrase, term, tr, translatable
from ledger.words.text import find, listing
from projections.state.campaign import State
from projections.state.core.names import Names, owned
from projections.views.core.sentences import TELLERS
from projections.views.game import ArrangedBattle, Facts, GameViews, Json
from projections.views.reports.model import Battles
from projections.views.telling import Scene, Story, events_of

ENDINGS = {
    "calendar": phrase("its last season is over"),
    "referee": phrase("the referee stopped play"),
    "goal": phrase("its goal is reached"),
    "knockout": phrase("its final is decided"),
}


class CoreGame(GameViews):
    tellers, endings = TELLERS, ENDINGS

    def sheet(self, view: Json) -> dict[str, str]:
        titles = {"team": tr("Team"), "group": tr("Group"), "handle": tr("In the chat")}
        return {title: view[field] or "" for field, title in titles.items()}

    def facts(self, state: State, names: Names) -> dict[str, Facts]:
        facts: Facts = {
            (sheet.id, what): (owned(names.player(sheet.id), what), name)
            for sheet in state.players.sheets.values()
            for what, name in ((tr("team"), sheet.team), (tr("group"), sheet.group))
            if name
        }
        return {"players": facts}

    def fixture(self, event: Event) -> ArrangedBattle | None:
        if isinstance(event, GameOpened | GameLapsed):
            return event.battle, event.sides, "open" if isinstance(event, GameOpened) else "lapsed"
        return None

    def detail(self, battles: Battles, steps: Story, state: State) -> None:
        for _, opened in events_of(steps, GameOpened):
            battles.rows[opened.battle].tile = opened.tile

    def purpose(self, roll: Rolled, scene: Scene) -> str | None:
        match roll.key, scene.step.order:
            case "roll", Roll(what=what, purpose=purpose):
                table = scene.rules and find(what, scene.rules.tables)
                return purpose or (tr("the {table} table", table=term(table)) if table else None)
            case "log", ImportDice(log=log):
                return tr("the log {log}", log=log)
            case _, Pair(lots=True):
                return tr("the lots, in the order of the seats")
        return tr("the first move") if roll.key == "lot" else None

    def row_text(self, roll: Rolled, row: Row) -> str | None:
        return row_words(row) if roll.key == "roll" else None


@translatable
def row_words(row: Row) -> str:
    yields = listing(f"{count} {after_number(count, name) or name}" for name, count in row.yields.items())
    return f"{term(row.text)} ({yields})" if row.text and yields else term(row.text) or yields
