"""Says what a correction changed in an entry, besides its order's line."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from ledger.schema.entries import SheetRow, Step
from ledger.words.language import tr
from ledger.words.text import some
from projections.views.telling import long_date, stop


def differences(old: Step, new: Step) -> list[str]:
    """Say what a correction changed in an entry, besides its order's line."""
    if new.struck:
        return []
    said = []
    if old.date != new.date and old.day != new.day:
        said.append(tr("The date was {was}, and is now {now}.", was=_day(old), now=_day(new)))
    parts = {
        tr("note"): (old.note, new.note),
        tr("reason for the ruling"): (old.force, new.force),
        tr("source"): tuple(source_words(step.source) if step.source else None for step in (old, new)),
    }
    said += [_changed(part, was, now) for part, (was, now) in parts.items() if was != now]
    if type(old.order) is type(new.order):
        said += _from_files(to_builtins(old.order), to_builtins(new.order))
    return said


def _day(step: Step) -> str:
    day = long_date(step.day)
    return day if step.date else tr("{day} (the day on which it was recorded)", day=day)


def source_words(source: SheetRow) -> str:
    return tr("row {row} of {sheet}", row=source.row, sheet=source.sheet)


def _changed(part: str, was: str | None, now: str | None) -> str:
    if was is None:
        return tr('The {part} "{now}" was added.', part=part, now=now)
    if now is None:
        return tr('The {part} "{was}" was removed.', part=part, was=was)
    return tr('The {part} was "{was}", and is now "{now}".', part=part, was=was, now=now)


def _from_files(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """Say what differs in the rules, map, picture or faces. A line names only the file that they came from."""
    if settings := list(_settings(old.get("rules"), new.get("rules"), ())):
        yield stop(tr("The rules differ in {settings}", settings=some(settings)))
    for field, different, gone in (
        ("board", tr("The map is different."), tr("The map is gone.")),
        ("picture", tr("The picture is different."), tr("The picture is gone.")),
        ("faces", tr("The faces are different."), tr("The faces are gone.")),
    ):
        if old.get(field) != new.get(field):
            yield different if field in new else gone


def _settings(old: object, new: object, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            yield from _settings(old.get(name), new.get(name), (*path, str(name).replace("_", " ")))
    elif old != new:
        yield " ".join(path) or tr("their settings")
