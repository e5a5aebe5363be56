"""Sentences for the monastery game."""

from ledger.schema.ids import DiscipleId, PlayerId
from ledger.schema.monastery import events as e
from ledger.words.language import phrase, term, terms, things, tr, translatable, trc, trn
from ledger.words.plurals import a_or_an, amount
from ledger.words.text import counted, listing, whose
from ledger.words.titles import capitalised, label
from projections.state.core.names import Names
from projections.views.telling import Scene, Teller, tells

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


def _mission_played(event: e.MissionPlayed, scene: Scene) -> str:
    if event.failed:
        return tr("{player} fails a Mission, which leaves the game.", player=scene.player(event.player))
    return tr("{player} completes a Mission.", player=scene.player(event.player))


def _mission_given(event: e.MissionGiven, scene: Scene) -> str:
    player, receiver = scene.player(event.player), scene.player(event.receiver)
    return tr("{player} gives a Mission to {receiver}.", player=player, receiver=receiver)


def _achievement_won(event: e.AchievementWon, scene: Scene) -> str:
    player, goal = scene.player(event.player), achievement_name(event.achievement)
    return tr("Achievement! {player} is first to {goal}.", player=player, goal=goal)


def _disciple_turned_away(event: e.DiscipleTurnedAway, scene: Scene) -> str:
    player, limit = scene.player(event.player), counted(event.limit, "disciple")
    return tr("No disciple joins {player}: the limit is {limit}.", player=player, limit=limit)


def _disciple_removed(event: e.DiscipleRemoved, scene: Scene) -> str:
    number = scene.label(DiscipleId, event.disciple)
    return tr("Disciple {number} leaves {player}.", number=number, player=scene.player(event.player))


def _disciple_arrived(event: e.DiscipleArrived, scene: Scene) -> str:
    number = f"{event.number} ({event.card})" if event.card else event.number
    return tr("Disciple {number} joins {player}.", number=number, player=scene.player(event.player))


def _at_a_level(kind: type[e.DiscipleTrained | e.DisciplePromoted], words: str) -> Teller:
    def tell(event: e.DiscipleTrained | e.DisciplePromoted, scene: Scene) -> str:
        number = scene.label(DiscipleId, event.disciple)
        return tr(words, player=scene.player(event.player), number=number, level=event.level)

    return tells(kind, tell)


def _travelled(event: e.Travelled, scene: Scene) -> str:
    if event.home:
        return tr("{player} returns to the monastery.", player=scene.player(event.player))
    return tr("{player} sets out from the monastery.", player=scene.player(event.player))


def _monastery_besieged(event: e.MonasteryBesieged, scene: Scene) -> str:
    words = (
        phrase("{whose} monastery falls.") if event.fell else phrase("{whose} monastery withstands the siege.")
    )
    return tr(words, whose=whose(scene.player(event.player)))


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


def _fight_ended(event: e.FightEnded, scene: Scene) -> str:
    return tr("The open fight is abandoned.") if event.abandoned else tr("The fight ends.")


def _qi_spent(event: e.QiSpent, scene: Scene) -> str:
    player = scene.player(event.player)
    return tr(
        "{player} spends {qi} of the battle's qi ({left} left).",
        player=player,
        qi=event.amount,
        left=event.left,
    )


def _cell_filled(event: e.CellFilled, scene: Scene) -> str:
    kind, cell = term(event.kind), event.cell
    if event.player:
        return tr(
            "{player} enters a {piece} on {cell}.", player=scene.player(event.player), piece=kind, cell=cell
        )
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
    words = (
        phrase("{thing} on {cell} is knocked out") if event.player else phrase("{thing} on {cell} is taken off")
    )
    cleared = tr(words, thing=_thing(event.kind, event.player, scene), cell=event.cell)
    return tr("{cleared}, for good.", cleared=cleared) if event.final else f"{cleared}."


def _trap_sprung(event: e.TrapSprung, scene: Scene) -> str:
    words = phrase("{thing} steps onto the trap on {cell} and {fate}.")
    if event.by:
        words = phrase("{thing} is pushed by {player} onto the trap on {cell} and {fate}.")
    fate = tr("is out for good") if event.back == "final" else tr("leaves the stage, but may return")
    thing = _thing(event.kind, event.player, scene)
    return tr(words, thing=thing, player=scene.player(event.by), cell=event.cell, fate=fate)


def _token_flipped(event: e.TokenFlipped, scene: Scene) -> str:
    words = phrase("{player} flips the token on {cell} back to its picture.")
    if event.turned:
        words = phrase("{player} flips the token on {cell} to its effect ({effect}).")
    return tr(words, player=scene.player(event.by), cell=event.cell, effect=effect_text(event.effect))


def _token_taken(event: e.TokenTaken, scene: Scene) -> str:
    return tr(
        "{player} takes the token on {cell} ({effect}, after the fight).",
        player=scene.player(event.by),
        cell=event.cell,
        effect=effect_text(event.effect),
    )


TELLERS = (
    tells(e.MissionDrawn, _mission_drawn),
    tells(e.MissionPlayed, _mission_played),
    tells(e.MissionGiven, _mission_given),
    tells(e.AchievementWon, _achievement_won),
    tells(e.DiscipleArrived, _disciple_arrived),
    _at_a_level(e.DiscipleTrained, phrase("{player} trains disciple {number} to level {level}.")),
    _at_a_level(
        e.DisciplePromoted, phrase("{player} promotes disciple {number}, at level {level}, to a fighter.")
    ),
    tells(e.DiscipleTurnedAway, _disciple_turned_away),
    tells(e.DiscipleRemoved, _disciple_removed),
    tells(e.Travelled, _travelled),
    tells(e.MonasteryBesieged, _monastery_besieged),
    tells(e.FightStarted, _fight_started),
    tells(e.FightEnded, _fight_ended),
    tells(e.QiSpent, _qi_spent),
    tells(e.CellFilled, _cell_filled),
    tells(e.CellMoved, _cell_moved),
    tells(e.CellCleared, _cell_cleared),
    tells(e.TrapSprung, _trap_sprung),
    tells(e.TokenFlipped, _token_flipped),
    tells(e.TokenTaken, _token_taken),
)
