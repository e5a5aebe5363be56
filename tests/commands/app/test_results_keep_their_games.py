"""C20: under a correction, a result, a postponement or spent points stay with their own game."""

import random
from pathlib import Path

import pytest

from commands.app.play_export import play_files
from ledger.errors import LedgerError
from ledger.schema.core.events import BattleFought, GameOpened
from ledger.schema.empires.events import Challenged
from ledger.storage import store
from projections.views.core.lines import quote
from tests.support.givens import facing
from tests.support.simulator import check_play_file
from tests.support.table import Table

TERRITORIES = "new Stakes --rules territories --size 5x4\njoin Red --tile A1\njoin Blue --tile E4\n"
BANNERS = """new Banners --size 6x5 --set empires.banners=true --set empires.armies=2 --set empires.movement=2 \
--set empires.strict_order=false
join Red --capital B2
join Blue --capital E4
place Red C2 C3
place Blue D3 D4
"""
EACH_WINS_ONE = "battle Red Blue --winner Red\nbattle Red Blue --winner Blue"
NEVER_AT_D2 = 'correct 7 "hold Blue 1" --reason "never moved"'


def two_stakes():
    """Entries 4 and 5 stake C3 and B2. Red wins the first in entry 6, and Blue the second in entry 7."""
    return Table(f"{TERRITORIES}challenge Red Blue --tile C3\nchallenge Red Blue --tile B2\n{EACH_WINS_ONE}")


def two_meetings():
    """Red and Blue owe battles at D2, where Blue went in entry 7, and at D4. The next entry is 10."""
    return Table(f"{BANNERS}move Red 1 D2\nmove Blue 1 D2\nmove Red 2 D4\nnext-phase")


def owners(table, *tiles):
    return [table.tile(tile)[0] for tile in tiles]


def wins(table):
    return [table.sheet(player)["wins"] for player in ("Red", "Blue")]


def test_a_result_whose_stake_is_gone_is_the_only_conflict():
    refusal = two_stakes().refuses("correct 4 --void --reason slip", "1 later entry", "Entry 6", "C20")
    assert "Entry 7" not in refusal


@pytest.mark.parametrize(("conflicts", "expected_wins"), [("keep", [1, 1]), ("void", [0, 1])])
def test_a_result_whose_stake_is_gone_takes_no_other(conflicts, expected_wins):
    table = two_stakes().play(f"correct 4 --void --reason slip --conflicts {conflicts}")
    assert (owners(table, "C3", "B2"), wins(table)) == ([None, "Blue"], expected_wins)
    check_play_file(table)


@pytest.mark.parametrize("conflicts", ["keep", "void"])
def test_a_result_goes_back_to_its_game_when_that_comes_back(conflicts):
    table = two_stakes().play(f"correct 4 --void --reason slip --conflicts {conflicts}")
    table.play('correct 4 "challenge Red Blue --tile C3" --reason "it was" --revive')
    assert (owners(table, "C3", "B2"), table.history.step(6).force) == (["Red", "Blue"], None)


def test_an_older_game_that_is_added_stays_open():
    table = two_stakes().play('correct 3 --add "challenge Blue Red --tile D2" --reason forgotten')
    assert owners(table, "C3", "B2", "D2") == ["Red", "Blue", None]
    assert [game.tile for game in table.state.open_games.waiting.values()] == ["D2"]
    check_play_file(table)


def test_a_corrected_challenge_is_the_same_game_whatever_its_stake():
    table = two_stakes().play('correct 4 "challenge Blue Red --tile D2" --reason slip')
    assert owners(table, "C3", "B2", "D2") == [None, "Blue", "Red"]


def test_a_struck_result_leaves_its_own_game_open():
    table = two_stakes().play("correct 6 --void --reason slip")
    assert owners(table, "C3", "B2") == [None, "Blue"]
    check_play_file(table)


def test_a_result_that_is_typed_again_keeps_its_game():
    table = two_stakes().play("correct 6 --void --reason slip")
    table.play('correct 7 "battle Blue Red --winner Red" --reason sheet')
    assert owners(table, "C3", "B2") == [None, "Red"]


def test_a_result_that_had_no_game_settles_a_forgotten_challenge():
    table = Table(f"{TERRITORIES}battle Red Blue --winner Red")
    table.play('correct 3 --add "challenge Red Blue --tile C3" --reason forgotten')
    assert owners(table, "C3") == ["Red"]


def test_a_result_that_lost_its_game_settles_no_forgotten_challenge():
    table = two_stakes().play("correct 4 --void --reason slip --conflicts keep")
    table.play('correct 3 --add "challenge Red Blue --tile D2" --reason forgotten')
    assert owners(table, "D2", "B2") == [None, "Blue"]
    check_play_file(table)


def test_a_result_is_moved_on_purpose_by_naming_the_other_tile():
    table = two_stakes().play("correct 7 --void --reason slip")
    table.play('correct 6 "battle Red Blue --winner Red --tile B2" --reason "the other game"')
    assert owners(table, "C3", "B2") == [None, "Red"]
    check_play_file(table)


def test_a_result_of_banners_never_passes_to_another_tile():
    table = two_meetings().play(f"{EACH_WINS_ONE}\n{NEVER_AT_D2} --conflicts keep")
    assert (owners(table, "D2", "D4"), wins(table)) == (["Red", "Blue"], [1, 1])
    assert [bool(table.history.step(entry).force) for entry in (10, 11)] == [True, False]
    check_play_file(table)


def test_a_postponement_never_passes_to_another_battle():
    table = two_meetings().play("postpone Red Blue")
    table.refuses(NEVER_AT_D2, "Entry 10", "C20")
    table.play(f"{NEVER_AT_D2} --conflicts keep")
    assert [battle.tile for battle in table.state.progress.due_battles()] == ["D4"]


def test_spent_points_never_pass_to_another_battle():
    table = two_meetings().play("gain Red 50 gold\nspend Red 20 gold")
    table.refuses(NEVER_AT_D2, "Entry 11", "these points were spent")
    table.play(f"{NEVER_AT_D2} --conflicts void")
    assert table.pool("Red", "gold") == (50, 0, 0, 50)


def test_a_result_on_the_map_is_kept_as_a_battle_off_it():
    table = facing("Red 1 F1").play("challenge Red Blue\nbattle Red Blue --winner Red")
    table.play("correct 11 --void --reason slip --conflicts keep")
    assert (owners(table, "F1"), wins(table)) == (["Blue"], [1, 0])
    check_play_file(table)


def three_way():
    """Red challenges Blue at F1 in entry 12, and Green joins in at F3 in entry 13. Green wins in entry 14."""
    table = facing("Red 1 F1, Green 1 F3", "empires.three_way=true")
    return table.play("challenge Red Blue\nchallenge Green Blue\nbattle Red Blue Green --winner Green")


@pytest.mark.parametrize(("challenge", "left"), [(12, {"Green", "Blue"}), (13, {"Red", "Blue"})])
def test_a_three_way_result_never_settles_the_game_that_two_of_its_sides_are_left_with(challenge, left):
    table = three_way()
    table.refuses(f"correct {challenge} --void --reason slip", "Entry 14", "C20")
    table.play(f"correct {challenge} --void --reason slip --conflicts keep")
    (due,) = table.state.progress.due_battles()
    assert set(map(table.state.name, due.sides)) == left
    assert (owners(table, "F1", "F3"), table.sheet("Green")["wins"]) == (["Blue", "Blue"], 1)
    check_play_file(table)


@pytest.mark.parametrize(
    "edit", ["12 'challenge Red Blue --tile F1'", "13 'challenge Green Blue --tile F3'"], ids=["first", "third"]
)
def test_a_three_way_result_keeps_its_game_when_a_challenge_is_typed_again(edit):
    table = three_way().play(f"correct {edit} --reason slip")
    assert (owners(table, "F1", "F3"), table.history.step(14).force) == (["Blue", "Green"], None)
    check_play_file(table)


def test_an_export_names_a_game_only_where_the_oldest_is_not_meant():
    table = two_stakes()
    assert "--game" not in play_files(table.history, "all.play")["all.play"]
    table.play("correct 6 --void --reason slip")
    assert "battle Red Blue --winner Blue --game 2" in play_files(table.history, "all.play")["all.play"]


@pytest.mark.parametrize("word", ["0", "first", "²"])
def test_a_word_that_names_no_game_is_refused(word):
    two_stakes().refuses(f"battle Red Blue --draw --game {word}", "names no game", status=2)


def random_stake(chance):
    sides = " ".join(chance.sample(["Red", "Blue"], 2))
    return f"challenge {sides} --tile {chance.choice('BCD')}{chance.randint(1, 4)}"


def random_march(chance):
    army = f"{chance.choice(['Red', 'Blue'])} {chance.randint(1, 2)}"
    return f"move {army} {chance.choice(['C3', 'D2', 'D3', 'D4'])}"


def random_result(chance):
    return f"battle Red Blue {chance.choice(['--winner Red', '--winner Blue', '--draw'])}"


def attempt(table, line):
    try:
        table.play(line)
    except LedgerError:
        return False
    return True


def games_by_result(table):
    """Name each result's game by its challenge's entry, or by its turn and tile. Off the map, it has none."""
    challenges, games = {}, {}
    for step in table.history.steps():
        for event in step.standing_events:
            if isinstance(event, GameOpened | Challenged):
                challenges[event.battle] = step.number
            elif isinstance(event, BattleFought) and event.battle:
                games[step.number] = challenges.get(event.battle, event.battle)
    return games


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("start", "arrange"), [(TERRITORIES, random_stake), (BANNERS, random_march)], ids=["stakes", "banners"]
)
def test_no_correction_moves_a_result_to_another_game(start, arrange, seed):
    chance, table = random.Random(seed), Table(start)
    first = table.entries + 1
    while len(games_by_result(table)) < 2:
        table = Table(start)
        for order in [arrange] * 8 + [random_result] * 4:
            attempt(table, order(chance))
    games, entries = games_by_result(table), range(first, table.entries + 1)

    corrected = 0
    while corrected < 6:
        entry = chance.choice(entries)
        again = random_result if table.history.step(entry).order.command == "battle" else arrange
        edit = chance.choice(["--void", quote(again(chance)), f"--add {quote(arrange(chance))}"])
        conflicts = chance.choice(["keep", "void", "keep --revive"])
        corrected += attempt(table, f"correct {entry} {edit} --reason dispute --conflicts {conflicts}")
        for result, game in games_by_result(table).items():
            assert games.setdefault(result, game) == game
    check_play_file(table)


def stored(name):
    return Table(log=store.read(Path(__file__).parents[2] / "releases" / f"{name}.ledger"))


def test_a_stored_correction_that_moved_a_result_stands():
    """An earlier release struck out the stake of C3, and gave B2 to the winner of that game."""
    table = stored("format-2/moved-result")
    table.play('correct 2 "join Red --tile A2" --reason slip')
    assert owners(table, "C3", "B2") == [None, "Red"]
    check_play_file(table)


def test_a_result_that_an_earlier_release_stored_keeps_its_game():
    table = stored("format-2/moved-result").play("undo")
    table.play("correct 4 --void --reason slip --conflicts keep")
    assert owners(table, "C3", "B2") == [None, "Blue"]


def test_a_result_of_format_1_is_a_conflict_when_its_challenge_goes():
    table = stored("format-1/badlands")
    result, challenge = max(games_by_result(table).items())
    table.refuses(f"correct {challenge} --void --reason slip", f"Entry {result}", "C20")
