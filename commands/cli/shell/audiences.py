"""Tells kinds of campaign apart by their rules, so that each command can say which ones it is for."""

from collections.abc import Callable

from ledger.schema.core.settings import ChallengeRules
from ledger.schema.games import Rulebook

Audience = Callable[[Rulebook], object]  # true of the rules of the campaigns that are meant


def always(rules: Rulebook) -> bool:
    return True


def never(rules: Rulebook) -> bool:
    return False


def with_map(rules: Rulebook) -> bool:
    return rules.has_map


def with_mines(rules: Rulebook) -> bool:
    return rules.has_mines


def with_tracks(rules: Rulebook) -> bool:
    return bool(rules.tracks or rules.units.tracks)


def with_points(rules: Rulebook) -> bool:
    """Say whether players have anything to gain or spend: a track, or mine points."""
    return with_tracks(rules) or rules.has_mines


def with_challenges(rules: Rulebook) -> bool:
    return rules.has_map or rules.challenges != ChallengeRules()


def without_armies(rules: Rulebook) -> bool:
    return not rules.has_armies


def with_rounds(rules: Rulebook) -> bool:
    """Say whether the referee arranges the games as a matter of course."""
    return rules.is_league or bool(rules.pairings.by)
