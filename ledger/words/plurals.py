"""Words amounts of things, which a club may have named itself."""

import re

from ledger.words.language import after_number, in_english, term, translatable, trc

_SINGULARS = (("(?<=[^aeiou])ies$", "y"), ("(?<=ss|ch|sh)es$|(?<=x)es$", ""), ("(?<=[^aiosu ])s$", ""))


@translatable
def amount(number: int, name: str) -> str:
    """Write a number of a track or resource. Most are named in the plural: 2 fighters, but 1 fighter."""
    if form := after_number(number, name):
        return f"{number} {form}"
    if not in_english():
        return trc("a club's own word", "{number} {name}", number=number, name=term(name))
    if abs(number) == 1:
        name = next((re.sub(end, by, name) for end, by in _SINGULARS if re.search(end, name)), name)
    return f"{number} {name}"


@translatable
def a_or_an(name: str) -> str:
    if not in_english():
        return term(name)
    return f"{'an' if name[:1].lower() in (*'aeio',) else 'a'} {name}"
