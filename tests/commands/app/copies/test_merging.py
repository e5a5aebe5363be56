"""Two copies are played on, and `compare --out` brings the other's orders here."""

import json
from pathlib import Path

import pytest

from tests.support.givens import league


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
