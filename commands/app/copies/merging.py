"""What another copy did after the two parted, as a play file for this one."""

from collections.abc import Iterator
from itertools import count

from msgspec import structs

from commands.app.rejudging import is_judged
from commands.files.play.side_files import SideFiles, with_side_files
from commands.files.play.sources import sent_text, source_text
from ledger.schema.core.events import Joined
from ledger.schema.core.orders import Join, Note, Rename
from ledger.schema.entries import Day, Step
from ledger.schema.ids import references
from ledger.schema.land.picture import Picture
from ledger.storage.history import History
from ledger.words.text import key
from projections.chronicle import all_names, versions
from projections.core.lines import bare_line, quote, step_line
from projections.core.names import Names
from projections.land.picture import picture_in
from projections.state import State

_Sign = tuple[str, Day | None, Picture | None]


def _signs(history: History, step: Step, names: Names) -> list[_Sign]:
    """What an order is known by in another copy: any of its versions, on its day or undated.

    Merging gives an undated order its day, and either copy may have corrected it since.
    """
    forms = [step, *(each for _, each in versions(history, step.number))]
    signs = ((bare_line(one, names), day, picture_in(one)) for one in forms for day in (one.day, one.date))
    return list(dict.fromkeys(signs))


class Merge:
    """Their orders as they stand, so what they undid is left out.

    Shared entries have the same numbers in both copies, so a change to one is a correction here. A line that
    needs the referee's eye is a comment.
    """

    def __init__(self, here: History, there: History, name: str) -> None:
        self.here, self.there, self.name = here, there, name
        self.same = here.log.shared_with(there.log)
        self.base = History(here.log.up_to(self.same))
        self.files: SideFiles = {}
        self.orders = 0
        self.held: list[str] = []  # why each commented line is
        self._ours = State().fold(here.facts()).names
        self._shared = all_names(self.base)
        theirs = all_names(there)
        common = {each: name for each, name in self._ours.players.items() if each in self._shared.players}
        self.names = Names(theirs.players | common, theirs.pieces)
        own = [step for step in here.steps() if step.number > self.same and is_judged(step)]
        self._done_here: dict[_Sign, list[int]] = {}
        for step in reversed(own):
            for sign in _signs(here, step, self._ours):
                self._done_here.setdefault(sign, []).append(step.number)
        self._paired: set[int] = set()
        self._joined_here = {key(step.order.name): step for step in own if isinstance(step.order, Join)}
        lines = [
            f"# The other copy's orders after entry {self.same}. Read them, then: campaign record THIS-FILE"
        ]
        self.files[name] = "\n".join([*lines, *self._corrections(), *self._new_orders()]) + "\n"

    def _line(self, step: Step) -> str:
        step, options = with_side_files(step, self.name, self.files)
        source = step.source and source_text(step.source, self.names)
        return step_line(
            step, self.names, **options, date=step.day, source=source, sent=sent_text(step.sent, self.names)
        )

    def _offer(self, number: int, line: str, doubt: str | None = None) -> str:
        if doubt:
            self.held.append(f"Their entry {number} {doubt}.")
            return f"# {self.held[-1]}\n# {line}"
        self.orders += 1
        return line

    def _reading(self, history: History, number: int) -> tuple[str, Picture | None] | None:
        """Without its ruling, which a correction of another entry may have made."""
        step = history.step(number)
        if step.struck:
            return None
        return step_line(step, self._shared, force=None, date=step.day), picture_in(step)

    def _reason(self, number: int) -> str:
        last = self.there.revised_by.get(number, [0])[-1]
        edit = next((each for entry, each in self.there.corrections() if entry.number == last), None)
        reason = quote(edit.reason if edit else "as in the other copy")
        return f"--reason {reason}" + (" --conflicts keep" if edit and edit.kept else "")

    def _corrections(self) -> Iterator[str]:
        """The latest is struck out first, since it may rest on an earlier one."""
        voids, others = [], []
        for number in self.base.timeline:
            if not any(number in each.revised or number in each.undone for each in (self.base, self.there)):
                continue
            was, ours, theirs = (self._reading(each, number) for each in (self.base, self.here, self.there))
            if theirs in (was, ours):
                continue
            doubt = None if ours == was else "was changed in this copy too, in another way"
            if theirs is None:
                voids.append(self._offer(number, f"correct {number} --void {self._reason(number)}", doubt))
                continue
            line = self._line(self.there.step(number))
            if number not in self.here.undone:
                line = f"correct {number} {quote(line)} {self._reason(number)}"
            else:
                doubt = self._doubt(self.there.step(number)) or doubt
            others.append(self._offer(number, line, doubt))
        yield from (*reversed(voids), *others)

    def _new_orders(self) -> Iterator[str]:
        """One that they put in among the shared entries goes to the same place here."""
        anchor, waiting = 1, list[Step]()
        for step in filter(is_judged, self.there.steps()):
            if step.number > self.same:
                waiting.append(step)
                continue
            yield from reversed([self._new_order(each, anchor) for each in waiting])
            waiting = []
            anchor = anchor if self.here.step(step.number).struck else step.number
        yield from map(self._new_order, waiting)

    def _new_order(self, step: Step, after: int | None = None) -> str:
        step, doubt = self._as_a_join(step) if isinstance(step.order, Join) else (step, self._doubt(step))
        line = self._line(step)
        if isinstance(step.order, Rename) and not doubt:
            self.names.players[step.order.player] = step.order.name
        if after:
            line = f"correct {after} --add {quote(line)} {self._reason(step.number)}"
        return self._offer(step.number, line, doubt)

    def _as_a_join(self, step: Step) -> tuple[Step, str | None]:
        assert isinstance(step.order, Join)
        player, name = next(each.player for each in step.events if isinstance(each, Joined)), step.order.name
        taken = set(map(key, self._ours.players.values())) - self._joined_here.keys()
        choices = (f"{name} {nth}" if nth > 1 else name for nth in count(1))
        free = next(each for each in choices if key(each) not in taken)  # as an earlier merge would have chosen
        if twin := self._joined_here.get(key(free)):
            own = next(each.player for each in twin.events if isinstance(each, Joined))
            self.names.players[player] = self._ours.player(own)
            return step, f"adds {name}, who joined here too and is taken to be the same player"
        self.names.players[player] = free
        return structs.replace(step, order=structs.replace(step.order, name=free)), None

    def _pair(self, step: Step) -> bool:
        """Each order here answers for one of theirs."""
        for sign in _signs(self.there, step, self.names):
            twins = self._done_here.get(sign, [])
            while twins:
                if (twin := twins.pop()) not in self._paired:
                    self._paired.add(twin)
                    return True
        return False

    def _doubt(self, step: Step) -> str | None:
        order = step.order
        if isinstance(order, Rename) and self.names.player(order.player) == order.name:
            return "gives a name that the player has here already"
        if self._pair(step):
            return "is in this copy too" + ("" if isinstance(order, Note) else ", unless it happened twice")
        new_here = {kind for kind, _ in self._ours.pieces.keys() - self._shared.pieces.keys()}
        pieces = (each for each in references(order) if each in self.names.pieces)
        if any(piece[0] in new_here and piece not in self._shared.pieces for piece in pieces):
            return "names a new piece, whose number may be another here"
        return None
