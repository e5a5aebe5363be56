"""Defines a line of a drawing in a terminal: pieces of text, each with its colour."""

Span = tuple[str, str | None]
Line = list[Span]
