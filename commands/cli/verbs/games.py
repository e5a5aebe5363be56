"""The games' commands, and the help of their first words. Only this module imports a game's verbs."""

from commands.cli.verbs import empires, monastery

COMMANDS = (*empires.COMMANDS, *monastery.COMMANDS)
GROUPS = {**monastery.GROUPS}
