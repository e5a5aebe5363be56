"""Plays whole random campaigns, and checks after each step what must always hold.

python -m tests.support.simulator 1000
"""

import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import structs

from commands.app.play_export import OUT_OF_TURN, play_files
from commands.app.rejudging import drift, is_judged
from commands.rules.empires.movement import armies_left
from commands.rules.referee import advise
from ledger.errors import LedgerError, Unusable
from ledger.schema.core.events import TurnEnded
from ledger.schema.core.orders import Challenge, EndTurn, Finish, Join
from ledger.schema.empires.events import PoolChanged
from ledger.schema.empires.orders import Hold, Move
from ledger.storage.history import History
from projections.core.lines import BLANK, order_line, quote, step_line
from projections.state import State
from tests.support import random_orders as orders
from tests.support.table import Table

GAMES = ("empires", "monastery", "regions", "both", "empires", "monastery", "league", "territories")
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
    pairs = zip(steps, rebuilt, strict=True)
    added = [copy.force for step, copy in pairs if copy.force != step.force]
    assert set(added) <= {OUT_OF_TURN}
    corrected = any(entry.revisions for entry in table.history.log)
    assert corrected or not added, "the export forced a line, with no correction to blame"
    unforced = [structs.replace(step, force=None) if step.force == OUT_OF_TURN else step for step in rebuilt]
    assert drift(State(), unforced) == {}, "the export forced a line that breaks more than the order of goes"
    return len(added)


class Simulation:
    def __init__(self, seed, checked=True):
        self.chance, self.checked, self.tally = random.Random(seed), checked, Counter()
        with TemporaryDirectory() as folder:
            self.table = Table(folder=Path(folder)).seed_dice(seed)
            self.table.play(orders.new_campaign(self.chance, GAMES[seed % len(GAMES)], Path(folder)))
        self.stored = list(self.table.history.log.bodies)
        self.replayed = folds_of(State().fold(self.table.history.steps()))

    def play(self, steps=250, corrections=True):
        for _ in range(self.chance.randint(3, 9)):
            self.attempt(orders.join(self.chance, self.table.state))
        for _ in range(steps):
            luck, state = self.chance.random(), self.table.state
            if self.is_over() and luck < 0.3:
                break
            if luck < 0.05:
                for line in self.chance.choice(["undo", "undo redo", "undo undo redo", "redo"]).split():
                    self.attempt(line)
            elif luck < 0.09 and corrections:
                self.attempt(f"{self.correction()} --conflicts {self.chance.choice(_CONFLICTS)}")
            elif luck < (0.4 if state.rules.empires else 0.8):
                ruling = " --force agreed" * (self.chance.random() < 0.12)
                self.attempt(orders.any_order(self.chance, state) + ruling)
            elif not self.is_over():
                self.follow_the_guide(hurry=False)
        return self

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

    def correction(self):
        history = self.table.history
        index = self.chance.randrange(len(history.timeline))
        number, then = history.timeline[index], State().fold(history.steps(0, max(index, 1)))
        own = step_line(history.step(number), then.names)
        line = self.chance.choice([orders.any_order(self.chance, then), self._varied(own, then)])
        how = self.chance.choice(["--void", quote(line), quote(line), f"--add {quote(line)}"])
        return f"correct {number} {how} --reason dispute"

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
        options = [each for each in advise(state).options if not isinstance(each, Join | Finish)]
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
        if isinstance(order, Move | Hold) and self.chance.random() < 0.85:
            army = state.armies[order.army] if order.army else armies_left(state, order.player)[0]
            if self.attempt(orders.march(self.chance, state, army)):
                return
        line = order_line(order, state.names)
        # The guide can't know how many dice a result needs, or their faces.
        bare = line.replace(f" --dice {BLANK}", "")
        lines = [line] * (bare == line) + [f"{bare} --dice {','.join('1' * count)}" for count in range(1, 30)]
        asks_for_dice = lines if state.rules.dice.real_only else [line]
        assert any(self.attempt(each) for each in asks_for_dice), f"status offered {line}: {self.refusal}"

    def attempt(self, line):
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
        self.tally[line.split()[0]] += 1
        self.tally["rulings"] += "--force" in line
        if self.checked:
            self.check()
        return True

    def check(self):
        log, state = self.table.history.log, self.table.state
        assert log.bodies[:-1] == self.stored, "a stored entry changed"
        self.stored = list(log.bodies)
        steps = list(History(log).steps())
        self.replayed = folds_of(State().fold(steps))
        assert self.replayed == folds_of(state), "the carried state differs from a replay"
        purses = Counter()
        for event in (event for step in steps if not step.struck for event in step.events):
            if isinstance(event, PoolChanged):
                purses[event.player, event.resource] += event.amount if event.how == "gained" else -event.amount
                assert purses[event.player, event.resource] >= 0, "more was spent than gained"
            elif isinstance(event, TurnEnded):
                assert not any(purses.values()), "points outlived their turn"
        assert {key: pool.available for key, pool in state.pools.totals.items()} == dict(purses)
        if not self.tally["correct"]:  # which may keep an entry that no longer fits
            self.check_land(state, steps)
        assert self.is_over() or advise(state).options, "no order is legal"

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
    return simulation


if __name__ == "__main__":
    tally, entries, count = Counter(), 0, int(sys.argv[1])
    for seed in range(count):
        try:
            done = simulate(seed)
        except Exception:
            print(f"Seed {seed} fails.")
            raise
        tally, entries = tally + done.tally, entries + done.table.entries
    print(f"{count:,} campaigns and {entries:,} entries, with no fault.\n{dict(tally.most_common())}")
