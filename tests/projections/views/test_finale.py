"""What a finished season or campaign opens with."""

import re
from collections import Counter
from html import unescape
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from commands.app.posting.composing import compose
from projections.output.chats import messages
from projections.output.forums import bbcode, markdown
from projections.output.page.writing import page
from projections.state.moments import TurnPoint, locate
from projections.views.reports.gathering import gather
from tests.projections.leagues import four
from tests.projections.realms import campaign_on, regions


def finale(table, season=None):
    return gather(locate(table.history), season and TurnPoint(season)).finale


def highlights(table, season=None):
    return {each.title: (" ".join(each.lines), each.entries) for each in finale(table, season).highlights}


def podium(table):
    return [(each.rank, each.who, each.merit) for each in finale(table).podium]


def test_only_a_finished_season_or_campaign_has_a_finale():
    table = four("battle Red Blue 9-2\nend-season\nbattle Blue Red 3-1", "--set calendar.seasons=2")
    assert finale(table) is finale(table, 2) is None
    assert finale(table, 1).headline == "First at the end of season 1: Red"
    table.play("battle Blue Gold 5-1\nfinish")
    assert finale(table).headline == finale(table, 2).headline == "Champion: Blue"
    assert highlights(table)["Biggest win"] == ("Red beat Blue, 9-2.", [6])
    assert highlights(table, 2)["Biggest win"] == ("Blue beat Gold, 5-1.", [9])
    assert gather(locate(table.history), TurnPoint(2, 1)).finale is None
    assert finale(table.play("undo")) is None


def test_a_tie_has_no_champion_until_the_deciding_battle():
    table = four("battle Red Blue 2-1\nbattle Green Gold 2-1\nfinish")
    assert finale(table).headline == "Tied for first, with a deciding battle to come: Red and Green"
    assert podium(table) == [(1, "Red and Green", "Total: 3"), (3, "Blue and Gold", "Total: 0")]
    table.play("tiebreak --winner Green")
    assert podium(table)[:2] == [(1, "Green", "Total: 3 · won the deciding battle"), (2, "Red", "Total: 3")]
    assert highlights(table) == {}


def test_a_knockouts_podium_says_how_far_each_got():
    table = four("battle Red Blue 2-1\npair --knockout 2\nbattle Red Blue 0-4")
    assert podium(table)[:2] == [(1, "Blue", "Won the final"), (2, "Red", "Reached the final")]
    told = "0 won, 0 drawn, 1 lost. Wins in the knockout: 1. Best win: 4-0, against Red. (Entry 8)"
    assert finale(table).cards[0].text == f"Place 1 of 4. Won the final. {told}"


def test_teams_groups_and_awards_are_honoured():
    lines = "team Red North\nteam Blue North\ngroup A Red Blue\ngroup B Green Gold\nbattle Red Blue 9-2"
    table = four(f"{lines}\nbattle Gold Green 1-1\nfinish", "--set awards.top_scorer=scored")
    assert [(each.title, each.text) for each in finale(table).honours] == [
        ("Teams", "1. North: 3 (Red and Blue)"),
        ("Group A", "First: Red"),
        ("Group B", "First: Green and Gold"),
        ("Top scorer", "Red (9)"),
    ]


def test_partners_in_doubles_share_a_win_a_run_and_a_rivalry():
    games = (f"battle Red+Blue Green+Gold --score {score}" for score in ("1-2", "1-3", "9-0", "2-1", "3-1"))
    assert highlights(four("\n".join([*games, "finish"]))) == {
        "Biggest win": ("Red + Blue beat Green + Gold, 9-0.", [8]),
        "Longest run": ("Red and Blue: 3 wins in a row.", [8, 9, 10]),
        "Closest rivalry": ("Red + Blue v Green + Gold: 5 battles, 3-2 in wins.", [6, 7, 8, 9, 10]),
    }


def test_a_tile_is_counted_under_all_its_results_but_a_forfeit():
    table = campaign_on(regions("Mill-Ford Ford-Yard")).play("join Red\njoin Blue")
    for tile, result in [("Mill", "--draw")] * 2 + [("Ford", "--draw")] + [("Ford", "--forfeit Red")]:
        table.play(f"challenge Red Blue --tile {tile}\nbattle Red Blue {result}\nend-turn")
    assert highlights(table.play("finish"))["Most fought over"] == ("Mill: 2 battles.", [5, 8])
    table.play("correct 14 'battle Red Blue --draw' --reason slip")
    assert highlights(table)["Most fought over"] == ("Mill: 2 battles. Ford: 2 battles.", [5, 8, 11, 14])


def test_luck_is_of_the_dice_that_stand_and_needs_enough_of_them():
    rolls = {"Red": [5] * 10, "Blue": [2] * 10, "Green": [6] * 9, "Gold": [3, 4] * 5}
    lines = [f"roll D6 --player {name} --dice {face}" for name, faces in rolls.items() for face in faces]
    table = four("\n".join([*lines, "roll D6 --player Green --dice 6", "undo", "finish"]))
    assert highlights(table) == {
        "Best luck with the dice": (
            "Red: an average of 5.00 over 10 dice, where 3.50 is usual.",
            [*range(6, 16)],
        ),
        "Worst luck with the dice": (
            "Blue: an average of 2.00 over 10 dice, where 3.50 is usual.",
            [*range(16, 26)],
        ),
    }


def random_league(seed):
    """Six turns with byes, forfeits, corrections and a leaver, and a diary of what really happened."""
    chance, table = Random(seed), four("join Grey")
    names, games, byes, tables = ["Red", "Blue", "Green", "Gold", "Grey"], [], Counter(), []
    for turn in range(1, 7):
        if turn == 5:
            table.play(f"leave {names.pop()}")
        chance.shuffle(names)
        for one, other in zip(names[::2], names[1::2], strict=False):
            score = chance.randint(0, 6), chance.randint(0, 6)
            if chance.random() < 0.15:
                games.append((table.play(f"battle {one} {other} --forfeit {other}").entries, one, other, None))
                continue
            entry = table.play(f"battle {one} {other} --score 99-0").entries
            table.play(f"correct {entry} 'battle {one} {other} --score {score[0]}-{score[1]}' --reason slip")
            games.append((entry, one, other, score))
        for name in names[4:]:
            table.play(f"bye {name}")
            byes[name] += 1
        ranks = {player: rank for rank, player in table.ranks if rank}
        tables.append((table.play("end-turn" if turn < 6 else "finish").entries, ranks))
    return table, games, byes, tables


def entries_of_the_best(candidates):
    """Of (measure, entries), as the manual words it: the highest, unless more than three share it."""
    best = [entries for measure, entries in candidates if measure == max(each for each, _ in candidates)]
    return sorted({entry for entries in best for entry in entries}) if len(best) <= 3 else []


def results_of(name, games):
    """Each game as (entry, letter, opponent, margin), with w and l for a walkover and a forfeit."""
    for entry, one, other, score in games:
        if name in (one, other):
            margin = score and (score[0] - score[1]) * (1 if name == one else -1)
            letter = "lw"[name == one] if score is None else "LDW"[(margin >= 0) + (margin > 0)]
            yield entry, letter, other if name == one else one, margin


@pytest.mark.parametrize("seed", range(12))
def test_highlights_and_cards_agree_with_a_diary_kept_beside_the_ledger(seed):
    table, games, byes, tables = random_league(seed)
    results = {name: [*results_of(name, games)] for name in tables[0][1]}
    wins = [(margin, [entry]) for own in results.values() for entry, letter, _, margin in own if letter == "W"]
    runs, rivalries, climbs, (end, final) = [], [], [], tables[-1]
    for own in ([each for each in own if each[1] != "w"] for own in results.values()):
        for run in re.finditer("W{3,}", "".join(each[1] for each in own)):
            runs.append((len(run[0]), [each[0] for each in own[run.start() : run.end()]]))
    for one, other in combinations(results, 2):
        met = [each for each in results[one] if each[2] == other and each[1].isupper()]
        gap = abs(sum("LDW".index(each[1]) - 1 for each in met))
        if len(met) > 1 and gap < 2:
            rivalries.append(((len(met), -gap, -abs(sum(each[3] for each in met))), [each[0] for each in met]))
    for name, rank in final.items():
        lowest, entry = max((ranks[name], entry) for entry, ranks in tables)
        climbs += [(lowest - rank, [entry, end])] if lowest - rank > 1 else []
    first = [{name for name in ranks if ranks[name] == 1} for _, ranks in tables]
    turning_point = []
    for at in range(1, 6):
        if first[at] != first[at - 1] and len(first[-1]) == 1:
            own, start, stop = results[min(first[-1])], tables[at - 1][0], tables[at][0]
            turning_point = [*(each[0] for each in own if start < each[0] < stop and each[1] in "Ww"), stop]
    expected = {
        "Biggest win": entries_of_the_best(wins),
        "Longest run": entries_of_the_best(runs),
        "Closest rivalry": entries_of_the_best(rivalries),
        "Greatest climb": entries_of_the_best(climbs),
        "The turning point": turning_point,
    }
    found = {title: entries for title, (_, entries) in highlights(table).items()}
    assert found == {title: entries for title, entries in expected.items() if entries}
    for card in finale(table).cards:
        count = Counter(each[1].upper() for each in results[card.title])
        assert f"{count['W'] + byes[card.title]} won, {count['D']} drawn, {count['L']} lost" in card.text
        assert card.text.startswith(f"Place {final[card.title]} of 4" if card.title in final else "Left early")


def test_every_format_opens_with_the_same_result_and_the_audits_matter_follows():
    table, *_ = random_league(1)
    report, html = gather(locate(table.history)), page(locate(table.history))
    post = "\n".join(messages(compose(table.history).post, "text"))
    facts = [*report.finale.highlights, *report.finale.cards]
    told = [report.finale.headline, *(line for fact in facts for line in fact.lines)]
    for text in (unescape(html.partition("<body>")[2]), markdown(report, None), bbcode(report), post):
        assert max(text.index(line) for line in told) < text.index("The game has ended")
    assert html.index('id="cards"') < html.index("Who are you?")
    assert set(re.findall('href="#(entry-[0-9]+)"', html)) <= set(re.findall('id="(entry-[0-9]+)"', html))
    assert f'href="#entry-{facts[0].entries[0]}"' in html.partition('id="standings"')[0]


def test_the_post_after_a_seasons_end_opens_with_its_result():
    table = four("battle Red Blue 9-2\nend-season", "--set calendar.seasons=2")
    assert compose(table.history).post.lead[0] == "First at the end of season 1: Red"
    assert compose(table.play("battle Red Blue 1-0").history).post.lead == []


def test_a_record_that_more_than_three_share_is_left_out():
    games = ["battle Red Blue 5-0", "battle Gold Green 5-0", "battle Red Gold 5-0", "battle Blue Green 1-0"]
    assert highlights(four("\n".join([*games, "finish"])))["Biggest win"][1] == [6, 7, 8]
    assert "Biggest win" not in highlights(four("\n".join([*games, "battle Red Green 5-0", "finish"])))


def test_a_podium_that_is_level_on_points_says_what_parted_it():
    table = four("battle Red Blue 9-2\nbattle Green Gold 3-2\nfinish", "--set standings.tiebreaks=difference")
    assert finale(table).honours[0].lines == [
        "Red is above Green on difference, 7 to 1.",
        "Gold is above Blue on difference, -1 to -7.",
    ]


def test_what_is_recorded_after_the_end_bears_out_no_highlight():
    games = "battle Blue Red 2-1\nbattle Gold Green 2-1\nend-turn\nbattle Red Blue 2-1\nbattle Red Gold 2-1"
    table = four(f"{games}\nfinish\nrename Green Jade\nnote thanks")
    assert highlights(table)["Greatest climb"][1] == [8, 11]
    assert highlights(table)["The turning point"][1] == [9, 10, 11]


def test_in_markdown_an_entry_links_to_its_turn_in_the_story():
    table = four("battle Red Blue 2-1\nend-turn\nbattle Red Gold 9-1\nfinish")
    text = markdown(gather(locate(table.history)), None)
    assert "Red beat Gold, 9-1. (Entry [8](#season-1-turn-2))" in text
    assert "### Season 1, turn 2\n\n- **8** " in text


def test_the_russian_of_a_bye_does_not_call_it_a_loss(campaign):
    four("battle Red Blue --winner Blue\nbye Red\nfinish").save(Path("A.campaign"))
    assert "поражений 1, с учётом 1 свободного тура." in campaign("post --lang ru").out
