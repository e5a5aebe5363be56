"""Writes what another copy did after the two parted, as a play file for this one."""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from commands.app.copies.matching import CopyMatches, wording
from commands.app.play_export import origin, stand_ins
from commands.app.rejudging import is_judged, judge_as_a_line, rules_overruled
from commands.app.requests import LineParser, Request
from commands.app.session import Recorded, Session
from commands.files.play.side_files import SideFiles, as_bytes, with_side_files
from commands.files.play.words import command_words
from commands.files.text import InputFiles
from commands.rules.engine.dice_sources import KeptDice, TypedDice
from commands.rules.engine.driver import Judgement, rule_number
from commands.rules.game_links import goes_to_a_game, link_of
from commands.rules.referee import judge, resolve
from ledger.errors import LedgerError, Refused
from ledger.schema.core.events import Corrected, Joined
from ledger.schema.core.orders import Join, Note, Pair, Rename
from ledger.schema.entries import Step
from ledger.schema.ids import NONE, Kind, PlayerId, TileId, references, with_tiles_renamed
from ledger.schema.land.orders import ChangeMap
from ledger.schema.records import Order
from ledger.storage.files import scratch_parent
from ledger.storage.history import History
from ledger.words.language import ENGLISH, speaking
from ledger.words.text import key, one_line, some
from projections.state.campaign import State
from projections.views.chronicle import all_names
from projections.views.core.lines import quote, standing_options, step_line
from projections.views.core.sentences import MERGED

IN_ONE_PIECE = (
    "Some lines count on the numbers that earlier ones will get. Record the file whole, and nothing before it."
)
_CHANGED_TWICE = "was changed in this copy too, in another way"


def _moved(history: History) -> set[int]:
    """Find the joins that a sheet's import has moved to before an earlier game."""
    standing = (entry for entry, _ in history.corrections() if entry.number not in history.undone)
    edits = (event for entry in standing for event in entry.events if isinstance(event, Corrected))
    return {edit.target for edit in edits if edit.after}


def _subjects(order: Order) -> set[tuple[Kind, str]]:
    """Find the players and pieces that an order names."""
    return {(kind, value) for kind, value in references(order) if kind is not TileId}


class Merge:
    """Writes their orders as they now stand, and their changes to shared entries as corrections.

    Each line is first recorded in a scratch copy of this ledger. That gives the names and numbers that the next
    line needs, and a line that can't be recorded becomes a comment that says why.
    """

    def __init__(self, here: History, there: History, name: str, parse: LineParser) -> None:
        self.here, self.there, self.name, self.parse = here, there, name, parse
        self.same = here.log.shared_with(there.log)
        self.base = History(here.log.up_to(self.same))
        self.files: SideFiles = {}
        self.orders = 0
        self.held: list[str] = []  # what was not carried over, and why
        self.counts_entries = False  # a line gives the number that an earlier line will get
        self._lines: list[str] = []
        self._scratch = Session(here.log.up_to(len(here.log)), Path(), dry_run=True, secrets=True)
        self._matches = CopyMatches(here, there, self.same)
        self._their_names = all_names(there)
        self._their_players = State().fold(there.facts()).players.sheets
        shared, ours = (State().fold(each.facts()).names.players for each in (self.base, here))
        self._given_here = {key(name): player for player, name in ours.items() if name != shared.get(player)}
        # No command moves an entry, so one is struck out and added again in its new place.
        moved = _moved(there)
        self._moved = (moved ^ _moved(self.base)) & (moved ^ _moved(here)) & set(self.base.timeline)
        with TemporaryDirectory(dir=scratch_parent()) as folder, speaking(ENGLISH):
            self._folder = Path(folder)
            self._strike_out()
            self._follow_their_timeline()
        title = f"# The other copy's orders after entry {self.same}. Read them, then: campaign record THIS-FILE"
        caution = [f"# {IN_ONE_PIECE}"] if self.counts_entries else []
        self.files[name] = "\n".join([title, *caution, *self._lines]) + "\n"

    def _strike_out(self) -> None:
        """Strike out the latest first, since it may rest on an earlier one."""
        for number in reversed(self.base.timeline):
            if number not in self._moved and not self._is_touched(number):
                continue
            was, ours, theirs = (wording(each.step(number)) for each in (self.base, self.here, self.there))
            stands_here = was and ours and not self._scratch.history.step(number).struck
            if stands_here and (not theirs or number in self._moved):
                doubt = None if ours == was else _CHANGED_TWICE
                self._offer(number, self._correction(number, f"{number} --void"), doubt)

    def _is_touched(self, number: int) -> bool:
        histories = (self.base, self.there, self._scratch.history)
        return any(number in each.revised or number in each.undone for each in histories)

    def _follow_their_timeline(self) -> None:
        """Write their orders. One that they put in among shared entries goes to the same place here."""
        in_place = set(self.base.timeline) - self._moved
        steps = list(self.there.steps())
        last = max(at for at, step in enumerate(steps) if step.number in in_place and is_judged(step))
        anchor, present = 1, set(self.here.timeline)
        for at, step in enumerate(steps):
            if step.number in in_place:
                if is_judged(step) and self._is_touched(step.number):
                    self._replace(step)
                if is_judged(step) and step.number in present:
                    anchor = step.number
            elif is_judged(step):
                anchor = self._add(step, anchor if at < last else None) or anchor
            else:
                for note in stand_ins(self.there, step):
                    self._add(note, None)

    def _replace(self, step: Step) -> None:
        number, history = step.number, self._scratch.history
        was, ours = wording(self.base.step(number)), wording(self.here.step(number))
        own = self._matches.as_here(step)
        if wording(own) == wording(history.step(number)) or wording(step) == was != ours:
            return
        doubt = None if ours in (was, wording(own)) else _CHANGED_TWICE
        if ours is None and self._matches.pair(step):
            doubt = "is in this copy too, unless it happened twice"
        if number not in history.timeline:  # a correction added it, and is undone here
            self._offer(number, self._line(step, own, None)[0], doubt or _CHANGED_TWICE)
            return
        line, objection = self._line(step, own, history.timeline.index(number))
        correction = self._correction(number, f"{number} {quote(line)}")
        recorded = self._offer(number, correction, doubt or objection)
        if recorded and wording(self._scratch.history.step(number)) != wording(own):
            self._hold(number, "is carried over, but keeps the note or the sheet's row that it has here")

    def _add(self, step: Step, after: int | None) -> int | None:
        """Add an order at the end, or after an entry. Gives its number here, if the next one can follow it."""
        history = self._scratch.history
        if isinstance(order := step.order, Pair):  # its games stand, but for those of a join that is struck out
            arranged = (each if each in self._their_players else PlayerId(NONE) for each in order.arranged)
            step = structs.replace(step, order=structs.replace(order, arranged=tuple(arranged)))
        own, twin, doubt = self._as_new(step)
        line, objection = self._line(step, own, history.timeline.index(after) + 1 if after else None)
        if after:
            line = self._correction(step.number, f"{after} --add {quote(line)}")
        recorded = self._offer(step.number, line, doubt or objection)
        if not recorded:
            return twin if twin in self.here.edits and twin in history.timeline else None
        self.counts_entries = self.counts_entries or (after or 0) > len(self.here.log)
        self._matches.numbers[step.number] = recorded.entry.number
        return recorded.entry.number

    def _as_new(self, step: Step) -> tuple[Step, int | None, str | None]:
        """Give the order as this copy would have it, any entry here that is the same, and any doubt."""
        own = self._matches.as_here(step)
        if isinstance(step.order, Join) and any(isinstance(each, Joined) for each in step.events):
            return self._as_a_join(own, step.order)
        if twin := self._matches.pair(step):
            if not self._matches.agrees(step, twin):
                return own, twin, f"is entry {twin} here, but one of the two was corrected since"
            twice = "" if isinstance(step.order, Note) else ", unless it happened twice"
            return own, twin, f"is in this copy too{twice}"
        if isinstance(own.order, Rename) and self._given_here.get(key(own.order.name)) == own.order.player:
            return own, None, "gives a name that the player has here already"
        if isinstance(own.order, ChangeMap) and self._matches.has_own_map():
            return own, None, "changes the map, which was changed in this copy too"
        return own, None, None

    def _as_a_join(self, step: Step, order: Join) -> tuple[Step, int | None, str | None]:
        """Treat one who joined both copies as one player. Number a name that this copy gave to another."""
        for name in (f"{order.name} {nth}" if nth > 1 else order.name for nth in count(1)):
            if twin := self._matches.pair_join(step, name):
                return step, twin, f"adds {order.name}, who joined here too and is taken to be the same player"
            if key(name) not in self._given_here:
                break
        return structs.replace(step, order=structs.replace(order, name=name)), None, None

    def _line(self, step: Step, own: Step, place: int | None) -> tuple[str, str | None]:
        """Write their `step`, which is `own` in this copy's ids, for a place in the timeline or its end.

        The line has the names of that moment. With it comes any objection that only this copy has to it.
        """
        history = self._scratch.history
        regions = self._matches.regions_as_here(step, history, place)
        found = {tile: name for tile, name in regions.items() if name}
        if numbers := self._matches.missing(step):
            return self._as_written(step), f"needs their entry {some(numbers)}, which is not carried over"
        if lacking := [tile for tile in regions if tile not in found]:
            return self._as_written(step), f"means by {some(lacking)} another region than this copy does"
        own = structs.replace(own, order=with_tiles_renamed(own.order, found))
        state = self._scratch.state if place is None else State().fold(history.facts(0, place))
        filed, options = with_side_files(own, self.name, self.files)
        options |= origin(own, self._scratch.state.names)  # a correction reads these by today's names
        options |= standing_options(own.order, state.names)
        options["date"] = own.day
        line = step_line(filed, state.names, **options)
        try:
            judgement, options["game"] = self._judged(line, own, state)
        except LedgerError as error:
            return line, f"can't be recorded here: {error.message}"
        if judgement.breaches and not own.force and place is None:  # a correction doesn't judge whose go it was
            options["force"] = MERGED
        line = step_line(filed, state.names, **options)
        # The line's ruling would overrule anything, but it was only given for the rules that it broke there.
        judgement.waive_goes()
        ruled = rules_overruled(own)
        judgement.breaches = [each for each in judgement.breaches if rule_number(each.rule) not in ruled]
        refusal = judgement.refusal(forced=False)
        return line, f"can't be recorded here: {refusal.message}" if refusal else None

    def _as_written(self, step: Step) -> str:
        filed, options = with_side_files(step, self.name, self.files)
        return step_line(filed, self._their_names, **options, date=step.day)

    def _judged(self, line: str, step: Step, state: State) -> tuple[Judgement, str | None]:
        """Judge the line with its own dice and for its own game, and give the --game that it needs for that."""
        order = resolve(state, self._parsed(line).typed_order(state))
        if _subjects(order) != _subjects(step.order):
            raise Refused("a name in it stands for another player or piece here.", "")
        number = len(self._scratch.history.log) + 1 if state.entry else 1
        dice = getattr(order, "dice", None)
        source = KeptDice(()) if dice is None else TypedDice(dice)
        judgement = judge(state, number, order, source, link_of(order, step.events))
        if judgement.fault or not goes_to_a_game(order):
            return judgement, None
        judged = Step(number=number, at=step.at, order=order, events=judgement.with_rulings())
        return judgement, judge_as_a_line(state, judged)[1]

    def _parsed(self, line: str) -> Request:
        for name, content in self.files.items():
            if not (path := self._folder / name).exists():
                path.write_bytes(as_bytes(content))
        return self.parse(command_words(line), InputFiles(self._folder))

    def _correction(self, number: int, what: str) -> str:
        """Conflicts are kept, because the lines that follow put each later entry as it stands there."""
        last = self.there.revised_by.get(number, [0])[-1]
        reasons = (each.reason for entry, each in self.there.corrections() if entry.number == last)
        return f"correct {what} --reason {quote(next(reasons, 'as in the other copy'))} --conflicts keep"

    def _offer(self, number: int, line: str, doubt: str | None) -> Recorded | None:
        """Write the line for their entry, or else a comment with the reason why not."""
        if not doubt:
            try:
                recorded = self._rehearse(line)
            except LedgerError as error:
                doubt = f"can't be recorded here: {error.message}"
            else:
                self._lines.append(line)
                self.orders += 1
                return recorded
        self._hold(number, doubt)
        self._lines.append(f"# {line}")
        return None

    def _hold(self, number: int, why: str) -> None:
        self.held.append(one_line(f"Their entry {number} {why.removesuffix('.')}."))
        self._lines.append(f"# {self.held[-1]}")

    def _rehearse(self, line: str) -> Recorded:
        """Record the line in the scratch copy, unless it would overrule or strike out this copy's own work."""
        recorded = self._scratch.submit(self._parsed(line))
        conflicts = recorded.correction.conflicts if recorded.correction else []
        if ours := [each.entry for each in conflicts if self.same < each.entry <= len(self.here.log)]:
            log = self._scratch.history.log
            self._scratch = Session(log.up_to(len(log) - 1), Path(), dry_run=True, secrets=True)
            raise Refused(f"it conflicts with entry {some(ours)} of this copy.", "")
        return recorded
