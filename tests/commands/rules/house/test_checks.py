"""H9: errors in a rules file, and the limits of an order."""

import json

import pytest

from ledger import limits
from tests.commands.rules.house.clubs import calc, club, faults, lands, levels, xp


def chain(depth):
    """Tables that each roll the next."""
    rolls = [*(f"roll t{each}" for each in range(depth)), "gain 1 gold"]
    tables = (
        f'tables.t{each} = {{ dice = "D1", rows = [{{ roll = "1", do = ["{do}"] }}] }}'
        for each, do in enumerate(rolls[1:])
    )
    return "\n".join([f'actions.a.do = ["{rolls[0]}"]', *tables])


@pytest.mark.parametrize(
    ("formula", "hint"),
    [
        ("=wins + 1", "=wins + 1\n^\nLeave out the ="),
        ("1 + winz", "1 + winz\n    ^^^^\nDid you mean wins?"),
        ("opponent.gld", "Did you mean opponent.gold?"),
        ("SUM(wins, draws)", "Add with +"),
        ("IF(wins > 2, 5, 0)", "(wins > 2) * 5"),
        ("AND(wins, draws)", "between its two sides"),
        ("ROUND(wins / 2, 0)", "floor("),
        ("wins && draws", "     ^^\nWrite `and`"),
        ("wins <> 2", "     ^^\nWrite !="),
        ("wins => 2", ">="),
        ("wins ** 2", "no powers"),
        ("wins * 0,5", "decimal with a point"),
        ("MAX(wins; 2)", "with commas"),
        ("player.wins", "Write wins alone"),
        ("xp", "unit.xp"),
        ("score", "called total"),
        ("farms", "A name is a track"),
        ("Victory Points", "victory_points"),
        ("sum_of(gold)", "Units have no track"),
        ("tile.owner == 3", "player, opponent or nobody"),
        ("(wins", "never closed"),
        ("D6", "No dice"),
        ("total", "can't use total"),
        ("a + 1", "depends on itself"),
        pytest.param("1+" * 500 + "1", "1,000 characters", id="long"),
        pytest.param("(" * 499 + "1" + ")" * 499, "nested", id="deep"),
    ],
)
def test_h9_a_formulas_error_gives_its_line_and_key_and_what_to_write(formula, hint):
    [fault] = faults(f"[counts]\na = {json.dumps(formula)}")
    assert ("line 3: counts.a" in fault, hint in fault) == (True, True), fault


@pytest.mark.parametrize(
    ("item", "hint"),
    [
        ("loose 1 gold", "Did you mean lose?"),
        ("gold = gold + 1", "set TRACK to N"),
        ("dance", "Start with one of"),
        ("add 20 gold", "Write: gain N TRACK"),
        ("-20 gold", "Write: lose N TRACK"),
        ("opponent loses 2 gold", "for opponent"),
        ("else: gain 2 gold", "an item of its own"),
        ("add unit", "campaign unit add"),
        ("gain 20gold", "with a space"),
        ("gain 2 gold, owe b", "semicolon"),
        ("take and gain 2 gold", "semicolon"),
        ("roll 2D6", "gain 2D6 gold"),
        ("gain 1 glod", "       ^^^^\nDid you mean gold?"),
        ("gain gold 5", "number first"),
        ("gain 1 gold if wins", "An `if` goes first"),
        ("gain 1 gold and lose 1 log", "semicolon"),
        ("if wins then gain 1 gold", "colon"),
        ("if wins || draws: gain 1 gold", "Write `or`"),
        ("if D6 > 3: gain 1 gold", "No dice"),
        ("gain 9999D6 gold", "limit"),
        ("roll t", "never rolls"),
        ("owe b", "Add owed = true"),
        ("mark Wounded", "bearer"),
    ],
)
def test_h9_an_effects_error_gives_its_own_line(item, hint):
    others = '[actions.b]\n[tables.t]\ndice = "D1"\nrows = [{ roll = "1" }]'
    [fault] = faults(f'[triggers.a]\non = "win"\ndo = [\n"gain 2 log",\n"{item}",\n]\n{others}')
    assert ("line 6: triggers.a.do" in fault, hint in fault) == (True, True), fault


@pytest.mark.parametrize(
    ("rules", "hint"),
    [
        ("[triggers.a]", "when it runs"),
        ('triggers.a.when = "win"', "Did you mean on?"),
        ('triggers.a.on = "turn start"', 'Did you mean "turn-start"?'),
        ('triggers.a.on = "start of each round"', 'Did you mean "turn-start"?'),
        ('triggers.a.on = "victory"', 'Did you mean "win"?'),
        ('triggers.a.on = ["win", "draw"]', "one word, not a list"),
        ('actions.a.choose = "my territory"', 'Did you mean "own tile"?'),
        ('triggers.a = { on = "win", choose = "tile" }', "no setting"),
        ('[[triggers]]\non = "win"', "[triggers.NAME]"),
        ('actions.a = { each = "unit", choose = "unit" }', "both"),
        ('actions.a.where = "wins"', "no target"),
        ("actions.a.cost = 3", "cost = { gold = 3 }"),
        ("actions.a.cost.wins = 3", "no track"),
        ('actions.a.cost.gold = "D6"', "No dice"),
        ('actions.a.if = "D6"', "No dice"),
        ("counts.a = wins + 1", "A formula is text"),
        ('counts = { a = "team.b", b = "opponent.a" }', "depends on itself"),
        ("counts.wins = 1", "name of another"),
        ("units.tracks.points.start = 0", "name of another"),
    ],
)
def test_h9_a_rule_that_cannot_work_is_one_error(rules, hint):
    [fault] = faults(rules)
    assert hint in fault, fault


def test_h9_a_building_or_a_terrain_used_as_a_name_is_told_its_brackets():
    found = faults('buildings.tower = {}\ncounts.a = "towers + plains"', "territories")
    assert ["tiles(tower)" in found[0], "tiles(forest)" in found[1]] == [True, True]


def test_h9_all_errors_are_given_at_once():
    found = faults("""[trigger.a]
        on = "wins"
        do = "gain 1 glod; loose 2 gold; gain winz log"
        [calendar]
        goal = "tils + drwas" """)
    assert sorted(int(each.split("line ")[1][0]) for each in found) == [2, 3, 4, 4, 4, 6, 6]


def test_h1_a_bare_number_capitals_curly_quotes_and_one_string_are_read():
    table = club("counts.a = 2.5\n[actions.b]\ndo = “IF NOT HAS(‘Old Wound’): GAIN MAX(A, 1) GOLD”")
    assert table.play("do Red b").level("Red", "gold") == 2


def test_h9_an_order_that_would_roll_tables_32_deep_is_refused_whole():
    assert club(chain(31)).play("do Red a\nroll t0 --player Red").level("Red", "gold") == 2
    table = club(chain(32))
    table.refuses("do Red a --force please", "32 deep")
    table.refuses("roll t0 --player Red", "32 deep")


def test_h9_only_effects_count_towards_their_limit_and_dice_have_their_own(monkeypatch):
    monkeypatch.setattr(limits, "EFFECTS", 12)
    monkeypatch.setattr(limits, "THROWN", 1500)
    table = lands("""
        actions.a = { each = "tile", do = ["gain D6 + D6 gold", "if 0: raze"] }
        actions.b = { each = "tile", do = ["gain 1 gold; raze"] }
        actions.c.do = ["gain 1000D6 + 1000D6 gold"]""").play("do Red a")
    table.refuses("do Red b", "over 12 effects")
    table.refuses("do Red c", "over 1,500 dice")


def test_h9_a_track_stays_within_a_thousand_million():
    table = club('actions.a.do = ["gain 1 log", "gain 1000000000 gold"]').play("do Red a")
    table.refuses("do Red a", "beyond ±1,000,000,000")


def test_h9_a_ruling_ends_a_turn_whose_trigger_would_overflow_a_track():
    table = club('triggers.t = { on = "turn-end", do = ["gain 600000000 gold", "gain 1 log"] }').play(
        "end-turn"
    )
    table.refuses("end-turn", "beyond ±1,000,000,000")
    table.play("end-turn --force 'rich enough'")
    assert (table.turn, levels(table, "gold"), levels(table, "log")) == ((1, 3), [600_000_000] * 3, [2] * 3)


def test_h9_a_ruling_ends_a_turn_whose_triggers_have_too_many_effects(monkeypatch):
    monkeypatch.setattr(limits, "EFFECTS", 2)
    table = club('triggers.t = { on = "turn-end", do = ["gain 1 gold"] }')
    table.refuses("end-turn", "over 2 effects")
    assert levels(table.play("end-turn --force 'go on'"), "gold") == [1, 1, 0]


def test_h9_a_ruling_does_not_let_an_action_overflow():
    table = club('actions.a.do = ["gain 1000000000 gold"]').play("do Red a")
    table.refuses("do Red a --force please", "beyond ±1,000,000,000")


def test_h9_a_file_of_endless_errors_gives_the_first_ones():
    found = faults("\n".join(f'actions.a{each}.do = ["gain 1 gould"]' for each in range(500)))
    assert len(found) == limits.ERRORS


def test_h1_sums_over_units_follow_each_effect_of_the_same_order():
    table = club("""
        actions.a = { each = "unit", do = ["set xp to sum_of(xp) + 1", "mark unit seen"] }
        actions.b = { each = "unit", do = ["disband", "set log to log*100 + units(seen)*10 + sum_of(xp)"] }""")
    table.play("unit add Red Bows\nunit add Red Pikes\nunit add Red Horse\nunit add Blue Bows\ndo Red a")
    assert (xp(table), xp(table, "Blue")) == ({"Bows": 1, "Pikes": 2, "Horse": 4}, {"Bows": 0})
    assert table.play("do Red b").level("Red", "log") == 26_14_00


def test_h9_counts_that_square_each_other_in_a_long_chain_stay_readable():
    counts = "\n".join(f'c{each} = "c{each + 1} * team.c{each + 1}"' for each in range(400))
    assert calc(club(f"[counts]\n{counts}\nc400 = 2"), "c0") == 10**15
