"""The games whose rules the referee knows."""

from commands.rules.empires.game import Empires
from commands.rules.engine.game import Games
from commands.rules.house.game import House
from commands.rules.land.game import Land
from commands.rules.land.territories import Territories
from commands.rules.monastery.game import Monastery

BUILT_IN = Games(Land(), Territories(), Empires(), Monastery())
GAMES = Games(*BUILT_IN.all, House(BUILT_IN))  # last, since a club's rules act on what the others have done
