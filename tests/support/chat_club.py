"""Counts the commands of a referee who follows docs/chat.md, as six players send what their page offers.

python -m tests.support.chat_club 100      three turns for each of 100 seeds
"""

import random
import sys
from collections import Counter

from commands.app.chat.offers import present
from commands.files.chat.messages import ChatMessage
from commands.rules.referee import advise
from ledger.schema.entries import now
from tests.support.table import Table

STARTS = {"Red": "B2", "Blue": "E2", "Green": "H2", "Gold": "B5", "Grey": "E5", "Pink": "H5"}


class ChatClub:
    """In most turns one player sends nothing at all, and a game may be late."""

    def __init__(self, seed):
        self.chance, self.chat, self.silent = random.Random(seed), [], None
        self.table = Table("new Club --size 9x6 --set empires.by_post=true --set calendar.turns=4")
        for name, capital in STARTS.items():
            self.table.seed_dice(seed).play(
                f"join {name} --capital {capital} --mine {capital[0]}{int(capital[1]) - 1}"
            )

    @property
    def state(self):
        return self.table.state

    def turn(self):
        """Run `advance --close` at each deadline until the turn is over, and return the phase of each run."""
        self.silent = self.chance.choice([None, *self.state.players.active()])
        phases, turn = [], self.table.turn
        while self.table.turn == turn:
            phases.append(advise(self.state).short_phase)
            self.players_act(phases[-1])
            stopped = self.table.advance(self.chat, close=True).advanced.stopped
            assert stopped is None, stopped.message
        return phases

    def players_act(self, phase):
        if phase == "placement":
            self.players_send("!place")
        elif phase == "movement":
            self.players_send("!move")
            self.players_send("!hold", last=True)
        elif phase == "war":
            self.players_send("!challenge")
        else:
            self.battles()
            self.players_send("!claim")

    def battles(self):
        games = advise(self.state).open
        late = self.chance.choice([None, *(game for game in games if not game.postponed)])
        for game in games:
            one, other = map(self.state.name, self.chance.sample(game.sides, 2))
            self.say(one, f"!postpone {other}" if game is late else f"!won {other} 13-7")
            self.say(other, f"!postpone {one}" if game is late else f"!confirm {one}")

    def players_send(self, verb, last=False):
        """Have each player send one such order for each army, or else one in all."""
        for player, own in present(self.state, self.table.entries).players.items():
            offers = [each for each in own.offers if each.head.startswith(verb) and each.last == last]
            by_army = {each.army: each for each in self.chance.sample(offers, len(offers))}
            for offer in by_army.values():
                picks = {"tile": 1, "tiles": offer.most}.get(offer.takes, 0)
                words = self.chance.choices(offer.tiles, k=picks) if picks else []
                words += (
                    [self.state.name(self.chance.choice(offer.opponents))] if offer.takes == "opponent" else []
                )
                self.say(self.state.name(player), " ".join([offer.head, *words, offer.tail]))

    def say(self, author, text):
        if self.state.players.called(author) != self.silent:
            self.chat.append(ChatMessage((author,), now(), text, "telegram", "club", id=str(len(self.chat))))


if __name__ == "__main__":
    counts, orders, settled = [Counter() for _ in range(3)], 0, 0
    for seed in range(int(sys.argv[1])):
        club = ChatClub(seed)
        for count in counts:
            count[len(club.turn())] += 1
        orders += sum(bool(entry.sent) for entry in club.table.history.log)
        settled += sum(bool(entry.note) for entry in club.table.history.log)
    for turn, count in enumerate(counts, 1):
        print(f"Turn {turn}: " + ", ".join(f"{each} runs {count[each]} times" for each in sorted(count)))
    print(f"{orders:,} orders came from the chat, and {settled:,} were settled at a deadline.")
