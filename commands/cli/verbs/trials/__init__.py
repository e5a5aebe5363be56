"""Defines the command that tries a rules file out."""

from pathlib import Path
from typing import Annotated

from commands.cli.shell import parameters as p
from commands.cli.shell.parameters import argument, option
from commands.cli.shell.reading import JsonFlag
from commands.cli.verbs import Verbs
from commands.cli.verbs.house import HOUSE

verbs = Verbs()


@verbs.command("try-rules", HOUSE, "try-rules club.toml --players 6")
def try_rules(
    file: Path | None,
    rules: Annotated[
        str | None, argument("RULES", "As for `new --rules`. Without it, this ledger's rules and map.")
    ] = None,
    map_file: Annotated[
        str | None, option("--map", "FILE", "Without it, the rules' own, or a plain 10x8.")
    ] = None,
    players: Annotated[
        int | None, option("--players", "N", "Without it, 4, or as many as in the ledger.")
    ] = None,
    campaigns: Annotated[
        int | None, option("--campaigns", "N", "Without it, 300, or as many as fit in 25 seconds.")
    ] = None,
    turns: Annotated[int | None, option("--turns", "N", "Stop each campaign after so many.")] = None,
    seed: Annotated[int, option("--seed", "N", "Another number gives other campaigns.")] = 1,
    settings: p.Settings = None,
    out: Annotated[
        str | None, option("--out", "FILE.play", "Save a campaign that went wrong, to play again.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Play random campaigns, to find rules that never run, dead ends and unfair seats."""
    from commands.cli.verbs.trials.running import run_trial, set_up

    trial = set_up(file, rules, settings or (), map_file, players, turns, seed)
    run_trial(trial, campaigns, out, json)
