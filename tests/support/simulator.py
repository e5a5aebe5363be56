"""Plays whole random campaigns, and checks after each step what must always hold.

python -m tests.support.simulator 1000      the seeds up to 1000
python -m tests.support.simulator 40 41     seed 40 alone
"""

import random
import sys
from collections import Counter
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import format_exc

from msgspec import structs

from commands.app.play_export import play_files
from commands.app.rejudging import drift, is_judged
from commands.app.trials.club import Club, RuleSummary
from commands.app.trials.playing import dice_from
from commands.cli.shell.catalogue import GROUPS
from commands.files.chat.messages import ChatMessage
from commands.rules.empires.goes import armies_left, in_secret, without_orders
from commands.rules.referee import advise, judge
from ledger.errors import LedgerError, Unusable
from ledger.schema.core.events import TurnEnded
from ledger.schema.core.orders import Challenge, EndTurn, Finish, Join, Note
from ledger.schema.empires.events import PointsSetAside, PoolChanged
from ledger.schema.empires.orders import Move, Postpone
from ledger.schema.entries import Step, now
from ledger.storage.history import History
from projections.state.campaign import State
from projections.views.core.lines import order_line, quote, step_line
from projections.views.core.sentences import OUT_OF_TURN, TAKEN_BACK
from tests.support import random_orders as orders
from tests.support.fixture_checks import check_fixtures, check_round
from tests.support.march_checks import check_marches
from tests.support.random_campaigns import GAMES, new_campaign
from tests.support.table import Table

_CONFLICTS = ("keep", "void", "keep --revive", "void --revive")


def folds_of(state):
    return state.folds


def check_play_file(table):
    """The export rebuilds the campaign, and forces nothing more but goes. Gives how many of those."""
    for name, text in play_files(History(table.history.log), "again.play").items():
        Path(name).write_text(text, encoding="utf-8")
    again = Table(Path("again.play").read_text(encoding="utf-8"))
    assert again.views() == table.views()
    steps, rebuilt = list(filter(is_judged, table.history.steps())), list(again.history.steps())
    pairs = zip(steps, (each for each in rebuilt if each.order != Note(TAKEN_BACK)), strict=True)
    added = [copy.force for step, copy in pairs if copy.force != step.force]
    assert set(added) <= {OUT_OF_TURN}
    corrected = any(entry.revisions for entry in table.history.log)
    assert corrected or not added, "the export forced a line, with no correction to blame"
    unforced = [structs.replace(step, force=None) if step.force == OUT_OF_TURN else step for step in rebuilt]
    assert drift(State(), unforced) == {}, "the export forced a line that breaks more than the order of goes"
    return len(added)


class Simulation:
    """The players of `try-rules`, with a chat, and a referee who slips, postpones, overrules and corrects."""

    def __init__(self, seed, checked=True):
        self.chance, self.checked, self.tally = random.Random(seed), checked, Counter()
        with TemporaryDirectory() as folder:
            self.table = Table(folder=Path(folder)).seed_dice(seed)
            self.table.play(new_campaign(self.chance, GAMES[seed % len(GAMES)], Path(folder)))
        self.stored = list(self.table.history.log.bodies)
        self.replayed = folds_of(State().fold(self.table.history.steps()))
        self.chat, self.began = [], now()
        self.club = Club(self, RuleSummary(self.state.rules), self.chance)

    @property
    def state(self):
        return self.table.state

    def play(self, steps=250, corrections=True):
        for _ in range(self.chance.randint(3, 9)):
            self.attempt(orders.join(self.chance, self.table.state))
        if not self.state.rules.pairings.by:
            return self.play_on(steps, corrections)
        self.play_on(self.chance.randint(steps // 8, steps // 2), corrections)
        self.start_a_knockout()
        return self.play_on(steps // 4, corrections)

    def start_a_knockout(self):
        """Try fields of each size, since the groups may not divide them."""
        sizes = range(2, len(self.state.players.active()) + 1)
        for size in sorted(sizes, key=lambda size: -size * self.chance.random()):
            if self.attempt(f"pair --knockout {size}"):
                return

    def play_on(self, steps, corrections=True):
        for _ in range(steps):
            luck, state = self.chance.random(), self.table.state
            if self.is_over() and luck < 0.3:
                break
            if luck < 0.05:
                for line in self.chance.choice(["undo", "undo redo", "undo undo redo", "redo"]).split():
                    self.attempt(line)
            elif luck < 0.09 and corrections:
                self.attempt(self.settled_correction())
            elif luck < 0.12 and state.players.sheets:
                self.import_a_chat()
            elif (
                luck < 0.25
                and state.rules.empires
                and (games := [each for each in advise(state).open if each.sides[1:]])
            ):
                game = self.chance.choice(games)
                self.attempt(order_line(Postpone(*game.sides[:2], tile=game.tile), state.names))
            elif luck < (0.35 if state.rules.empires or state.rules.named_rules() else 0.7):
                ruling = " --force agreed" * (self.chance.random() < 0.12)
                self.attempt(orders.any_order(self.chance, state) + ruling)
            elif luck < 0.7 and (armies := self.awaiting_secret_orders()):
                self.march_in_secret(self.chance.choice(armies))
            elif luck < 0.9 and state.players.active() and not state.calendar.ending:
                assert self.club.step(), f"the players are stuck: {self.refusal}"
            elif not self.is_over():
                self.follow_the_guide(hurry=False)
        return self

    def awaiting_secret_orders(self):
        state = self.state
        return without_orders(state, armies_left(state)) if state.rules.empires and in_secret(state) else []

    def march_in_secret(self, army):
        """Those whom it marches on often march on it too, so that enemies meet on the road."""
        self.attempt(orders.march(self.chance, self.state, army).partition(" --dice")[0])
        order = self.state.progress.secret_orders.get(army.id)
        for other in self.state.armies.on_tile(order and order.tile):
            if self.chance.random() < 0.7:
                self.attempt(order_line(Move(other.player, other.id, army.tile), self.state.names))

    def play_out(self):
        """No dead end: the orders that `status` offers lead to a winner, with no ruling."""
        for _ in range(2000):
            if self.is_over():
                return self
            self.follow_the_guide(hurry=True)
        raise AssertionError("the campaign never ends")

    def is_over(self):
        calendar = self.table.state.calendar
        return bool(calendar.ending) and not calendar.tied

    def import_a_chat(self):
        """Each import also has the end of the one before."""
        for author, text in orders.chat_lines(self.chance, self.state):
            self.chat.append(ChatMessage((author,), self.began + timedelta(minutes=len(self.chat)), text))
        recorded = self.table.import_chat(self.chat[-24:], self.began, self.chance.random() < 0.3).recorded
        self.tally["orders from a chat"] += len(recorded)
        if self.checked:
            self.check(len(recorded))
            # A bare hold that leaves one army out is recorded for each of the others.
            sent = [
                (each, entry.order.army if entry.order.command == "hold" else None)
                for entry in self.table.history.log
                for each in entry.sent
            ]
            assert len(sent) == len(set(sent)), "a line of the chat was recorded twice"

    def correction(self):
        history = self.table.history
        index = self.chance.randrange(len(history.timeline))
        number, then = history.timeline[index], State().fold(history.steps(0, max(index, 1)))
        own = step_line(history.step(number), then.names)
        line = self.chance.choice([orders.any_order(self.chance, then), self._varied(own, then)])
        how = self.chance.choice(["--void", quote(line), quote(line), f"--add {quote(line)}"])
        return f"correct {number} {how} --reason dispute"

    def settled_correction(self):
        return f"{self.correction()} --conflicts {self.chance.choice(_CONFLICTS)}"

    def correct_something(self, options=""):
        tries = (self.attempt(f"{self.correction()} {options}") for _ in range(200))
        assert any(tries), f"every correction is refused: {self.refusal}"

    def _varied(self, line, state):
        """The same order, with another winner or other dice."""
        if "--winner" in line and state.players.sheets:
            winner = quote(state.name(self.chance.choice(list(state.players.sheets))))
            return f"{line.partition(' --winner')[0]} --winner {winner}"
        return (
            f"{line.partition(' --dice')[0]} --dice {orders.faces(self.chance, 3)}"
            if "--dice" in line
            else line
        )

    def follow_the_guide(self, hurry):
        state = self.table.state
        advice = advise(state)
        options = [each for each in advice.options if not isinstance(each, Join | Finish)]
        if hurry and advice.holds_turn:  # or new battles could bring debts faster than they are done
            options = options[:1]
        if not options:
            assert not state.players.active(), "status offers nothing"
            assert self.attempt("finish")
            return
        ends = [each for each in options if isinstance(each, EndTurn)]
        eager = hurry or self.chance.random() < (0.15 if state.rules.empires else 0.03)
        order = (
            ends[0]
            if ends and eager
            else self.chance.choice([each for each in options if each not in ends] or ends)
        )
        order = structs.replace(order, dice=None) if hasattr(order, "dice") else order
        # Lists of reach ignore secret orders, which the home guard doesn't (E20).
        played = self.offer(order) or (state.progress.ordered and "E8" in self.refusal)
        assert played, f"status offered {order_line(order, state.names)}: {self.refusal}"

    def offer(self, order):
        """As a line, so that the parser has its share. Where the ledger may not roll, this does."""
        state = self.table.state
        if not (state.rules.dice.real_only and hasattr(order, "dice")):
            return self.attempt(order_line(order, state.names))
        events = judge(state, self.table.entries + 1, order, dice_from(self.chance)).events
        return self.attempt(step_line(Step(number=0, at=now(), order=order, events=events), state.names))

    def attempt(self, line):
        games = self.state.open_games
        overdue = [
            game for game, due in games.due_in.items() if due < self.table.turn and game in games.fixtures
        ]
        try:
            self.table.play(line)
        except Unusable:
            raise
        except LedgerError as error:
            self.refusal = error.message
            self.tally["refused"] += 1
            if self.checked:
                assert self.table.history.log.bodies == self.stored, "a refused order was stored"
                assert folds_of(self.table.state) == self.replayed, "a refused order left a trace"
            return False
        words = line.split()
        self.tally[" ".join(words[: 1 + (words[0] in GROUPS)])] += 1
        self.tally["rulings"] += "--force" in line
        if words[0] == "battle":
            self.tally["late results"] += any(game not in self.state.open_games.waiting for game in overdue)
        if self.checked:
            self.check()
            if words[0] == "pair" and "--force" not in words:
                check_round(list(self.table.history.steps()))
        return True

    def check(self, added=1):
        log, state = self.table.history.log, self.table.state
        assert log.bodies[: len(log) - added] == self.stored, "a stored entry changed"
        self.stored = list(log.bodies)
        steps = list(History(log).steps())
        self.replayed = folds_of(State().fold(steps))
        assert self.replayed == folds_of(state), "the carried state differs from a replay"
        self.check_points(state, steps)
        if not self.tally["correct"]:  # which may keep an entry that no longer fits
            self.check_land(state, steps)
        if added and steps[-1].number == len(log) and not steps[-1].struck:
            self.tally.update(check_marches(steps))
        self.check_house(state)
        check_fixtures(state, steps)
        assert self.is_over() or advise(state).options, "no order is legal"

    def check_points(self, state, steps):
        purses, aside = Counter(), Counter()
        for event in (event for step in steps if not step.struck for event in step.events):
            if isinstance(event, PointsSetAside):
                aside[event.player, event.resource, event.battle] = event.amount
            elif isinstance(event, PoolChanged):
                purses[event.player, event.resource] += event.amount if event.how == "gained" else -event.amount
                assert purses[event.player, event.resource] >= 0, "more was spent than gained"
                aside -= Counter({(event.player, event.resource, event.battle): event.amount})
            elif isinstance(event, TurnEnded):
                kept = Counter(purse[:2] for purse in aside.elements())
                assert +purses == kept, "points outlived their turn, and no postponed battle holds them"
        assert {key: pool.available for key, pool in state.pools.totals.items()} == dict(purses)

    def check_house(self, state):
        for unit in state.units.present():
            for name, track in state.rules.units.tracks.items():
                assert track.clamp(unit.tracks[name]) == unit.tracks[name], "a unit's track is out of bounds"
        assert all(debt.action in state.rules.actions for debt in state.debts.owed.values()), "a lost debt"

    def check_land(self, state, steps):
        assert set(state.land.owners) <= set(state.land.board.terrain), "a tile off the map is owned"
        if not any(step.force and isinstance(step.order, Challenge) for step in steps):
            games, active = state.open_games.waiting.values(), set(state.players.active())
            assert all({game.challenger, game.opponent} <= active for game in games), "a leaver has a game open"
            stakes = [game.tile for game in games if game.tile]
            assert len(stakes) == len(set(stakes)), "a tile is at stake twice"


def simulate(seed):
    simulation = Simulation(seed).play().play_out()
    assert drift(State(), list(simulation.table.history.steps())) == {}, "the rules disagree with the log"
    simulation.tally[f"ended by {simulation.state.calendar.ending.by}"] += 1
    return simulation


if __name__ == "__main__":
    tally, entries, failed = Counter(), 0, []
    seeds = range(*map(int, sys.argv[1:]))
    for seed in seeds:
        try:
            done = simulate(seed)
        except Exception:
            print(f"Seed {seed}, of {GAMES[seed % len(GAMES)]}, fails:\n{format_exc(limit=-4)}", flush=True)
            failed.append(seed)
        else:
            tally, entries = tally + done.tally, entries + done.table.entries
    print(f"{len(seeds):,} campaigns and {entries:,} entries, with {len(failed) or 'no'} faults.")
    print(dict(tally.most_common()))
    sys.exit(bool(failed))
