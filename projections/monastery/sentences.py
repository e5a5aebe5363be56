"""Sentences for the monastery game."""

from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.words.text import counted, listing, whose
from projections.core.names import Names
from projections.telling import Scene, tells


def effect_text(effect: e.Effect) -> str:
    return ", ".join(f"{track} {change:+}" for track, change in effect) or "no effect"


def _thing(kind: str, player: PlayerId | None, names: Names) -> str:
    return f"{whose(names.player(player))} {kind}" if player else f"The {kind}"


def _mission_played(event: e.MissionPlayed, scene: Scene) -> str:
    what = "fails a Mission, which leaves the game" if event.failed else "completes a Mission"
    return f"{scene.player(event.player)} {what}."


def _mission_given(event: e.MissionGiven, scene: Scene) -> str:
    return f"{scene.player(event.player)} gives a Mission to {scene.player(event.receiver)}."


def _disciple_turned_away(event: e.DiscipleTurnedAway, scene: Scene) -> str:
    return f"No disciple joins {scene.player(event.player)}: the limit is {counted(event.limit, 'disciple')}."


def _disciple_removed(event: e.DiscipleRemoved, scene: Scene) -> str:
    return f"Disciple {scene.label(DiscipleId, event.disciple)} leaves {scene.player(event.player)}."


def _disciple_arrived(event: e.DiscipleArrived, scene: Scene) -> str:
    card = f" ({event.card})" if event.card else ""
    return f"Disciple {event.number}{card} joins {scene.player(event.player)}."


def _disciple_trained(event: e.DiscipleTrained, scene: Scene) -> str:
    number = scene.label(DiscipleId, event.disciple)
    return f"{scene.player(event.player)} trains disciple {number} to level {event.level}."


def _disciple_promoted(event: e.DisciplePromoted, scene: Scene) -> str:
    number = scene.label(DiscipleId, event.disciple)
    return f"{scene.player(event.player)} promotes disciple {number}, at level {event.level}, to a fighter."


def _travelled(event: e.Travelled, scene: Scene) -> str:
    return f"{scene.player(event.player)} {'returns to' if event.home else 'sets out from'} the monastery."


def _monastery_besieged(event: e.MonasteryBesieged, scene: Scene) -> str:
    return f"{whose(scene.player(event.player))} monastery {'falls' if event.fell else 'withstands the siege'}."


def fight_title(event: e.FightStarted, names: Names) -> str:
    if event.deciding:
        return f"the deciding battle between {names.listing(event.sides)}"
    attackers = names.listing([side for side in event.sides if side != event.besieged]) or "the game"
    if event.besieged:
        return f"the siege of {whose(names.player(event.besieged))} monastery by {attackers}"
    return f"the fight between {attackers}{' and the game' if len(event.sides) == 1 else ''}"


def _fight_started(event: e.FightStarted, scene: Scene) -> str:
    qi = f" Qi: {listing(f'{scene.player(side)} {qi}' for side, qi in event.qi.items())}." if event.qi else ""
    first = f" {scene.player(event.first)} moves first." if event.first else ""
    return f"The stage opens for {fight_title(event, scene)}.{qi}{first}"


def _qi_spent(event: e.QiSpent, scene: Scene) -> str:
    return f"{scene.player(event.player)} spends {event.amount} of the battle's qi ({event.left} left)."


def _cell_filled(event: e.CellFilled, scene: Scene) -> str:
    if event.player:
        return f"{scene.player(event.player)} enters a {event.kind} on {event.cell}."
    return f"{'An' if event.kind == 'obstacle' else 'A'} {event.kind} is laid on {event.cell}."


def _cell_moved(event: e.CellMoved, scene: Scene) -> str:
    verb = f"is {'pushed' if event.player else 'moved'} by {scene.player(event.by)}" if event.by else "steps"
    return f"{_thing(event.kind, event.player, scene)} {verb} from {event.origin} to {event.cell}."


def _cell_cleared(event: e.CellCleared, scene: Scene) -> str:
    verb = "is knocked out" if event.player else "is taken off"
    final = ", for good" if event.final else ""
    return f"{_thing(event.kind, event.player, scene)} on {event.cell} {verb}{final}."


def _trap_sprung(event: e.TrapSprung, scene: Scene) -> str:
    verb = f"is pushed by {scene.player(event.by)}" if event.by else "steps"
    fate = "is out for good" if event.back == "final" else "leaves the stage, but may return"
    return f"{_thing(event.kind, event.player, scene)} {verb} onto the trap on {event.cell} and {fate}."


def _token_flipped(event: e.TokenFlipped, scene: Scene) -> str:
    side = f"to its effect ({effect_text(event.effect)})" if event.turned else "back to its picture"
    return f"{scene.player(event.by)} flips the token on {event.cell} {side}."


def _token_taken(event: e.TokenTaken, scene: Scene) -> str:
    effect = effect_text(event.effect)
    return f"{scene.player(event.by)} takes the token on {event.cell} ({effect}, after the fight)."


TELLERS = (
    tells(
        e.MissionDrawn,
        lambda event, scene: f"{scene.player(event.player)} draws a Mission from the {event.deck} deck.",
    ),
    tells(e.MissionPlayed, _mission_played),
    tells(e.MissionGiven, _mission_given),
    tells(
        e.AchievementWon,
        lambda event, scene: f"Achievement! {scene.player(event.player)} is first to {event.achievement}.",
    ),
    tells(e.DiscipleArrived, _disciple_arrived),
    tells(e.DiscipleTrained, _disciple_trained),
    tells(e.DisciplePromoted, _disciple_promoted),
    tells(e.DiscipleTurnedAway, _disciple_turned_away),
    tells(e.DiscipleRemoved, _disciple_removed),
    tells(e.Travelled, _travelled),
    tells(e.MonasteryBesieged, _monastery_besieged),
    tells(e.FightStarted, _fight_started),
    tells(
        e.FightEnded,
        lambda event, scene: "The open fight is abandoned." if event.abandoned else "The fight ends.",
    ),
    tells(e.QiSpent, _qi_spent),
    tells(e.CellFilled, _cell_filled),
    tells(e.CellMoved, _cell_moved),
    tells(e.CellCleared, _cell_cleared),
    tells(e.TrapSprung, _trap_sprung),
    tells(e.TokenFlipped, _token_flipped),
    tells(e.TokenTaken, _token_taken),
)
