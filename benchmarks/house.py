"""Campaigns under house rules, as play files: a usual one, and some that are very large."""

from pathlib import Path
from random import Random

from commands.app.trials.club import RuleSummary
from commands.app.trials.playing import Playthrough
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.boards.board import plains
from projections.views.core.lines import step_line

RULES = Path(__file__).with_name("house.toml")
ENTRIES = 1_000


def house_lines(size: str) -> list[str]:
    """They need RULES beside them."""
    summary = RuleSummary(read_rules(str(RULES), [], InputFiles()))
    played = Playthrough(summary, plains(size), Random(1)).play(players=6, turns=50)
    assert len(played.steps) > ENTRIES and not played.failure
    lines = (step_line(step, played.state.names) for step in played.steps[1:ENTRIES])
    return [f"new Benchmark --rules {RULES.name} --size {size}", *lines]


def write_roster(folder: Path, units: int) -> list[str]:
    """Write rules with an action whose `where` adds up all units, and return the lines of a campaign."""
    action = 'actions.train = { choose = "unit", where = "sum_of(xp) > unit.xp", do = ["gain 1 xp"] }'
    (folder / "roster.toml").write_text(f'extends = "league"\n{action}\n[units.tracks.xp]\nstart = 1')
    added = (f"unit add Red Company{number}" for number in range(units))
    return ["new Roster --rules roster.toml", "join Red", "join Blue", *added]


def write_actions(folder: Path, actions: int) -> list[str]:
    """Write rules with this many actions, and return the lines of a campaign."""
    action = 'actions.a{} = {{ cost = {{ gold = 1 }}, do = ["gain 2 gold"] }}\n'
    listed = "".join(action.format(number) for number in range(actions))
    (folder / f"{actions}.toml").write_text(f'extends = "league"\n{listed}[tracks.gold]\nstart = 5')
    return [f"new Actions --rules {actions}.toml", "join Red", "join Blue"]


def write_sweep(folder: Path, tiles: int) -> list[str]:
    """Write rules whose trigger takes each tile and counts again, and return the lines of a campaign."""
    effects = '["if distance < 1000: take", "gain tiles(plains) gold"]'
    trigger = f'triggers.sweep = {{ on = "turn-end", each = "tile", do = {effects} }}'
    (folder / "sweep.toml").write_text(f'extends = "territories"\n{trigger}\n[tracks.gold]')
    return [f"new Sweep --rules sweep.toml --size 20x{tiles // 20}", "join Red --tile A1"]


def write_runaway(folder: Path) -> list[str]:
    """Write rules whose action `a` rolls tables that double at each step, and return a campaign's lines."""
    table = 'tables.t{} = {{ dice = "D1", rows = [{{ roll = "1", do = ["{}"] }}] }}\n'
    tables = "".join(table.format(depth, f"roll t{depth + 1}; roll t{depth + 1}") for depth in range(20))
    rules = f'actions.a.do = ["roll t0"]\n{tables}{table.format(20, "gain 1 gold")}'
    (folder / "runaway.toml").write_text(f'extends = "league"\n{rules}[tracks.gold]')
    return ["new Runaway --rules runaway.toml", "join Red"]
