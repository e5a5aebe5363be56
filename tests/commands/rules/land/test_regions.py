"""L1 and L2: named regions, and a tile's tags."""

from commands.app.requests import Request
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.boards.board import Board
from ledger.schema.core.orders import New
from projections.state.house.environment import MapCache
from tests.projections.realms import campaign_on, regions
from tests.support.table import Table

CHAIN = ("Salt Gate", "Salt Fen", "Mid: Ford", "Ёлки", "Iron Hold", "B120")


def marches():
    borders = {name: (*CHAIN[max(0, at - 1) : at], *CHAIN[at + 1 : at + 2]) for at, name in enumerate(CHAIN)}
    board, table = Board("regions", dict.fromkeys(CHAIN, "plains"), borders=borders), Table()
    table.campaign.record(Request(New("Marches", "00000000", read_rules("empires", [], InputFiles()), board)))
    return table.play("join Red --capital 'salt fen' --mine mid\njoin Blue --capital IRON")


def test_l1_every_rule_about_tiles_holds_for_regions():
    table = marches().play("place Red mid mid mid\nplace Blue iro iro iro")
    table.refuses("move Red 1 iron --dice 1", "E7", "Iron Hold is 2 steps")
    table.play("move Red 1 елки --dice 1\nchallenge Red Blue\nbattle Red Blue --winner Red")
    assert table.land("Red") == {"Salt Gate", "Salt Fen", "Mid: Ford", "Ёлки"}
    assert "for the mine on Mid: Ford" in table.says("roll-mines Red --dice 4")


def test_l1_a_beginning_names_a_region_only_if_it_is_unique_and_long_enough():
    table = marches()
    table.refuses("place Red salt", "Salt Gate and Salt Fen")
    table.refuses("place Red mi", "no region")
    table.refuses("place Red B12", "no region")
    table.refuses("place Re mid", "no player")


def test_l1_a_beginning_needs_no_accents_or_punctuation():
    table = marches()
    assert "on Mid: Ford" in table.says("place Red 'mid f' mid mid")
    assert "on Ёлки" in table.says("place Blue елк")
    table.refuses("place Blue 'm.i'", "no region")
    table.refuses("place Blue B-12", "no region")


def test_l1_a_word_from_inside_a_name_is_only_suggested():
    marches().refuses("place Red fen", "no region", "Did you mean Salt Fen?")
    marches().refuses("place Red alt", "Did you mean Salt Gate or Salt Fen?")


def test_l2_a_word_of_the_terrain_is_a_tag_unless_it_is_a_kind_of_building():
    table = campaign_on(regions("Gate-Fen", tags={"Gate": ("Port",)}))
    map_cache = MapCache(table.play("set-tile Gate --terrain 'ruined city' --building mine --reason x").state)
    words = ["GATE", "ruined city", "ruined", "port", "mine", "city", "plains", "Fen"]
    assert [each for each in words if map_cache.has_tag("Gate", each)] == words[:5]
