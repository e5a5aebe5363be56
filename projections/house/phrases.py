"""A formula in words, as it is told to a player."""

from msgspec import Struct

from ledger.formulas.parser import read_formula
from ledger.formulas.tree import Call, Chain, Die, Name, Number, Part
from ledger.words.text import listing, plain
from projections.house.glossary import is_about_owner


class Phrase(Struct):
    number: str = ""  # as an amount
    holds: str = ""  # as a condition
    fails: str = ""


_PHRASES = {
    "total": Phrase("{whose} total"),
    "tiles()": Phrase("{whose} {text} tiles", "{whose} land has any {text}", "{whose} land has no {text}"),
    "units()": Phrase("{whose} units marked {text}"),
    "sum_of()": Phrase("the {text} of all {whose} units"),
    "has()": Phrase("", "{whose} marks include {text}", "{whose} marks don't include {text}"),
    "touching": Phrase("{whose} tiles beside it", "it borders {whose} land", "it doesn't border {whose} land"),
    "touching()": Phrase("{whose} {text} tiles beside it"),
    "distance": Phrase("its distance from {whose} land"),
    "armies()": Phrase("{whose} armies marked {text}"),
    "armies_here": Phrase(
        "{whose} armies on it", "one of {whose} armies is on it", "none of {whose} armies is on it"
    ),
    "armies_here()": Phrase("{whose} armies on it marked {text}"),
    "armies_near": Phrase("{whose} armies beside it"),
    "armies_near()": Phrase("{whose} armies beside it marked {text}"),
    "met": Phrase("{whose} battles against {foe}"),
    "beat": Phrase("{whose} wins over {foe}"),
    "just_beat": Phrase("{whose} wins over {foe} this turn", "{who} beat {foe} this turn"),
    "in_a_row": Phrase("{whose} battles in a row against {foe}"),
    "challenger": Phrase("", "{who} made the challenge", "{who} didn't make the challenge"),
    "turn": Phrase("the turn"),
    "season": Phrase("the season"),
    "tile.has()": Phrase("", "the tile counts as {text}", "the tile doesn't count as {text}"),
    "tile.bare": Phrase("", "the tile has no building", "the tile has a building"),
    "unit.has()": Phrase("", "the unit is marked {text}", "the unit isn't marked {text}"),
    "army.has()": Phrase("", "the army is marked {text}", "the army isn't marked {text}"),
    "army.moved": Phrase("", "the army has moved", "the army hasn't moved"),
    "battle.won": Phrase("", "you won", "you didn't win"),
    "battle.drawn": Phrase("", "you drew", "you didn't draw"),
    "battle.lost": Phrase("", "you lost", "you didn't lose"),
    "battle.score": Phrase("your score in the battle"),
    "battle.conceded": Phrase("the score against you"),
    "battle.margin": Phrase("your margin"),
    "battle.has()": Phrase("", "the battle counts as {text}", "the battle doesn't count as {text}"),
}
_OF_A_THING = {"unit": Phrase("the unit's {name}"), "battle": Phrase("your {name} in the battle")}
_ANY = Phrase("{whose} {name}")
_PEOPLE = {
    "": ("you", "your", "the opponent"),
    "team": ("your team", "your team's", "the opponent"),
    "opponent": ("the opponent", "the opponent's", "you"),
    "opponent.team": ("the opponent's team", "the opposing team's", "you"),
}
# Signs, since a club's own word may be singular or plural.
_COMPARISONS = {"<": "<", "<=": "≤", "==": "=", "!=": "≠", ">=": "≥", ">": ">"}
_OWNERS = {
    "player": Phrase("", "the tile is yours", "the tile isn't yours"),
    "opponent": Phrase("", "the tile is the opponent's", "the tile isn't the opponent's"),
    "nobody": Phrase("", "the tile is unclaimed", "the tile has an owner"),
}
_FUNCTIONS = {
    "floor": "{of}, rounded down",
    "ceil": "{of}, rounded up",
    "abs": "{of}, without its sign",
    "min": "the lowest of {of}",
    "max": "the highest of {of}",
    "-": "−{of}",
}
_SIGNS = {"*": "×", "/": "÷", "-": "−"}


def amount_words(formula: str) -> str:
    return _amount(read_formula(plain(formula)))


def condition_words(formula: str) -> str:
    return _condition(read_formula(plain(formula)))


def _phrase(name: Name) -> Phrase:
    *prefixes, last = name.path
    people = _PEOPLE.get(".".join(prefixes))
    written = (last if people else ".".join(name.path)) + "()" * (name.text is not None)
    found = _PHRASES.get(written) or (_ANY if people else _OF_A_THING.get(prefixes[0], _ANY))
    who, whose, foe = people or _PEOPLE[""]
    words = {"who": who, "whose": whose, "foe": foe, "name": last.replace("_", " "), "text": f'"{name.text}"'}
    return Phrase(*(each.format(**words) for each in (found.number, found.holds, found.fails)))


def _is_condition(part: Part) -> bool:
    if isinstance(part, Chain):
        return part.operators[0] in ("and", "or", *_COMPARISONS)
    return (
        part.function == "not"
        if isinstance(part, Call)
        else isinstance(part, Name) and not _phrase(part).number
    )


def _amount(part: Part) -> str:
    if _is_condition(part):
        return f"1 if {_condition(part)}"
    match part:
        case Number(value=value):
            return str(value if value == int(value) else float(value))
        case Die(dice=dice):
            return str(dice)
        case Name():
            return _phrase(part).number
        case Call(function=function, operands=operands):
            return _FUNCTIONS[function].format(of=listing(map(_operand, operands)))
    assert isinstance(part, Chain)
    signs = ("", *(f" {_SIGNS.get(each, each)} " for each in part.operators))
    return "".join(sign + _operand(each) for sign, each in zip(signs, part.operands, strict=True))


def _operand(part: Part) -> str:
    negative = isinstance(part, Call) and part.function == "-"
    whole = (isinstance(part, Chain | Call) and not negative) or _is_condition(part)
    return f"({_amount(part)})" if whole else _amount(part)


def _condition(part: Part, holds: bool = True) -> str:
    if isinstance(part, Call) and part.function == "not":
        return _condition(part.operands[0], not holds)
    if isinstance(part, Name) and (said := _phrase(part).holds if holds else _phrase(part).fails):
        return said
    if not (isinstance(part, Chain) and _is_condition(part)):
        return f"{_amount(part)} {'≠' if holds else '='} 0"
    if is_about_owner(part):
        owner = next(each.path[0] for each in part.operands if isinstance(each, Name) and len(each.path) == 1)
        return _OWNERS[owner].holds if holds == (part.operators[0] == "==") else _OWNERS[owner].fails
    if not holds:
        return f"it isn't so that ({_condition(part)})"
    if part.operators[0] in _COMPARISONS:
        pairs = zip(part.operators, part.operands, part.operands[1:], strict=False)
        return listing(f"{_amount(a)} {_COMPARISONS[sign]} {_amount(b)}" for sign, a, b in pairs)
    clauses = (
        f"({_condition(each)})"
        if isinstance(each, Chain) and each.operators[0] in ("and", "or")
        else _condition(each)
        for each in part.operands
    )
    return listing(clauses, part.operators[0])
