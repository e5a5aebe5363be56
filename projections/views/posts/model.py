"""Holds a post as plain text, before any chat's markup."""

from msgspec import Struct

from projections.views.table import Table


class Post(Struct):
    title: str
    lead: list[str]
    parts: list[Table]  # one that is too long for a message is split between its rows
    seal: str


def bullets(title: str, lines: list[str]) -> Table:
    return Table(title, [[f"• {line}"] for line in lines])
