"""Sentences for the monastery game."""

from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.words.text import listing, whose
from projections.core.names import Names
from projections.telling import tells


def effect_text(effect: e.Effect) -> str:
    return ", ".join(f"{track} {change:+}" for track, change in effect) or "no effect"


def _thing(kind: str, player: PlayerId | None, names: Names) -> str:
    return f"{whose(names.player(player))} {kind}" if player else f"The {kind}"


@tells(e.MissionDrawn)
def _mission_drawn(event: e.MissionDrawn, names: Names) -> str:
    return f"{names.player(event.player)} draws a Mission from the {event.deck} deck."


@tells(e.MissionPlayed)
def _mission_played(event: e.MissionPlayed, names: Names) -> str:
    what = "fails a Mission, which leaves the game" if event.failed else "completes a Mission"
    return f"{names.player(event.player)} {what}."


@tells(e.AchievementWon)
def _achievement_won(event: e.AchievementWon, names: Names) -> str:
    return f"Achievement! {names.player(event.player)} is first to {event.achievement}."


@tells(e.DiscipleArrived)
def _disciple_arrived(event: e.DiscipleArrived, names: Names) -> str:
    return (
        f"Disciple {event.number}{f' ({event.card})' if event.card else ''} joins {names.player(event.player)}."
    )


@tells(e.DiscipleTrained)
def _disciple_trained(event: e.DiscipleTrained, names: Names) -> str:
    number = names.label(DiscipleId, event.disciple)
    return f"{names.player(event.player)} trains disciple {number} to level {event.level}."


@tells(e.DisciplePromoted)
def _disciple_promoted(event: e.DisciplePromoted, names: Names) -> str:
    number = names.label(DiscipleId, event.disciple)
    return f"{names.player(event.player)} promotes disciple {number}, at level {event.level}, to a fighter."


@tells(e.Travelled)
def _travelled(event: e.Travelled, names: Names) -> str:
    return f"{names.player(event.player)} {'returns to' if event.home else 'sets out from'} the monastery."


@tells(e.MonasteryBesieged)
def _monastery_besieged(event: e.MonasteryBesieged, names: Names) -> str:
    return f"{whose(names.player(event.player))} monastery {'falls' if event.fell else 'withstands the siege'}."


def fight_title(event: e.FightStarted, names: Names) -> str:
    if event.deciding:
        return f"the deciding battle between {names.listing(event.sides)}"
    attackers = names.listing([side for side in event.sides if side != event.besieged]) or "the game"
    if event.besieged:
        return f"the siege of {whose(names.player(event.besieged))} monastery by {attackers}"
    return f"the fight between {attackers}{' and the game' if len(event.sides) == 1 else ''}"


@tells(e.FightStarted)
def _fight_started(event: e.FightStarted, names: Names) -> str:
    qi = f" Qi: {listing(f'{names.player(side)} {qi}' for side, qi in event.qi.items())}." if event.qi else ""
    first = f" {names.player(event.first)} moves first." if event.first else ""
    return f"The stage opens for {fight_title(event, names)}.{qi}{first}"


@tells(e.FightEnded)
def _fight_ended(event: e.FightEnded, names: Names) -> str:
    return "The open fight is abandoned." if event.abandoned else "The fight ends."


@tells(e.QiSpent)
def _qi_spent(event: e.QiSpent, names: Names) -> str:
    return f"{names.player(event.player)} spends {event.amount} of the battle's qi ({event.left} left)."


@tells(e.CellFilled)
def _cell_filled(event: e.CellFilled, names: Names) -> str:
    if event.player:
        return f"{names.player(event.player)} enters a {event.kind} on {event.cell}."
    return f"{'An' if event.kind == 'obstacle' else 'A'} {event.kind} is laid on {event.cell}."


@tells(e.CellMoved)
def _cell_moved(event: e.CellMoved, names: Names) -> str:
    verb = f"is {'pushed' if event.player else 'moved'} by {names.player(event.by)}" if event.by else "steps"
    return f"{_thing(event.kind, event.player, names)} {verb} from {event.origin} to {event.cell}."


@tells(e.CellCleared)
def _cell_cleared(event: e.CellCleared, names: Names) -> str:
    verb = "is knocked out" if event.player else "is taken off"
    return f"{_thing(event.kind, event.player, names)} on {event.cell} {verb}{', for good' if event.final else ''}."


@tells(e.TrapSprung)
def _trap_sprung(event: e.TrapSprung, names: Names) -> str:
    verb = f"is pushed by {names.player(event.by)}" if event.by else "steps"
    fate = "is out for good" if event.back == "final" else "leaves the stage, but may return"
    return f"{_thing(event.kind, event.player, names)} {verb} onto the trap on {event.cell} and {fate}."


@tells(e.TokenFlipped)
def _token_flipped(event: e.TokenFlipped, names: Names) -> str:
    side = f"to its effect ({effect_text(event.effect)})" if event.turned else "back to its picture"
    return f"{names.player(event.by)} flips the token on {event.cell} {side}."


@tells(e.TokenTaken)
def _token_taken(event: e.TokenTaken, names: Names) -> str:
    return f"{names.player(event.by)} takes the token on {event.cell} ({effect_text(event.effect)}, after the fight)."
