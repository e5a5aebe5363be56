"""Lists the games that a ledger can hold: their sections of the rulebook, and their orders, events and effects.

A setting of format 1 is always written out. A newer one is stored only where it differs from its default.
"""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec import json, structs

from ledger.schema.core.settings import (
    CalendarRules,
    ChallengeRules,
    DiceRules,
    PairingRules,
    Row,
    StandingsRules,
    Table,
    TeamRules,
    Track,
)
from ledger.schema.empires import effects as empires_effects
from ledger.schema.empires import events as empires_events
from ledger.schema.empires import orders as empires_orders
from ledger.schema.empires.settings import EmpiresRules
from ledger.schema.formats import Since
from ledger.schema.house import effects as house_effects
from ledger.schema.house.settings import Action, Figure, Rule, Trigger, UnitRules
from ledger.schema.land import events as land_events
from ledger.schema.land import orders as land_orders
from ledger.schema.land.events import BUILDINGS
from ledger.schema.land.settings import BuildingRules, TerritoriesRules
from ledger.schema.monastery import events as monastery_events
from ledger.schema.monastery import orders as monastery_orders
from ledger.schema.monastery.settings import MonasteryRules
from ledger.schema.records import Formula, Points, Section, written
from ledger.words.language import ENGLISH, terms
from ledger.words.text import key, plain

# Each is a section of the rulebook, which switches its game on, and a preset.
GAME_SECTIONS = ("empires", "monastery", "territories")
GAME_ORDERS = (*land_orders.ORDERS, *empires_orders.ORDERS, *monastery_orders.ORDERS)
GAME_EVENTS = (*land_events.EVENTS, *empires_events.EVENTS, *monastery_events.EVENTS)
EFFECTS = {effect.verb: effect for effect in (*house_effects.EFFECTS, *empires_effects.EFFECTS)}

# A score row that names one of these would count as 0 in an older release.
_COUNTS_SINCE = dict.fromkeys(("played", "byes", "forfeits", "scored", "conceded", "difference"), 2)
# An older release couldn't work out a formula with this name, wherever in the rules it stands.
_PLACE = re.compile(rb"\bbattle\.place\b", re.I)
_NEWER_NAMES = re.compile(r"\b(?:opponents(?:_mean)?|from\.has) ?\(|\barmy\.fought\b", re.I)  # likewise
_SUPPORT = re.compile(r"(?<![\w.])(?:(?:player|opponent|team)\.)*support\b", re.I)  # likewise
# The club's own words in a rule: marks, tags, and the names of actions, tables and buildings.
_OWN_WORDS = r"\b(?:(?:un)?mark|owe|roll|build) [^;]*|\b(?:has|tiles|touching|units|sum_of|armies\w*) ?\([^)]*"
# A units' track so called hides no name of a formula, and stands bare only as the track of an effect.
_SUPPORT_TRACK = re.compile(r"(\bset |\b(?:gain|lose) [^;]*)support\W*?(?= to\b| for opponent|;|$)", re.I)
(BUCHHOLZ,) = terms("buchholz")  # the tie-break opponents(total), unless the club counts something so called


def _texts(setting: object) -> Iterator[str]:
    """Yield the texts in a setting, of which any may be a formula. A table row's own words are left out."""
    if isinstance(setting, str):
        yield plain(setting)
    elif isinstance(setting, Row):
        yield from _texts(setting.do)
    elif isinstance(setting, Section):
        yield from _texts(structs.astuple(setting))
    elif isinstance(setting, dict | tuple):
        for each in setting.values() if isinstance(setting, dict) else setting:
            yield from _texts(each)


class Rulebook(Section, frozen=True):
    calendar: CalendarRules = written(CalendarRules())
    dice: DiceRules = written(DiceRules())
    empires: EmpiresRules | None = written(None)
    monastery: MonasteryRules | None = written(None)
    tracks: dict[str, Track] = written({})
    score: dict[str, Points] = written({})
    tables: dict[str, Table] = written({})
    standings: Annotated[StandingsRules, Since(2)] = StandingsRules()
    territories: Annotated[TerritoriesRules | None, Since(2)] = None
    buildings: Annotated[dict[str, BuildingRules], Since(2)] = {}
    challenges: Annotated[ChallengeRules, Since(2)] = ChallengeRules()
    pairings: Annotated[PairingRules, Since(3)] = PairingRules()
    teams: Annotated[TeamRules, Since(3)] = TeamRules()
    units: Annotated[UnitRules, Since(2)] = UnitRules()
    figures: Annotated[dict[str, Figure], Since(2)] = {}
    counts: Annotated[dict[str, Formula], Since(2)] = {}
    awards: Annotated[dict[str, Formula], Since(2)] = {}
    triggers: Annotated[dict[str, Trigger], Since(2)] = {}  # in the order in which they run
    actions: Annotated[dict[str, Action], Since(2)] = {}
    language: Annotated[str, Since(2)] = ENGLISH  # of all that players read

    @property
    def since(self) -> int:
        if _PLACE.search(json.encode(self)) and "place" not in map(str.lower, self.figures):
            return 3
        has_buchholz = BUCHHOLZ in self.standings.tiebreaks and not self._counts_its_own(BUCHHOLZ)
        if has_buchholz or self.names_support() or any(map(_NEWER_NAMES.search, _texts(self))):
            return 3
        return max((_COUNTS_SINCE.get(name, 1) for name in self.score if name not in self.tracks), default=1)

    def _counts_its_own(self, name: str) -> bool:
        """Say whether the club has a track, a count, a figure or a resource of this name."""
        return name in map(key, (*self.tracks, *self.counts, *self.figures, *self.resources()))

    def names_support(self) -> bool:
        """Say whether a formula has the name `support` (E23), which is also a likely word of a club's own."""
        if self._counts_its_own("support"):
            return False
        names = (*self.tracks, *self.units.tracks, *self.resources())
        tracks = (each for each in names if _SUPPORT.search(each) and key(each) != "support")
        own_words = "|".join([_OWN_WORDS, *map(re.escape, tracks)])
        texts = (_SUPPORT_TRACK.sub(r"\1", text) for text in _texts(self) if _SUPPORT.search(text))
        return any(_SUPPORT.search(re.sub(own_words, " ", text, flags=re.I)) for text in texts)

    def named_rules(self) -> dict[str, Rule]:
        """Return the triggers and then the actions, by their settings, such as "actions.annex"."""
        triggers: dict[str, Rule] = {f"triggers.{name}": each for name, each in self.triggers.items()}
        return triggers | {f"actions.{name}": each for name, each in self.actions.items()}

    def plays(self, section: str) -> bool:
        return getattr(self, section) is not None

    @property
    def is_league(self) -> bool:
        """Say whether no game's section is on, so that there are only players and their results."""
        return not any(map(self.plays, GAME_SECTIONS))

    @property
    def has_map(self) -> bool:
        return self.empires is not None or self.territories is not None

    @property
    def has_armies(self) -> bool:
        return self.empires is not None

    @property
    def has_banners(self) -> bool:
        return self.empires is not None and self.empires.banners

    @property
    def orders_in_secret(self) -> bool:
        return self.empires is not None and self.empires.secret

    @property
    def by_post(self) -> bool:
        return self.empires is not None and self.empires.is_by_post

    @property
    def step_cost(self) -> Formula | None:
        return self.empires.step if self.empires else None

    @property
    def overrun(self) -> Formula | None:
        return self.empires.overrun if self.empires else None

    @property
    def impassable(self) -> tuple[str, ...]:
        return self.empires.impassable if self.empires else ()

    @property
    def building_kinds(self) -> list[str]:
        """List the kinds of building. A map campaign that has switched off tables.mines has no mine."""
        lacks_mines = self.has_armies and not self.has_mines
        return [kind for kind in (*BUILDINGS, *self.buildings) if not (kind == "mine" and lacks_mines)]

    @property
    def has_mines(self) -> bool:
        return self.empires is not None and "mines" in self.tables

    @property
    def expeditions(self) -> list[str]:
        """List what armies may do where they stand: "claim", and kinds of building (E13)."""
        every = ("claim", *(kind for kind in self.building_kinds if kind != "capital"))
        return [each for each in every if self.empires and self.empires.allows(each)]

    def bars(self, terrain: str) -> bool:
        return self.empires is not None and self.empires.bars(terrain)

    def resources(self) -> list[str]:
        """List the resources that the mines yield, in alphabetical order."""
        mines = self.tables.get("mines") if self.empires else None
        return sorted({name for row in mines.rows for name in row.yields}) if mines else []
