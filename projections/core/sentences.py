"""Sentences for the events that every campaign has."""

from ledger.schema.core import events as e
from ledger.schema.ids import PlayerId
from ledger.words.text import counted, listing, some
from projections.core.names import Names
from projections.score import Parting
from projections.telling import stop, tells, tells_run

ENDINGS = {
    "calendar": "its last season is over",
    "referee": "the referee stopped play",
    "glory": "Glory is at its maximum and a Mission deck is empty",
    "monastery_fell": "a monastery has fallen",
    "missions": "no Mission is left",
    "villages": "a player holds enough villages",
}


@tells(e.Started)
def _started(event: e.Started, names: Names) -> str:
    where = f", on a map of {counted(len(event.board.terrain), 'tile')}" if event.board else ""
    return f"{event.name} begins{where}."


@tells(e.RulesChanged)
def _rules_changed(event: e.RulesChanged, names: Names) -> str:
    settings = (each if len(each) < 80 else each.partition("=")[0] for each in event.settings)
    return f"The rules change ({', '.join(settings)}): {stop(event.reason)}"


@tells(e.Joined)
def _joined(event: e.Joined, names: Names) -> str:
    return f"{event.name} joins."


@tells(e.Left)
def _left(event: e.Left, names: Names) -> str:
    return f"{names.player(event.player)} leaves the campaign."


@tells(e.Skipped)
def _skipped(event: e.Skipped, names: Names) -> str:
    return f"{names.player(event.player)} is absent, and is skipped this turn."


@tells(e.Renamed)
def _renamed(event: e.Renamed, names: Names) -> str:
    return f"{event.was} is now called {event.name}."


@tells(e.Rolled)
def rolled(event: e.Rolled, names: Names) -> str:
    purpose = f" for {event.purpose}" if event.purpose else ""
    if not event.faces:
        return "" if event.spare else f"Nobody rolled the {event.dice}{purpose}."
    who = names.player(event.player) if event.player else "The referee"
    if event.source == "ledger":
        who = f"For {who}, the ledger" if event.player else "The ledger"
    if len(event.faces) > 20:
        return f"{who} rolls {len(event.faces):,} D{event.sides}{purpose}: {event.total:,} in all."
    faces = ", ".join(map(str, event.faces))
    result = faces if faces == str(event.total) else f"{faces}, making {event.total}"
    return f"{who} rolls {event.dice}{purpose}: {result}{' (spare: no longer needed)' if event.spare else ''}."


@tells(e.TableRead)
def _table_read(event: e.TableRead, names: Names) -> str:
    return stop(event.text) if event.text else ""


def _track_change(event: e.TrackChanged, names: Names) -> str:
    step, level = event.level - event.was, f"now {event.level}"
    at_foot = event.at_minimum or (event.stopped and not event.level)
    if event.stopped:
        end = "minimum" if event.at_minimum else "maximum"
        level = f"stops at its {end} of {event.level}" if event.level else "stops at 0"
    verb = "spends" if event.cause == "spent" else "loses" if step < 0 or (at_foot and not step) else "gains"
    against = f" against {names.player(event.against)}" if event.against else ""
    return f"{verb} {abs(step) or 'no'} {event.track}{against} ({level})"


@tells_run(e.TrackChanged, lambda event: "reset" if event.cause == "reset" else event.player)
def _tracks_changed(run: list[e.TrackChanged], names: Names) -> str:
    if run[0].cause == "reset":
        return f"Reset: {listing(dict.fromkeys(f'{event.track} to {event.level}' for event in run))}."
    return f"{names.player(run[0].player)} {listing(_track_change(event, names) for event in run)}."


def _sides(lineup: list[tuple[PlayerId, ...]], names: Names) -> list[str]:
    return [" + ".join(map(names.player, side)) for side in lineup]


@tells(e.BattleFought)
def _battle_fought(event: e.BattleFought, names: Names) -> str:
    if event.outcome == "unplayed":
        return f"The battle between {listing(_sides(event.lineup, names))} goes unplayed."
    if not event.forfeits:
        return _result(event, event.lineup, names)
    absent = [side for side in event.lineup if side[0] in event.forfeits]
    present = [side for side in event.lineup if side not in absent]
    forfeit = f"{listing(_sides(absent, names))} forfeit{'s' * (len(event.forfeits) == 1)}"
    if len(present) > 1:
        return f"{forfeit}. {_result(event, present, names)}"
    if event.winners:
        return f"{forfeit}, so {_sides(present, names)[0]} win{'s' * (len(event.winners) == 1)}."
    return f"{forfeit}, and every side takes a loss."


def _result(event: e.BattleFought, present: list[tuple[PlayerId, ...]], names: Names) -> str:
    score, everyone = f", {event.score}" if event.score else "", listing(_sides(present, names))
    # A bare score reads in the order in which the sentence names the sides.
    winners = [side for side in present if side[0] in event.winners]
    losers = [side for side in present if side not in winners]
    if event.score and winners + losers != event.lineup:
        score = f" ({' v '.join(_sides(event.lineup, names))}: {event.score})"
    if event.outcome == "drawn":
        return f"{everyone} {'draws against the game' if len(event.sides) == 1 else 'draw'}{score}."
    if event.outcome == "lost":
        return f"{everyone} each take a loss{score}."
    if not winners:
        return f"{everyone} loses to the game."
    verb = "beats" if len(event.winners) == 1 else "beat"
    return f"{listing(_sides(winners, names))} {verb} {listing(_sides(losers, names)) or 'the game'}{score}."


@tells(e.ByeGiven)
def _bye_given(event: e.ByeGiven, names: Names) -> str:
    return f"{names.player(event.player)} has a bye, which counts as a win."


def parting_text(parting: Parting, names: Names) -> str:
    above, below = names.player(parting.above), names.player(parting.below)
    values = " to ".join(map(str, parting.values))
    return f"{above} is above {below} on {parting.by.replace('_', ' ')}, {values}."


@tells(e.Noted)
def _noted(event: e.Noted, names: Names) -> str:
    return f"Note: {event.text}"


@tells(e.TurnEnded)
def _turn_ended(event: e.TurnEnded, names: Names) -> str:
    return f"Turn {event.turn} of season {event.season} ends."


@tells(e.SeasonEnded)
def _season_ended(event: e.SeasonEnded, names: Names) -> str:
    ranked = [f"{names.player(each.player)} {each.total}" for each in event.standings if each.rank]
    totals = ", ".join(ranked) if len(ranked) <= 12 else some(ranked)
    return f"Season {event.season} closes{': ' if totals else ''}{totals}."


@tells(e.Ended)
def _ended(event: e.Ended, names: Names) -> str:
    verdict = f" {names.listing(event.contenders)} wins." if event.contenders else ""
    if len(event.contenders) > 1:
        verdict = f" {some([*map(names.player, event.contenders)])} are tied, and owe a deciding battle."
    return f"The game ends: {ENDINGS.get(event.by, event.by)}.{verdict}"


@tells(e.Resumed)
def _resumed(event: e.Resumed, names: Names) -> str:
    return "No ending holds any longer, so play resumes."


@tells(e.TieBroken)
def _tie_broken(event: e.TieBroken, names: Names) -> str:
    return f"{names.player(event.winner)} wins the deciding battle, and the game."


@tells(e.Committed)
def _committed(event: e.Committed, names: Names) -> str:
    return f"The ledger's dice are committed to a secret whose SHA-256 is {event.digest}."


@tells(e.Salted)
def _salted(event: e.Salted, names: Names) -> str:
    return f'{names.player(event.player)} adds a phrase to the dice: "{event.phrase}".'


@tells(e.Revealed)
def _revealed(event: e.Revealed, names: Names) -> str:
    if event.secret is None:
        return "The dice commitment ends without its secret, so its rolls can't be checked."
    return f"The dice secret is revealed: {event.secret}."


@tells(e.Undone)
def _undone(event: e.Undone, names: Names) -> str:
    return f"Entry {event.target} is undone."


@tells(e.Redone)
def _redone(event: e.Redone, names: Names) -> str:
    return f"Entry {event.target} is redone."


@tells(e.Corrected)
def _corrected(event: e.Corrected, names: Names) -> str:
    done = {
        "replace": f"Entry {event.target} is replaced",
        "void": f"Entry {event.target} is struck out",
        "add": f"A forgotten order is added after entry {event.target}",
    }
    kept = f" Kept as rulings: {listing(event.kept)}." if event.kept else ""
    struck = f" Struck out with it: {listing(event.struck)}." if event.struck else ""
    return f"{done.get(event.action, done['replace'])}: {stop(event.reason)}{kept}{struck}"
