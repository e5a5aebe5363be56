"""Finds every phrase that needs a translation. Run as a module, it brings each catalogue up to date.

With a language's code, it starts that catalogue.
"""

import ast
import re
import sys
import tomllib
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from ledger.words.language import AMOUNT, CATALOGUES, TERM, TYPED, languages

ROOT = Path(__file__).parents[2]
# Functions that translate a literal, and which of their arguments it is.
TERMS = {"term": 0, "a_or_an": 0, "pick_term": 2, "whole_number": 1}
COUNTED = ("counted", "amount")
MARKS_AND_TAGS = re.compile(r"mark (?:player|tile|unit|army) (\w+)|(?:has|tiles)\((\w+)\)")
NAMED_SECTIONS = ("tables", "actions", "triggers", "awards", "buildings", "figures")


def _phrases_of(function, words):
    """As (context, message). `words` are the arguments: each a literal's text, or None."""
    words = [*words, None, None, None]
    if function in ("tr", "phrase") and words[0]:
        yield None, words[0]
    elif function == "trc" and words[1]:
        yield words[0], words[1]
    elif function == "trn" and words[0]:
        yield None, (words[0], words[1])
    elif function in TERMS and words[TERMS[function]]:
        yield TERM, words[TERMS[function]]
    elif function in COUNTED and words[1]:
        yield AMOUNT, (words[1], words[1])
    elif function == "keywords":
        yield from ((TYPED, word) for word in words if word)
    elif function in ("terms", "things"):
        for name in filter(None, words):
            yield from _thing(name) if function == "things" else [(TERM, name)]


def _thing(name):
    return [(TERM, name), (AMOUNT, (name, name))]


@cache
def calls():
    """Each call in the source, as (file, function, literal arguments, names of keyword arguments)."""
    found = []
    for path in sorted(
        each for top in ("ledger", "projections", "commands") for each in (ROOT / top).rglob("*.*")
    ):
        if path.suffix == ".py":
            for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(call, ast.Call) and isinstance(call.func, ast.Name):
                    words = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
                    found.append((path, call.func.id, words, [each.arg for each in call.keywords]))
        elif path.suffix in (".html", ".svg"):
            for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
                if isinstance(call.node, nodes.Name):
                    words = [each.value if isinstance(each, nodes.Const) else None for each in call.args]
                    found.append((path, call.node.name, words, [each.key for each in call.kwargs]))
    return found


def _words_of_rules(rules):
    rows = [row for table in rules.get("tables", {}).values() if table for row in table["rows"]]
    tracks = [*rules.get("tracks", ()), *rules.get("units", {}).get("tracks", ()), *rules.get("counts", ())]
    for name in (*tracks, *(name for row in rows for name in row.get("yields", ()))):
        yield from _thing(name)
    yield from ((TERM, name) for section in NAMED_SECTIONS for name in rules.get(section, ()))
    yield from ((TERM, deck) for deck in rules.get("monastery", {}).get("decks", ()))
    yield from ((TERM, row["text"]) for row in rows if row.get("text"))
    yield from ((TERM, mark or tag) for mark, tag in MARKS_AND_TAGS.findall(str(rules)))


@cache
def phrases():
    """Each (context, message), with the first file that has it."""
    found = {}
    for path, function, words, _ in calls():
        for each in _phrases_of(function, [word if isinstance(word, str) else None for word in words]):
            found.setdefault(each, path)
    for path in sorted((ROOT / "campaigns").glob("*/*.toml")):
        for each in _words_of_rules(tomllib.loads(path.read_text(encoding="utf-8"))):
            found.setdefault(each, path)
    return found


def read(code):
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        return read_po(source)


def updated(code):
    old = read(code) if code in languages() else Catalog(locale=code, project="campaign-ledger", version="")
    new = Catalog(locale=code, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for (context, message), path in phrases().items():
        known = old.get(message, context)
        place = [(path.relative_to(ROOT).as_posix(), None)]
        new.add(message, known and known.string, place, context=context).flags.clear()
    return new


def write(code, catalogue):
    with (CATALOGUES / f"{code}.po").open("wb") as target:
        write_po(target, catalogue, width=None, include_lineno=False)


if __name__ == "__main__":
    for code in sys.argv[1:] or languages()[1:]:
        write(code, updated(code))
