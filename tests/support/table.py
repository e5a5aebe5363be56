"""A campaign in memory, played from lines of a play file."""

import random
from pathlib import Path

import pytest

from commands.app.campaign import Campaign
from commands.app.requests import Advance, ChatImport, Request
from commands.cli.shell.dispatch import parse
from commands.files.chat.messages import Chat
from commands.files.play.words import command_words
from commands.files.text import InputFiles
from ledger.errors import LedgerError
from ledger.storage import store
from ledger.storage.log import Log
from projections.state.moments import locate
from projections.views import queries


def views_of(state):
    return {
        "map": queries.map_view(state),
        "pools": queries.pools_view(state),
        "score": queries.score_view(state),
        "players": queries.players_view(state),
        "turn": (state.calendar.season, state.calendar.turn),
        "stage": state.stage.fight and queries.stage_view(state),
    }


class Table:
    def __init__(self, play="", folder=Path(), log=None):
        self.inputs = InputFiles(folder)
        self.campaign = Campaign(folder / "table.campaign", unsaved=Log() if log is None else log)
        self.session = self.campaign.session
        self.play(play)

    def seed_dice(self, seed):
        chance = random.Random(seed)
        self.session.dice.roller = lambda: (
            lambda sides, n: (tuple(chance.randint(1, sides) for _ in range(n)), ())
        )
        return self

    def load_dice(self, *faces):
        """The ledger's own dice will show these."""
        waiting = list(faces)
        self.session.dice.roller = lambda: lambda sides, n: (tuple(waiting.pop(0) for _ in range(n)), ())
        return self

    def play(self, lines):
        for line in lines.split("\n"):
            if words := command_words(line):
                self.inputs.remarks += self.campaign.record(parse(words, self.inputs)).remarks
        return self

    def import_chat(self, messages, since=None, trust=False):
        work = ChatImport([Chat("a test", messages)], since, trust, self.inputs.dates)
        return self.campaign.record(Request(work))

    def advance(self, messages=(), close=False):
        work = Advance([Chat("a test", list(messages))], None, False, close=close)
        return self.campaign.record(Request(work))

    def says(self, line):
        return " ".join(self.play(line).session.recorded[-1].sentences)

    def refuses(self, line, *words, status=1):
        """The line is refused with these words, and changes nothing."""
        count, before = self.entries, views_of(self.state)
        with pytest.raises(LedgerError) as caught:
            self.play(line)
        hints = [each.hint for each in getattr(caught.value, "errors", [caught.value])]
        text = "\n".join(map(str, [caught.value.message, *hints]))
        assert [word for word in words if word not in text] == [], text
        assert (caught.value.status, self.entries, views_of(self.state)) == (status, count, before)
        return text

    def save(self, path):
        store.create(path, self.history.log)  # unchecked, so that a test can forge one
        return path

    @property
    def state(self):
        return self.session.state

    @property
    def history(self):
        return self.session.history

    @property
    def entries(self):
        return len(self.history.log)

    def views(self, at=None, as_recorded=False):
        return views_of(self.state if at is None else locate(self.history, str(at), as_recorded).state())

    @property
    def score(self):
        return queries.score_view(self.state)

    @property
    def totals(self):
        return {line["player"]: line["total"] for line in self.score["table"]}

    @property
    def ranks(self):
        return [(line["rank"], line["player"]) for line in self.score["table"]]

    @property
    def turn(self):
        return self.state.calendar.season, self.state.calendar.turn

    def tile(self, name):
        """Its owner and its building."""
        found = next(tile for tile in queries.map_view(self.state)["tiles"] if tile["tile"] == name)
        return found["owner"], found["building"]

    def land(self, player):
        return {tile["tile"] for tile in queries.map_view(self.state)["tiles"] if tile["owner"] == player}

    def armies(self, player):
        return {
            each["army"]: each["tile"]
            for each in queries.map_view(self.state)["armies"]
            if each["player"] == player
        }

    def pool(self, player, resource):
        """Gained, spent, lapsed and available."""
        found = (each for each in queries.pools_view(self.state) if each["player"] == player)
        return next(tuple(each.values())[2:] for each in found if each["resource"] == resource)

    def sheet(self, player):
        return next(sheet for sheet in queries.players_view(self.state) if sheet["player"] == player)

    def level(self, player, track):
        return self.sheet(player)["tracks"][track]
