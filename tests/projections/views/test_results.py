"""Every kind of result, a league's table, and the totals over time."""

import csv
from pathlib import Path

import pytest

from commands.files.exporting.formats import Wanted
from ledger.words.scores import typed_score
from projections.state.moments import locate
from projections.views.core.standings import seasons_view
from projections.views.heraldry import heraldry
from projections.views.reports.gathering import gather
from tests.projections.leagues import big_league, four

RESETS = "--set 'tracks.points.resets=\"{}\"'"


def written(table, name, **wanted):
    table.campaign.export(Path(name), Wanted(**wanted))
    return Path(name).read_text(encoding="utf-8-sig")


def exported(league, name):
    league.campaign.export(Path("out.csv"), Wanted(table=name))
    return list(csv.reader(Path("out.csv").read_text(encoding="utf-8-sig").splitlines()))


@pytest.mark.parametrize(
    ("line", "shown", "row"),
    [
        (
            "battle Red+Gold Blue+Green --score 14-6",
            "Red + Gold v Blue + Green | Red + Gold won | 14-6",
            "Red + Gold|Blue + Green|won|Red + Gold|14–6|14|6|||||",
        ),
        (
            "battle Red Gold Blue Green --winner Red --winner Gold",
            "Red and Gold v Blue and Green | Red and Gold won",
            "Red|Gold, Blue and Green|won|Red and Gold||||||||",
        ),
        (
            "battle Red Blue Gold Green --winner Red --winner Gold --score 9-2-8-3",
            "Red and Gold v Blue and Green | Red and Gold won | 9-8-2-3",
            "Red|Blue, Gold and Green|won|Red and Gold|9–2–8–3|||||||",
        ),
        (
            "battle Red Blue Green --score 8-6-8",
            "Red v Blue v Green | Red and Green won | 8-6-8",
            "Red|Blue and Green|won|Red and Green|8–6–8|||||||",
        ),
        (
            "battle Red Blue --forfeit Red",
            "Red v Blue | Blue won; Red forfeited",
            "Red|Blue|won|Blue||||||||Red",
        ),
        ("battle Red Blue --lost", "Red v Blue | every side lost", "Red|Blue|lost|||||||||"),
        ("bye Green", "Green | bye", "Green||bye|Green||||||||"),
    ],
)
def test_a_result_reads_as_it_was(line, shown, row):
    league = four(line)
    assert f"| 6 | {shown} |\n" in written(league, "out.md")
    assert all(shown.partition(" | ")[0] in written(league, name) for name in ("out.html", "out.bbcode"))
    assert "|".join(exported(league, "battles")[1][4:]) == row


def test_a_score_in_a_csv_reads_back_with_its_meaning():
    score, own, other = exported(four("battle Red Blue --score 1.1250-2"), "battles")[1][8:11]
    assert (typed_score(score).points, own, other) == ((1.125, 2), "1.1250", "2")


def test_a_league_table_has_counts_tie_breaks_and_the_total():
    lines = "battle Red Blue --score 5-1\nbattle Blue Green --forfeit Green\nbye Gold\nlose Gold 1 points"
    options = """--set 'standings.tiebreaks=["head_to_head"]' --set tracks.points.min=-9"""
    post = written(four(lines, options), "out.md")
    for words in (
        "| Rank | Player | Played | Won | Drawn | Lost | Byes | Forfeits | Scored | Conceded | Difference "
        "| Points | Head to head | Total |\n",
        "| 2 | Blue | 2 | 1 | 0 | 1 | 0 | 0 | 1 | 5 | -4 | 0 | 0 | 3 |",
        "| 3 | Gold | 0 | 1 | 0 | 0 | 1 | 0 | 0 | 0 | 0 | -1 |  | 2 |",
        "Total is in points: 3 × Won + 1 × Drawn + 1 × Points.",
        "- Red is above Blue on head to head, 3 to 0.",
    ):
        assert words in post


def test_the_terminal_shows_the_table_the_tie_break_and_the_counts(campaign):
    options = """--set 'standings.tiebreaks=["difference"]'"""
    four("battle Red Blue --score 5-1\nbye Gold", options).save(Path("x.campaign"))
    lines = [" ".join(line.split()) for line in campaign("score").out.splitlines()]
    assert "1 Red 1 1 0 0 0 5 1 +4 3" in lines and "Red is above Gold on difference, 4 to 0." in lines
    assert lines[1] == "Rank Player Played Won Drawn Lost Byes Scored Conceded Diff Total"
    sheets = campaign("players").out
    assert "Counts: played 1, scored 5, conceded 1, difference 4\n" in sheets and "Counts: byes 1\n" in sheets


@pytest.mark.parametrize("width", [40, 80])
def test_a_big_leagues_table_fits_the_terminal(campaign, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    big_league(74, rounds=2).save(Path("x.campaign"))
    shown = campaign("score").out
    table = [line for line in shown.splitlines() if line.startswith((" ", "Rank"))]
    assert max(map(len, table)) <= width and "Diff: Difference" in shown and "more: `campaign export" in shown
    assert width < 80 or len(table) == 75


@pytest.mark.parametrize(
    ("line", "records"),
    [
        ("battle Red+Gold Blue --draw", "Red-Blue 010, Blue-Red 010, Blue-Gold 010, Gold-Blue 010"),
        ("battle Red Blue --lost", "Red-Blue 001, Blue-Red 001"),
        ("battle Red Blue --forfeit Red\nbye Red", "Red-Blue 001, Blue-Red 100"),
        ("battle Red Blue Gold --winner Gold", "Red-Gold 001, Blue-Gold 001, Gold-Red 100, Gold-Blue 100"),
        (
            "battle Red Blue Gold --forfeit Gold --draw",
            "Red-Blue 010, Red-Gold 100, Blue-Red 010, Blue-Gold 100, Gold-Red 001, Gold-Blue 001",
        ),
        ("battle Red Blue --unplayed", ""),
    ],
)
def test_head_to_head(line, records):
    found = seasons_view(locate(four(line).history))["head_to_head"]
    assert ", ".join("{player}-{opponent} {wins}{draws}{losses}".format(**each) for each in found) == records


def test_standings_and_the_chart_come_before_each_reset():
    lines = "gain Red 5 points\nend-turn\ngain Blue 2 points\nend-turn\ngain Red 1 points\nend-turn"
    league = four(lines, RESETS.format("turn"))
    header, *found = exported(league, "standings")
    assert header == ["season", "turn", "player", "total", "rank"] and len(found) == 12
    assert [" ".join(row) for row in found if row[2] == "Red"] == ["1 1 Red 5 1", "1 2 Red 0 2", "1 3 Red 1 1"]
    report = gather(locate(league.history))
    assert [max(sample.totals.values()) for sample in report.progress.samples] == [5, 2, 1]
    assert report.score[0].total == 0
    assert "In the lead: Blue, on 2." in written(league, "out.md", turn="S1T2")


def test_a_seasons_report_comes_before_its_reset():
    league = four("gain Gold 5 points\nend-season", RESETS.format("season"))
    assert "| 1 | Gold | 0 | 0 | 0 | 0 | 5 | 5 |" in written(league, "out.md", season=1)


def test_a_season_in_one_turn_goes_by_date_whatever_the_order_of_its_entries():
    league = four(
        "battle Red Blue --winner Red --date 2025-03-01\nbattle Red Gold --draw --date 2025-04-02\n"
        "battle Red Green --winner Red --date 2025-03-09"
    )
    progress = gather(locate(league.history)).progress
    assert [(each.label, each.totals[progress.players[0]]) for each in progress.samples] == [
        ("2025-03-01", 3),
        ("2025-03-09", 6),
        ("2025-04-02", 7),
    ]
    assert "| 8 | 2025-03-09 | Red v Green | Red won |\n| 7 | 2025-04-02 |" in written(league, "out.md")


def test_a_thousand_players_have_a_thousand_crests():
    letters = [each.letter for each in heraldry(big_league(1000, rounds=0).state.players).values()]
    assert len(set(letters)) == 1000 and max(map(len, letters)) == 2 and letters[:2] == ["A", "B"]


def test_a_late_result_is_no_correction(campaign):
    campaign("new Cup --rules league")
    sheet = "Round,Player 1,Player 2,Score\n1,Red,Blue,{}\n1,Green,Gold,1-0\n"
    for score in ("", "2-1"):
        Path("games.csv").write_text(sheet.format(score))
        campaign("import results games.csv --join")
    campaign("export out.md")
    post = Path("out.md").read_text(encoding="utf-8")
    assert "Red won | 2-1" in post and "Rulings and corrections" not in post
