"""Lists the games' commands. Only this module imports a game's verbs."""

from commands.cli.verbs import empires, monastery

VERBS = (empires.verbs, monastery.verbs)
