"""Finds the entries behind one detail: a track or count, a unit or its figure, or a mark."""

from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from ledger.errors import Refused
from ledger.schema.core.events import TrackChanged
from ledger.schema.games import BUCHHOLZ, Rulebook
from ledger.schema.house.events import Marked
from ledger.schema.ids import PlayerId, TileId, UnitId, references
from ledger.schema.records import Event
from ledger.words.language import phrase, term, tr, trc
from ledger.words.text import find_term, key, listing, quoted, suggestion, whose
from ledger.words.titles import capitalised, count_label, label
from projections.state.campaign import State
from projections.state.house.evaluator import Evaluator, as_number
from projections.state.house.folds import Unit, holder_of
from projections.state.land.identities import on_the_last_map
from projections.state.moments import Moment
from projections.state.score import countable, tiebreak_value
from projections.views.disputes.why import Cause, cause_of, naming, walk
from projections.views.house.game import bearer


class Detail(Struct):
    name: str  # as it is typed after its player or tile
    subject: str
    value: Callable[[State], str | None]  # none, while there is no such thing
    bears: Callable[[Event], bool]
    is_track: bool = False  # then a gain and a loss that cancel out still belong to its story
    shown: str = ""  # its name as the reader sees it, where that is a word of the rules


def _count_names(rules: Rulebook) -> list[str]:
    """List the counts that `why` can be asked about. The tie-break buchholz passes for one."""
    buchholz = [BUCHHOLZ] if BUCHHOLZ in rules.standings.tiebreaks else []
    return [*dict.fromkeys([*countable(rules), *rules.resources(), *buchholz])]


def _count(state: State, player: PlayerId, name: str) -> Detail:
    def value(then: State) -> str | None:
        exists = name in _count_names(then.rules) and player in then.players.sheets
        return str(as_number(tiebreak_value(Evaluator(then), player, name))) if exists else None

    def changes_it(event: Event) -> bool:
        return type(event) is TrackChanged and (event.player, event.track, event.unit) == (player, name, None)

    is_track = name in state.rules.tracks
    shown, owner = count_label(name), whose(state.name(player))
    subject = trc("a count, as a subject", "{whose} {name}", whose=owner, name=shown, title=capitalised(shown))
    return Detail(name, subject, value, changes_it if is_track else naming(player), is_track, shown)


def _unit(state: State, unit: Unit) -> Detail:
    def value(then: State) -> str | None:
        if not (found := then.units.by_id.get(unit.id)):
            return None
        facts = [f"{label(track)} {level}" for track, level in found.tracks.items()]
        facts += map(term, then.marks.of(UnitId, unit.id))
        return tr("removed") if found.removed else ", ".join(facts) or tr("on the roster")

    subject = state.names.holder(unit.player, unit.id)
    return Detail(unit.name, subject, value, lambda event: (UnitId, unit.id) in references(event), True)


def _figure(state: State, unit: Unit, track: str) -> Detail:
    def value(then: State) -> str | None:
        return str(found.tracks.get(track, 0)) if (found := then.units.by_id.get(unit.id)) else None

    def changes_it(event: Event) -> bool:
        return isinstance(event, TrackChanged) and (event.unit, event.track) == (unit.id, track)

    subject = f"{state.names.holder(unit.player, unit.id)}, {label(track)}"
    return Detail(f"{unit.name} {track}", subject, value, changes_it, True, f"{unit.name} {label(track)}")


def _mark(state: State, marks: Sequence[Marked], lead: str) -> Detail:
    text, bearers = marks[0].text, {holder_of(each): bearer(each, state.names) for each in marks}

    def value(then: State) -> str:
        marked = listing(who for at, who in bearers.items() if then.marks.has(*at, text))
        return tr("on {bearers}", bearers=marked) if marked else tr("on none")

    def changes_it(event: Event) -> bool:
        return isinstance(event, Marked) and key(event.text) == key(text) and holder_of(event) in bearers

    subject = tr('The mark "{text}"', text=term(text))
    return Detail(lead + text, subject, value, changes_it, True, lead + term(text))


def _marks(moment: Moment, state: State, player: PlayerId, unit: Unit | None = None) -> Iterator[Detail]:
    """Find the marks that a player, or one of their units, has ever had."""
    by_text: dict[str, list[Marked]] = {}
    for event in moment.events():
        if isinstance(event, Marked) and (event.unit == unit.id if unit else event.player == player):
            by_text.setdefault(key(event.text), []).append(event)
    return (_mark(state, marks, f"{unit.name} " if unit else "") for marks in by_text.values())


def player_details(moment: Moment, state: State, player: PlayerId, typed: str) -> list[Detail]:
    counts = _count_names(state.rules)
    found, translated = [_count(state, player, name) for name in counts], [find_term(typed, counts)]
    for unit in (unit for unit in state.units.by_id.values() if unit.player == player):
        found.append(_unit(state, unit))
        if key(typed).startswith(key(unit.name)):
            found += [_figure(state, unit, track) for track in state.rules.units.tracks]
            found += _marks(moment, state, player, unit)
            if track := find_term(key(typed).removeprefix(key(unit.name)), state.rules.units.tracks):
                translated.append(f"{unit.name} {track}")
    found += _marks(moment, state, player)
    return _pick(typed, state.name(player), found, translated)


def tile_details(moment: Moment, state: State, tile: TileId, typed: str) -> list[Detail]:
    identity = state.land.identities.of(tile)
    events = on_the_last_map(moment.events())
    texts = {key(each.text): each.text for each in events if isinstance(each, Marked) and each.tile == tile}
    names = {tile, *state.land.board.former_names.get(tile, ())}

    def detail(text: str) -> Detail:
        def value(then: State) -> str:
            name = then.land.identities.name(identity)
            is_marked = name and then.marks.has(TileId, name, text)
            return tr("on {bearers}", bearers=tile) if is_marked else tr("on none")

        def changes_it(event: Event) -> bool:
            return isinstance(event, Marked) and key(event.text) == key(text) and event.tile in names

        return Detail(text, tr('The mark "{text}"', text=term(text)), value, changes_it, True, term(text))

    return _pick(typed, tile, [*map(detail, texts.values())])


def _pick(typed: str, owner: str, details: list[Detail], translated: Sequence[str | None] = ()) -> list[Detail]:
    """Find the details that a typed name means. A unit and a mark, or two units in turn, may share one."""
    found = [each for each in details if key(each.name) == key(typed)]  # before any translation
    found = found or [
        each for each in details if each.name in translated or key(each.shown or each.name) == key(typed)
    ]
    if not found:
        words = phrase("{owner} has had no track, count, unit or mark called {name}.")
        hint = suggestion(typed, (each.shown or each.name for each in details))
        raise Refused(tr(words, owner=owner, name=quoted(typed)), hint)
    return found


def why_detail(moment: Moment, detail: Detail) -> list[Cause]:
    causes, before, nothing = [], detail.value(State()), trc("no value", "nothing")
    for narrated, state in walk(moment):
        after = detail.value(state)
        touched = detail.is_track and any(map(detail.bears, narrated.step.events))
        if touched or (after != before and (before, after) != (None, "0")):
            cause = cause_of(narrated, state, f"{before or nothing} → {after or nothing}", detail.bears)
            cause.sentences = [] if touched else [f"{detail.subject}: {after or nothing}."]
            causes.append(cause)
        before = after
    return causes
