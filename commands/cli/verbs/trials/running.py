"""Sets a trial up, runs it, and prints what it found."""

from collections.abc import Sequence
from pathlib import Path
from time import monotonic

from msgspec import to_builtins

from commands.app.campaign import Campaign
from commands.app.trials.trial import Trial
from commands.app.trials.wording import topics
from commands.cli.shell.command import find_ledger
from commands.cli.shell.output import as_json, say, warn, with_progress
from commands.files.exporting.writing import write_all
from commands.files.maps.underlay import map_and_picture
from commands.files.play.side_files import as_bytes
from commands.files.rules_files import own_map, read_rules
from commands.files.text import InputFiles
from commands.rules.referee import finish_rules
from commands.settings.overlay import apply_setting
from commands.settings.rule_warnings import rule_warnings
from ledger import limits
from ledger.boards.board import plains
from ledger.errors import BadInput, Unusable
from ledger.storage.files import typed_path
from ledger.words.text import counted

_PLAYERS, _CAMPAIGNS, _SECONDS, _MOST = 4, 300, 25, 100_000


def _check(number: int | None, flag: str, least: int, most: int) -> None:
    if number is not None and not least <= number <= most:
        raise BadInput(f"{flag} can't be {number}.", f"Give a number from {least} to {most:,}.")


def set_up(
    file: Path | None,
    name: str | None,
    settings: Sequence[str],
    map_file: str | None,
    players: int | None,
    turns: int | None,
    seed: int,
) -> Trial:
    """Make a trial of the rules called `name` or, without one, of the ledger's rules and map."""
    _check(players, "--players", 2, limits.SIDE)
    _check(turns, "--turns", 1, _MOST)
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
        draft = to_builtins(state.rules)
        for setting in settings:
            draft = apply_setting(draft, setting)
        rules, board, seated = finish_rules(draft), state.land.board, len(state.players.active())
    if map_file and not rules.has_map:
        raise BadInput("These rules have no map.", "Leave out --map.")
    if map_path:
        board, _ = map_and_picture(map_path, inputs if map_file else InputFiles(), None)
    board = (board if board and board.terrain else plains("10x8")) if rules.has_map else None
    for remark in (*inputs.remarks, *(f"Warning: {each}" for each in rule_warnings(rules, board))):
        warn(remark)
    return Trial(rules, board, players or (seated if seated > 1 else _PLAYERS), turns, seed)


def run_trial(trial: Trial, campaigns: int | None, out: str | None, json: bool) -> None:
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
        say(f"\n{heading}", bold=True)
        for line in lines:
            say(f"  {line}", hang=4)
    if failed and out:
        say(f"\nWrote {out}, which plays up to the first problem: campaign record {out} --file trial.campaign")
    elif failed:
        say("\nTo get a play file that leads up to the first problem, add --out stuck.play")
    elif out:
        say(f"\nNothing went wrong, so {out} was not written.")
