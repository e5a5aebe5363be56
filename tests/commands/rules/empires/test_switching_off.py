"""A club drops what it inherits with `NAME = false`, and limits its armies with `empires.expeditions`."""

import re

import pytest

from commands.files.rules_files import read_rules, rules_file
from commands.files.text import InputFiles
from commands.rules.games import chat_verbs
from commands.rules.referee import advise
from ledger.errors import LedgerError
from ledger.schema.empires.orders import Build, Claim
from ledger.schema.formats import format_of
from projections.state.moments import locate
from projections.views.reports.gathering import gather
from projections.views.reports.tables import tables
from tests.support.table import Table

BASE = """extends = "empires"
[score]
relics = 3
[triggers.gift]
on = "join"
do = ["gain 1 relics"]
[actions.dig]
do = ["roll events"]
"""
BARE = (
    "--set empires.expeditions=[] --set tables.mines=false --set tables.events=false --set tracks.relics=False"
)


def read(folder, text, *settings):
    """Read a file that extends one with this text, which extends BASE."""
    (folder / "base.toml").write_text(BASE)
    (folder / "club.toml").write_text(f'extends = "base.toml"\n{text}')
    (folder / "top.toml").write_text('extends = "club.toml"')
    return read_rules("top.toml", settings, InputFiles(folder))


def in_the_field(settings):
    """Red has an army on its own bare C2, and one on the unclaimed D2."""
    table = Table(f"new War --size 6x5 {settings}\njoin Red --capital B2\nplace Red C2 C2 B2")
    return table.play("move Red 1 D2 --dice 1\nhold Red")


def test_what_is_switched_off_goes_and_so_does_a_tracks_score_row(tmp_path):
    rules = read(
        tmp_path, "tracks.Relics = false\ntriggers.gift = false", "actions.dig=false", "tables.events=false"
    )
    assert (rules.tracks, rules.triggers, rules.actions, list(rules.tables)) == ({}, {}, {}, ["mines"])
    assert list(rules.score) == ["tiles", "cities", "fortresses", "mines", "wins"]


def test_a_count_that_takes_a_tracks_place_keeps_its_score_row(tmp_path):
    rules = read(tmp_path, 'tracks.relics = false\ntriggers.gift = false\ncounts.relics = "wins"')
    assert rules.score["relics"] == 3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "[tracks]\nrelics = false",
            "line 3: tracks.relics is switched off, but still needed. triggers.gift.do",
        ),
        (
            "\n[tables]\nevents = false",
            "line 4: tables.events is switched off, but still needed. actions.dig.do",
        ),
        ("tables.mines = false", "line 2: tables.mines is switched off, but still needed"),
        ("[triggers]\ngifts = false", "line 3: There is no triggers.gifts to switch off"),
    ],
)
def test_a_drop_that_is_needed_or_misspelt_is_an_error_with_its_line(tmp_path, text, words):
    with pytest.raises(LedgerError) as refusal:
        read(tmp_path, text)
    assert f"club.toml, {words}" in refusal.value.message


def test_the_rules_in_force_read_back_without_what_is_switched_off(tmp_path):
    rules = in_the_field(BARE).state.rules
    (tmp_path / "now.toml").write_text(rules_file(rules))
    assert read_rules("now.toml", (), InputFiles(tmp_path)) == rules
    assert (format_of(rules), format_of(read_rules("empires", (), InputFiles()))) == (3, 1)


def test_a_change_of_rules_switches_off_but_not_the_table_of_a_standing_mine():
    table = Table("new War --size 6x5 --set score.relics=2\njoin Red --capital B2 --mine B1")
    table.refuses(f"change-rules {BARE} --reason simpler", "still need tables.mines: B1")
    table.play(f"set-tile B1 --building none --reason closed\nchange-rules {BARE} --reason simpler")
    assert list(table.state.rules.score) == ["tiles", "cities", "fortresses", "wins"]
    table.refuses("join Blue --capital E4 --mine E3", "no mines")


@pytest.mark.parametrize(
    ("allowed", "offered"),
    [("[]", []), ("Claim", ["claim"]), ("mine,fortress", ["fortress", "mine"])],
)
def test_e13_only_the_listed_expeditions_are_offered_and_allowed(allowed, offered):
    table = in_the_field(f"--set empires.expeditions={allowed}")
    orders = (each.example for each in advise(table.state).choices if isinstance(each.example, Build | Claim))
    assert [getattr(order, "building", "claim") for order in orders] == offered
    table.refuses("build Red C2 city", "empires.expeditions")
    if "claim" in offered:
        assert table.play("claim Red D2").tile("D2") == ("Red", None)
    else:
        table.refuses("claim Red D2", "empires.expeditions")


def test_an_unknown_expedition_is_an_error():
    with pytest.raises(LedgerError, match=r"empires\.expeditions has .capital."):
        read_rules("empires", ["empires.expeditions=capital"], InputFiles())


def test_nothing_speaks_of_what_is_switched_off(campaign):
    campaign(f"new War --size 6x5 {BARE}")
    play = "join Red --capital B2; place Red C2 C2 B2; hold Red; next-phase; next-phase; status; rules --plain"
    told = "".join(campaign(line).out for line in f"{play}; players; score; post; end-turn; log".split("; "))
    assert "goes on to battles." in told
    assert re.findall(r"(?i)\b(?:mine|relic|gold|event|expedition|build)s?\b", told) == []


def test_a_chat_is_not_told_of_expeditions_that_are_switched_off():
    verbs = [chat_verbs(in_the_field(f"--set empires.expeditions={each}").state) for each in ("claim", "city")]
    assert [("claim" in each, "build" in each) for each in verbs] == [(True, False), (False, True)]


def test_rules_with_no_mines_can_be_tried(campaign):
    assert "mine" not in campaign("try-rules secret-war --players 3 --campaigns 1 --turns 2").out


@pytest.mark.parametrize(("settings", "has_pools"), [("", True), (BARE, False)])
def test_a_workbook_has_pools_only_where_there_are_mines(settings, has_pools):
    table = Table(f"new War {settings}\njoin Red --capital B2\nplace Red B2 B2 B2")
    assert ("pools" in tables(gather(locate(table.history)))) == has_pools
