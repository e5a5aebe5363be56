"""The help fits the campaign at hand, and a few other words run commands."""

import re
from pathlib import Path

import pytest

from campaigns import EXAMPLES, PRESETS
from commands.cli.shell.catalogue import COMMANDS, GROUPS
from commands.cli.shell.prompt import candidates
from tests.support.givens import league, placed
from tests.support.table import Table

RULE_CODE = re.compile(r"\b[CEHLMPT][0-9]+\b")


def listed(answer):
    return re.findall(r"^  ([a-z][a-z -]*?)  ", answer.out, re.MULTILINE)


@pytest.mark.parametrize("line", ["", "help", "--help", "-h", "HELP", "help --file new.campaign"])
def test_with_no_campaign_it_lists_how_to_start(campaign, line):
    assert listed(campaign(line)) == ["open", "new", "demo"]
    assert not list(Path().iterdir())


def test_each_kind_of_campaign_lists_its_own_commands(campaign, monkeypatch):
    league().save(Path("league.campaign"))
    placed().save(Path("map.campaign"))
    of_league = set(listed(campaign("--file league.campaign --help")))
    assert {"join", "pair", "battle", "score", "undo"} <= of_league and not {"move", "map", "new"} & of_league
    of_map = set(listed(campaign("--help --file map.campaign")))
    assert {"move", "map", "pools"} <= of_map and not {"pair", "travel", "support"} & of_map
    monkeypatch.setenv("CAMPAIGN_FILE", "map.campaign")
    assert set(listed(campaign("help"))) == of_map


def test_the_list_follows_a_change_of_rules(campaign):
    league().save(Path("x.campaign"))
    assert "challenge" not in listed(campaign("help"))
    campaign("change-rules --set challenges.per_turn=1 --reason agreed")
    assert "challenge" in listed(campaign("help"))


def test_a_league_has_25_at_most_whatever_its_house_rules():
    books = {name: Table(f"new X --rules {name}").state.rules for name in (*PRESETS, *EXAMPLES)}
    leagues = [rules for rules in books.values() if rules.is_league]
    assert len(leagues) > 3
    assert sum(any(map(each.is_everyday, leagues)) for each in COMMANDS.values()) <= 25


def test_it_helps_among_several_ledgers_and_with_a_damaged_one(campaign):
    league().save(Path("one.campaign"))
    Path("two.campaign").write_text("not a ledger")
    several, damaged = campaign("--help"), campaign("--help --file two.campaign")
    assert "Choose with --file" in several.out and "status" in listed(several)
    assert "two.campaign" in damaged.out and {"audit", "restore"} <= set(listed(damaged))


def test_help_all_lists_everything_and_no_list_has_rule_codes(campaign):
    everything = campaign("help all")
    assert sorted(listed(everything)) == sorted(COMMANDS)
    assert "--install-completion" in everything.out and not RULE_CODE.search(everything.out)
    for group in GROUPS:
        assert not re.search(rf"{RULE_CODE.pattern}|<bool>", campaign(f"help {group}").out)


@pytest.mark.parametrize("name", ["move", "import results"])
def test_a_commands_own_help_is_whole_in_any_campaign(campaign, name):
    alone = campaign(f"{name} --help").out
    league().save(Path("x.campaign"))
    assert campaign(f"help {name}").out == campaign(f"help --file x.campaign {name}").out == alone


def test_help_on_a_misspelt_command_suggests_it(campaign):
    assert "Did you mean battle?" in campaign("help batle", status=2).err


@pytest.mark.parametrize(("alias", "name"), [("standings", "score"), ("Table", "score"), ("history", "log")])
def test_an_alias_works_as_its_command_does_and_at_the_prompt(campaign, alias, name):
    path = league().play("battle Red Blue 13-7").save(Path("x.campaign"))
    assert campaign(f"--file x.campaign {alias} --json").json == campaign(f"{name} --json").json
    assert campaign("record", stdin=alias).out == campaign(name).out
    assert campaign(f"help {alias}").out == campaign(f"{name} --help").out
    assert "--at" in candidates([alias], "--", path)


def test_the_prompt_helps_with_its_own_campaign(campaign):
    path = league().save(Path("x.campaign"))
    placed().save(Path("other.campaign"))
    assert "pair" in listed(campaign("record --file x.campaign", stdin="?"))
    assert "--winner" in campaign("record --file x.campaign", stdin="help battle").out
    assert "battle" in candidates(["help"], "", path)


def test_new_names_the_other_kinds_only_when_none_was_chosen(campaign):
    said = campaign("new One").out
    assert all(kind in said for kind in PRESETS)
    assert "league" not in campaign("new Two --rules empires").out


@pytest.mark.parametrize("names", ["Red", "Red Blue"])
def test_only_the_first_join_on_a_map_says_how_to_get_a_league(campaign, names):
    campaign("new One")
    assert "campaign new NAME --rules league" in campaign(f"join {names}", status=1).err
    campaign("join Gold --capital B2")
    assert "league" not in campaign(f"join {names}", status=1).err
