"""Sentences for units, marks and actions."""

from ledger.schema.house import events as e
from ledger.schema.ids import PlayerId
from ledger.words.text import some, whose
from projections.core.names import Names
from projections.telling import Scene, tells, tells_run


def bearer(event: e.Marked, names: Names) -> str:
    if event.tile or not event.player:
        return event.tile or ""
    return names.army_of(event.player, event.army) if event.army else names.holder(event.player, event.unit)


def _marked(run: list[e.Marked], scene: Scene) -> str:
    verb = ("is" if len(run) == 1 else "are") + (" marked" if run[0].on else " no longer marked")
    return f'{some([bearer(event, scene) for event in run])} {verb} "{run[0].text}".'


def particulars(event: e.ActionOwed | e.ActionDone, names: Names) -> str:
    """Its target, or what it keeps of the rule that owed it."""
    words = [
        event.unit and names.unit(event.unit),
        event.army and names.army(event.army),
        event.tile,
        event.opponent and f"against {names.player(event.opponent)}",
    ]
    return f" ({', '.join(filter(None, words))})" if any(words) else ""


def roll_purpose(rule: str, about: str | None) -> str:
    kind, _, name = rule.partition(".")
    return (f"the {name} table" if kind == "tables" else name) + (f" ({about})" if about else "")


def _times(players: list[PlayerId], names: Names) -> list[str]:
    return [
        names.player(each) + f" (×{players.count(each)})" * (players.count(each) > 1)
        for each in dict.fromkeys(players)
    ]


def _owed(run: list[e.ActionOwed], scene: Scene) -> str:
    who = _times([event.player for event in run], scene)
    return f"{some(who)} owe{'s' * (len(who) == 1)} {run[0].action}."


def _lapsed(run: list[e.DebtLapsed], scene: Scene) -> str:
    return f"{some(_times([event.player for event in run], scene))}: {run[0].action} is no longer owed."


TELLERS = (
    tells(e.UnitAdded, lambda event, scene: f"{scene.player(event.player)} recruits {event.name}."),
    tells(
        e.UnitRenamed,
        lambda event, scene: f"{whose(scene.player(event.player))} {event.was} is now called {event.name}.",
    ),
    tells(e.UnitRemoved, lambda event, scene: f"{scene.holder(event.player, event.unit)} leaves the roster."),
    tells_run(e.Marked, _marked, lambda event: (event.text, event.on)),
    tells_run(e.ActionOwed, _owed, lambda event: event.action),
    tells(
        e.ActionDone,
        lambda event, scene: f"{scene.player(event.player)} does {event.action}{particulars(event, scene)}.",
    ),
    tells_run(e.DebtLapsed, _lapsed, lambda event: event.action),
)
