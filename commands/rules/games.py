"""The games whose rules the referee knows."""

from commands.rules.empires.game import Empires
from commands.rules.engine.game import Games
from commands.rules.land.game import Land
from commands.rules.land.territories import Territories
from commands.rules.monastery.game import Monastery

GAMES = Games(Land(), Territories(), Empires(), Monastery())
