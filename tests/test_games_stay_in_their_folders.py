"""Shared code reads no game's folds or settings. import-linter can't see this, since it takes no import."""

import ast
import inspect
from pathlib import Path

import pytest

from commands.rules.engine.game import Game

ROOT = Path(__file__).parent.parent
LISTS_OF_GAMES = {"ledger/schema/games.py", "projections/state/campaign.py", "projections/state/counts.py"}
GAME_OF = {
    **dict.fromkeys(("armies", "pools", "progress", "alliances", "empires"), "empires"),
    **dict.fromkeys(("monastery", "stage"), "monastery"),
}


def reads(source):
    """Find each game's attribute that is read from a state or a rulebook, with its line."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Attribute) and node.attr in GAME_OF:
            is_section = node.attr == GAME_OF[node.attr]
            if is_section or ast.unparse(node.value).removesuffix("()").endswith(("state", "draft")):
                yield node.attr, node.lineno


@pytest.mark.parametrize(
    "source", ["state.armies[army]", "self.state.pools", "moment.state().stage", "old.empires"]
)
def test_a_read_is_found(source):
    assert list(reads(source))


def test_only_a_games_own_files_read_its_folds_and_settings():
    paths = [path for top in ("ledger", "projections", "commands") for path in (ROOT / top).rglob("*.py")]
    strays = [
        f"{name}:{line} reads {attribute}"
        for path in paths
        if (name := path.relative_to(ROOT).as_posix()) not in LISTS_OF_GAMES
        for attribute, line in reads(path.read_text(encoding="utf-8"))
        if GAME_OF[attribute] not in name.removesuffix(".py").split("/")
    ]
    assert strays == []


def test_the_hooks_stay_few():
    """Before adding one, see whether the game can decide the order itself, or react to an event."""
    assert len(inspect.getmembers(Game, inspect.isfunction)) <= 20
