"""Tell the events that every campaign has, and the few sentences that the ledger itself stores."""

import re
from collections.abc import Iterable

from ledger.boards.board import tile_word
from ledger.schema.core import events as e
from ledger.schema.entries import Step
from ledger.schema.ids import NONE, PlayerId
from ledger.schema.records import Withheld
from ledger.storage.marks import with_mark_translated
from ledger.words.language import in_english, number, phrase, term, tr, translatable, trc, trn
from ledger.words.plurals import amount
from ledger.words.text import counted, listing, some
from projections.state.core.names import Names
from projections.views.telling import Scene, says, stop, tells, tells_run

KEPT = phrase("Kept when entry {entry} corrected history:")
OUT_OF_TURN = phrase("a correction changed whose go it was")
MERGED = phrase("joining two copies changed whose go it was")
ROW_STRUCK_OUT = phrase("The game in row {row} of {sheet} was struck out.")
TAKEN_BACK = phrase("An order from the chat was taken back.")
SECRET_FOR_NOW = phrase("secret until movement closes")
AFTER_AN_UNDONE_CLOSE = phrase("What happened is secret until movement closes again.")
_ALL = (KEPT, OUT_OF_TURN, MERGED, ROW_STRUCK_OUT, TAKEN_BACK, SECRET_FOR_NOW, AFTER_AN_UNDONE_CLOSE)
_BYES = {
    None: phrase("{player} has a bye, which counts as a win."),
    "draw": phrase("{player} has a bye, which counts as a draw."),
    "loss": phrase("{player} has a bye, which counts as a loss."),
}


def retold(stored: str) -> str:
    """Translate the ledger's own sentences in a ruling or a note, and leave the referee's words as they are.

    This reads the English of formats 1 and 2, which have no field for these sentences. They are still stored in
    that form, so that an older release can read a corrected campaign. Their wording can therefore never change.
    """
    for sentence in () if in_english() else _ALL:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.{1,300}?)", re.escape(sentence))
        if found := re.search(pattern, stored):
            stored = stored.replace(found[0], tr(sentence, **found.groupdict()))
    return stored


def is_untold(step: Step) -> bool:
    """Say whether a step is withheld whole, as it was taken back with a secret close (E20)."""
    return isinstance(step.order, Withheld) and step.events == (e.Noted(AFTER_AN_UNDONE_CLOSE),)


def note_sentence(note: str, step: Step | None) -> str:
    """Tell a note that this step has, with any mark of damage in the reader's language."""
    if step and is_untold(step):
        return tr(AFTER_AN_UNDONE_CLOSE)
    return tr("Note: {note}", note=retold(with_mark_translated(note, step) if step else note))


def _started(event: e.Started, scene: Scene) -> str:
    said = tr("{name} begins.", name=event.name)
    if event.board:
        size = counted(len(event.board.terrain), tile_word(event.board))
        said = tr("{name} begins, on a map of {size}.", name=event.name, size=size)
    if old := event.follows:
        return said + " " + tr("It follows {name}, whose seal was {seal}.", name=old.name, seal=old.seal)
    return said


def _rules_changed(event: e.RulesChanged, scene: Scene) -> str:
    settings = ", ".join(each if len(each) < 80 else each.partition("=")[0] for each in event.settings)
    return tr("The rules change ({settings}): {reason}", settings=settings, reason=stop(event.reason))


def rolled(event: e.Rolled, names: Names) -> str:
    is_lots = event.key.startswith("lots:")  # each face is a player's own, and their sum means nothing
    many = len(event.faces) > 20 and not is_lots
    is_plain = event.dice == f"{len(event.faces)}D{event.sides}"
    dice = f"{number(len(event.faces))} D{event.sides}" if many and is_plain else event.dice
    dice = tr("{dice} for {purpose}", dice=dice, purpose=event.purpose) if event.purpose else dice
    if not event.faces:
        return "" if event.spare else tr("Nobody rolled the {dice}.", dice=dice)
    result = ", ".join(map(str, event.faces))
    if event.counts_successes:
        successes = trn("{n} success", "{n} successes", event.total or 0)
        result = successes if many else tr("{faces}, making {total}", faces=result, total=successes)
    elif many:
        result = tr("{total} in all", total=number(event.total or 0))
    elif result != str(event.total) and not is_lots:
        result = tr("{faces}, making {total}", faces=result, total=event.total)
    if event.spare and not many:
        result = tr("{result} (spare: no longer needed)", result=result)
    words = phrase("{player} rolls {dice}") if event.player else phrase("The referee rolls {dice}")
    if event.source == "ledger":
        for_player = phrase("For {player}, the ledger rolls {dice}")
        words = for_player if event.player else phrase("The ledger rolls {dice}")
    return f"{tr(words, player=names.player(event.player), dice=dice)}: {result}."


def _level(event: e.TrackChanged) -> str:
    if not event.stopped:
        return tr("now {level}", level=event.level)
    if not event.level:
        return tr("stops at 0")
    if event.at_minimum:
        return tr("stops at its minimum of {level}", level=event.level)
    return tr("stops at its maximum of {level}", level=event.level)


def _track_change(event: e.TrackChanged, names: Names) -> str:
    step = event.level - event.was
    at_foot = event.at_minimum or (event.stopped and not event.level)
    what = amount(abs(step), event.track)
    if not step:
        what = tr("no {track}", track=term(event.track), none=what)
    if event.against:
        what = tr("{amount} against {opponent}", amount=what, opponent=names.player(event.against))
    if event.cause == "spent":
        return tr("spends {amount} ({level})", amount=what, level=_level(event))
    if step < 0 or (at_foot and not step):
        return tr("loses {amount} ({level})", amount=what, level=_level(event))
    return tr("gains {amount} ({level})", amount=what, level=_level(event))


def _tracks_changed(run: list[e.TrackChanged], scene: Scene) -> str:
    if run[0].cause == "reset":
        levels = (tr("{track} to {level}", track=term(event.track), level=event.level) for event in run)
        return tr("Reset: {levels}.", levels=listing(dict.fromkeys(levels)))
    changes = listing(_track_change(event, scene) for event in run)
    holder = scene.holder(run[0].player, run[0].unit)
    return trc("tracks", "{holder} {changes}.", holder=holder, changes=changes)


def side_names(lineup: list[tuple[PlayerId, ...]], names: Names) -> list[str]:
    return [" + ".join(map(names.player, side)) for side in lineup]


@translatable
def versus(sides: Iterable[str]) -> str:
    return f" {trc('between sides', 'v')} ".join(sides)


def _battle_fought(event: e.BattleFought, scene: Scene) -> str:
    title = "".join(f"{each}: " for each in (event.round_of and round_name(event.round_of), event.name) if each)
    figures = ", ".join(f"{term(name)} {numbers}" for name, numbers in (event.figures or {}).items())
    sides = versus(side_names(event.lineup, scene))
    return title + _outcome(event, scene) + (f" {sides}: {figures}." if figures else "")


def _table_read(event: e.TableRead, scene: Scene) -> str:
    text = stop(term(event.text)) if event.text else ""  # a struck entry has only its stored words
    if not event.modifier:
        return text
    modified = tr("With {modifier}, that is {result}.", modifier=f"{event.modifier:+}", result=event.result)
    return f"{modified} {text}".strip()


def _outcome(event: e.BattleFought, scene: Scene) -> str:
    if event.outcome == "unplayed":
        return tr("The battle between {sides} goes unplayed.", sides=listing(side_names(event.lineup, scene)))
    if not event.forfeits:
        return _result(event, event.lineup, scene)
    present = event.sides_that_played
    who = listing(side_names([side for side in event.lineup if side not in present], scene))
    forfeit = trn("{who} forfeits", "{who} forfeit", len(event.forfeits), who=who)
    if len(present) > 1:
        return f"{forfeit}. {_result(event, present, scene)}"
    if not event.winners:
        return tr("{forfeit}, and every side takes a loss.", forfeit=forfeit)
    who, count = side_names(present, scene)[0], len(event.winners)
    return trn("{forfeit}, so {who} wins.", "{forfeit}, so {who} win.", count, forfeit=forfeit, who=who)


def _result(event: e.BattleFought, present: list[tuple[PlayerId, ...]], names: Names) -> str:
    score, everyone = f", {event.score}" if event.score else "", listing(side_names(present, names))
    # A bare score reads in the order in which the sentence names the sides.
    winners = [side for side in present if side[0] in event.winners]
    losers = [side for side in present if side not in winners]
    if event.score and winners + losers != event.lineup:
        score = f" ({versus(side_names(event.lineup, names))}: {event.score})"
    if event.outcome == "drawn" and len(event.sides) == 1:
        return tr("{who} draws against the game{score}.", who=everyone, score=score)
    if event.outcome == "drawn":
        return tr("{who} draw{score}.", who=everyone, score=score)
    if event.outcome == "lost":
        return tr("{who} each take a loss{score}.", who=everyone, score=score)
    if not winners:
        return tr("{who} loses to the game.", who=everyone)
    who, beaten = listing(side_names(winners, names)), listing(side_names(losers, names)) or tr("the game")
    values = {"who": who, "losers": beaten, "score": score}
    return trn("{who} beats {losers}{score}.", "{who} beat {losers}{score}.", len(event.winners), **values)


def _skipped(event: e.Skipped, scene: Scene) -> str:
    """Say that a player is absent, and for how many turns."""
    player = scene.player(event.player)
    if event.turns == 1:
        return tr("{player} is absent, and is skipped this turn.", player=player)
    more = counted(event.turns - 1, "more turn")
    return tr("{player} is absent, and is skipped this turn and {more}.", player=player, more=more)


def _deadline_set(event: e.DeadlineSet, scene: Scene) -> str:
    if event.when:
        return stop(tr("This turn's orders are due by {when}", when=event.when))
    return tr("This turn has no deadline.")


def _season_ended(event: e.SeasonEnded, scene: Scene) -> str:
    ranked = [f"{scene.player(each.player)} {each.total}" for each in event.standings if each.rank]
    totals = ", ".join(ranked) if len(ranked) <= 12 else some(ranked)
    return tr("Season {season} closes", season=event.season) + (f": {totals}." if totals else ".")


def tied(names: list[str]) -> str:
    return tr("{players} are tied, and owe a deciding battle.", players=some(names))


def _ended(event: e.Ended, scene: Scene) -> str:
    why = tr(scene.endings[event.by]) if event.by in scene.endings else event.by
    ends = tr("The game ends: {why}.", why=why)
    if len(event.contenders) > 1:
        return f"{ends} {tied([*map(scene.player, event.contenders)])}"
    return " ".join([ends, *(tr("{player} wins.", player=scene.player(each)) for each in event.contenders)])


def correction(event: e.Corrected, with_reason: bool = True) -> str:
    done = {
        "void": tr("Entry {entry} is struck out", entry=event.target),
        "add": tr("A forgotten order is added after entry {entry}", entry=event.target),
    }.get(event.action, tr("Entry {entry} is replaced", entry=event.target))
    fates = {
        tr("Kept as rulings"): event.kept,
        tr("Struck out with it"): event.struck,
        tr("Brought back"): event.revived,
    }
    others = "".join(f" {fate}: {some(entries, 100)}." for fate, entries in fates.items() if entries)
    return done + (f": {stop(event.reason)}" if with_reason else ".") + others


def round_name(round_of: int) -> str:
    """Name the round of a knockout that has a field of this size (P5)."""
    names = {2: tr("Final"), 4: tr("Semi-final"), 8: tr("Quarter-final")}
    return names.get(round_of) or tr("Round of {size}", size=round_of)


def _games_opened(run: list[e.GameOpened], scene: Scene) -> str:
    """Tell one challenge, or the fixtures of one turn."""
    first = run[0]
    if not first.is_fixture:
        words = phrase("{challenger} challenges {opponent}.")
        if first.tile:
            words = phrase("{challenger} challenges {opponent} for {tile}.")
        challenger, opponent = map(scene.player, first.sides)
        return tr(words, challenger=challenger, opponent=opponent, tile=first.tile)
    games = [versus(map(scene.player, game.sides)) + (f" ({game.tile})" if game.tile else "") for game in run]
    if first.round_of:
        return f"{round_name(first.round_of)}: {'; '.join(games)}."
    return tr("To play in turn {turn}: {games}.", turn=first.turn, games="; ".join(games))


def _games_lapsed(run: list[e.GameLapsed], scene: Scene) -> str:
    if len(run) > 1:
        games = some([versus(map(scene.player, game.sides)) for game in run], most=6)
        return trn(
            "{n} game lapses unplayed: {games}.", "{n} games lapse unplayed: {games}.", len(run), games=games
        )
    sides = scene.listing(run[0].sides)
    if run[0].withdrawn:
        return tr("The fixture between {sides} is withdrawn.", sides=sides)
    return tr("The game between {sides} lapses unplayed.", sides=sides)


def _knockout_drawn(event: e.KnockoutDrawn, scene: Scene) -> str:
    seeds = (
        f"{seed}. {scene.player(PlayerId(each))}" for seed, each in enumerate(event.seeds, 1) if each != NONE
    )
    return tr("The knockout is seeded: {seeds}.", seeds=", ".join(seeds))


def _went_through(event: e.WentThrough, scene: Scene) -> str:
    words = phrase("{round}: {player} wins without a game, since {leaver} has left.")
    player, leaver = scene.player(event.player), scene.player(event.leaver)
    return tr(words, round=round_name(event.round_of), player=player, leaver=leaver)


TELLERS = (
    tells(e.Started, _started),
    tells(e.RulesChanged, _rules_changed),
    tells(e.Joined, lambda event, scene: tr("{player} joins.", player=event.name)),
    says(e.Left, phrase("{player} leaves the campaign.")),
    says(e.Returned, phrase("{player} comes back to the campaign.")),
    tells(e.Skipped, _skipped),
    says(e.AbsenceEnded, phrase("{player} is no longer absent.")),
    # A handle may be a phone number, so the story, which is posted, doesn't give it.
    says(
        e.HandleChanged,
        phrase("In the chat, {player} goes by that name."),
        handle=phrase("{player} has a name of their own in the chat."),
    ),
    tells(e.DeadlineSet, _deadline_set),
    says(e.Renamed, phrase("{was} is now called {name}.")),
    tells(e.Rolled, rolled),
    tells(e.TableRead, _table_read),
    tells_run(
        e.TrackChanged,
        _tracks_changed,
        lambda event: "reset" if event.cause == "reset" else (event.player, event.unit),
    ),
    tells(e.BattleFought, _battle_fought),
    tells(e.ByeGiven, lambda event, scene: tr(_BYES[event.counts_as], player=scene.player(event.player))),
    tells_run(
        e.GameOpened, _games_opened, lambda event: (event.turn, event.round_of) if event.turn else id(event)
    ),
    tells_run(e.GameLapsed, _games_lapsed, lambda event: id(event) if event.withdrawn else "lapsed"),
    tells(e.KnockoutDrawn, _knockout_drawn),
    tells(e.WentThrough, _went_through),
    says(
        e.GroupChanged,
        phrase("Now in no group: {players}."),
        group=phrase("Now in the group {group}: {players}."),
    ),
    says(
        e.TeamChanged, phrase("{player} is now in no team."), team=phrase("{player} is now in the team {team}.")
    ),
    tells(e.Noted, lambda event, scene: note_sentence(event.text, scene.step)),
    says(e.TurnEnded, phrase("Turn {turn} of season {season} ends.")),
    tells(e.SeasonEnded, _season_ended),
    tells(e.Ended, _ended),
    says(e.Resumed, phrase("No ending holds any longer, so play resumes.")),
    says(e.TieBroken, phrase("{winner} wins the deciding battle, and the game.")),
    says(e.Committed, phrase("The ledger's dice are committed to a secret whose SHA-256 is {digest}.")),
    says(e.Salted, phrase('{player} adds a phrase to the dice: "{phrase}".')),
    says(
        e.Revealed,
        phrase("The dice commitment ends without its secret, so its rolls can't be checked."),
        secret=phrase("The dice secret is revealed: {secret}."),
    ),
    tells(e.Undone, lambda event, scene: tr("Entry {entry} is undone.", entry=event.target)),
    tells(e.Redone, lambda event, scene: tr("Entry {entry} is redone.", entry=event.target)),
    tells(e.Corrected, lambda event, scene: correction(event)),
)
