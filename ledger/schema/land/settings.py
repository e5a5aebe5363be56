"""Defines the settings of any campaign with a map."""

from ledger.schema.records import Section, written


class BuildingRules(Section, frozen=True):
    """A kind of building needs only its name (L4)."""


class TerritoriesRules(Section, frozen=True):
    stakes: bool = written(True)
