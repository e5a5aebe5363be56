"""Two copies are played on, and `compare --out` brings the other's orders here."""

import json
from pathlib import Path

import pytest

from projections.views.core.sentences import MERGED
from tests.support.givens import facing, league, placed
from tests.support.random_campaigns import GAMES
from tests.support.table import Table
from tests.support.two_copies import copy_of, join_copies, merge_into


@pytest.fixture
def merged(campaign):
    """Entry 5, which both copies have, is a win for Red."""

    def merge(here, there):
        league().play("battle Red Blue --winner Red").save(Path("x.campaign"))
        campaign("backup other.db")
        campaign("record -", stdin=here)
        campaign("record - --file other.db", stdin=there)
        held = campaign("compare other.db --out theirs.play --json").json["held"]
        campaign("record theirs.play")
        table = campaign("score --json").json["table"]
        return {row["player"]: row["total"] for row in table if row["total"]}, len(held)

    return merge


WIN = "battle Green Blue --winner Green"


@pytest.mark.parametrize(
    ("here", "there", "totals", "held"),
    [
        ("note x", f"{WIN}\nundo\nnote y", {"Red": 3}, 0),
        ("note x", "undo", {}, 0),
        ("undo", f"undo\n{WIN}", {"Green": 3}, 0),
        ("note x", "correct 5 'battle Red Blue --winner Blue' --reason slip", {"Blue": 3}, 0),
        ("note x", f"correct 4 --add '{WIN}' --reason forgot", {"Red": 3, "Green": 3}, 0),
        ("note x", f"{WIN}\ncorrect 6 'battle Green Blue --winner Blue' --reason y", {"Red": 3, "Blue": 3}, 0),
        (f"correct 5 '{WIN}' --reason x", "undo\nnote y", {"Green": 3}, 1),
        ("rename Green Teal", WIN, {"Red": 3, "Teal": 3}, 0),
        ("note x", f"{WIN}\nrename Green Teal\nbattle Teal Red --winner Teal", {"Red": 3, "Teal": 6}, 0),
        ("note x\njoin Gold", "join gold\nbattle gold Red --winner gold", {"Red": 3, "Gold": 3}, 1),
        ("rename Red Gold", "join Gold\nbattle Gold Red --winner Gold", {"Gold": 3, "Gold 2": 3}, 0),
        (f"note x\n{WIN}", f"{WIN}\nnote y", {"Red": 3, "Green": 3}, 1),
    ],
)
def test_their_orders_are_recorded_as_they_stand(merged, here, there, totals, held):
    assert merged(here, there) == (totals, held)


def test_their_dice_come_with_them(merged, campaign):
    merged("note x", "roll 9D20")
    faces = []
    for name in ("x.campaign", "other.db"):
        campaign(f"export rolls.json --table rolls --file {name}")
        faces.append(json.loads(Path("rolls.json").read_bytes())["rolls"][0]["faces"])
    assert faces[0] == faces[1]


def test_another_campaign_is_refused(campaign):
    campaign("new One --rules league")
    campaign("new Two --rules league --file other.db")
    assert "another campaign" in campaign("compare other.db", status=1).err


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("note x", f"gain Red 2 points\nnote y\nnote y\n{WIN} --date 2026-03-01\nroll D6"),
        ("note x", f"correct 4 --add '{WIN}' --reason forgot"),
        ("note x", f"correct 5 '{WIN}' --reason slip"),
        ("rename Red Gold", "join Gold\nbattle Gold Red --winner Gold"),
    ],
)
def test_a_second_merge_offers_nothing_again(merged, campaign, here, there):
    merged(here, there)
    assert campaign("compare other.db --out again.play --json").json["orders"] == 0


@pytest.mark.parametrize(("number", "file"), [(7, "x.campaign"), (6, "other.db")])
def test_nor_an_order_that_was_corrected_since_but_a_repeat_is_new(merged, campaign, number, file):
    merged("note x", WIN)
    campaign(f"correct {number} 'battle Green Blue --draw' --reason slip --file {file}")
    assert campaign("compare other.db --out again.play --json").json["orders"] == 0
    campaign(f"{WIN} --file other.db")
    assert campaign("compare other.db --out again.play --json").json["orders"] == 1


def test_a_correction_in_a_file_is_credited_only_with_its_own_effect(campaign):
    league().play("gain Red 2 points").save(Path("x.campaign"))
    said = campaign("record -", stdin="correct 5 --void --reason x\ngain Red 50 points").out
    assert "Red's points: 2 → 0" in said and "→ 50" not in said


def parted(shared, here, there):
    """Give this copy, with the other's orders recorded in it, and what was left as comments."""
    ours, theirs = copy_of(shared).play(here), copy_of(shared).play(there)
    held = merge_into(ours, theirs).held
    assert merge_into(ours, theirs).orders == 0
    return ours, held


def test_a_correction_of_entry_1_comes_over(campaign):
    there = f"correct 1 'new League --rules league --set score.wins=5' --reason agreed\n{WIN}"
    ours, held = parted(league(), "battle Red Blue --winner Red", there)
    assert (ours.totals, held) == ({"Red": 5, "Green": 5, "Blue": 0}, [])


def test_entry_1_corrected_in_both_is_left_to_the_referee(campaign):
    line = "correct 1 'new League --rules league --set score.wins={}' --reason agreed"
    ours, held = parted(league(), line.format(4), f"{line.format(5)}\n{WIN}")
    assert (ours.totals["Green"], held) == (4, ["Their entry 1 was changed in this copy too, in another way."])


@pytest.mark.parametrize(
    ("here", "there", "experience"),
    [
        (
            "",
            "gain Red 5 xp --unit Mate\nunit remove Red Captain\nunit rename Red Mate Captain",
            {"Captain": 5},
        ),
        (
            "unit rename Red Mate Cook\nunit rename Red Captain Mate",
            "gain Red 5 xp --unit Mate",
            {"Mate": 0, "Cook": 5},
        ),
        (
            "unit add Red Cook",
            "unit add Red Boy\ngain Red 5 xp --unit Boy",
            {"Captain": 0, "Mate": 0, "Cook": 0, "Boy": 5},
        ),
    ],
)
def test_an_order_keeps_its_unit_whatever_either_copy_calls_it(campaign, here, there, experience):
    shared = league("units.tracks.xp={}").play("unit add Red Captain\nunit add Red Mate")
    ours, held = parted(shared, here, there)
    units = {each["unit"]: each["tracks"]["xp"] for each in ours.sheet("Red")["units"]}
    assert (units, held) == (experience, [])


def test_an_order_keeps_its_player_when_names_are_swapped(campaign):
    ours, held = parted(league(), "rename Green X\nrename Red Green\nrename X Red", WIN)
    assert (ours.totals["Red"], held) == (3, [])


SWAP = "change-map --rename Fen=Moor --rename Moor=Fen --reason mixed"
RENAME = "change-map --rename Fen=Marsh --reason spelling"


def take(tile):
    return f"set-tile {tile} --owner Red --reason gift"


@pytest.mark.parametrize(
    ("here", "there", "land", "held"),
    [
        (SWAP, take("Fen"), {"Moor"}, 0),
        ("note x", f"{take('Fen')}\n{SWAP}", {"Moor"}, 0),
        ("note x", f"{SWAP}\n{take('Fen')}", {"Fen"}, 0),
        (f"note x\n{RENAME}", f"{RENAME}\n{take('Marsh')}", {"Marsh"}, 1),
        (RENAME, f"{SWAP}\n{take('Moor')}", {"Marsh"}, 1),
        (RENAME, f"change-map more.csv --reason new\n{take('Wood')}\n{take('Fen')}", {"Marsh"}, 2),
        (
            "change-map --rename Fen=Wood --reason x",
            f"change-map more.csv --reason y\n{take('Wood')}",
            set(),
            2,
        ),
        ("note x", f"change-map more.csv --reason new\n{take('Wood')}", {"Wood"}, 0),
    ],
)
def test_an_order_keeps_its_region_whatever_either_copy_calls_it(campaign, here, there, land, held):
    regions = "region,neighbours\nFen,Moor\nMoor,Hill\nHill,\n"
    Path("map.csv").write_text(regions, encoding="utf-8")
    Path("more.csv").write_text(f"{regions}Wood,Hill\n", encoding="utf-8")
    ours, comments = parted(Table("new War --rules territories --map map.csv\njoin Red"), here, there)
    assert (ours.land("Red"), len(comments)) == (land, held)


def test_a_move_that_a_correction_left_out_of_turn_gets_a_ruling(campaign):
    ours, held = parted(
        placed(players=2), "", "hold Red 1\nmove Blue 1 F3 --dice 1\ncorrect 6 --void --reason x"
    )
    assert (ours.armies("Blue")[1], ours.history.step(6).force, held) == ("F3", MERGED, [])


def test_a_result_keeps_its_game_when_this_copy_has_an_older_one(campaign):
    there = "challenge Red Blue\nbattle Red Blue --winner Red"
    ours, held = parted(league(), "challenge Blue Red", there.replace("\n", " --force agreed\n"))
    assert (list(ours.state.open_games.waiting), held) == (["5"], [])


def test_a_result_that_was_kept_when_its_game_went_comes_over(campaign):
    there = "challenge Red Blue\nbattle Red Blue --winner Red\ncorrect 8 --void --reason x --conflicts keep"
    ours, held = parted(facing("Red 1 D2, Blue 1 D2", players=2), "", there)
    assert (ours.sheet("Red")["wins"], held) == (1, [])


def test_a_pairing_that_was_made_again_comes_over_with_its_new_games(campaign):
    shared = Table("new Cup --rules league\njoin Red Blue Green\ngain Green 3 points\npair --knockout 2")
    there = 'correct 5 --void --reason x\ncorrect 6 "pair --knockout 2" --reason x'
    ours, held = parted(shared, "", there)
    (final,) = ours.state.open_games.waiting.values()
    assert ([*map(ours.state.name, final.sides)], held) == (["Red", "Blue"], [])


@pytest.mark.parametrize("seed", range(len(GAMES)))
def test_two_copies_that_part_at_random_are_joined_and_agree(campaign, seed):
    join_copies(seed)
