"""Sentences for the monastery game."""

from ledger.schema.monastery import events as e
from ledger.words.text import listing, whose
from projections.core.names import Cast
from projections.telling import tells


def effect_text(effect: e.Effect) -> str:
    return ", ".join(f"{track} {change:+}" for track, change in effect) or "no effect"


def _thing(kind: str, player: str | None, cast: Cast) -> str:
    return f"{whose(cast.name(player))} {kind}" if player else f"The {kind}"


@tells(e.MissionDrawn)
def _mission_drawn(event: e.MissionDrawn, cast: Cast) -> str:
    return f"{cast.name(event.player)} draws a Mission from the {event.deck} deck."


@tells(e.MissionPlayed)
def _mission_played(event: e.MissionPlayed, cast: Cast) -> str:
    what = "fails a Mission, which leaves the game" if event.failed else "completes a Mission"
    return f"{cast.name(event.player)} {what}."


@tells(e.AchievementWon)
def _achievement_won(event: e.AchievementWon, cast: Cast) -> str:
    return f"Achievement! {cast.name(event.player)} is first to {event.achievement}."


@tells(e.DiscipleArrived)
def _disciple_arrived(event: e.DiscipleArrived, cast: Cast) -> str:
    return f"Disciple {event.number}{f' ({event.card})' if event.card else ''} joins {cast.name(event.player)}."


@tells(e.DiscipleTrained)
def _disciple_trained(event: e.DiscipleTrained, cast: Cast) -> str:
    number = cast.label("disciple", event.disciple)
    return f"{cast.name(event.player)} trains disciple {number} to level {event.level}."


@tells(e.DisciplePromoted)
def _disciple_promoted(event: e.DisciplePromoted, cast: Cast) -> str:
    number = cast.label("disciple", event.disciple)
    return f"{cast.name(event.player)} promotes disciple {number}, at level {event.level}, to a fighter."


@tells(e.Travelled)
def _travelled(event: e.Travelled, cast: Cast) -> str:
    return f"{cast.name(event.player)} {'returns to' if event.home else 'sets out from'} the monastery."


@tells(e.MonasteryBesieged)
def _monastery_besieged(event: e.MonasteryBesieged, cast: Cast) -> str:
    return f"{whose(cast.name(event.player))} monastery {'falls' if event.fell else 'withstands the siege'}."


def fight_title(event: e.FightStarted, cast: Cast) -> str:
    if event.deciding:
        return f"the deciding battle between {cast.names(event.sides)}"
    attackers = cast.names([side for side in event.sides if side != event.besieged]) or "the game"
    if event.besieged:
        return f"the siege of {whose(cast.name(event.besieged))} monastery by {attackers}"
    return f"the fight between {attackers}{' and the game' if len(event.sides) == 1 else ''}"


@tells(e.FightStarted)
def _fight_started(event: e.FightStarted, cast: Cast) -> str:
    qi = f" Qi: {listing(f'{cast.name(side)} {qi}' for side, qi in event.qi.items())}." if event.qi else ""
    first = f" {cast.name(event.first)} moves first." if event.first else ""
    return f"The stage opens for {fight_title(event, cast)}.{qi}{first}"


@tells(e.FightEnded)
def _fight_ended(event: e.FightEnded, cast: Cast) -> str:
    return "The open fight is abandoned." if event.abandoned else "The fight ends."


@tells(e.QiSpent)
def _qi_spent(event: e.QiSpent, cast: Cast) -> str:
    return f"{cast.name(event.player)} spends {event.amount} of the battle's qi ({event.left} left)."


@tells(e.CellFilled)
def _cell_filled(event: e.CellFilled, cast: Cast) -> str:
    if event.player:
        return f"{cast.name(event.player)} enters a {event.kind} on {event.cell}."
    return f"{'An' if event.kind == 'obstacle' else 'A'} {event.kind} is laid on {event.cell}."


@tells(e.CellMoved)
def _cell_moved(event: e.CellMoved, cast: Cast) -> str:
    verb = f"is {'pushed' if event.player else 'moved'} by {cast.name(event.by)}" if event.by else "steps"
    return f"{_thing(event.kind, event.player, cast)} {verb} from {event.origin} to {event.cell}."


@tells(e.CellCleared)
def _cell_cleared(event: e.CellCleared, cast: Cast) -> str:
    verb = "is knocked out" if event.player else "is taken off"
    return (
        f"{_thing(event.kind, event.player, cast)} on {event.cell} {verb}{', for good' if event.final else ''}."
    )


@tells(e.TrapSprung)
def _trap_sprung(event: e.TrapSprung, cast: Cast) -> str:
    verb = f"is pushed by {cast.name(event.by)}" if event.by else "steps"
    fate = "is out for good" if event.back == "final" else "leaves the stage, but may return"
    return f"{_thing(event.kind, event.player, cast)} {verb} onto the trap on {event.cell} and {fate}."


@tells(e.TokenFlipped)
def _token_flipped(event: e.TokenFlipped, cast: Cast) -> str:
    side = f"to its effect ({effect_text(event.effect)})" if event.turned else "back to its picture"
    return f"{cast.name(event.by)} flips the token on {event.cell} {side}."


@tells(e.TokenTaken)
def _token_taken(event: e.TokenTaken, cast: Cast) -> str:
    return (
        f"{cast.name(event.by)} takes the token on {event.cell} ({effect_text(event.effect)}, after the fight)."
    )
