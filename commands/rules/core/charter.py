"""Start a campaign, and change its rules (C11)."""

from msgspec import to_builtins

from commands.rules.core.tracks import level_of, set_track
from commands.rules.engine.deciding import Caution, Decision
from commands.rules.engine.game import Games
from commands.settings.checks import checked_rules
from commands.settings.overlay import apply_setting
from ledger.errors import Refused
from ledger.schema.core.events import RulesChanged, Started
from ledger.schema.core.orders import ChangeRules, New
from ledger.schema.core.settings import ChallengeRules
from ledger.schema.games import Rulebook
from ledger.schema.ids import PlayerId, UnitId
from ledger.schema.land.events import PictureChanged
from ledger.words.language import phrase, tr
from ledger.words.text import find
from projections.state.campaign import State


def new(state: State, order: New) -> Decision:
    if state.entry != 1:
        message = tr("This ledger already holds a campaign, and `new` never overwrites one.")
        raise Refused(message, tr("Give another --file."))
    yield Started(order.campaign, order.name, order.rules, order.board, order.follows)
    if order.picture:
        yield PictureChanged(order.picture.size)
    yield from _warn_of_idle_settings(order.rules, Rulebook())


def _warn_of_idle_settings(rules: Rulebook, old: Rulebook) -> Decision:
    for name, table in rules.tables.items():
        pays = name == "mines" and rules.resources()
        if not pays and table != old.tables.get(name) and any(row.yields for row in table.rows):
            yield Caution(f"tables.{name} has yields, which are paid only for mines on a map.")
    for name in rules.counts if (rules.counts, rules.tracks) != (old.counts, old.tracks) else ():
        if track := find(name, rules.tracks):
            yield Caution(f"counts.{name} is never used, as the track {track} hides it (rule C13). Rename one.")
    if rules.has_armies and rules.challenges not in (old.challenges, ChallengeRules()):
        yield Caution("[challenges] does nothing in the map campaign, where rules E9 and E10 decide.")


def change_rules(state: State, order: ChangeRules, games: Games) -> Decision:
    old, draft = state.rules, to_builtins(state.rules)
    for setting in order.settings:
        draft = apply_setting(draft, setting)
    rules = checked_rules(draft, games.check_rules)
    for game in games.all:
        if game.is_on(old) != game.is_on(rules) and (game.is_on(old) or not game.may_join_late):
            words = phrase("A change of rules can't switch {title} on (rule C11).")
            if game.is_on(old):
                words = phrase("A change of rules can't switch {title} off (rule C11).")
            raise Refused(tr(words, title=tr(game.title)), tr("Start a new campaign with `campaign new`."))
    yield RulesChanged(rules, order.settings, order.reason)
    yield from _warn_of_idle_settings(rules, old)
    holders: list[tuple[PlayerId, UnitId | None]] = [(player, None) for player in state.players.sheets]
    for player, unit in holders + [(unit.player, unit.id) for unit in state.units.present()]:
        for name, track in (rules.units if unit else rules).tracks.items():
            level = level_of(state, player, name, unit)
            wanted = level if name in (old.units if unit else old).tracks else track.start
            if track.clamp(wanted) != level:
                yield set_track(state, player, name, wanted, unit)
    for game in games.on(state):
        yield from game.on_new_rules(state)
