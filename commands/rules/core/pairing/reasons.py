"""Say why a Swiss round gave a player this opponent, or the bye (P3)."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, takewhile

from commands.rules.core.pairing.matching import BYE, Entrant, Match, best_round, flaws
from ledger.schema.ids import PlayerId
from ledger.words.language import phrase, tr
from projections.state.core.names import Names

_TOLD = 8  # of the players who were passed over, as each takes a pairing of its own


def swiss_reasons(entrants: Mapping[PlayerId, Entrant], player: PlayerId, names: Names) -> Iterator[str]:
    """Tell the player's place on the list, who had the choice, and each passing over that concerns them."""
    games, places = best_round(entrants), {each: place for place, each in enumerate(entrants, 1)}
    first, second = own = next(game for game in games if player in game)

    def placed(each: PlayerId) -> str:
        return tr("{player} (no. {place})", player=names.player(each), place=places[each])

    if first == BYE:
        words = phrase("The list has an odd number, {count}. The bye goes as low as it can: to {player}.")
        yield tr(words, count=len(places), player=placed(player))
    else:
        words = phrase("From the top of a list of {count}, each gets the highest opponent who is left.")
        yield tr(words, count=len(places))
        if games[0][0] == BYE:
            yield tr("The bye went to {player}.", player=placed(games[0][1]))
        yield tr("The choice came to {first}, who got {second}.", first=placed(first), second=placed(second))
    passings = [(at, each) for at, each in _passings(entrants, games) if games[at] == own or each == player]
    for at, passed in passings[:_TOLD]:
        chooser, reason = games[at][0], _why_not(entrants, games[at:], passed)
        if chooser == BYE:
            yield tr("No bye for {player}: {reason}.", player=placed(passed), reason=reason)
        else:
            words = phrase("{first} didn't get {second}: {reason}.")
            yield tr(words, first=placed(chooser), second=placed(passed), reason=reason)
    if passings[_TOLD:]:
        yield tr("Others who were passed over: {count}.", count=len(passings) - _TOLD)
    teammates, _, meetings = flaws(entrants, [own])
    if teammates:
        yield tr("They are teammates, but no pairing has fewer such games.")
    if meetings:
        yield tr("It is a rematch. Once teammates are kept apart and byes shared out, no pairing has fewer.")


def _passings(entrants: Mapping[PlayerId, Entrant], games: Sequence[Match]) -> Iterator[tuple[int, PlayerId]]:
    """Yield each player who was still free and would have been preferred, after the number of that game."""
    left = list(entrants)
    for at, (chooser, chosen) in enumerate(games):
        preferred = reversed(left) if chooser == BYE else left[1:]
        yield from ((at, each) for each in takewhile(chosen.__ne__, preferred))
        left = [each for each in left if each not in (chooser, chosen)]


def _why_not(entrants: Mapping[PlayerId, Entrant], games: Sequence[Match], passed: PlayerId) -> str:
    """Give the first game's chooser this player instead, pair the rest at their best, and say what is worse."""
    instead = games[0][0], passed
    others = set(chain(*games)).difference(instead)
    rest = best_round({player: each for player, each in entrants.items() if player in others})
    teammates, byes, _ = flaws(entrants, games)
    own_teammates, own_byes, own_meetings = flaws(entrants, [instead])
    if flaws(entrants, [instead, *rest])[0] > teammates:
        return tr("they are teammates") if own_teammates else tr("more teammates would then have to meet")
    if own_byes > byes:
        return tr("they have had more byes ({count})", count=own_byes)
    if own_meetings > flaws(entrants, games[:1])[2]:
        return tr("it would be a rematch (games so far, open ones too: {count})", count=own_meetings)
    return tr("the others would then have more rematches")
