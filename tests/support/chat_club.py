"""Counts the commands of a referee who follows docs/chat.md, as six players send what their page offers.

python -m tests.support.chat_club 100      three turns for each of 100 seeds
"""

import random
import sys
from collections import Counter
from datetime import timedelta

from commands.app.chat.offers import present
from commands.files.chat.messages import ChatMessage
from commands.rules.referee import advise
from ledger.schema.entries import now
from tests.support.table import Table

STARTS = {"Red": "B2", "Blue": "E2", "Green": "H2", "Gold": "B5", "Grey": "E5", "Pink": "H5"}


class ChatClub:
    """In each turn a player may be silent until the moves close, and a game may be late."""

    def __init__(self, seed):
        self.chance, self.chat, self.began, self.commands = random.Random(seed), [], now(), []
        self.table = Table("new Club --size 9x6 --set empires.by_post=true --set calendar.turns=4")
        for name, capital in STARTS.items():
            self.table.seed_dice(seed).play(
                f"join {name} --capital {capital} --mine {capital[0]}{int(capital[1]) - 1}"
            )

    @property
    def state(self):
        return self.table.state

    def turn(self):
        """Gives the referee's commands."""
        self.commands, silent = [], self.chance.choice([None, *self.state.players.active()])
        if advise(self.state).phase == "placement":
            self.commands.append("post")
            self.players_send("!place")
            self.referee_imports()
        self.referee("roll-moves", "deadline Friday")
        self.commands.append("post")
        self.players_send("!move", but=silent)
        self.players_send("!hold", but=silent, last=True)
        self.referee_imports()
        if advise(self.state).phase == "movement" and advise(self.state).waiting:
            self.referee("next-phase")
        self.war()
        self.referee("roll-mines")
        self.commands.append("post")
        self.battles()
        self.referee("end-turn")
        return self.commands

    def war(self):
        """A player whose challenge is refused reads the answer, and sends another."""
        self.players_send("!challenge")
        self.referee_imports()
        while advise(self.state).phase == "war" and advise(self.state).waiting:
            if not self.players_send("!challenge"):
                return self.referee("next-phase")
            self.referee_imports()
        return None

    def battles(self):
        games = advise(self.state).open
        late = self.chance.choice([None, *(game for game in games if not game.postponed)])
        for game in games:
            one, other = map(self.state.name, self.chance.sample(game.sides, 2))
            self.say(one, f"!postpone {other}" if game is late else f"!won {other} 13-7")
            self.say(other, f"!postpone {one}" if game is late else f"!confirm {one}")
        self.players_send("!claim")
        self.referee_imports()

    def players_send(self, verb, but=None, last=False):
        """One for each army; or else one in all. Gives how many were sent."""
        before = len(self.chat)
        for player, own in present(self.state, self.table.entries).players.items():
            offers = [each for each in own.offers if each.head.startswith(verb) and each.last == last]
            by_army = {each.army: each for each in self.chance.sample(offers, len(offers))}
            for offer in by_army.values() if player != but else ():
                picks = {"tile": 1, "tiles": offer.most}.get(offer.takes, 0)
                words = self.chance.choices(offer.tiles, k=picks) if picks else []
                words += (
                    [self.state.name(self.chance.choice(offer.opponents))] if offer.takes == "opponent" else []
                )
                self.say(self.state.name(player), " ".join([offer.head, *words, offer.tail]))
        return len(self.chat) - before

    def say(self, author, text):
        self.chat.append(ChatMessage((author,), self.began + timedelta(minutes=len(self.chat)), text))

    def referee_imports(self):
        self.table.import_chat(self.chat, self.began)
        self.commands.append("import chat")

    def referee(self, *lines):
        for line in lines:
            self.table.play(line)
            self.commands.append(line.split()[0])
        if "end-turn" in lines:  # only messages since then count
            self.began, self.chat = self.began + timedelta(minutes=len(self.chat)), []


if __name__ == "__main__":
    counts, orders = [Counter() for _ in range(3)], 0
    for seed in range(int(sys.argv[1])):
        club = ChatClub(seed)
        for count in counts:
            count[len(club.turn())] += 1
        orders += sum(bool(entry.sent) for entry in club.table.history.log)
    for turn, count in enumerate(counts, 1):
        print(f"Turn {turn}: " + ", ".join(f"{each} commands {count[each]} times" for each in sorted(count)))
    print(f"{orders:,} orders came from the chat.")
