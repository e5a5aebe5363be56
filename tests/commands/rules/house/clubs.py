"""Campaigns with a club's own rules, to start a test from."""

import tempfile
from pathlib import Path

import pytest

from commands.settings.house import check_formula
from ledger.errors import LedgerError
from projections.state.house.environment import Scope
from projections.state.house.evaluator import evaluate
from tests.support.table import Table

TRACKS = "[tracks.gold]\n[tracks.log]\n[units.tracks.xp]\n"


def begun(rules, preset="league", options=""):
    """`rules` is TOML, beside the tracks gold and log, and the units' xp."""
    with tempfile.TemporaryDirectory() as folder:
        tracks = TRACKS.replace("[tracks.gold]\n", "") if preset == "empires" else TRACKS
        Path(folder, "club.toml").write_text(f'extends = "{preset}"\n{rules}\n{tracks}', encoding="utf-8")
        return Table(f"new Club --rules club.toml {options}", Path(folder))


def club(rules=""):
    return begun(rules).play("join Red\njoin Blue\njoin Green")


def lands(rules=""):
    table = begun(rules, "territories", "--size 4x3")
    return table.play("join Red --tile B1 --tile A2 --tile A1\njoin Blue --tile D1 --tile C1\njoin Green")


def war(rules=""):
    """Gold is a mine resource here. Each has three armies on their capital."""
    table = begun(rules, "empires").play("join Red --capital B2\njoin Blue --capital F2")
    return table.play("place Red B2 B2 B2\nplace Blue F2 F2 F2")


def faults(rules, preset="league"):
    """Each error in a rules file, with its hint."""
    with pytest.raises(LedgerError) as caught:
        begun(rules, preset)
    assert caught.value.status == 2
    return [f"{each.message}\n{each.hint}" for each in getattr(caught.value, "errors", [caught.value])]


def calc(table, formula, player="Red", opponent=None, tile=None):
    assert [error.message for error in check_formula(table.state.rules, formula, "calc")] == []
    called = table.state.players.called
    scope = Scope(called(player), opponent and called(opponent), tile)
    return evaluate(table.state, formula, scope.with_opponent(table.state))


def values(table, formulas, *whose, **about):
    return [calc(table, formula, *whose, **about) for formula in formulas.split(";")]


def levels(table, track):
    return [sheet.tracks[track] for sheet in table.state.players.sheets.values()]


def xp(table, player="Red"):
    return {unit["unit"]: unit["tracks"]["xp"] for unit in table.sheet(player)["units"]}


def debts(table):
    return [f"{table.state.name(debt.player)} {debt.action}" for debt in table.state.debts.owed.values()]


def runs(table):
    """The rules that changed a track in the latest entry, in order, each with its player."""
    events = (each for each in table.history.step(table.entries).events if hasattr(each, "track"))
    return [f"{(each.by_rule or each.cause).split('.')[-1]} {table.state.name(each.player)}" for each in events]


def noting(digit):
    """An item that adds a digit to the track `log`, which then shows what ran, and in what order."""
    return f'"set log to log * 10 + ({digit})"'
