"""Prints the map, the score and other blocks of tables and text."""

from commands.cli.shell import output
from ledger.schema.games import Rulebook
from projections.output.terminal.tables import Blocks, Paragraph, score_blocks
from projections.state.campaign import State
from projections.views.games import overlay


def print_blocks(blocks: Blocks) -> None:
    for block in blocks:
        if isinstance(block, Paragraph):
            output.say(block.text, bold=block.bold, hang=block.hang)
        else:
            output.table(block)


def draw_map(state: State) -> None:
    from projections.output.terminal.hexes import draw_map
    from projections.output.terminal.regions import region_blocks

    if state.land.board.hex_layout:
        output.paint(draw_map(state, overlay(state), output.width()))
    else:
        print_blocks(region_blocks(state, overlay(state), output.width()))


def show_score(state: State) -> None:
    print_blocks(score_blocks(state, output.width()))


def show_plain_rules(rules: Rulebook, as_json: bool) -> None:
    from projections.views.house.in_words.rulebook import plain_rules

    parts = plain_rules(rules)
    if as_json:
        output.as_json(parts)
        return
    for index, (title, lines) in enumerate(parts.items()):
        output.say(f"\n{title}" if index else title, bold=True)
        output.say("\n".join(lines), hang=4)
