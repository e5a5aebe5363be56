"""Starts next year's campaign from an old one, with the orders that a referee would otherwise type (Y1)."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import structs

from commands.app.requests import NextYear, Request
from commands.app.session import Session
from commands.rules.land.tiles import passable
from ledger.errors import LedgerError, Overrulable, Refused
from ledger.formulas.parser import variables_in
from ledger.schema.core.orders import Group, Join, SetTracks
from ledger.schema.games import Rulebook
from ledger.schema.house.orders import AddUnit, Mark
from ledger.schema.ids import NONE, PlayerId, TileId, UnitId, with_tiles_renamed
from ledger.schema.land.events import MapChanged
from ledger.schema.land.orders import SetTile
from ledger.schema.records import Order
from ledger.storage.history import History
from ledger.words.language import phrase, term, tr
from ledger.words.text import find, key, some
from projections.state.core.players import PlayerSheet
from projections.state.counts import BELOW_MAX
from projections.views.heraldry import dealt_colours


def _starting_places(history: History) -> dict[PlayerId, Join]:
    """Find each player's last `join` that named any tile, with the names that its tiles have now."""
    joins: dict[PlayerId, Join] = {}
    for step in history.steps():
        if isinstance(order := step.order, Join) and not step.struck and (order.capital or order.tiles):
            joins[order.returning or PlayerId(str(step.number))] = order
        for event in step.standing_events:
            if isinstance(event, MapChanged):
                # Another region may take the name of one that has gone.
                names = {TileId(tile): TileId(f"{tile} (removed)") for tile in event.removed} | event.renamed
                joins = {player: with_tiles_renamed(join, names) for player, join in joins.items()}
    return joins


def _scored_names(rules: Rulebook) -> set[str]:
    """Find the names on which the score depends, directly or through the club's counts and awards."""
    formulas = {key(name): formula for name, formula in (rules.counts | rules.awards).items()}
    names = [key(name) for name, points in rules.score.items() if points]
    for name in names:  # which grows as it is read
        for each in variables_in(formulas.pop(name, None)):
            names += [each.word.removeprefix("unit."), key(each.text or "")]
    return {*names, *(name.removesuffix(BELOW_MAX) for name in names)}


class Carrier:
    """Records the new campaign's first entries. Each order is made once those before it have been played."""

    def __init__(self, session: Session, request: Request, work: NextYear) -> None:
        self.session, self.request, self.work = session, request, work
        self.old, self.new, self.rules = work.state, session.state, work.opening.rules
        self.sheets = [self.old.players[player] for player in self.old.players.active()]
        self.reason = f"carried over from {self.old.charter.name}"
        self.tiles = {key(tile): tile for tile in work.opening.board.terrain} if work.opening.board else {}
        self.misfits: list[str] = []  # what was asked for, and has no place under the new rules or map

    def start(self) -> None:
        self.session.submit(self.request.part(self.work.opening))
        if not self.old.calendar.ending:
            self._warn(tr("{name} hasn't finished. It is taken as it stands now.", name=self.old.charter.name))
        kept = {"tracks": self._tracks(), "units": self._units(), "land": self._land()}
        for orders in (self._joins(), self._groups(), *(kept[each] for each in kept if each in self.work.keep)):
            for order in orders:
                self._record(order)
        if self.misfits:
            message = tr("These don't fit the new rules or map: {things}.", things=some(self.misfits))
            if not (self.request.force or self.request.force_if_needed):
                hint = tr("Keep less, or choose rules and a map that have them.")
                raise Overrulable(
                    message, hint + "\n" + tr('To start without them, add --force "your reason".')
                )
            self._warn(message)
        if self.rules.has_armies:
            players = self.new.players.active()
            if homeless := [self.new.name(each) for each in players if not self.new.land.capital(each)]:
                words = phrase("No capital: {players}. To give one: {command}")
                line = "campaign set-tile TILE --owner PLAYER --building capital --reason WHY"
                self._warn(tr(words, players=some(homeless), command=line))

    def _record(self, order: Order) -> None:
        # Starting tiles that passed one by one last year may overlap when everyone joins at once.
        ruling = self.reason if isinstance(order, Join) else None
        try:
            self.session.submit(structs.replace(self.request.part(order), force_if_needed=ruling))
        except LedgerError as error:
            raise error.at(f"`{order.command}`, {self.reason}") from None
        if self.new.calendar.ending:
            message = tr("With what is carried over, the new campaign would be over as soon as it began.")
            raise Refused(message, tr("Keep less, or move the goal with --set."))

    def _warn(self, text: str) -> None:
        self.session.remarks.append(tr("Warning: {text}", text=text))

    def _tile(self, old: TileId | None) -> TileId | None:
        """Find an old tile on the new map, which may be a file that still has its former name."""
        names = (old, *reversed(self.old.land.board.former_names.get(old, ()))) if old else ()
        return next((self.tiles[key(name)] for name in names if key(name) in self.tiles), None)

    def _colours(self) -> list[str | None]:
        """List the colours to ask for. Dealt ones are named only if other seats or names would change them."""
        had = dict(zip(self.old.players.sheets, dealt_colours(self.old.players.sheets.values()), strict=True))
        afresh = dealt_colours(structs.replace(sheet, joined_as=sheet.name) for sheet in self.sheets)
        would_change = [*afresh] != [had[sheet.id] for sheet in self.sheets]
        return [sheet.colour or (had[sheet.id] if would_change else None) for sheet in self.sheets]

    def _joins(self) -> Iterator[Order]:
        places = _starting_places(self.work.history)
        for sheet, colour in zip(self.sheets, self._colours(), strict=True):
            join = Join(sheet.name, colour=colour, team=sheet.team, handle=sheet.handle)
            yield self._placed(join, sheet, places.get(sheet.id, join)) if self.rules.has_map else join

    def _placed(self, join: Join, sheet: PlayerSheet, was: Join) -> Join:
        """Give a joining player those of their starting tiles that can still be had, and warn of the others."""
        land = self.new.land

        def free(old: TileId | None) -> TileId | None:
            tile = self._tile(old)
            is_taken = tile in (land.buildings if self.rules.has_armies else land.owners)
            return tile if tile and passable(self.new, tile) and not is_taken else None

        wanted = [tile for tile in (was.capital, was.mine, was.fortress, *was.tiles) if tile]
        if self.rules.has_armies:
            capitals = (was.capital, *was.tiles, self.old.land.capital(sheet.id))
            capital = next(filter(None, map(free, capitals)), None)
            near = land.board.neighbours(capital) if capital else []
            mine, fortress = (tile if tile in near else None for tile in map(free, (was.mine, was.fortress)))
            mine = mine if self.rules.has_mines else None
            join = structs.replace(join, capital=capital, mine=mine, fortress=fortress)
            if not capital and "land" not in self.work.keep:
                self.misfits.append(tr("the capital of {player}", player=sheet.name))
        else:
            join = structs.replace(join, tiles=tuple(filter(None, map(free, wanted))))
        given = set(filter(None, (join.capital, join.mine, join.fortress, *join.tiles)))
        if lost := [tile for tile in wanted if self._tile(tile) not in given]:
            words = phrase("{player} starts without {tiles}: no longer on the map, or no longer to be had.")
            self._warn(tr(words, player=sheet.name, tiles=some(lost)))
        return join

    def _groups(self) -> Iterator[Order]:
        for name, members in self.old.players.groups().items():
            if name and self.rules.has_armies:
                self._warn(tr("The group {name} is left out, as a map campaign has none.", name=name))
            elif name:
                yield Group(name, tuple(PlayerId(self.old.name(each)) for each in members))

    def _kept_tracks(self, old: Iterable[str], new: Iterable[str]) -> dict[str, str]:
        """Match the old tracks with the new rules' own, and warn of those that score."""
        tracks = {name: found for name in old if (found := find(name, new))}
        self.misfits += [term(name) for name in old if name not in tracks]
        scored = _scored_names(self.rules)
        if scoring := [term(name) for name in tracks.values() if key(name) in scored]:
            words = phrase("A kept track scores, so last year's play counts again: {tracks}.")
            self._warn(tr(words, tracks=some(scoring)))
        return tracks

    def _tracks(self) -> Iterator[Order]:
        tracks = self._kept_tracks(self.old.rules.tracks, self.rules.tracks)
        for sheet, player in zip(self.sheets, self.new.players.active(), strict=True):
            if levels := _changed(tracks, sheet.tracks, self.new.players[player].tracks):
                yield SetTracks(PlayerId(sheet.name), levels)
            marks = self.old.marks.of(PlayerId, sheet.id)
            yield from _marks(marks, self.new.marks.of(PlayerId, player), player=sheet.name)

    def _units(self) -> Iterator[Order]:
        tracks = self._kept_tracks(self.old.rules.units.tracks, self.rules.units.tracks)
        for sheet, player in zip(self.sheets, self.new.players.active(), strict=True):
            name = PlayerId(sheet.name)
            for old in self.old.units.of(sheet.id):
                yield AddUnit(name, old.name)
                unit = self.new.units.called(player, old.name)
                assert unit
                if levels := _changed(tracks, old.tracks, unit.tracks):
                    yield SetTracks(name, levels, UnitId(old.name))
                marks = self.old.marks.of(UnitId, old.id)
                yield from _marks(marks, self.new.marks.of(UnitId, unit.id), player=name, unit=old.name)

    def _land(self) -> Iterator[Order]:
        """Put each tile as it last stood, so a starting tile that was lost stays lost."""
        old, new = self.old.land, self.new.land
        for was in old.board.terrain:
            tile, building, marks = self._tile(was), old.buildings.get(was), self.old.marks.of(TileId, was)
            holder = old.owner(was)
            owner = self.old.name(holder) if holder and not self.old.players[holder].left else None
            if building and building not in self.rules.building_kinds:
                self.misfits.append(f"{was} ({term(building)})")
                building = None
            if not tile or (owner and not passable(self.new, tile)):
                self.misfits += [was] if owner or building or marks else []
                continue
            if (owner, building) != (self.new.name_if_any(new.owner(tile)), new.buildings.get(tile)):
                yield SetTile(
                    tile=tile, owner=PlayerId(owner or NONE), building=building or NONE, reason=self.reason
                )
            yield from _marks(marks, self.new.marks.of(TileId, tile), tile=tile)


def _changed(tracks: dict[str, str], old: dict[str, int], new: dict[str, int]) -> dict[str, int]:
    """Give the old levels that differ from the new ones, under the tracks' new names."""
    return {name: old.get(was, 0) for was, name in tracks.items() if old.get(was, 0) != new.get(name, 0)}


def _marks(old: tuple[str, ...], new: tuple[str, ...], **bearer: Any) -> list[Mark]:
    return [Mark(text, **bearer) for text in old if not find(text, new)]
