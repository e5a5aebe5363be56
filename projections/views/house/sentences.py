"""Words the events of units, marks and actions."""

from collections import Counter

from ledger.schema.house import events as e
from ledger.schema.ids import PlayerId
from ledger.words.language import joined, term, tr, trc, trn
from ledger.words.text import some
from projections.state.core.names import Names, owned
from projections.views.telling import Scene, tells, tells_run


def bearer(event: e.Marked, names: Names) -> str:
    """Name the tile, army, unit or player that a mark is on."""
    if event.tile or not event.player:
        return event.tile or ""
    return names.army_of(event.player, event.army) if event.army else names.holder(event.player, event.unit)


def _marked(run: list[e.Marked], scene: Scene) -> str:
    words = {"who": some([bearer(event, scene) for event in run]), "mark": term(run[0].text)}
    if run[0].on:
        return trn('{who} is marked "{mark}".', '{who} are marked "{mark}".', len(run), **words)
    return trn('{who} is no longer marked "{mark}".', '{who} are no longer marked "{mark}".', len(run), **words)


def particulars(event: e.ActionOwed | e.ActionDone, names: Names) -> str:
    """Name an action's unit, army, tile and opponent in brackets, or return "" if it has none."""
    words = [
        event.unit and names.unit(event.unit),
        event.army and names.army(event.army),
        event.tile,
        event.opponent and tr("against {player}", player=names.player(event.opponent)),
    ]
    return " (" + joined(", ", filter(None, words)) + ")" if any(words) else ""


def roll_purpose(rule: str, about: str | None) -> str:
    kind, _, name = rule.partition(".")
    purpose = tr("the {table} table", table=term(name)) if kind == "tables" else term(name)
    return trc("a roll's purpose", "{purpose} ({about})", purpose=purpose, about=about) if about else purpose


def _times(players: list[PlayerId], names: Names) -> list[str]:
    """Name each player once, with (×2) or the like after one who comes up more often."""
    return [names.player(each) + (f" (×{n})" if n > 1 else "") for each, n in Counter(players).items()]


def _owed(run: list[e.ActionOwed], scene: Scene) -> str:
    who = _times([event.player for event in run], scene)
    return trn(
        "{who} owes {action}.", "{who} owe {action}.", len(who), who=some(who), action=term(run[0].action)
    )


def _lapsed(run: list[e.DebtLapsed], scene: Scene) -> str:
    who = some(_times([event.player for event in run], scene))
    return tr("{who}: {action} is no longer owed.", who=who, action=term(run[0].action))


def _added(event: e.UnitAdded, scene: Scene) -> str:
    return tr("{player} recruits {unit}.", player=scene.player(event.player), unit=event.name)


def _renamed(event: e.UnitRenamed, scene: Scene) -> str:
    return tr("{was} is now called {name}.", was=owned(scene.player(event.player), event.was), name=event.name)


def _removed(event: e.UnitRemoved, scene: Scene) -> str:
    return tr("{unit} leaves the roster.", unit=scene.holder(event.player, event.unit))


def _done(event: e.ActionDone, scene: Scene) -> str:
    player, about = scene.player(event.player), particulars(event, scene)
    return tr("{player} does {action}{about}.", player=player, action=term(event.action), about=about)


TELLERS = (
    tells(e.UnitAdded, _added),
    tells(e.UnitRenamed, _renamed),
    tells(e.UnitRemoved, _removed),
    tells_run(e.Marked, _marked, lambda event: (event.text, event.on)),
    tells_run(e.ActionOwed, _owed, lambda event: event.action),
    tells(e.ActionDone, _done),
    tells_run(e.DebtLapsed, _lapsed, lambda event: event.action),
)
