"""What is typed is used, refused or warned of."""

import shlex
from typing import Literal, get_args, get_origin

import pytest
from hypothesis import given, strategies

from commands.cli.shell.catalogue import COMMANDS, leaf_parser, own_parameters
from commands.files.play.words import command_words
from ledger.schema.core.orders import Note
from projections.state.core.names import Names
from projections.views.core.lines import order_line, quote
from tests.support.givens import league


@pytest.fixture(autouse=True)
def ledger(tmp_path):
    return league().save(tmp_path / "x.campaign")


@pytest.mark.parametrize("name", COMMANDS)
def test_no_option_takes_two_values(campaign, name):
    for each in leaf_parser(name).params:
        if each.param_type_name == "option" and not (each.is_flag or each.multiple):
            flag = each.opts[0]
            assert f"{flag} is given twice" in campaign(f"{name} {flag} 1 {flag.upper()}=2", status=2).err


@pytest.mark.parametrize("line", ["--file a --file b status", "--file a status --file b"])
def test_nor_is_the_ledger_named_in_two_ways(campaign, line):
    assert "--file is given twice" in campaign(line, status=2).err


@pytest.mark.parametrize("way", ["record", "record -"])
def test_nor_in_a_play_file_or_at_the_prompt(campaign, way):
    assert "twice" in campaign(way, status=2, stdin="roll D6 --player Red --player Blue").err


def test_the_same_value_twice_is_taken_and_so_is_a_value_like_a_flag(campaign):
    assert "Entry 5" in campaign("roll D6 --player Red --player Red --note --player").out


@pytest.mark.parametrize("way", ["record", "record -"])
def test_a_doubtful_comment_is_quoted(campaign, way):
    assert '"#2 on table 3" was left out' in campaign(way, stdin="note Wound #2 on table 3").out
    assert "Warning" not in campaign(way, stdin='#2 all of it\nnote a # b #2\nnote "wound #2"').out
    refused = campaign(way, status=2, stdin="join #2")
    assert '"#2" was left out' in refused.out + refused.err


def test_so_is_one_in_a_correction(campaign):
    assert '"#2" was left out' in campaign('correct 4 --add "note Wound #2" --reason late').out


@pytest.mark.parametrize(
    "text", ['6" range and 12" move', "'Tis the Orcs' day", 'Red said "no" to Blue', "Red said “no”."]
)
def test_dropped_quote_marks_are_warned_of_with_a_line_that_keeps_them(campaign, text):
    said = campaign("record -", stdin=f"note {text} --date 2026-03-01").out
    assert "line 1: quote marks were left out" in said
    remedy = said.partition("write: ")[2].splitlines()[0]
    assert "Warning" not in campaign("record -", stdin=f"note {remedy}").out
    assert text in campaign("log --json").json[-1]["text"]


@pytest.mark.parametrize(
    ("line", "warnings"),
    [
        ('bye Red --note "a "big" win"', 1),
        ('campaign dice salt Red say "no"', 1),
        ('dice salt "Tomb Kings" say no', 0),
        ('note all is well --force "a whim"', 0),
        ('$ campaign note "all is well" --date=2026-03-01', 0),
        ('battle "Tomb Kings"+Red Blue --note="a b"', 0),
        ("note the Orcs' day isn't over", 0),
    ],
)
def test_quotes_that_only_group_are_not(line, warnings):
    command_words(line, remarks := [])
    assert len(remarks) == warnings


@given(strategies.text("a6 \"'‘’“”«»#=-", min_size=1).filter(str.strip))
def test_nor_are_those_of_an_export(text):
    line, remarks = order_line(Note(text), Names(), note=text), []
    for each in (line, f"correct 5 {quote(line)}"):
        command_words(each, remarks)
    assert remarks == []


def test_a_misread_sign_in_a_seal_is_named(campaign):
    seal = campaign("seal").out.strip()
    assert 'check the "l". Is it a 1?' in campaign(f"audit --seal {seal[:-1]}l", status=2).err
    assert "Copy all of it" in campaign(f"audit --seal {seal[:-1]}", status=2).err


def choices_of(annotation):
    if get_origin(annotation) is Literal:
        return get_args(annotation)
    return [choice for part in get_args(annotation) for choice in choices_of(part)]


@pytest.mark.parametrize(
    ("name", "parameter", "choices"),
    [
        (name, each.name, choices)
        for name, command in COMMANDS.items()
        for each in own_parameters(command)
        if (choices := choices_of(each.annotation))
    ],
)
def test_a_wrong_choice_is_answered_with_the_choices(campaign, name, parameter, choices):
    flag = next(each for each in leaf_parser(name).params if each.name == parameter).opts[0]
    words = shlex.split(COMMANDS[name].example)
    if flag.startswith("-"):
        wrong = [[*name.split(), flag, "castle"]]
    else:
        at = next(at for at, word in enumerate(words) if word in choices)
        wrong = [[*words[:at], "castle", *words[at + 1 :]], words[:at]]
    for each in wrong:
        said = campaign(shlex.join(each), status=2).err
        assert all(choice in said for choice in choices) and "Value error" not in said, said
        assert "\ufffd" not in said
