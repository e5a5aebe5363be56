"""C21: what a bye counts as, negative scores, places, and the warnings about results."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commands.files.chat.messages import ChatMessage
from ledger.words.scores import points_of, score_text, stored_score, typed_score, written_score
from tests.support.givens import league
from tests.support.table import Table

PLACES = """
extends = "league"
[tracks.finished]
[triggers.placed]
on = "battle"
do = ["set finished to battle.place"]
"""


def counts(table, player, *names):
    return tuple(table.sheet(player)["counts"][name] for name in names)


def last_format(table):
    return table.session.recorded[-1].entry.format


def four_players(rules):
    Path("club.toml").write_text(rules)
    return Table("new Club --rules club.toml\njoin Red\njoin Blue\njoin Green\njoin Gold")


@pytest.mark.parametrize(
    ("option", "results", "total", "stored_as"),
    [
        ("", (1, 0, 0), 3, 2),
        ("--as win", (1, 0, 0), 3, 2),
        ("--as Draw", (0, 1, 0), 1, 3),
        ("--as loss", (0, 0, 1), 0, 3),
    ],
)
def test_a_bye_counts_as_it_was_given_and_is_never_played(option, results, total, stored_as):
    table = league().play(f"bye Red {option}")
    assert counts(table, "Red", "wins", "draws", "losses", "byes", "played") == (*results, 1, 0)
    assert (table.totals["Red"], last_format(table)) == (total, stored_as)


def test_a_bye_counts_as_nothing_else():
    league().refuses("bye Red --as half", "win, draw or loss", status=2)


def test_a_bye_can_be_corrected_and_undone():
    table = league().play("bye Red\ncorrect 5 'bye Red --as draw' --reason slip")
    assert table.totals["Red"] == 1
    assert table.play("undo").totals["Red"] == 3


@pytest.mark.parametrize(
    ("text", "sides", "points"),
    [
        ("6-2", 2, (6, 2)),
        ("6 -2", 2, (6, 2)),
        ("6 - 2", 2, (6, 2)),
        ("6:-2", 2, (6, -2)),
        ("6 : −2", 2, (6, -2)),
        ("-2:6", 2, (-2, 6)),
        ("-1,5:-0,5", 2, (-1.5, -0.5)),
        ("6-2-4", 3, (6, 2, 4)),
        ("6 - 2 - 4", 3, (6, 2, 4)),
        ("6 -2 -4", 3, (6, -2, -4)),
        ("+6 -2 -2 -2", 4, (6, -2, -2, -2)),
        ("-3 1 2", 3, (-3, 1, 2)),
        ("6 -2 400", 2, (6, 2400)),
        ("6 -2 400", 3, (6, -2, 400)),
    ],
)
def test_a_minus_is_a_sign_only_where_it_cannot_part_two_numbers(text, sides, points):
    assert typed_score(text, sides).points == points


@pytest.mark.parametrize("score", ["6--2", "-6 -2", "6:--2", "6 -2 -2"])
def test_a_score_that_is_unclear_or_for_other_sides_is_refused(score):
    league().refuses(f"battle Red Blue --score '{score}'", "not a score for 2 sides", "6:-2", status=2)


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.integers(-40_000, 40_000).map(lambda eighths: eighths / 8), min_size=2, max_size=5))
def test_any_score_is_stored_and_written_so_that_it_keeps_its_meaning(points):
    stored = score_text(points)
    assert points_of(stored) == list(stored_score(stored)) == points
    assert list(typed_score(written_score(stored), len(points)).points) == points


def test_a_score_that_the_first_release_stored_with_spaces_stays_positive():
    assert stored_score("6 -2 -2") == typed_score(written_score("6 -2 -2"), 3).points == (6, 2, 2)


def test_negative_scores_count_and_need_the_third_format():
    table = league().play("battle Red Blue Green --score '-4 -1 -2'")
    assert (table.totals["Blue"], last_format(table)) == (3, 3)
    assert counts(table, "Red", "scored", "conceded", "difference") == (-4, -1, -3)
    assert last_format(table.play("battle Red Blue --score 6:2")) == 1


@pytest.mark.parametrize(("won", "lost"), [("6:-2", "-2:6"), ("-2:6", "6:-2"), ("6:−2", "")])
def test_players_report_a_negative_score_in_a_chat(won, lost):
    table = league()
    table.import_chat(
        [ChatMessage(("Red",), None, f"!won Blue {won}"), ChatMessage(("Blue",), None, f"!lost Red {lost}")]
    )
    assert counts(table, "Red", "wins", "scored", "conceded") == (1, 6, -2)


@pytest.mark.parametrize(
    ("battle", "places"),
    [
        ("Red Blue Green Gold --score 9-7-7-3", [1, 2, 2, 4]),
        ("Red Blue Green Gold --score '-1 0 -3 -2'", [2, 1, 4, 3]),
        ("Red Blue Green Gold --winner Gold --winner Red", [1, 2, 2, 1]),
        ("Red Blue Green Gold --draw", [1, 1, 1, 1]),
        ("Red Blue Green Gold --lost", [1, 1, 1, 1]),
        ("Red+Gold Blue Green --score 2-5-3", [3, 1, 2, 3]),
        ("Red Blue Green Gold --score 9-7-5-3 --forfeit Red", [4, 1, 2, 3]),
        ("Red Blue Green Gold --winner Gold --forfeit Red", [4, 2, 2, 1]),
        ("Red Blue --forfeit Red", [2, 1, 0, 0]),
    ],
)
def test_a_place_is_one_more_than_the_sides_that_did_better(battle, places):
    table = four_players(PLACES).play(f"battle {battle}")
    assert [table.level(name, "finished") for name in ("Red", "Blue", "Green", "Gold")] == places


def test_rules_that_use_places_need_the_third_format():
    assert four_players(PLACES).history.step(1).format == 3


def test_a_figure_called_place_keeps_its_meaning_and_its_format():
    table = four_players(f"{PLACES}[figures.place]").play("battle Red Blue --winner Red --figure place=7-9")
    assert (table.level("Red", "finished"), table.history.step(1).format) == (7, 2)


@pytest.mark.parametrize(
    ("earlier", "line", "warning"),
    [
        ("battle Red Blue --score 6-2", "battle Red Blue --score 6-2", "already have a result"),
        ("battle Red Blue --score 6-2", "battle Blue Red --score 2-6", "already have a result"),
        ("battle Red+Green Blue --score 6-2", "battle Blue Green+Red --score 2-6", "already have a result"),
        ("battle Red Blue --score 6-2", "battle Blue Red --score 6-2", None),
        ("battle Red Blue --score 6-2", "battle Red Green --score 6-2", None),
        ("battle Red Blue --score 6-2\nend-turn", "battle Red Blue --score 6-2", None),
        ("battle Red Blue --score 6-2\nundo", "battle Red Blue --score 6-2", None),
        ("battle Red Blue --winner Red", "battle Red Blue --winner Red", None),
        ("bye Red", "bye Red --as draw", "Red already has a bye"),
        ("bye Red", "bye Blue", None),
        ("bye Red\nend-turn", "bye Red", None),
        ("", "battle Red Blue --score 13-0 --forfeit Blue", "the score 13-0 is not counted"),
        ("", "battle Red Blue Green --score 9-7-5 --forfeit Red", "the score of Red is not counted"),
        ("", "battle Red Blue Green --score 7-5 --forfeit Red", None),
        ("", "battle Red Blue --forfeit Red", None),
    ],
)
def test_a_likely_slip_is_recorded_with_a_warning(earlier, line, warning, campaign):
    league().play(earlier).save(Path("x.campaign"))
    answer = campaign(line)
    said = " ".join((answer.out + answer.err).split())
    assert warning in said if warning else "Warning" not in said


def test_a_play_file_rebuilds_byes_and_negative_scores(campaign):
    table = league().play("bye Red --as draw\nbye Blue --as loss\nbattle Red Blue Green --score '-2 6 -4'")
    table.save(Path("x.campaign"))
    campaign("export all.play")
    campaign("record all.play --file again.db")
    assert campaign("players --json --file again.db").json == table.views()["players"]
