"""Gives a new map to a campaign that is under way (L6)."""

from collections import Counter
from collections.abc import Iterator

from msgspec import structs

from commands.rules.engine.deciding import Breach, Caution, Decision
from commands.rules.land.naming import check_tile, find_tile
from commands.rules.land.pictures import check_anchors, left_behind, misfits
from commands.settings.rule_warnings import rule_warnings
from ledger.boards.board import Board
from ledger.errors import BadInput, Refused
from ledger.schema.house.events import DebtLapsed
from ledger.schema.ids import TileId
from ledger.schema.land.events import MapChanged, MapEdited, PictureChanged
from ledger.schema.land.orders import ChangeMap
from ledger.words.language import phrase, term, tr
from ledger.words.text import clean_name, key, listing, nearest, quoted, some, suggestion
from projections.state.campaign import State
from projections.views.core.lines import shell_word
from projections.views.games import overlay
from projections.views.land.overlay import staked_games


def with_regions_found(state: State, order: ChangeMap) -> ChangeMap:
    """Spell each old name as the map has it, and each new name as the file has it."""
    _check_kind(state.land.board, order)
    in_file = {key(tile): tile for tile in order.board.terrain} if order.board else {}
    renames: dict[TileId, TileId] = {}
    for typed in order.renames.items():
        typed_old, typed_new = _split_after_the_region(state.land.board, *typed)
        if (old := find_tile(state, typed_old)) in renames:
            raise BadInput(tr("{tile} is renamed twice.", tile=old), tr("Give it one --rename."))
        renames[old] = in_file.get(key(typed_new)) or TileId(clean_name(typed_new))
    # A name whose letter case alone is mended still means the same region.
    taken = set(renames.values())
    for tile in state.land.board.terrain:
        if tile not in renames and (respelt := in_file.get(key(tile), tile)) != tile and respelt not in taken:
            renames[tile] = respelt
    return structs.replace(order, renames={old: new for old, new in renames.items() if old != new})


def _split_after_the_region(board: Board, old: str, new: str) -> tuple[str, str]:
    """Split OLD=NEW at a later equals sign, where a region has one in its own name."""
    if "=" not in new or old in board.terrain:
        return old, new
    parts = [old, *new.split("=")]
    regions = {key(tile).replace(" ", ""): tile for tile in board.terrain}
    for cut in range(2, len(parts)):
        if tile := regions.get(key("=".join(parts[:cut])).replace(" ", "")):
            return tile, "=".join(parts[cut:])
    return old, new


def change_map(state: State, order: ChangeMap) -> Decision:
    _check_kind(state.land.board, order)
    _check_renames(state, order)
    event = _difference(state, order)
    _check_for_old_names(state, event)
    yield from _check_tiles_in_use(state, event)
    if order.picture:
        check_anchors(event.board, order.picture)
    elif event.board == state.land.drawn and not (event.altered or event.reordered):
        message = tr("This would change nothing on the map.")
        if order.board:
            raise BadInput(message, tr("Check that the file is saved."))
        raise BadInput(message, tr("Give a name that differs from the present one."))
    marks = [text for held in state.marks.held.values() for text in held]
    known_warnings = rule_warnings(state.rules, state.land.board, marks)
    yield MapEdited(order.reason)
    yield from _give_up_removed_tiles(state, event)
    yield from map(Caution, _picture_warnings(state, order, event))
    yield event
    if order.picture:
        yield PictureChanged(order.picture.size)
    warnings = rule_warnings(state.rules, state.land.board, marks)
    yield from (Caution(each) for each in warnings if each not in known_warnings)
    given = {key(tile) for tile in (*event.renamed.values(), *event.added)}
    for tile, names in event.board.former_names.items():
        for name in names:
            if key(name) in given and key(name) != key(tile):
                message = tr(
                    "{name} now finds another region, and stays a tag of {tile}.", name=name, tile=tile
                )
                yield Caution(message)


def _check_kind(board: Board, order: ChangeMap) -> None:
    """Refuse hexes in place of regions, regions in place of hexes, and a new name for a hex."""
    if order.board and bool(order.board.hex_layout) != bool(board.hex_layout):
        message = (
            tr("This campaign's map is of hexes, and the file has regions (rule L6).")
            if board.hex_layout
            else tr("This campaign's map is of regions, and the file has hexes (rule L6).")
        )
        raise Refused(message, tr("Give a map of the same kind, or start a new campaign."))
    if order.renames and board.hex_layout:
        message = tr("A hex is called by its column and row, and can't be renamed (rule L6).")
        raise Refused(message, tr("To name a place on it, fill in the column `name` of the map's file."))


def _check_renames(state: State, order: ChangeMap) -> None:
    for old, new in order.renames.items():
        check_tile(state, old)
        if order.board and new not in order.board.terrain:
            message = tr("{file} has no region called {name} (rule L6).", file=order.file, name=quoted(new))
            hint = tr("The file is the whole new map, so it must have the new name.")
            raise Refused(message, hint + " " + suggestion(new, order.board.terrain))
    # With a file, a region may take the name of one that goes.
    staying = () if order.board else (tile for tile in state.land.board.terrain if tile not in order.renames)
    bearers = Counter(map(key, [*order.renames.values(), *staying]))
    for new in order.renames.values():
        if bearers[key(new)] > 1:
            message = tr("Two regions would be called {name} (rule L6).", name=quoted(new))
            raise Refused(message, tr("Choose another name, or give the other region a --rename too."))


def _difference(state: State, order: ChangeMap) -> MapChanged:
    """Work out the new map, and all that differs from the present one."""
    land, renames = state.land, order.renames
    new = order.board or land.drawn.renamed(renames)
    if new.hex_layout:
        new = structs.replace(new, layout=order.layout or land.board.layout)
    taken = set(renames.values())
    old_names = {  # of the tiles that stay, by their new names
        renames.get(tile, tile): tile
        for tile in land.board.terrain
        if tile in renames or (tile in new.terrain and tile not in taken)
    }
    new = structs.replace(new, former_names=_former_names(land.board, old_names))
    new_names = {old: tile for tile, old in old_names.items()}
    event = MapChanged(
        new,
        {old: tile for old, tile in new_names.items() if old != tile},
        added=tuple(tile for tile in new.terrain if tile not in old_names),
        removed=tuple(tile for tile in land.board.terrain if tile not in new_names),
        old_layout=land.board.layout if land.board.layout != new.layout else None,
        reordered=[*old_names] != [tile for tile in new.terrain if tile in old_names],
    )
    moved = []
    for tile, old in old_names.items():
        if land.board.terrain[old] != new.terrain[tile]:
            changed_by_file = land.drawn.terrain[old] != new.terrain[tile]
            (event.old_terrain if changed_by_file else event.kept_terrain)[tile] = land.board.terrain[old]
        if land.board.labels.get(old) != new.labels.get(tile):
            event.old_labels[tile] = land.board.labels.get(old, "")
        if set(land.board.tags.get(old, ())) != set(new.tags.get(tile, ())):
            event.old_tags[tile] = land.board.tags.get(old, ())
        old_place = land.board.points.get(old), land.board.outlines.get(old)
        if old_place != (new.points.get(tile), new.outlines.get(tile)):
            moved.append(tile)
    event.moved = tuple(moved)
    old_borders = {
        tile: tuple(new_names[each] for each in land.board.borders.get(old, ()) if each in new_names)
        for tile, old in old_names.items()
    }
    event.opened = _borders_only_in(new.borders, old_borders, new)
    event.closed = _borders_only_in(old_borders, new.borders, new)
    altered = {*event.renamed.values(), *event.old_terrain, *event.old_labels, *event.old_tags, *moved}
    for tile, others in (*event.opened.items(), *event.closed.items()):
        altered.update([tile, *others])
    event.altered = tuple(new.in_order(altered.difference(event.added)))
    return event


def _former_names(board: Board, old_names: dict[TileId, TileId]) -> dict[TileId, tuple[str, ...]]:
    former = {}
    for tile, old in old_names.items():
        if names := tuple(name for name in (*board.former_names.get(old, ()), old) if name != tile):
            former[tile] = names
    return former


def _borders_only_in(
    these: dict[TileId, tuple[TileId, ...]], those: dict[TileId, tuple[TileId, ...]], board: Board
) -> dict[TileId, tuple[TileId, ...]]:
    """Find the borders that only the first map has. Each is listed under the earlier of its two regions."""
    found = {}
    for tile in board.terrain:
        only_here = set(these.get(tile, ())).difference(those.get(tile, ()))
        if later := board.in_order(each for each in only_here if board.ranks[each] > board.ranks[tile]):
            found[tile] = tuple(later)
    return found


def tiles_in_use(state: State) -> dict[TileId, str]:
    """Find each tile that is owned, occupied or at stake, with a clause that says which."""
    drawn = overlay(state)
    staked = [*(tile for tile, _ in staked_games(state)), *drawn.at_stake]
    uses = {tile: tr("it is at stake in a game") for tile in staked}
    for piece in drawn.pieces:
        uses[piece.tile] = tr("an army of {player} stands there", player=state.name(piece.player))
    for tile, owner in state.land.owners.items():
        uses[tile] = tr("it belongs to {player}", player=state.name(owner))
    return uses


def _check_tiles_in_use(state: State, event: MapChanged) -> Decision:
    """Refuse to take away a tile that is in use. Making one impassable is a breach, which can be forced."""
    uses = tiles_in_use(state)
    if needed := [TileId(tile) for tile in event.removed if tile in uses]:
        reasons = some([f"{tile} (" + uses[tile] + ")" for tile in needed])
        hint = tr("Keep it in the file, or first free it with `set-tile` or `set-army`.")
        if event.added and not event.board.hex_layout:
            likely = event.added[0] if len(event.added) == 1 else nearest(needed[0], event.added)
            example = shell_word(f"{needed[0]}={likely or 'NEW'}")
            hint = tr("If it has only a new name, add --rename {names}.", names=example) + "\n" + hint
        raise Refused(tr("The new map lacks {tiles} (rule L6).", tiles=reasons), hint)
    for old, use in uses.items():
        tile = event.renamed.get(old, old)
        terrain, before = event.board.terrain[tile], event.old_terrain.get(tile)
        if before is not None and state.rules.bars(terrain) and not state.rules.bars(before):
            words = phrase("{tile} can't become {terrain}, which is impassable: {why}")
            message = tr(words, tile=tile, terrain=term(terrain), why=use)
            yield Breach("L6", message, tr("Keep its terrain, or first free it with `set-tile` or `set-army`."))


def _check_for_old_names(state: State, event: MapChanged) -> None:
    """Refuse a file from before a rename, which would put an empty region in place of the renamed one."""
    added = {key(tile): tile for tile in event.added}
    for tile in map(TileId, event.removed):
        for name in state.land.board.former_names.get(tile, ()):
            if key(name) in added:
                message = tr("The file still has {old}, which is now {tile} (rule L6).", old=name, tile=tile)
                hint = phrase(
                    "Write the new name in the file, or go back to the old one with --rename {names}."
                )
                raise Refused(message, tr(hint, names=shell_word(f"{tile}={added[key(name)]}")))


def _give_up_removed_tiles(state: State, event: MapChanged) -> Decision:
    """Warn of the buildings and marks that go with the removed tiles, and let what is owed there lapse."""
    removed = set(event.removed)
    for tile in map(TileId, event.removed):
        building = state.land.buildings.get(tile)
        if lost := [*([term(building)] if building else []), *map(quoted, state.marks.of(TileId, tile))]:
            yield Caution(tr("Gone with {tile}: {things}.", tile=tile, things=listing(lost)))
    for debt in [each for each in state.debts.owed.values() if each.tile in removed]:
        yield DebtLapsed(debt.debt, debt.player, debt.action)


def _picture_warnings(state: State, order: ChangeMap, event: MapChanged) -> Iterator[str]:
    board = event.board
    if order.picture:
        yield from misfits(board, order.picture.size, order.picture.anchors)
        if not event.moved:
            yield from left_behind(state, order.picture)
    elif order.board and state.land.picture_size and not board.hex_layout:
        yield from misfits(board, state.land.picture_size)
