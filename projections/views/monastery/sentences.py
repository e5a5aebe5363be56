"""Puts the monastery game's events into sentences."""

from ledger.schema.ids import PlayerId
from ledger.schema.monastery import events as e
from ledger.words.language import phrase, term, terms, things, tr, translatable, trc, trn
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import counted, listing, whose
from ledger.words.titles import capitalised, label
from projections.state.core.names import Names
from projections.views.telling import Scene, says, tells

things("fighter", "disciple")
terms("obstacle", "trap", "token")
terms("first", "second", "third")  # the preset's decks


@translatable
def effect_text(effect: e.TrackChanges) -> str:
    return ", ".join(f"{label(track)} {change:+}" for track, change in effect) or tr("no effect")


@translatable
def achievement_name(achievement: str) -> str:
    """Put an achievement into words: `supplies-7` reads "7 supplies"."""
    what, _, level = achievement.rpartition("-")
    if what == "missions":
        return trn("{n} Mission completed", "{n} Missions completed", int(level))
    return amount(int(level), what).replace("_", " ")


def _thing(kind: str, player: PlayerId | None, names: Names) -> str:
    """Name a piece or an element as the subject of a sentence."""
    if player:
        return trc("as a subject", "{whose} {piece}", whose=whose(names.player(player)), piece=term(kind))
    return tr("The {element}", element=term(kind), title=capitalised(term(kind)))


def _mission_drawn(event: e.MissionDrawn, scene: Scene) -> str:
    player = scene.player(event.player)
    return tr("{player} draws a Mission from the {deck} deck.", player=player, deck=label(event.deck))


def _achievement_won(event: e.AchievementWon, scene: Scene) -> str:
    player, goal = scene.player(event.player), achievement_name(event.achievement)
    return tr("Achievement! {player} is first to {goal}.", player=player, goal=goal)


def _disciple_turned_away(event: e.DiscipleTurnedAway, scene: Scene) -> str:
    player, limit = scene.player(event.player), counted(event.limit, "disciple")
    return tr("No disciple joins {player}: the limit is {limit}.", player=player, limit=limit)


def _disciple_arrived(event: e.DiscipleArrived, scene: Scene) -> str:
    number = f"{event.number} ({event.card})" if event.card else event.number
    return tr("Disciple {number} joins {player}.", number=number, player=scene.player(event.player))


def _monastery_besieged(event: e.MonasteryBesieged, scene: Scene) -> str:
    falls, holds = phrase("{whose} monastery falls."), phrase("{whose} monastery withstands the siege.")
    return tr(falls if event.fell else holds, whose=whose(scene.player(event.player)))


def fight_title(event: e.FightStarted, names: Names) -> str:
    sides = names.listing(event.sides)
    if event.deciding:
        return tr("the deciding battle between {sides}", sides=sides)
    if event.besieged:
        attackers = names.listing([side for side in event.sides if side != event.besieged]) or tr("the game")
        besieged = whose(names.player(event.besieged))
        return tr("the siege of {whose} monastery by {attackers}", whose=besieged, attackers=attackers)
    if len(event.sides) == 1:
        return tr("the fight between {player} and the game", player=sides)
    return tr("the fight between {sides}", sides=sides)


def _fight_started(event: e.FightStarted, scene: Scene) -> str:
    said = [tr("The stage opens for {fight}.", fight=fight_title(event, scene))]
    if event.qi:
        levels = listing(f"{scene.player(side)} {qi}" for side, qi in event.qi.items())
        said.append(tr("Qi: {levels}.", levels=levels))
    if event.first:
        said.append(tr("{player} moves first.", player=scene.player(event.first)))
    return " ".join(said)


def _cell_filled(event: e.CellFilled, scene: Scene) -> str:
    cell = event.cell
    if event.player:
        player = scene.player(event.player)
        return tr("{player} enters a {piece} on {cell}.", player=player, piece=term(event.kind), cell=cell)
    return tr("{element} is laid on {cell}.", element=capitalised(a_or_an(event.kind)), cell=cell)


def _cell_moved(event: e.CellMoved, scene: Scene) -> str:
    if not event.by:
        words = phrase("{thing} steps from {origin} to {cell}.")
    elif event.player:
        words = phrase("{thing} is pushed by {player} from {origin} to {cell}.")
    else:
        words = phrase("{thing} is moved by {player} from {origin} to {cell}.")
    thing = _thing(event.kind, event.player, scene)
    return tr(words, thing=thing, player=scene.player(event.by), origin=event.origin, cell=event.cell)


def _cell_cleared(event: e.CellCleared, scene: Scene) -> str:
    piece, element = phrase("{thing} on {cell} is knocked out"), phrase("{thing} on {cell} is taken off")
    cleared = tr(
        piece if event.player else element, thing=_thing(event.kind, event.player, scene), cell=event.cell
    )
    return tr("{cleared}, for good.", cleared=cleared) if event.final else f"{cleared}."


def _trap_sprung(event: e.TrapSprung, scene: Scene) -> str:
    words = phrase("{thing} steps onto the trap on {cell} and {fate}.")
    if event.by:
        words = phrase("{thing} is pushed by {player} onto the trap on {cell} and {fate}.")
    fate = tr("is out for good") if event.back == "final" else tr("leaves the stage, but may return")
    thing = _thing(event.kind, event.player, scene)
    return tr(words, thing=thing, player=scene.player(event.by), cell=event.cell, fate=fate)


def _token_used(event: e.TokenFlipped | e.TokenTaken, scene: Scene) -> str:
    words = phrase("{player} flips the token on {cell} back to its picture.")
    if isinstance(event, e.TokenTaken):
        words = phrase("{player} takes the token on {cell} ({effect}, after the fight).")
    elif event.turned:
        words = phrase("{player} flips the token on {cell} to its effect ({effect}).")
    return tr(words, player=scene.player(event.by), cell=event.cell, effect=effect_text(event.effect))


TELLERS = (
    tells(e.MissionDrawn, _mission_drawn),
    says(
        e.MissionPlayed,
        phrase("{player} completes a Mission."),
        failed=phrase("{player} fails a Mission, which leaves the game."),
    ),
    says(e.MissionGiven, phrase("{player} gives a Mission to {receiver}.")),
    tells(e.AchievementWon, _achievement_won),
    tells(e.DiscipleArrived, _disciple_arrived),
    says(e.DiscipleTrained, phrase("{player} trains disciple {disciple} to level {level}.")),
    says(e.DisciplePromoted, phrase("{player} promotes disciple {disciple}, at level {level}, to a fighter.")),
    tells(e.DiscipleTurnedAway, _disciple_turned_away),
    says(e.DiscipleRemoved, phrase("Disciple {disciple} leaves {player}.")),
    says(
        e.Travelled,
        phrase("{player} sets out from the monastery."),
        home=phrase("{player} returns to the monastery."),
    ),
    tells(e.MonasteryBesieged, _monastery_besieged),
    tells(e.FightStarted, _fight_started),
    says(e.FightEnded, phrase("The fight ends."), abandoned=phrase("The open fight is abandoned.")),
    says(e.QiSpent, phrase("{player} spends {amount} of the battle's qi ({left} left).")),
    tells(e.CellFilled, _cell_filled),
    tells(e.CellMoved, _cell_moved),
    tells(e.CellCleared, _cell_cleared),
    tells(e.TrapSprung, _trap_sprung),
    tells(e.TokenFlipped, _token_used),
    tells(e.TokenTaken, _token_used),
)
