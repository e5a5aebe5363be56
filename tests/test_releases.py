"""Ledgers that an earlier release stored must open, whole, with the views that they had. Never remake these."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec import Struct

from ledger.errors import LedgerError
from ledger.schema.entries import ALL_EVENTS, ALL_ORDERS
from ledger.schema.formats import FORMAT, watched_fields
from ledger.storage import store
from projections.api import open_ledger
from tests.support.schema import stored_types

LEDGERS = sorted(Path(__file__).with_name("releases").glob("*/*.ledger"))


def holds(now, then):
    """A later release may add keys, and nothing else."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.mark.parametrize("ledger", LEDGERS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_gives_the_same_views_passes_its_audit_and_takes_more(ledger, campaign):
    shutil.copy(ledger, "old.campaign")
    views = json.loads(ledger.with_suffix(".json").read_text(encoding="utf-8"))
    assert [line for line, then in views.items() if not holds(campaign(f"{line} --json").json, then)] == []
    campaign("note still in use")
    campaign("export report.html")
    campaign(f"audit --seal {views['seal']['seal']}")


def test_every_type_of_order_and_event_is_in_a_kept_ledger():
    entries = [entry for ledger in LEDGERS for entry in store.read(ledger)]
    kept = {type(each) for entry in entries for each in (entry.order, *entry.events)}
    assert {*ALL_ORDERS, *ALL_EVENTS} - kept == set()


def test_every_newer_field_is_in_a_kept_ledger():
    def used(value):
        if isinstance(value, Struct):
            for field in watched_fields(type(value)):
                held = getattr(value, field.name)
                yield from [(type(value), field.name)] * (held != field.default)
                yield from used(held)
        elif isinstance(value, dict | tuple):
            yield from (
                found for each in (value.values() if isinstance(value, dict) else value) for found in used(each)
            )

    def declared(field):
        kind, name = field
        bases = (base for base in reversed(kind.__mro__) if issubclass(base, Struct))
        return next(base for base in bases if name in base.__struct_fields__), name

    marked = {
        (kind, field.name) for kind in stored_types(FORMAT) for field in watched_fields(kind) if field.marks
    }
    kept = {found for ledger in LEDGERS for entry in store.read(ledger) for found in used(entry)}
    assert {*map(declared, marked)} - {*map(declared, kept)} == set()


def test_the_python_api_gives_what_the_commands_print(sample, campaign):
    ledger = open_ledger(str(sample("badlands")))
    assert (ledger.seal, ledger.entries()[7]["text"]) == (
        campaign("seal").out.strip(),
        campaign("show 8 --json").json["text"],
    )
    assert ledger.state("S2", as_recorded=True)["score"] == campaign("score --json --at S2 --as-recorded").json
    assert ledger.state(40)["map"] == campaign("map --json --at 40").json
    with pytest.raises(LedgerError, match="no ledger"):
        open_ledger("missing.campaign")
