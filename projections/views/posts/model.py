"""A post, before any service's markup. All of its text is plain."""

from msgspec import Struct


class Part(Struct):
    """A title over some items. A long part is split between items, each of which may have several lines."""

    title: str
    items: list[list[str]]


class Post(Struct):
    title: str
    lead: list[str]
    parts: list[Part]
    seal: str


def bullets(title: str, lines: list[str]) -> Part:
    return Part(title, [[f"• {line}"] for line in lines])
