"""Gives the reasons for what happened to armies, from what the log has stored. `why` tells them."""

from ledger.schema.empires import events as e
from ledger.schema.records import Event
from ledger.words.language import phrase, tr
from projections.state.core.names import Names
from projections.views.empires.sentences import army_subject
from projections.views.house.in_words.explaining import cited, values_in_words

_BESIDE = phrase(
    "{army} had no way back from {origin}, so it took a bordering tile "
    "that the winner hadn't come from (rule E22, line 2)."
)
_REFUGES = {
    "back": [phrase("{army} went from {origin} back to {tile}, where it began the turn (rule E22, line 1).")],
    "own": [_BESIDE, phrase("The first such tile of its own land was {tile}.")],
    "allied": [_BESIDE, phrase("None was its own, and the first of an ally's was {tile}.")],
    "unclaimed": [_BESIDE, phrase("None was its own or an ally's, and the first unclaimed one was {tile}.")],
    "any": [_BESIDE, phrase("All were an enemy's, and the first was {tile}.")],
    "cut_off": [
        phrase("{army} had no way back from {origin}, and no bordering tile was open (rule E22, line 3)."),
    ],
    "barred": [phrase("{army} had no way back from {origin}, and stayed, since nobody won (rule E22).")],
    "named": [phrase("The referee chose where {army} went from {origin} (rule E22).")],
}


def explain(event: Event, names: Names) -> list[str]:
    if isinstance(event, e.ArmyMoved) and event.refuge:
        army = army_subject(event.player, event.army, names)
        return [tr(words, army=army, origin=event.origin, tile=event.tile) for words in _REFUGES[event.refuge]]
    if isinstance(event, e.Overran):
        sides = {"player": names.player(event.player), "opponent": names.player(event.opponent)}
        words = phrase(
            "The condition of an overrun at {tile} held for {player}, and not for {opponent}: {formula}."
        )
        return [tr(words, tile=event.tile, formula=cited(event.formula), **sides)] + [
            tr("For {player}, {values} (rule E23).", player=names.player(player), values=found)
            for player in (event.player, event.opponent)
            if (found := values_in_words(event.values[player].items()))
        ]
    if isinstance(event, e.MetOnRoad):
        words = phrase(
            "{players} ordered armies to change places between {origin} and {tile}, and enemies can't pass. "
            "They meet on the earlier tile in map order if a D6 gives 1 to 3, and otherwise on the later. "
            "It gave {face}, so those on {tile} stayed there (rule E20)."
        )
        players = names.listing(event.players)
        return [tr(words, players=players, origin=event.origin, tile=event.tile, face=event.face or "—")]
    return []
