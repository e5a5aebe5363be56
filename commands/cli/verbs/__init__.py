"""Holds the commands, by topic. Each module declares its own on a `Verbs`, which the catalogue lists."""

from collections.abc import Callable
from typing import Any

from commands.cli.shell import recording
from commands.cli.shell.audiences import Audience, always
from commands.cli.shell.command import Command, Task, on_file
from commands.cli.shell.reading import at_a_point

Decorator = Callable[[Callable[..., Any]], Command]


class Verbs:
    """Collects a module's commands. Each may be given `traits`, which are the optional fields of `Command`."""

    def __init__(self, groups: dict[str, str] | None = None, only: Audience = always) -> None:
        self.groups = groups or {}  # first words, and their help
        self.only = only  # unless a command says otherwise
        self.commands: list[Command] = []

    def command(
        self, name: str, panel: str, example: str, prepare: Callable[..., Task] = on_file, **traits: Any
    ) -> Decorator:
        traits.setdefault("only", self.only)

        def add(function: Callable[..., Any]) -> Command:
            self.commands.append(Command(name, function, panel, example, prepare, **traits))
            return self.commands[-1]

        return add

    def reading(
        self, name: str, panel: str, example: str, prepare: Callable[..., Task] = at_a_point, **traits: Any
    ) -> Decorator:
        return self.command(name, panel, example, prepare, **traits)

    def recording(self, name: str, panel: str, example: str, **traits: Any) -> Decorator:
        """Declare a command whose function returns what to record: an order, a correction or a file of them."""
        return self.command(name, panel, example, recording.prepare, **traits)
