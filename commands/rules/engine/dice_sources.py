"""Supply an order's faces (C3): typed, kept from an earlier version, or rolled by the ledger."""

import re
from collections.abc import Callable, Container, Sequence

from msgspec import structs

from commands.rules.engine.deciding import RollCall
from ledger.boards.dice import UNKNOWN
from ledger.errors import BadInput, Refused
from ledger.schema.core.events import Rolled
from ledger.words.language import joined, phrase, tr
from ledger.words.text import counted, plain, quoted

IMPORTED = "log"  # the key of an imported log, whose faces are in its order

# Given the sides and the number of dice: the faces, and their counters if the dice are verifiable.
Roller = Callable[[int, int], tuple[tuple[int, ...], tuple[int, ...]]]


def read_faces(text: str) -> list[int | None]:
    """Read the value of --dice. A dash, for a roll that nobody made, becomes None."""
    words = [word for word in re.split(r"[,; ]+", plain(text)) if word]
    if not words or not all(re.fullmatch(r"[0-9]{1,9}|-", word) for word in words):
        message = tr("{word} is not a list of faces.", word=quoted(text))
        raise BadInput(message, tr("Give each die's face, such as --dice 3,5."))
    return [None if word == "-" else int(word) for word in words]


def _rolled(call: RollCall, faces: Sequence[int]) -> Rolled:
    total = call.dice.total(faces) if faces else None
    facts = call.key, str(call.dice), call.dice.sides, tuple(faces), total
    return Rolled(*facts, "real", call.player, call.purpose, about=call.about, by_rule=call.rule)


def _fits(roll: Rolled, call: RollCall) -> bool:
    return roll.sides == call.dice.sides and len(roll.faces) >= call.dice.count


def _blanks(call: RollCall) -> str:
    return joined(",", [tr("FACE")] * min(call.dice.count, 4) + ["…"] * (call.dice.count > 4))


def _ask_for_faces(call: RollCall) -> str:
    return tr("Roll it, and add --dice {faces}", faces=_blanks(call))


class DiceSource:
    fresh = False

    def throw(self, call: RollCall) -> Rolled:
        raise NotImplementedError

    def leftovers(self) -> list[Rolled]:
        """Return the rolls that the order never called for, to be stored as spare."""
        return []


class NoDice(DiceSource):
    """Stops an order at its first roll, so that trying an order never shows a face."""

    reached = False

    def throw(self, call: RollCall) -> Rolled:
        self.reached = True
        raise Refused(str(call))


class WrongFaces(Refused):
    """The faces that were typed don't fit the rolls that the order calls for."""


class TypedDice(DiceSource):
    def __init__(self, text: str) -> None:
        self.unknown = text == UNKNOWN
        self.faces = [] if self.unknown else read_faces(text)
        self.given = len(self.faces)

    def throw(self, call: RollCall) -> Rolled:
        if self.unknown:
            raise WrongFaces(tr("Only a move's roll can be unknown (rule C3)."), _ask_for_faces(call))
        if self.faces[:1] == [None]:
            del self.faces[0]
            return _rolled(call, ())
        count, sides = call.dice.count, call.dice.sides
        faces = [face for face in self.faces[:count] if face is not None]
        del self.faces[:count]
        if len(faces) < count:
            words = phrase("Too few faces: the {call} takes {count}, and has {given} (rule C3).")
            hint = tr("Give a face for every die, with commas between them.")
            raise WrongFaces(tr(words, call=call, count=count, given=len(faces)), hint)
        if wrong := [face for face in faces if not 1 <= face <= sides]:
            message = tr("A D{sides} has no face {face} (rule C3).", sides=sides, face=wrong[0])
            raise WrongFaces(message, tr("Give each die's face, 1 to {sides}.", sides=sides))
        return _rolled(call, faces)

    def leftovers(self) -> list[Rolled]:
        if self.faces:
            faces, used = counted(self.given, "face"), self.given - len(self.faces)
            if not used:
                message = tr("--dice gives {faces}, and this order takes none (rule C3).", faces=faces)
                raise WrongFaces(message, tr("Leave out --dice."))
            message = tr("--dice gives {faces}, and this order takes {used} (rule C3).", faces=faces, used=used)
            raise WrongFaces(message, tr("Give one face for each die."))
        return []


class LedgerDice(DiceSource):
    fresh = True

    def __init__(self, roller: Roller, real_only: bool) -> None:
        self.roller, self.real_only = roller, real_only

    def throw(self, call: RollCall) -> Rolled:
        if self.real_only:
            words = phrase("This needs a {call}, and the ledger rolls none here (rule C3, dice.real_only).")
            raise Refused(tr(words, call=call), _ask_for_faces(call))
        faces, counters = self.roller(call.dice.sides, call.dice.count)
        return structs.replace(_rolled(call, faces), source="ledger", counters=counters)


class KeptDice(DiceSource):
    """Gives an entry that is judged again its own rolls, by key. Any other roll has no faces."""

    def __init__(self, events: Sequence[object]) -> None:
        self.kept = [event for event in events if isinstance(event, Rolled) and event.key != IMPORTED]

    def throw(self, call: RollCall) -> Rolled:
        return self._take(call, lambda roll: roll.key == call.key) or _rolled(call, ())

    def _take(self, call: RollCall, suits: Callable[[Rolled], bool]) -> Rolled | None:
        count = call.dice.count
        for index, roll in enumerate(self.kept):
            if suits(roll) and _fits(roll, call):
                del self.kept[index]
                again = _rolled(call, roll.faces[:count])
                return structs.replace(again, source=roll.source, counters=roll.counters[:count])
        return None

    def leftovers(self) -> list[Rolled]:
        return [structs.replace(roll, spare=True) for roll in self.kept if roll.faces]


class BorrowedDice(KeptDice):
    """Gives a corrected line the old entry's rolls: by key, then unused ones of the same die."""

    def __init__(self, events: Sequence[object], reserved: Container[str]) -> None:
        super().__init__(events)
        self.reserved = reserved  # keys whose rolls are not lent
        self.own = {roll.key: roll for roll in self.kept}
        self.missed: set[str] = set()  # keys that were called for after their rolls had been lent

    def throw(self, call: RollCall) -> Rolled:
        if roll := self._take(call, lambda roll: roll.key == call.key):
            return roll
        if (own := self.own.get(call.key)) and _fits(own, call) and call.key not in self.reserved:
            self.missed.add(call.key)
        if roll := self._take(call, lambda roll: roll.key not in self.reserved):
            return roll
        if any(kept.key == call.key and not kept.faces for kept in self.kept):
            return _rolled(call, ())
        message = tr("This needs a {call}, and a correction never rolls.", call=call)
        hint = tr("Roll it, and add --dice {faces} inside the quoted line.", faces=_blanks(call))
        raise Refused(message, hint)
