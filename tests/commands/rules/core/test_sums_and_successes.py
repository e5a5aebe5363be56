"""C3: rolls of several kinds of dice, and rolls that count successes."""

from pathlib import Path

import pytest

from ledger.schema.core.events import Rolled
from tests.support.givens import league


@pytest.mark.parametrize(
    ("dice", "faces", "told"),
    [
        ("D6+D3", "4,2", "D6+D3: 4, 2, making 6."),
        ("2d6 - d3 + 1", "4,2,3", "2D6-D3+1: 4, 2, 3, making 4."),
        ("10-D6", "4", "10-D6: 4, making 6."),
        ("2D6kh1+D3x10", "2,5,3", "2D6kh1+D3x10: 2, 5, 3, making 35."),
        ("4D6>=4", "1,4,6,3", "4D6>=4: 1, 4, 6, 3, making 2 successes."),
        ("4к6 ≥ 4", "1,4,2,3", "4D6>=4: 1, 4, 2, 3, making 1 success."),
        ("3D10<3", "3,4,10", "3D10<3: 3, 4, 10, making 0 successes."),
        ("3D6=6", "6,5,6", "3D6=6: 6, 5, 6, making 2 successes."),
    ],
)
def test_it_gives_the_total_and_needs_the_third_format(dice, faces, told):
    table = league()
    assert table.says(f"roll '{dice}' --dice {faces}") == f"The referee rolls {told}"
    assert table.session.recorded[-1].entry.format == 3


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("'2D6>=7'", "tests each die by itself"),
        ("'2D6+1>=4'", "plain dice of one kind"),
        ("'D6+D3>=4'", "plain dice of one kind"),
        ("D6+", "neither dice nor a table"),
        ("10D6 4+", "10D6>=4"),
    ],
)
def test_what_is_unclear_is_refused(rest, cause):
    league().refuses(f"roll {rest}", cause, status=2)


def test_each_face_is_checked_against_its_own_die():
    league().refuses("roll D6+D3 --dice 4,5", "A D3 has no face 5")
    league().refuses("roll D6+D3 --dice 4", "Too few faces")


def test_a_correction_keeps_the_faces_of_each_term():
    table = league().load_dice(5, 2).play("roll D6+D3\ncorrect 5 'roll D6-D3 --player Red' --reason slip")
    events = table.history.step(5).events
    assert [(each.sides, each.faces) for each in events if isinstance(each, Rolled)] == [(6, (5,)), (3, (2,))]
    assert events[-1].total == 3


def test_a_term_that_a_correction_drops_is_left_out_of_the_sum(campaign):
    table = league().load_dice(5, 2, 7).play("roll D6+D3+D8\ncorrect 5 'roll D6+D3' --reason slip")
    table.save(Path("x.campaign"))
    assert "D6+D3: 5, 2, making 7." in campaign("show 5 --json").json["text"]


def test_committed_dice_can_be_checked_and_are_rebuilt_from_a_play_file(campaign):
    league().save(Path("x.campaign"))
    campaign("record -", stdin='dice commit\nroll D6+D3\nroll "10D6>=4"\ndice reveal')
    campaign("audit")
    campaign("export all.play")
    campaign("record all.play --file again.db")
    faces = [
        [line.split("rolls")[-1] for line in campaign(f"log {file}").out.splitlines() if "making" in line][:1]
        for file in ("", "--file again.db")
    ]
    assert faces[0] == faces[1] != []
