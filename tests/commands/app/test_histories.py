from pathlib import Path

import pytest

from ledger.storage import store
from tests.conftest import SAMPLES
from tests.support.givens import placed
from tests.support.simulator import Simulation, check_play_file
from tests.support.table import Table


def views(campaign, options=""):
    return [campaign(f"{view} --json {options}").json for view in ("map", "pools", "score", "players")]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("lines", [["export a.jsonl", "import ledger a.jsonl --file copy"], ["backup copy"]])
def test_an_exported_log_or_a_backup_has_the_same_seal(sample, campaign, name, lines):
    sample(name)
    for line in lines:
        campaign(line)
    assert campaign("seal --file copy").out == campaign("seal").out
    assert "never overwritten" in campaign(lines[-1], status=1).err


@pytest.mark.parametrize("name", SAMPLES)
def test_a_play_file_rebuilds_the_same_views(sample, campaign, name):
    path = sample(name)
    Path("away").mkdir()
    campaign("export 'away/my game.play'")
    campaign("record 'away/my game.play' --file copy")
    assert views(campaign, "--file copy") == views(campaign)
    check_play_file(Table(log=store.read(path)))


@pytest.mark.parametrize("seed", range(300, 321))
def test_so_does_that_of_a_random_campaign_with_its_rulings_and_conflicts(seed):
    check_play_file(Simulation(seed, checked=False).play(corrections=seed % 3 > 0).table)


def test_a_play_file_forces_a_move_that_a_correction_put_out_of_turn():
    table = placed().play("move Red 1 B3 --dice 1\nmove Blue 1 F3 --dice 1")
    assert check_play_file(table) == 0
    assert check_play_file(table.play("correct 10 --void --reason x")) == 1


@pytest.mark.parametrize(
    "alter",
    [
        lambda lines: [lines[0], lines[1].replace(b"01-08", b"01-09"), *lines[2:]],
        lambda lines: lines[:5] + lines[6:],
        lambda lines: lines + lines[-1:],
    ],
)
def test_an_altered_log_is_refused(sample, campaign, alter):
    sample("league")
    campaign("export a.jsonl")
    Path("a.jsonl").write_bytes(b"\n".join(alter(Path("a.jsonl").read_bytes().splitlines())))
    assert "altered" in campaign("import ledger a.jsonl --file copy", status=1).err
    assert not Path("copy").exists()


def test_so_does_one_with_both_games_a_dice_log_and_an_open_fight(campaign):
    Path("old.campaign").write_bytes(
        (Path(__file__).parents[2] / "releases/format-1/odds-and-ends.ledger").read_bytes()
    )
    campaign("undo")
    Path("die.txt").write_text("3\n4\n")
    campaign("import dice die.txt --die D6")
    campaign("export a.play")
    campaign("record a.play --file copy")
    assert views(campaign, "--file copy") == views(campaign)
    assert campaign("dice stats --json --file copy").json == campaign("dice stats --json").json != []
