"""H5: actions, their costs and limits, and debts."""

from tests.commands.rules.house.clubs import club, debts, lands, levels, noting, war, xp

LOOT = f'[actions.loot]\non = "win"\ndo = [{noting("battle.score")}]\n'


def test_h5_a_cost_is_rounded_down_at_least_0_and_paid_once_before_the_effects():
    table = lands("""
        [actions.a]
        each = "own tile"
        cost = { gold = "tiles - 0.5", log = "-4" }
        do = ["gain gold log"]""").play("gain Red 1 gold")
    table.refuses("do Red a", "costs 2 gold, and Red has 1")
    table.play("gain Red 4 gold\ndo Red a")
    assert (table.level("Red", "gold"), table.level("Red", "log")) == (3, 9)


def test_h5_targets_and_all_costs_are_worked_out_before_any_is_paid():
    table = lands("""
        [actions.a]
        each = "own tile"
        where = "gold"
        cost = { gold = "gold", log = "gold" }
        do = ["release"]""").play("gain Red 2 gold 5 log\ndo Red a")
    assert (table.level("Red", "log"), table.land("Red")) == (3, set())


def test_h5_a_cost_may_take_a_track_down_to_its_minimum():
    table = club("tracks.credit.min = -3\nactions.a.cost.credit = 3").play("do Red a")
    table.refuses("do Red a", "stops at -3")


def test_h5_a_cost_sees_the_chosen_target():
    table = lands('actions.a = { choose = "tile", cost.gold = "distance + opponent.tiles", do = ["take"] }')
    assert table.play("gain Red 9 gold\ndo Red a D1").level("Red", "gold") == 5


def test_h5_a_units_track_is_paid_by_the_rules_unit_and_cannot_be_with_none():
    table = club('actions.one = { choose = "unit", cost.xp = 2 }\nactions.all = { each = "unit", cost.xp = 0 }')
    table.play("unit add Red Ogre\nunit add Red Imp\ngain Red 3 xp --unit Ogre\ndo Red one Ogre")
    table.refuses("do Red one Imp", "costs 2 xp")
    table.refuses("do Red all", "no unit")
    assert xp(table) == {"Ogre": 1, "Imp": 0}


def test_h5_a_mine_resource_pays_in_any_phase_with_no_battle():
    table = war("actions.a.cost.gold = 20").play("gain Red 30 gold\ndo Red a\nhold Red")
    table.refuses("do Red a", "has 10")
    assert table.pool("Red", "gold") == (30, 20, 0, 10)


def test_h5_a_limit_is_for_each_player_and_turn_even_if_skipped():
    table = club("actions.a.limit = 2").play("skip Red\ndo Red a\ndo Red a\ndo Blue a")
    table.refuses("do Red a", "only 2 times")
    table.play("end-turn\ndo Red a")


def test_h5_it_needs_its_if_and_a_target_that_fits():
    table = lands("""
        actions.a = { if = "tiles > 2 and not tile.bare", choose = "own tile", where = "not tile.has(A1)" }
        actions.b = { each = "unit" }""")
    table.refuses("do Blue a C1", "`tiles > 2`, but tiles is 2")
    table.refuses("do Red a A1", "doesn't fit")
    table.refuses("do Red a C1", "is not one")
    table.refuses("do Red a", "needs its target", "A2 and B1")
    table.refuses("do Red b", "finds no unit")
    table.play("do Red a A2")


def test_h5_an_owed_action_is_done_once_for_each_debt_oldest_first_with_its_battle():
    table = club(LOOT)
    table.refuses("do Red loot", "doesn't owe")
    table.play("battle Red Blue --score 4-1\nbattle Red Green --score 7-1\ndo Red loot\ndo Red loot")
    table.refuses("do Red loot", "doesn't owe")
    assert table.level("Red", "log") == 47


def test_h5_the_oldest_debt_that_could_be_done_with_the_target_goes_first():
    table = lands("""
        [actions.seize]
        on = "win"
        choose = "tile"
        where = "tile.owner == opponent"
        do = ["take", "gain 1 gold for opponent"]""")
    table.play("battle Green Red --winner Green\nbattle Green Blue --winner Green\ndo Green seize C1")
    table.refuses("do Green seize D1", "doesn't fit")
    assert levels(table.play("do Green seize A1"), "gold") == [1, 1, 0]


def test_h5_a_debt_keeps_its_unit_which_may_go_missing():
    table = club("""
        triggers.a = { on = "win", each = "unit", do = ["owe train"] }
        actions.train = { owed = true, do = ["gain D6 xp", "gain 1 log"] }""")
    table.play("unit add Red Imp\nunit add Red Ogre\nbattle Red Blue --winner Red\nunit remove Red Imp")
    table.refuses("do Red train --dice 4", "takes none")
    table.play("do Red train\ndo Red train --dice 4")
    assert (xp(table), table.level("Red", "log")) == ({"Ogre": 4}, 2)


def test_h5_a_debt_for_the_opponent_swaps_the_players():
    table = club("""
        triggers.a = { on = "win", do = ["owe pay for opponent"] }
        actions.pay = { owed = true, do = ["gain 1 + battle.won gold for opponent"] }""")
    assert levels(table.play("battle Red Blue --winner Red\ndo Blue pay"), "gold") == [2, 0, 0]


def test_h5_on_owes_it_after_all_triggers_if_its_if_holds():
    table = club("""
        actions.a = { on = "battle", if = "gold" }
        triggers.b = { on = "win", do = ["gain 1 gold"] }""")
    assert debts(table.play("battle Red Blue --winner Blue")) == ["Blue a"]


def test_h5_a_turn_cannot_end_while_a_debt_could_be_done():
    table = club(LOOT).play("battle Red Blue --winner Red")
    table.refuses("end-turn", "Red owes loot", "campaign do Red loot")
    table.refuses("end-season", "Red owes loot")
    assert debts(table.play("end-turn --force late")) == []


def test_h5_the_rest_lapse_but_for_those_of_that_very_ending():
    table = club("""
        actions.dear = { on = "win", cost.gold = 1 }
        actions.sulk = { on = "loss" }
        actions.tax = { on = "turn-end", if = "wins" }""")
    assert debts(table.play("battle Red Blue --winner Red\nskip Blue\nend-turn")) == ["Red tax"]
    table.refuses("end-turn", "Red owes tax")


def test_h5_what_is_owed_is_checked_before_the_turns_end_triggers():
    table = club(
        'actions.a = { on = "win", cost.gold = 1 }\ntriggers.b = { on = "turn-end", do = ["gain 1 gold"] }'
    )
    assert debts(table.play("battle Red Blue --winner Red\nend-turn")) == []


def test_h5_a_debt_past_its_limit_holds_nothing_up():
    table = club(f"{LOOT}limit = 1").play("battle Red Blue --winner Red\nbattle Red Blue --winner Red")
    assert debts(table.play("do Red loot\nend-turn")) == []


def test_h5_a_debt_lapses_with_its_player_its_action_or_the_campaign():
    def after(line):
        return club(LOOT).play(f"battle Red Blue --winner Red\n{line}")

    assert debts(after("leave Red")) == debts(after("change-rules --set actions.loot=none --reason x")) == []
    assert debts(after("leave Blue")) == ["Red loot"]
    ended = after("finish")
    assert (debts(ended), "Red owes loot" in ended.inputs.remarks[-1]) == ([], True)


def test_h5_do_owed_does_those_owed_when_it_began_that_need_no_choice():
    table = club("""
        actions.a = { on = "battle", do = ["gain D6 gold", "owe a"] }
        actions.b = { on = "win", choose = "opponent" }""").play("battle Blue Red --winner Red")
    before = table.entries
    table.load_dice(2, 5).play("do --owed")
    assert (levels(table, "gold"), table.entries - before) == ([2, 5, 0], 2)
    assert debts(table) == ["Red b", "Red a", "Blue a"]


def test_h5_what_banners_owe_as_a_forced_ending_closes_movement_belongs_to_the_next_turn():
    table = war('empires.banners = true\nactions.scout.on = "challenge"')
    table.play("set-army Red 1 D4 --reason x\nset-army Blue 1 D4 --reason x\nend-turn --force late")
    assert debts(table) == ["Red scout", "Blue scout"]
