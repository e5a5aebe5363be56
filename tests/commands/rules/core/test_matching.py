import random
from itertools import combinations

import pytest

from commands.rules.core.pairing import matching
from commands.rules.core.pairing.matching import BYE, Entrant, best_round


def all_rounds(players):
    if not players:
        yield []
    for other in players[1:]:
        for rest in all_rounds([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def by_brute_force(entrants):
    """P3, word for word."""
    listed = list(entrants)

    def merit(way):
        bye, games = way
        return (
            sum(entrants[a].team is not None and entrants[a].team == entrants[b].team for a, b in games),
            entrants[bye].byes if bye else 0,
            sum(entrants[a].meetings.get(b, 0) for a, b in games),
            -listed.index(bye) if bye else 0,
            [listed.index(b) for _, b in games],
        )

    byes = listed if len(listed) % 2 else [None]
    ways = ((bye, games) for bye in byes for games in all_rounds([each for each in listed if each != bye]))
    bye, games = min(ways, key=merit)
    return [(BYE, bye), *games] if bye else games


def random_field(chance, size):
    teams = chance.choice([[None], [None, "a"], ["a", "b"], ["a", "a", "a", "b", None], ["a", "b", "c", None]])
    most_byes, density, floor = chance.randint(0, 2), chance.random(), chance.choice([0, 0, 0, 1])
    field = {str(n): Entrant(chance.choice(teams), chance.randint(0, most_byes), {}) for n in range(size)}
    for a, b in combinations(field, 2):
        times = floor + (chance.randint(1, 3) if chance.random() < density else 0)
        field[a].meetings[b] = field[b].meetings[a] = times
    return field


@pytest.mark.parametrize("size", range(1, 11))
def test_p3_equals_a_brute_force_search(size):
    chance = random.Random(size)
    for _ in range(60):
        field = random_field(chance, size)
        assert best_round(field) == by_brute_force(field)


def test_p3_the_short_cut_equals_weighted_matching_of_a_whole_larger_field():
    chance = random.Random(0)
    for size in range(11, 41):
        field = random_field(chance, size)
        whole = matching._Field(field)
        assert best_round(field) == whole.match_exactly(whole.players)


@pytest.mark.parametrize("teams", [[None], ["a", "b"], ["a", "a", "a", None]])
@pytest.mark.parametrize("met_before", [0, 1])
def test_p3_leaves_little_of_a_large_field_to_weighted_matching(monkeypatch, teams, met_before):
    players = [str(n) for n in range(151)]
    field = {each: Entrant(teams[int(each) % len(teams)], 0, {}) for each in players}
    for a, b in combinations(players, 2):
        field[a].meetings[b] = field[b].meetings[a] = met_before + (int(b) - int(a) <= 4)
    sizes, exactly = [], matching._Field.match_exactly
    monkeypatch.setattr(
        matching._Field, "match_exactly", lambda self, left: sizes.append(len(left)) or exactly(self, left)
    )
    games = best_round(field)
    assert {field[b].meetings[a] for a, b in games[1:]} == {met_before}
    assert max(sizes, default=0) <= 72
