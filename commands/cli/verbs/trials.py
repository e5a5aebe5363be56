"""Defines the command that tries a rules file out."""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import Annotated

from commands.app.campaign import Campaign
from commands.cli.shell import parameters as p
from commands.cli.shell.command import find_ledger
from commands.cli.shell.output import as_json, say, say_list, warn, with_progress
from commands.cli.shell.parameters import argument, option
from commands.cli.shell.reading import JsonFlag
from commands.cli.verbs import Verbs
from commands.cli.verbs.house import HOUSE
from commands.files.text import InputFiles
from ledger import limits
from ledger.boards.board import Board, plains
from ledger.errors import BadInput, Unusable
from ledger.schema.games import Rulebook
from ledger.storage.files import typed_path
from ledger.words.text import counted

verbs = Verbs()
_PLAYERS, _CAMPAIGNS, _SECONDS, _MOST = 4, 300, 25, 100_000


@verbs.command("try-rules", HOUSE, "try-rules club.toml --players 6")
def try_rules(
    file: Path | None,
    rules: str | None = argument("RULES", "As for `new --rules`. Without it, this ledger's rules and map."),
    map_file: str | None = option("--map", "FILE", "Without it, the rules' own, or a plain 10x8."),
    players: int | None = option("--players", "N", "Without it, 4, or as many as in the ledger."),
    campaigns: int | None = option("--campaigns", "N", "Without it, 300, or as many as fit in 25 seconds."),
    turns: int | None = option("--turns", "N", "Stop each campaign after so many."),
    seed: Annotated[int, option("--seed", "N", "Another number gives other campaigns.")] = 1,
    settings: p.Settings = None,
    out: str | None = option("--out", "FILE.play", "Save a campaign that went wrong, to play again."),
    json: JsonFlag = False,
) -> None:
    """Play random campaigns, to find rules that never run, dead ends and unfair seats."""
    from commands.app.trials.trial import Trial, topics
    from commands.files.exporting.writing import write_all
    from commands.files.play.side_files import as_bytes

    _check(players, "--players", 2, limits.SIDE)
    _check(turns, "--turns", 1, _MOST)
    rulebook, board, seated = _set_up(file, rules, settings or (), map_file)
    trial = Trial(rulebook, board, players or (seated if seated > 1 else _PLAYERS), turns, seed)
    _check(campaigns, "--campaigns", 1, _MOST)
    if out and not out.lower().endswith(".play"):
        raise BadInput("--out names a play file.", "Give one such as stuck.play.")
    deadline = monotonic() + _SECONDS
    for _ in with_progress(list(range(campaigns or _CAMPAIGNS)), "Playing", least=2):
        trial.play_one()
        if not campaigns and monotonic() > deadline:
            break
    found, failed = trial.findings(), trial.failed()
    if out and failed:
        path = typed_path(out)
        files = failed[0].play_files(path.name)
        write_all({path.with_name(name): as_bytes(text) for name, text in reversed(files.items())})
    if json:
        as_json(found)
        return
    on = f", on {counted(len(trial.board.terrain), 'tile')}" if trial.board else ""
    say(f"Played {counted(found.campaigns, 'random campaign')} of {found.players} players{on}.")
    say("These players are equally good and have no plan, so real ones may find what they didn't.")
    if trial.summary.rules.plays("monastery"):
        say("The monastery's cards aren't in the rules, so its endings and scores here say little.")
    for heading, lines in topics(found).items():
        say_list(f"\n{heading}", lines, hang=4)
    if failed and out:
        say(f"\nWrote {out}, which plays up to the first problem: campaign record {out} --file trial.campaign")
    elif failed:
        say("\nTo get a play file that leads up to the first problem, add --out stuck.play")
    elif out:
        say(f"\nNothing went wrong, so {out} was not written.")


def _set_up(
    file: Path | None, name: str | None, settings: Sequence[str], map_file: str | None
) -> tuple[Rulebook, Board | None, int]:
    """Find the rules and the map to try, and how many players the ledger has."""
    from commands.files.maps.underlay import map_and_picture
    from commands.files.rules_files import own_map, read_rules, with_settings
    from commands.settings.rule_warnings import rule_warnings

    inputs, board, seated = InputFiles(), None, 0
    map_path = inputs.path(map_file) if map_file else None
    if name:
        rules = read_rules(name, settings, inputs)
        map_path = map_path or (own_map(name, inputs) if rules.has_map else None)
    else:
        try:
            path = find_ledger(file)
        except Unusable as error:
            raise Unusable(error.message, "Name the rules to try: campaign try-rules FILE") from None
        state = Campaign(path).state
        rules, board, seated = (
            with_settings(state.rules, settings),
            state.land.board,
            len(state.players.active()),
        )
    if map_file and not rules.has_map:
        raise BadInput("These rules have no map.", "Leave out --map.")
    if map_path:
        board, _ = map_and_picture(map_path, inputs if map_file else InputFiles(), None)
    board = (board if board and board.terrain else plains("10x8")) if rules.has_map else None
    for remark in (*inputs.remarks, *(f"Warning: {each}" for each in rule_warnings(rules, board))):
        warn(remark)
    return rules, board, seated


def _check(number: int | None, flag: str, least: int, most: int) -> None:
    if number is not None and not least <= number <= most:
        raise BadInput(f"{flag} can't be {number}.", f"Give a number from {least} to {most:,}.")
