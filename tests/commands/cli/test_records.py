"""Y2: the club's records."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.desk import Desk
from tests.support.table import Table


def ledger(name, play, players="Red Blue Green Gold", rules="league"):
    table = Table(f'new "{name}" --rules {rules}\njoin {players}\n{play}')
    table.save(Path(f"{name}.campaign"))
    return table


def careers(answer):
    """Campaigns, titles, played, won, drawn and lost."""
    return {each.pop("player"): tuple(each.values()) for each in answer.json["players"]}


def rivalries(answer):
    rows = (tuple(each.values()) for each in answer.json["head_to_head"])
    return {row[:2]: row[2:] for row in rows}


def tamper(name, *statements):
    with closing(sqlite3.connect(f"{name}.campaign", isolation_level=None)) as file:
        for statement in ("DROP TRIGGER no_update", *statements):
            file.execute(statement)


def test_y2_names_are_joined_in_any_case_under_the_spelling_of_the_latest_games(campaign):
    ledger("A", "battle RED blue --draw --date 2025-03-01", "RED blue")
    ledger("B", "battle Red Blue --winner Red --date 2024-03-01\nleave Blue\nfinish")
    answer = campaign("records --json")
    assert list(careers(answer).items())[:2] == [("RED", (2, 1, 2, 1, 1, 0)), ("blue", (2, 0, 2, 0, 1, 1))]
    assert rivalries(answer) == {("RED", "blue"): (1, 1, 0), ("blue", "RED"): (0, 1, 1)}


def test_y2_a_knockout_counts_but_not_byes_deciding_battles_or_games_taken_back(campaign):
    ledger("Cup", "bye Red\npair --knockout 2\nbattle Red Blue --winner Blue", "Red Blue")
    play = "battle Red Blue --winner Red\nundo\nbattle Red Blue --unplayed\nfinish\ntiebreak --winner Red"
    ledger("Tie", play, "Red Blue")
    assert careers(campaign("records --json")) == {"Blue": (2, 1, 1, 1, 0, 0), "Red": (2, 1, 1, 0, 0, 1)}


def test_y2_partners_and_two_who_lost_to_a_third_have_not_met(campaign):
    games = "battle Red+Blue Green+Gold --score 3-1\nbattle Red Green Gold --winner Gold"
    ledger("A", f"{games}\nbattle Red Blue --forfeit Blue")
    answer = campaign("records --json")
    assert careers(answer)["Red"] == (1, 0, 3, 2, 0, 1)
    own = {other: record for (player, other), record in rivalries(answer).items() if player == "Red"}
    assert own == {"Blue": (1, 0, 0), "Green": (1, 0, 0), "Gold": (1, 0, 1)}
    assert rivalries(answer)["Green", "Gold"] == (0, 0, 1)


def test_y2_the_fights_of_the_monastery_count(campaign):
    play = "fight start Red Blue\nfight end --winner Red\nfight start Red\nfight end --lost"
    ledger("Peaks", play, "Red Blue", "monastery")
    assert careers(campaign("records --json")) == {"Red": (1, 0, 2, 1, 0, 1), "Blue": (1, 0, 1, 0, 0, 1)}


def test_y2_two_copies_count_once_as_the_longer(campaign):
    ledger("A", "battle Red Blue --draw").play("battle Red Blue --draw").save(Path("later.campaign"))
    answer = campaign("records --json")
    assert careers(answer)["Red"] == (1, 0, 2, 0, 2, 0)
    assert "Only later.campaign is counted" in answer.err and "compare" not in answer.err
    campaign("bye Red --file A.campaign")
    assert "campaign compare" in campaign("records").err
    assert campaign("records A.campaign ./A.campaign").err == ""


@pytest.mark.parametrize("same", ["red=Ruby --same Ruby=Rose", "Ruby=Rose --same Red=Ruby"])
def test_y2_same_follows_a_chain_in_any_order(campaign, same):
    for name in ("Red", "Ruby", "Rose"):
        ledger(name, f"battle {name} Blue --winner {name}", f"{name} Blue")
    assert careers(campaign(f"records --json --same {same}")) == {
        "Rose": (3, 0, 3, 3, 0, 0),
        "Blue": (3, 0, 3, 0, 0, 3),
    }


def test_y2_same_refuses_a_typo_and_opponents_and_warns_of_two_players_of_one_campaign(campaign):
    ledger("A", "battle Red Blue --draw\nbattle Green Blue --draw")
    assert "Did you mean Green?" in campaign("records --same Red=Gren", 1).err
    assert "can't be one player" in campaign("records --same Red=Blue", 1).err
    assert "takes two names" in campaign("records --same Red", 2).err
    answer = campaign("records --json --same Red=Green")
    assert careers(answer)["Green"] == (1, 0, 2, 0, 2, 0) and "counted as one" in answer.err


def test_y2_a_damaged_ledger_is_left_out_and_one_with_lesser_faults_is_named(campaign):
    for name in "AB":
        ledger(name, "battle Red Blue --draw")
    tamper("A")
    tamper("B", "UPDATE entries SET body = replace(body, 'Gold', 'Gilt')")
    answer = campaign("records --json --out hall.html", 3)
    assert careers(answer)["Red"] == (1, 0, 1, 0, 1, 0)
    for text in (answer.err, Path("hall.html").read_text("utf-8")):
        assert "B.campaign is damaged" in text and "counted, but has faults" in text
    assert "No ledger can be counted" in campaign("records B.campaign", 3).err


def test_y2_a_ledger_must_begin_from_the_seal_that_the_next_one_holds(campaign):
    ledger("Old", "battle Red Blue --draw").play("finish").save(Path("true.db"))
    campaign("new Next --from true.db")
    campaign("bye Red --file Old.campaign")
    assert "Old.campaign: It doesn't begin from the seal that Next holds" in campaign("records").err
    assert campaign("records true.db Next.campaign").err == ""
    assert campaign("records Next.campaign").err == ""


def test_y2_wildcards_that_the_shell_left_are_filled_in(campaign):
    for name in ("[a] 2024", "[a] 2025", "Other"):
        ledger(name, "")
    assert careers(campaign("records --json '[a] 20*.campaign'"))["Red"][0] == 2
    assert "no ledger at 19*" in campaign("records 19*.campaign", 3).err


def test_y2_the_hall_of_fame_keeps_names_as_text_and_has_the_seals_but_no_handles(campaign):
    ledger("A", "handle Red +4912345678\nrename Red <b>Red\nbattle <b>Red Blue --winner <b>Red\nfinish")
    campaign("records --out hall.html --lang ru")
    page = Path("hall.html").read_text("utf-8")
    assert "1–0–0" in page
    assert "Зал славы" in page and "&lt;b&gt;Red" in page and campaign("seal").out.strip() in page
    assert "<b>" not in page and "12345678" not in page
    campaign("records --out A.campaign", 2)


def test_y2_the_desk_offers_the_hall_of_fame():
    ledger("A", "battle Red Blue --winner Red\nfinish", "Red Blue")
    ledger("B", "", "Ruby Blue")
    desk = Desk()
    assert 'action="/records"' in desk.get("/").text
    refused = desk.post("/records", same="Red=Rubi").text
    assert "Did you mean Ruby?" in refused and "<iframe" not in refused
    assert "<iframe" in desk.post("/records", same="Red=Ruby\r\n").text
    page = desk.get("/records/hall-of-fame.html").text
    assert "Ruby</td>" in page and "Red</td>" not in page


def test_a_title_ranks_above_more_wins(campaign):
    ledger("A", "battle Red Blue 2-0\nbattle Red Blue 3-0\nfinish --winner Blue", "Red Blue")
    assert list(careers(campaign("records --json"))) == ["Blue", "Red"]


def test_y2_a_rename_that_parts_a_player_from_their_past_is_warned_of(campaign):
    ledger("A", "battle Red Blue --draw")
    ledger("B", "rename Red Rubi\nrename Rubi Ruby\nrename Blue BLUE\nrename Gold Tin\nrename Tin Gold")
    warnings = campaign("records").err
    assert warnings.count("Warning") == 1 and '--same "Red=Ruby"' in warnings
    assert campaign("records --same Red=Ruby").err == campaign("records B.campaign").err == ""
