"""Sentences for the events that every campaign has."""

from ledger.boards.board import tile_word
from ledger.schema.core import events as e
from ledger.schema.ids import PlayerId
from ledger.words.plurals import amount
from ledger.words.text import counted, listing, some
from projections.core.names import Names
from projections.telling import Scene, stop, tells, tells_run


def _started(event: e.Started, scene: Scene) -> str:
    where = f", on a map of {counted(len(event.board.terrain), tile_word(event.board))}" if event.board else ""
    return f"{event.name} begins{where}."


def _rules_changed(event: e.RulesChanged, scene: Scene) -> str:
    settings = (each if len(each) < 80 else each.partition("=")[0] for each in event.settings)
    return f"The rules change ({', '.join(settings)}): {stop(event.reason)}"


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


def _track_change(event: e.TrackChanged, names: Names) -> str:
    step, level = event.level - event.was, f"now {event.level}"
    at_foot = event.at_minimum or (event.stopped and not event.level)
    if event.stopped:
        end = "minimum" if event.at_minimum else "maximum"
        level = f"stops at its {end} of {event.level}" if event.level else "stops at 0"
    verb = "spends" if event.cause == "spent" else "loses" if step < 0 or (at_foot and not step) else "gains"
    against = f" against {names.player(event.against)}" if event.against else ""
    return f"{verb} {amount(abs(step), event.track) if step else f'no {event.track}'}{against} ({level})"


def _tracks_changed(run: list[e.TrackChanged], scene: Scene) -> str:
    if run[0].cause == "reset":
        return f"Reset: {listing(dict.fromkeys(f'{event.track} to {event.level}' for event in run))}."
    return (
        f"{scene.holder(run[0].player, run[0].unit)} {listing(_track_change(event, scene) for event in run)}."
    )


def _sides(lineup: list[tuple[PlayerId, ...]], names: Names) -> list[str]:
    return [" + ".join(map(names.player, side)) for side in lineup]


def _battle_fought(event: e.BattleFought, scene: Scene) -> str:
    title = f"{event.name}: " if event.name else ""
    figures = ", ".join(f"{name} {numbers}" for name, numbers in (event.figures or {}).items())
    sides = " v ".join(_sides(event.lineup, scene))
    return title + _outcome(event, scene) + (f" {sides}: {figures}." if figures else "")


def _table_read(event: e.TableRead, scene: Scene) -> str:
    text = stop(event.text) if event.text else ""
    return f"With {event.modifier:+}, that is {event.result}. {text}".strip() if event.modifier else text


def _outcome(event: e.BattleFought, scene: Scene) -> str:
    if event.outcome == "unplayed":
        return f"The battle between {listing(_sides(event.lineup, scene))} goes unplayed."
    if not event.forfeits:
        return _result(event, event.lineup, scene)
    absent = [side for side in event.lineup if side[0] in event.forfeits]
    present = [side for side in event.lineup if side not in absent]
    forfeit = f"{listing(_sides(absent, scene))} forfeit{'s' * (len(event.forfeits) == 1)}"
    if len(present) > 1:
        return f"{forfeit}. {_result(event, present, scene)}"
    if event.winners:
        return f"{forfeit}, so {_sides(present, scene)[0]} win{'s' * (len(event.winners) == 1)}."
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


def _game_opened(event: e.GameOpened, scene: Scene) -> str:
    stake = f" for {event.tile}" if event.tile else ""
    return f"{scene.player(event.challenger)} challenges {scene.player(event.opponent)}{stake}."


def _team_changed(event: e.TeamChanged, scene: Scene) -> str:
    return f"{scene.player(event.player)} is now in {f'the team {event.team}' if event.team else 'no team'}."


def _skipped(event: e.Skipped, scene: Scene) -> str:
    more = f" and {counted(event.turns - 1, 'more turn')}" if event.turns > 1 else ""
    return f"{scene.player(event.player)} is absent, and is skipped this turn{more}."


def _handle_changed(event: e.HandleChanged, scene: Scene) -> str:
    """A handle may be a phone number, so the story, which is posted, doesn't give it."""
    player = scene.player(event.player)
    return (
        f"{player} has a name of their own in the chat."
        if event.handle
        else f"In the chat, {player} goes by that name."
    )


def _deadline_set(event: e.DeadlineSet, scene: Scene) -> str:
    return stop(f"This turn's orders are due by {event.when}") if event.when else "This turn has no deadline."


def _season_ended(event: e.SeasonEnded, scene: Scene) -> str:
    ranked = [f"{scene.player(each.player)} {each.total}" for each in event.standings if each.rank]
    totals = ", ".join(ranked) if len(ranked) <= 12 else some(ranked)
    return f"Season {event.season} closes{': ' if totals else ''}{totals}."


def _ended(event: e.Ended, scene: Scene) -> str:
    verdict = f" {scene.listing(event.contenders)} wins." if event.contenders else ""
    if len(event.contenders) > 1:
        verdict = f" {some([*map(scene.player, event.contenders)])} are tied, and owe a deciding battle."
    return f"The game ends: {scene.endings.get(event.by, event.by)}.{verdict}"


def _revealed(event: e.Revealed, scene: Scene) -> str:
    if event.secret is None:
        return "The dice commitment ends without its secret, so its rolls can't be checked."
    return f"The dice secret is revealed: {event.secret}."


def correction(event: e.Corrected, with_reason: bool = True) -> str:
    done = {
        "replace": f"Entry {event.target} is replaced",
        "void": f"Entry {event.target} is struck out",
        "add": f"A forgotten order is added after entry {event.target}",
    }
    fates = {"Kept as rulings": event.kept, "Struck out with it": event.struck, "Brought back": event.revived}
    others = "".join(f" {fate}: {some(entries, 100)}." for fate, entries in fates.items() if entries)
    reason = f": {stop(event.reason)}" if with_reason else "."
    return f"{done.get(event.action, done['replace'])}{reason}{others}"


TELLERS = (
    tells(e.Started, _started),
    tells(e.RulesChanged, _rules_changed),
    tells(e.Joined, lambda event, scene: f"{event.name} joins."),
    tells(e.Left, lambda event, scene: f"{scene.player(event.player)} leaves the campaign."),
    tells(e.Skipped, _skipped),
    tells(e.HandleChanged, _handle_changed),
    tells(e.DeadlineSet, _deadline_set),
    tells(e.Renamed, lambda event, scene: f"{event.was} is now called {event.name}."),
    tells(e.Rolled, rolled),
    tells(e.TableRead, _table_read),
    tells_run(
        e.TrackChanged,
        _tracks_changed,
        lambda event: "reset" if event.cause == "reset" else (event.player, event.unit),
    ),
    tells(e.BattleFought, _battle_fought),
    tells(e.ByeGiven, lambda event, scene: f"{scene.player(event.player)} has a bye, which counts as a win."),
    tells(e.GameOpened, _game_opened),
    tells(e.GameLapsed, lambda event, scene: f"The game between {scene.listing(event.sides)} lapses unplayed."),
    tells(e.TeamChanged, _team_changed),
    tells(e.Noted, lambda event, scene: f"Note: {event.text}"),
    tells(e.TurnEnded, lambda event, scene: f"Turn {event.turn} of season {event.season} ends."),
    tells(e.SeasonEnded, _season_ended),
    tells(e.Ended, _ended),
    tells(e.Resumed, lambda event, scene: "No ending holds any longer, so play resumes."),
    tells(
        e.TieBroken,
        lambda event, scene: f"{scene.player(event.winner)} wins the deciding battle, and the game.",
    ),
    tells(
        e.Committed,
        lambda event, scene: f"The ledger's dice are committed to a secret whose SHA-256 is {event.digest}.",
    ),
    tells(
        e.Salted,
        lambda event, scene: f'{scene.player(event.player)} adds a phrase to the dice: "{event.phrase}".',
    ),
    tells(e.Revealed, _revealed),
    tells(e.Undone, lambda event, scene: f"Entry {event.target} is undone."),
    tells(e.Redone, lambda event, scene: f"Entry {event.target} is redone."),
    tells(e.Corrected, lambda event, scene: correction(event)),
)
