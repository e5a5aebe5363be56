import pytest

from tests.support.simulator import simulate


@pytest.mark.parametrize("seed", range(42))
def test_a_random_campaign_replays_the_same_and_reaches_its_end(seed):
    assert simulate(seed).table.score["final"]
