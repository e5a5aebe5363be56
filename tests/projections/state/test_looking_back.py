"""Dates as points, and what corrections leave behind."""

from pathlib import Path

import pytest

from projections.api import open_ledger
from projections.views.chronicle import journal
from projections.views.posts import entry_post
from tests.support.givens import league

MARCH = """battle Red Blue --winner Red --date 2026-03-20
bye Red --date 2026-03-21
battle Red Blue --winner Blue --date 2026-03-05"""


def wins(sheets):
    return {sheet["player"]: sheet["wins"] for sheet in sheets if sheet["wins"]}


def test_later_games_are_left_out_of_every_view(campaign):
    path = league().play(MARCH).save(Path("x.campaign"))
    answer = campaign("players --json --at 2026-03-10")
    assert (wins(answer.json), answer.err) == ({"Blue": 1}, "")
    assert wins(open_ledger(path).state("2026-03-10")["players"]) == {"Blue": 1}
    assert wins(campaign("players --json --at 2026-03-20").json) == {"Red": 1, "Blue": 1}
    assert campaign("why Red --json --at 2026-03-10").json["entries"] == []
    campaign("export r.md --at 2026-03-10")
    stories = [campaign(line).out for line in ("log --at 2026-03-10", "replay --to 2026-03-10")]
    for story in (*stories, Path("r.md").read_text(encoding="utf-8")):
        assert ("Blue beats Red" in story, "Red beats Blue" in story) == (True, False)


def test_a_closed_season_leaves_them_out_too(campaign):
    league().play(f"{MARCH}\nend-season --date 2026-03-06").save(Path("x.campaign"))
    table = campaign("seasons --json --at 2026-03-10").json["seasons"][0]["table"]
    assert [line["player"] for line in table if line["total"]] == ["Blue"]


def test_a_game_with_no_date_counts_by_the_day_it_was_recorded():
    table = league().play("battle Red Blue --winner Red\nbattle Red Blue --winner Blue --date 2001-03-05")
    assert wins(table.views("2001-03-10")["players"]) == {"Blue": 1}
    assert wins(table.views(table.history.log.entry(table.entries).at.date())["players"]) == {
        "Red": 1,
        "Blue": 1,
    }


def test_other_later_entries_stay_with_a_warning(campaign):
    path = league().play(f"note Snow --date 2026-03-25\n{MARCH}").save(Path("x.campaign"))
    for line in ("score --json --at 2026-03-10", "diff 1 2026-03-10 --json", "replay --to 2026-03-10 --json"):
        answer = campaign(line)
        assert answer.json is not None
        assert answer.err.count("dated after 2026-03-10") == 1
    with pytest.warns(UserWarning, match="dated after 2026-03-10"):
        open_ledger(path).state("2026-03-10")


def test_on_a_map_only_games_off_it_are_left_out(campaign, sample):
    sample("badlands")
    before, look = campaign("players --json").json, "players --json --at 2098-12-31"
    later = "--date 2099-01-01' --reason Slip --conflicts keep"
    campaign(f"correct 218 --add 'battle Orcs Dwarfs --winner Orcs --off-map {later}")
    campaign(f"""correct 218 'battle "Tomb Kings" Orcs --score 6-14 {later}""")
    answer = campaign(look)
    assert wins(answer.json) == wins(before) != wins(campaign("players --json").json)
    assert "entry 218, which is dated after" in answer.err


@pytest.mark.parametrize(
    ("option", "change"),
    [
        ("--date 2026-03-06", "The date was 5 March 2026, and is now 6 March 2026."),
        ("--note Rain", 'The note was "Snow", and is now "Rain".'),
        ("--force Agreed", 'The reason for the ruling "Agreed" was added.'),
    ],
)
def test_a_correction_shows_what_it_changed_besides_the_line(campaign, option, change):
    table = league().play("battle Red Blue --draw --date 2026-03-05 --note Snow")
    game = table.entries
    table.play(f"correct {game} 'battle Red Blue --draw {option}' --reason Slip").save(Path("x.campaign"))
    for line in (f"show {game}", f"show {game + 1}", "log"):
        assert change in campaign(line).out


@pytest.mark.parametrize(
    ("first", "then", "subject", "option"),
    [
        ("set-tile F1 --owner Orcs --reason Gift", "set-tile F2 --owner Orcs --reason Gift", "F1", "--tile"),
        (
            "battle Orcs Dwarfs --draw --off-map",
            'battle "Tomb Kings" Dwarfs --draw --off-map',
            "Orcs",
            "--player",
        ),
    ],
)
def test_what_was_corrected_away_is_told_but_not_listed(campaign, sample, first, then, subject, option):
    sample("badlands")
    lines = f"why {subject}", f"log {option} {subject}"
    before = [campaign(f"{line} --json").json for line in lines]
    number = campaign("status --json").json["entries"] + 1
    campaign(f"{first} --force Agreed")
    campaign(f"correct {number} '{then} --force Agreed' --reason Slip")
    assert [campaign(f"{line} --json").json for line in lines] == before
    for line in lines:
        said = campaign(line).out
        assert f"Entry {number} once said" in said
        assert f"corrected by entry {number + 1}, for this reason: Slip." in said
    campaign("undo")
    assert f"Entry {number} once said" not in campaign(lines[0]).out


def test_giving_an_entry_the_day_that_it_had_is_no_change_of_date(campaign):
    table = league().play("battle Red Blue --draw")
    game, day = table.entries, table.session.recorded[-1].entry.day
    table.play(f"correct {game} 'battle Red Blue --lost --date {day}' --reason Slip").save(Path("x.campaign"))
    log = campaign("log").out
    assert "It now reads" in log and "The date was" not in log


@pytest.mark.parametrize(
    ("between", "after", "quoted"),
    [
        ("", "undo\nundo", "second"),
        ("", "undo\nundo\nredo", "second"),
        ("undo\nredo", "undo\nundo", "second"),
        ("undo", "undo", "first"),
        ("undo", "", "first"),
    ],
)
def test_a_correction_quotes_the_line_that_it_replaced_whatever_is_undone_later(between, after, quoted):
    table = league().play("note first")
    note = table.entries
    table.play(f"correct {note} 'note second' --reason slip\n{between}")
    number = table.play(f"correct {note} 'note third' --reason slip").entries
    history = table.play(after).history
    assert f"It read: note {quoted}. It now reads: note third." in journal(history)[number - 1].text
    assert quoted in str(entry_post(history, number, "League", table.state.names))
