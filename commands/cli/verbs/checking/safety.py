"""Defines the commands that vouch for the log and its dice."""

from collections.abc import Sequence
from typing import Annotated

from commands.cli.shell.command import DISPUTES
from commands.cli.shell.output import as_json, say, say_list, verbatim
from commands.cli.shell.parameters import Player, Season, argument, option, player_option
from commands.cli.shell.reading import View, unopened
from commands.cli.verbs import Verbs
from commands.rules.core.naming import find_player
from ledger.schema.core.orders import DiceCommit, DiceReveal, DiceSalt
from ledger.schema.entries import ONLY_A_BACKUP, WAYS_BACK
from ledger.schema.ids import PlayerId
from ledger.schema.records import Order
from ledger.storage.marks import reminder
from ledger.storage.seals import seal_of
from ledger.words.language import phrase, tr
from ledger.words.text import counted, listing
from projections.views.core.dice_stats import DieStats, RollSource, dice_stats

verbs = Verbs({"dice": "Verifiable dice, and faces against chance."})
_SHOWN, _BAR = 10, 40
_KINDS = {RollSource.REAL: phrase("real dice"), RollSource.LEDGER: phrase("the ledger's dice")}


@verbs.reading("seal", DISPUTES, "seal")
def seal(view: View) -> None:
    """Print one short line for the players to keep."""
    log = view.history.log
    line = seal_of(log if view.at is None else log.up_to(view.moment.entries))
    if view.json:
        as_json({"seal": line})
    else:
        say(line)


@verbs.reading("audit", DISPUTES, "audit --season 1", unopened)
def show_audit(
    view: View,
    seals: list[str] | None = option("--seal", "SEAL", "A seal that a player kept; repeat it for more."),
    season: Season = None,
) -> int:
    """Check that the log is honest, and list its rulings and corrections."""
    from commands.app.audit import Finding

    report = view.campaign.audit(seals or (), season)
    if view.json:
        as_json(report)
        return int(not report.ok)
    if report.ok:
        chain = counted(report.entries, "entry", "entries")
        verdict = tr("Mended after damage") if report.unmended else tr("No faults")
        whole = tr("{verdict}: the chain of {entries} is whole.", verdict=verdict, entries=chain)
        if seals:
            whole += " " + tr("It still begins with the history of {seals}.", seals=counted(len(seals), "seal"))
        say(whole, bold=True)
    else:
        faults = counted(len(report.faults), "fault")
        whole = tr("The chain is whole as far as entry {entry}.", entry=report.entries)
        reach = whole if report.entries else tr("The chain breaks at its start.")
        say_list(f"{faults}. {reach}", (fault.message for fault in report.faults))
        if report.damaged or not report.mendable:
            say(WAYS_BACK if report.mendable else ONLY_A_BACKUP)
    if report.unmended:
        say(f"{reminder(report.unmended)}.")
    sections: dict[str, Sequence[Finding]] = {
        tr("Rulings"): report.rulings,
        tr("Corrections"): [each for each in report.corrections if not each.late],
        tr("Late results"): [each for each in report.corrections if each.late],
        tr("Pairings"): report.pairings,
        tr("Spare and undone rolls"): report.rolls,
        tr("Verifiable dice"): report.dice,
        tr("Remarks"): report.remarks,
    }
    for title, findings in sections.items():
        lines = (tr("Entry {entry}: {text}", entry=each.entry, text=each.message) for each in findings)
        say_list(f"\n{title}", lines, hang=4)
    if rolls := report.unverifiable:
        numbers = list(dict.fromkeys(str(each.entry) for each in rolls))
        where = ", ".join(numbers[:_SHOWN]) + (", … (--json lists them all)" if numbers[_SHOWN:] else "")
        words = phrase("The ledger made {rolls} with no `dice commit`, which nobody can check.")
        say("\n" + tr(words, rolls=counted(len(rolls), "roll")))
        say(f"  {tr('Entries') if numbers[1:] else tr('Entry')} {where}")
    if report.ok:
        advice = "" if seals else "\n" + tr("Only an older seal (--seal) shows a cut-off or rewritten log.")
        say("\n" + tr("Seal: {seal}", seal=report.seal) + advice)
    return int(not report.ok)


@verbs.recording("dice commit", DISPUTES, "dice commit")
def commit() -> Order:
    """Tie the ledger's dice to a secret, kept in a file beside it."""
    return DiceCommit()


@verbs.recording("dice salt", DISPUTES, 'dice salt Red "a phrase of my own"')
def salt(
    player: Player, phrase: Annotated[list[str], argument("PHRASE", "Any words that the player chose.")]
) -> Order:
    """Mix a player's phrase into the dice, before the first roll."""
    return DiceSalt(player, " ".join(phrase))


@verbs.recording("dice reveal", DISPUTES, "dice reveal")
def reveal() -> Order:
    """Record the secret, so that anyone can check every face."""
    return DiceReveal()


@verbs.reading("dice stats", DISPUTES, "dice stats --player Red")
def stats(
    view: View,
    player: PlayerId | None = player_option("--player", "Only theirs."),
    only: RollSource | None = option("--only", "real|ledger", "Only real dice, or the ledger's."),
) -> None:
    """Compare each player's faces with chance."""
    steps, names = list(view.moment.steps()), view.state.names
    dice = dice_stats(steps, names, only)
    if player is not None:
        name = view.state.name(find_player(view.state, player))
        dice = [die for die in dice if die.player == name]
    if view.json:
        as_json(dice)
        return
    if not dice:
        none = only and tr("No rolls of {kind} have been recorded.", kind=tr(_KINDS[only]))
        say(none or tr("No dice have been rolled yet."))
    kinds = {
        source: {(die.player, die.sides): die for die in dice_stats(steps, names, source)}
        for source in ([only] if only else RollSource)
    }
    for die in dice:
        which = die.player, die.sides
        _chart(die, {source: found[which] for source, found in kinds.items() if which in found})


def _chart(die: DieStats, parts: dict[RollSource, DieStats]) -> None:
    kinds = listing(tr(_KINDS[source]) for source in parts)
    rolls = tr("{rolls} of {kinds}", rolls=counted(die.rolls, "roll"), kinds=kinds)
    say(f"{die.player or tr('The referee')}, D{die.sides}: {rolls}", bold=True)
    step = -(-die.sides // 20)  # faces to a bar, so that a D100 fits a screen
    bars = [
        (low, min(low + step, die.sides), sum(die.counts[low : low + step]))
        for low in range(0, die.sides, step)
    ]
    most = max(count for _, _, count in bars)
    labels = [str(high) if high == low + 1 else f"{low + 1}-{high}" for low, high, _ in bars]
    lines = (
        f"  {label:>{len(labels[-1])}} {'█' * round(_BAR * bar[2] / most)} {bar[2]}"
        for label, bar in zip(labels, bars, strict=True)
    )
    verbatim("\n".join(lines))
    p_value = f"= {die.p_value:.4g}" if die.p_value > 1e-300 else "< 1e-300"
    each, chi = f"{die.rolls / die.sides:.1f}", f"{die.chi_square:.2f}"
    say("  " + tr("Expected {each} of each face; chi-square {chi}, p {p}.", each=each, chi=chi, p=p_value))
    say(f"  {die.verdict}")
    for source, part in parts.items() if len(parts) > 1 else ():
        alone = tr("With {kind} alone, {rolls}.", kind=tr(_KINDS[source]), rolls=counted(part.rolls, "roll"))
        say(f"  {alone} {part.verdict}", hang=4)
    say()
