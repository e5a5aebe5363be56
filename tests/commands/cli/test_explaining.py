"""`why`, `diff`, `log`, `show` and `replay`, on the sample campaign."""

import pytest


@pytest.fixture(autouse=True)
def badlands(sample):
    sample("badlands")


def numbers(answer):
    return [each["entry"] for each in answer.json]


def test_why_a_tile_gives_the_standing_entries_that_changed_it(campaign):
    assert campaign("why f5 --json").json["entries"] == [51, 94]
    assert campaign("why F5 --json --at 304 --as-recorded").json["entries"] == [51, 94, 218]


def test_why_a_player_adds_up_to_their_total(campaign):
    assert campaign("why Orcs --json").json["causes"][-1]["effect"].endswith("→ 27")


def test_diff_tells_what_changed_between_two_points(campaign):
    change = {"subject": "G4", "before": "Orcs' (fortress)", "after": "Dwarfs' (fortress)"}
    assert change in campaign("diff S1T2 S1T3 --json").json["tiles"]


def test_a_date_is_a_point(campaign):
    assert campaign("score --json --at '17 January 2026'").json == campaign("score --json --at S1T1").json
    assert "could be" in campaign("score --at 3/4/2026", status=2).err


def test_log_filters(campaign):
    assert numbers(campaign("log --json --search wedding")) == [194]
    assert numbers(campaign("log --json --tile F5 --turn S2T2 --player Orcs")) == [210, 218]
    assert {each["season"] for each in campaign("log --json --season 2").json} == {2}


def test_show_gives_both_versions_and_the_reason(campaign):
    shown = campaign("show 218").out
    assert all(words in shown for words in ("--score 14-6", "--score 6-14", "were swapped"))


def test_replay_tells_each_turn_with_its_map(campaign):
    story = campaign("replay --from S1T2 --to S1T3").out
    assert (story.count("[X] owner"), "turn 1\n" in story, "Dwarfs takes G4" in story) == (2, False, True)


def test_a_dry_run_is_the_what_if(campaign):
    seal = campaign("seal").out
    assert (
        "F5: Orcs' (city) → Tomb Kings' (city)"
        in campaign("""correct 218 'battle Orcs "Tomb Kings" --score 0-20' --dry-run""").out
    )
    assert campaign("seal").out == seal


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("why F5", "Orcs holds F5, with its city.\n"),
        ("why Orcs", "Orcs has 27 points, and is ranked 2 of "),
        ("why F5 --at 304 --as-recorded", "Tomb Kings holds F5, with its city. That is how things stood after"),
        ("show 218", "Entry 218: Orcs beats Tomb Kings"),
    ],
)
def test_an_answer_comes_first_and_the_seal_last(campaign, line, answer):
    said = campaign(line).out
    assert said.startswith(answer)
    assert said.endswith(f"Seal: {campaign('seal').out}")
    assert [shorthand for shorthand in ("→", "S2T", "[", "_") if shorthand in said] == []


def test_why_tells_of_a_conquest_that_was_corrected_away(campaign):
    said = campaign("why F5").out
    assert "Entry 218 once said" in said
    assert "Tomb Kings takes F5" in said
