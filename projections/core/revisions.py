"""What a correction changed in an entry, besides its order's line."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from ledger.schema.entries import Step
from ledger.words.text import some
from projections.telling import long_date, stop


def differences(old: Step, new: Step) -> list[str]:
    if new.struck:
        return []
    said = []
    if old.date != new.date:
        said.append(f"The date was {_day(old)}, and is now {_day(new)}.")
    parts = {
        "note": (old.note, new.note),
        "reason for the ruling": (old.force, new.force),
        "source": (_source(old), _source(new)),
    }
    said += [_changed(part, was, now) for part, (was, now) in parts.items() if was != now]
    if type(old.order) is type(new.order):
        said += _from_files(to_builtins(old.order), to_builtins(new.order))
    return said


def _day(step: Step) -> str:
    return long_date(step.day) + ("" if step.date else " (the day on which it was recorded)")


def _source(step: Step) -> str | None:
    return f"row {step.source.row} of {step.source.sheet}" if step.source else None


def _changed(part: str, was: str | None, now: str | None) -> str:
    if was is None:
        return f'The {part} "{now}" was added.'
    return f'The {part} "{was}" was removed.' if now is None else f'The {part} was "{was}", and is now "{now}".'


def _from_files(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """A line names a file, but the entry holds what was in it."""
    if settings := list(_settings(old.get("rules"), new.get("rules"), ())):
        yield stop(f"The rules differ in {some(settings)}")
    for field, subject in (("board", "map is"), ("picture", "picture is"), ("faces", "faces are")):
        if old.get(field) != new.get(field):
            yield f"The {subject} {'different' if field in new else 'gone'}."


def _settings(old: object, new: object, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _settings(old.get(name), new.get(name), (*path, str(name).replace("_", " ")))
    elif old != new:
        yield " ".join(path) or "their settings"
