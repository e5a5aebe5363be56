"""H1 and H2: what each name gives; counts, awards and tie-breaks. C16: `challenges.where`."""

from fractions import Fraction

from tests.commands.rules.house.clubs import begun, calc, club, lands, levels, values, war, xp


def test_h1_counts_tracks_and_the_total_are_the_players_own():
    table = club().play("battle Red Blue --score 13.5-7\ngain Red 4 gold\nend-season\nend-turn\nend-turn")
    assert values(table, "wins; GOLD; total; scored; season; turn") == [1, 4, 3, Fraction(27, 2), 2, 3]


def test_h1_a_name_that_needs_what_is_missing_gives_0():
    names = "opponent.tiles; opponent.distance; met; touching; distance; tile.bare; tile.has(plains); unit.xp"
    names += "; unit.has(a); army.has(a); army.moved; armies_here; battle.won; battle.has(a); challenger"
    assert set(values(lands(), names)) == {0}


def test_h1_comparing_with_what_is_missing_is_false_both_ways():
    table, owners = lands(), "tile.owner == {0}; tile.owner != {0}"
    assert values(table, owners.format("nobody")) == [0, 0]
    assert values(table, owners.format("opponent"), tile="A1") == [0, 0]
    assert values(table, owners.format("opponent"), tile="C1") == [1, 0]
    assert values(table, owners.format("nobody"), tile="C3") == [1, 0]
    assert values(table, "player != tile.owner", tile="C3") == [1]


def test_h1_an_opponent_who_has_left_is_missing():
    table = lands().play("battle Red Blue --winner Red\nleave Blue")
    assert values(table, "met; opponent.losses; tile.owner != opponent", "Red", "Blue", "A1") == [0, 0, 0]


def test_h1_tags_take_either_quote_or_none():
    table = lands().play('mark "Crow\'s Pass" --tile A1\nset-tile B1 --building city --reason given')
    tags = "tiles(crow's pass); tiles(\"Crow's Pass\"); tiles('city'); tiles(A2); tiles(plains); tiles(sea)"
    assert values(table, tags) == [1, 1, 1, 1, 3, 0]


def test_h1_touching_and_distance_go_by_the_players_tiles():
    table = lands().play("mark home --tile A2\nset-tile C2 --terrain sea --reason given")
    assert values(table, "touching; touching(home); distance", tile="B2") == [2, 1, 1]
    assert [calc(table, "distance", tile=tile) for tile in ("A1", "D2")] == [0, 2]
    assert calc(table, "distance", "Green", tile="A1") == 1000


def test_h1_armies_are_counted_on_the_map_on_the_tile_and_beside_it():
    table = war().play("set-army Red 1 B3 --reason x\nset-army Red 2 none --reason x")
    table.play("mark Elite --player Red --army 1")
    names = "armies; armies(elite); armies_here; armies_here(elite); armies_near; armies_near(elite)"
    assert values(table, names, tile="B2") == [2, 1, 1, 0, 1, 1]


def test_h1_an_army_has_moved_if_it_changed_tile_this_turn():
    table = war('[actions.tally]\neach = "army"\ndo = ["gain army.moved log"]')
    table.play("move Red 1 B3 --dice 1\nhold Blue\nhold Red 2\ndo Red tally\nend-turn\ndo Red tally")
    assert levels(table, "log") == [1, 0]


def test_h1_a_mine_resource_is_what_is_available_this_turn():
    table = war().play("gain Red 30 gold")
    assert (calc(table, "gold"), calc(table.play("end-turn"), "gold")) == (30, 0)


def test_h1_meetings_count_played_battles_against_the_opponent():
    table = club().play("battle Red Blue --winner Red\nend-turn\nbattle Red Green --draw")
    table.play("battle Red Blue --forfeit Blue\nbye Red\nbattle Red Green --unplayed\nbattle Blue Red --draw")
    assert values(table, "met; beat; just_beat; in_a_row; opponent.beat", "Red", "Blue") == [3, 2, 1, 2, 0]
    table.play("battle Red+Blue Green --winner Red")
    assert values(table, "met; beat; in_a_row", "Red", "Blue") == [3, 2, 0]


def test_h1_a_team_is_summed_without_its_leavers():
    table = club().play("join Gold\nteam Red North\nteam Blue North\nteam Gold North")
    table.play("gain Red 1 gold\ngain Blue 10 gold\ngain Green 100 gold\ngain Gold 1000 gold\nleave Gold")
    assert values(table, "team.gold; opponent.team.gold", "Green", "Blue") == [100, 11]


def test_h1_a_battle_is_seen_from_the_players_side():
    sees = "battle.won * 1000 + battle.lost * 2000 + battle.score * 10 + battle.conceded"
    table = club(f'[triggers.a]\non = "battle"\ndo = ["set log to {sees}", "set gold to 9 + battle.margin"]')
    table.play("battle Red Blue Green --score 5-3-1")
    assert (levels(table, "log"), levels(table, "gold")) == ([1053, 2035, 2015], [11, 7, 5])


def test_h1_a_battle_is_nothing_to_a_player_who_was_not_in_it():
    table = club("""
        [triggers.a]
        on = "win"
        each = "opponent"
        do = ["gain 1 + battle.lost + battle.score + battle.conceded gold for opponent"]""")
    assert levels(table.play("battle Red Blue --score 5-3"), "gold") == [0, 10, 1]


def test_h1_a_battle_has_the_whole_words_of_its_name():
    has = "battle.has(SIEGE) + 10 * battle.has(sie) + 100 * battle.has(forfeit)"
    table = club(f'[triggers.a]\non = "win"\ndo = ["gain {has} log"]')
    table.play("battle Red Blue --winner Red --name 'The siege, part 2'\nbattle Red Blue --forfeit Red")
    assert levels(table, "log") == [1, 100, 0]


def test_h7_figures_are_counts_and_are_0_if_left_out():
    kills = "battle.kills * 10 + battle.kills_against"
    table = club(f'[figures.kills]\n[triggers.a]\non = "battle"\ndo = ["gain {kills} log"]')
    table.play("battle Red Blue Green --draw --figure kills=3-1-2\nbattle Red Blue --draw")
    assert (levels(table, "log"), values(table, "kills; kills_against")) == ([32, 13, 23], [3, 2])
    table.refuses("battle Red Blue --draw --figure kils=1-1", "Did you mean kills?")


def test_c13_a_track_hides_a_name_or_a_count_that_is_called_the_same():
    table = club('[tracks.turn]\nstart = 7\n[tracks.wins]\nstart = 2\n[counts]\ngold = "gold + 5"')
    assert values(table, "turn; wins; gold") == [7, 2, 0]
    assert "hides it" in table.inputs.remarks[0]


def test_h2_a_count_is_rounded_down_and_then_serves_like_any_other():
    table = club('[counts]\ntwice = "half * 2"\nhalf = "gold / 2"\ndebt = "-gold / 2"\n[score]\ntwice = 1')
    table.play("gain Red 5 gold")
    assert (values(table, "half; twice; debt"), table.totals["Red"]) == ([2, 4, -3], 4)


def test_h2_an_award_goes_unrounded_to_the_highest_above_0_who_have_not_left():
    table = club('[awards]\nRich = "gold / 4"\nNone_yet = "wins"').play("join Gold\ngain Gold 9 gold")
    table.play("gain Red 3 gold\ngain Blue 2 gold\ngain Green 3 gold\nleave Gold")
    assert table.score["awards"] == [{"award": "Rich", "players": ["Red", "Green"], "value": 0.75}]


def test_c14_a_formula_breaks_ties_unrounded():
    table = club('[standings]\ntiebreaks = ["min(gold, 2) / 100000000"]')
    table.play("gain Red 1 gold\ngain Blue 2 gold\ngain Green 3 gold")
    assert table.ranks == [(1, "Blue"), (1, "Green"), (3, "Red")]


def test_c16_where_holds_for_the_challenger_the_opponent_and_the_stake():
    table = lands('[challenges]\nwhere = "touching and opponent.tiles < tiles"')
    table.refuses("challenge Red Blue --tile D1", "`touching`", "C16")
    table.refuses("challenge Blue Red --tile B1", "opponent.tiles is 3")
    table.play("challenge Red Blue --tile C1\nbattle Blue Green --draw")


def test_c16_its_settings_warn_in_the_map_campaign():
    assert "does nothing" in begun('[challenges]\nwhere = "wins"', "empires").inputs.remarks[-1]


def test_c18_a_units_name_is_free_once_it_is_removed_and_its_tracks_outlast_the_season():
    table = club().play("unit add Red Ogre\nunit add Blue Ogre\nunit add Red Imp\ngain Red 3 xp --unit ogre")
    table.refuses("unit add Red OGRE", "C18")
    table.refuses("unit rename Red Imp Ogre", "C18")
    table.play("gain Red 2 xp --unit Imp\nend-season\nunit remove Red Imp\nunit add Red Imp")
    assert (xp(table), values(table, "units; sum_of(xp)")) == ({"Ogre": 3, "Imp": 0}, [2, 3])


def test_c18_a_units_tracks_stop_and_reset_like_a_players():
    table = club('[units.tracks.ammo]\nstart = 2\nmin = -1\nmax = 3\nresets = "turn"').play("unit add Red Ogre")
    assert calc(table.play("gain Red 9 ammo --unit Ogre"), "sum_of(ammo)") == 3
    table.refuses("spend Red 5 ammo --unit Ogre", "C15")
    assert calc(table.play("lose Red 9 ammo --unit Ogre"), "sum_of(ammo)") == -1
    assert calc(table.play("end-turn"), "sum_of(ammo)") == 2


def test_c19_the_same_mark_twice_is_one_and_it_stays_until_taken_off():
    table = club().play("mark Relic --player Red\nmark RELIC --player Red\nunmark Curse --player Red")
    table.play("unit add Red Ogre\nmark Lame --player Red --unit Ogre\nend-season")
    assert (table.sheet("Red")["marks"], values(table, "has(lame); units(LAME)")) == (["Relic"], [0, 1])
    assert calc(table.play("unmark relic --player Red"), "has(Relic)") == 0
