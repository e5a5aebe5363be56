"""Y1: next year's campaign starts from this one."""

import shutil
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from ledger.storage.seals import seal_of
from projections.state.land.picture import picture_at
from projections.views.heraldry import heraldry
from tests.support.table import Table, views_of

KEPT = sorted((Path(__file__).parents[2] / "releases").glob("*/*.ledger"))
ALL = "--keep tracks --keep units --keep land"
CLUB = """extends = "territories"
[tracks.renown]
start = 5
[units.tracks.xp]
start = 0
[triggers.welcome]
on = "join"
do = ["gain 2 renown"]
"""
WINTER = """new Winter --rules club.toml --map land.csv
join Red --tile Ford --team North --handle crimson
join Elves --tile Mill
join Orcs --tile Wood
group East Red Orcs
set-tile Hill --owner Red --building city --reason won
set-tile Wood --owner Red --terrain marsh --reason won
gain Red 3 renown
unit add Red Captain
gain Red 2 xp --unit Captain
mark scarred --player Red --unit Captain
mark famous --player Red
mark walled --tile Hill
leave Elves
change-map --rename Ford=Bridge --reason built
change-rules --set score.wins=4 --reason agreed"""
EMPIRES = "new War --size 8x8\njoin Red --capital B2 --mine B1 --fortress B3\njoin Blue --capital F6"


def saved(play):
    Path("club.toml").write_text(CLUB)
    Path("land.csv").write_text("Region,Neighbours\nFord,Hill\nHill,Mill\nMill,Wood\nWood,Mill")
    old = Table(play)
    old.save(Path("old.db"))
    return old


def after(play, options=""):
    saved(play)
    return Table(f"new Spring --from old.db {options}")


def remarks(table):
    return "\n".join(table.inputs.remarks)


def test_it_takes_the_rules_map_and_players_as_they_last_stood():
    old, new = saved(WINTER), Table("new Spring --from old.db")
    assert (new.state.rules, new.state.land.board) == (old.state.rules, old.state.land.board)
    sheets = [(each.name, each.team, each.handle, each.group) for each in new.state.players.sheets.values()]
    assert sheets == [("Red", "North", "crimson", "East"), ("Orcs", None, None, "East")]
    assert (new.land("Red"), new.land("Orcs"), new.level("Red", "renown")) == ({"Bridge"}, {"Wood"}, 7)
    assert not new.state.units.present() and not new.state.marks.held
    follows = new.history.step(1).order.follows
    assert (follows.name, follows.seal) == ("Winter", seal_of(old.history.log))


def test_a_dealt_colour_stays_though_the_seat_changes():
    old, new = saved(WINTER), Table("new Spring --from old.db")
    colours = [
        {arms.name: arms.colour for arms in heraldry(each.state.players).values()} for each in (old, new)
    ]
    assert colours[1].items() < colours[0].items()


def test_what_is_kept_comes_after_the_join_triggers_with_its_marks():
    new = after(WINTER, ALL)
    assert (new.level("Red", "renown"), new.level("Orcs", "renown")) == (10, 7)
    assert [(each.name, each.tracks) for each in new.state.units.present()] == [("Captain", {"xp": 2})]
    assert (new.land("Red"), new.land("Orcs")) == ({"Bridge", "Hill", "Wood"}, set())
    assert new.tile("Hill") == ("Red", "city") and "scores" not in remarks(new)
    assert sorted(new.state.marks.held.values()) == [("famous",), ("scarred",), ("walled",)]


@pytest.mark.parametrize(("keep", "mark"), [("tracks", "famous"), ("units", "scarred"), ("land", "walled")])
def test_each_mark_goes_with_its_bearer(keep, mark):
    assert list(after(WINTER, f"--keep {keep}").state.marks.held.values()) == [(mark,)]


@pytest.mark.parametrize(
    ("options", "track"),
    [
        ("--keep tracks --set score.renown=1", "renown"),
        ("--keep tracks --set 'counts.fame=renown * 2' --set score.fame=1", "renown"),
        ("--keep units --set 'counts.might=sum_of(xp)' --set score.might=1", "xp"),
    ],
)
def test_it_warns_of_a_kept_track_that_scores(options, track):
    assert f"counts again: {track}." in remarks(after(WINTER, options))


def test_a_fallen_capital_is_founded_again_unless_the_land_is_kept():
    fresh = after(f"{EMPIRES}\nset-tile B2 --owner Blue --building city --reason fell")
    assert [fresh.tile(each) for each in ("B2", "B1", "B3")] == [
        ("Red", each) for each in ("capital", "mine", "fortress")
    ]
    kept = Table("new Spring --from old.db --keep land")
    assert kept.tile("B2") == ("Blue", "city") and "No capital: Red." in remarks(kept)


def test_a_starting_tile_that_sank_is_left_out():
    new = after(f"{EMPIRES}\nset-tile B1 --owner none --building none --terrain sea --reason flood")
    assert new.tile("B1") == (None, None) and "Red starts without B1" in remarks(new)


def test_a_late_joiner_keeps_a_capital_that_borders_another():
    new = after(f"{EMPIRES}\nset-tile F5 --owner none --reason lost\njoin Gold --capital F5")
    assert new.tile("F5") == ("Gold", "capital") and new.tile("F6") == ("Blue", "capital")


def test_other_rules_take_the_players_without_their_tiles():
    new = after(EMPIRES, "--rules league")
    assert (list(new.totals), new.state.rules.has_map) == (["Red", "Blue"], False)


@pytest.mark.parametrize(
    ("play", "options", "cause"),
    [
        (EMPIRES, "--size 4x4", "the capital of Blue"),
        (WINTER, "--rules league --keep tracks", "renown"),
        (WINTER, "--size 4x4 --keep land", "Bridge, Hill and Wood"),
    ],
)
def test_what_no_longer_fits_refuses_it_all_unless_forced(campaign, play, options, cause):
    saved(play)
    assert cause in campaign(f"new Spring --from old.db {options}", 1).err
    assert not Path("Spring.campaign").exists()
    assert cause in campaign(f"new Spring --from old.db {options} --force anyway").out


def test_it_is_refused_if_what_is_kept_would_end_it(campaign):
    saved("new Temples --rules monastery\njoin Crane Tiger\ngain Crane 3 villages")
    line = "new Spring --from old.db --keep tracks --set monastery.villages_to_stop=2"
    assert "over as soon as it began" in campaign(line, 1).err


def test_it_is_exported_and_recorded_again_without_the_old_file(campaign):
    saved(WINTER)
    campaign(f"new Spring --from old.db {ALL}")
    Path("old.db").unlink()
    campaign("export spring.play")
    campaign("record spring.play --file again.db")
    first, again = Campaign(Path("Spring.campaign")), Campaign(Path("again.db"))
    assert views_of(again.state) == views_of(first.state) and again.state.land.board == first.state.land.board
    assert again.history.step(1).order.follows == first.history.step(1).order.follows


@pytest.mark.parametrize("line", ["--from old.db", "--rules league"])
def test_a_corrected_first_entry_still_follows_the_old_campaign(line):
    new = after("new Winter --rules league\njoin Red Blue")
    new.play(f"correct 1 'new Spring {line} --set score.wins=9' --reason slip")
    assert (new.state.rules.score["wins"], new.history.step(1).order.follows.name) == (9, "Winter")
    assert list(new.totals) == ["Red", "Blue"]


@pytest.mark.parametrize("ledger", KEPT, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_every_kept_ledger_can_be_followed(ledger):
    shutil.copy(ledger, "old.db")
    old, new = Campaign(Path("old.db")), Table("new Spring --from old.db --keep land --keep units")
    assert picture_at(new.history) == picture_at(old.history)
    assert new.state.land.buildings == old.state.land.buildings
    for was, now in zip(old.state.players.active(), new.state.players.active(), strict=True):
        assert set(new.state.land.tiles_of(now)) == set(old.state.land.tiles_of(was))
    assert not new.campaign.has_secret_orders and not new.session.dice.commitments


def test_a_tile_that_a_ruling_gave_to_a_leaver_starts_unclaimed():
    new = after(f"{WINTER}\nset-tile Mill --owner Elves --reason ruins --force agreed", "--keep land")
    assert (new.land("Red"), new.state.land.owner("Mill")) == ({"Bridge", "Hill", "Wood"}, None)


def test_y1_keep_takes_a_list_and_a_second_try_says_how_to_start_afresh(campaign):
    Table("new Old --rules league\njoin Red Blue\nmark famous --player Red").save(Path("Old.campaign"))
    assert "famous" in campaign("new Next --from Old.campaign --keep units,tracks").out
    assert "move that file away" in campaign("new Next --from Old.campaign", 1).err
