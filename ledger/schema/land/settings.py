"""Settings of any campaign with a map."""

from ledger.schema.records import Section, written


class BuildingRules(Section, frozen=True):
    """Naming a kind is all that it takes (L4)."""


class TerritoriesRules(Section, frozen=True):
    stakes: bool = written(True)
