"""Six random players under twenty house rules, as a play file."""

from pathlib import Path
from random import Random

from commands.app.trials.needs import Needs
from commands.app.trials.playing import Playthrough
from commands.files.rules_files import read_rules
from commands.files.text import InputFiles
from ledger.boards.board import plains
from projections.core.lines import step_line

RULES = Path(__file__).with_name("house.toml")
ENTRIES = 1_000


def house_lines(size: str) -> list[str]:
    """They need RULES beside them."""
    needs = Needs(read_rules(str(RULES), [], InputFiles()))
    played = Playthrough(needs, plains(size), Random(1)).play(players=6, turns=50)
    assert len(played.steps) > ENTRIES and not played.snag
    lines = (step_line(step, played.state.names) for step in played.steps[1:ENTRIES])
    return [f"new Benchmark --rules {RULES.name} --size {size}", *lines]
