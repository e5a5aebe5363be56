"""A club's rules in plain sentences, for the players."""

from collections.abc import Iterator

from ledger.formulas.effects import Effect, read_item
from ledger.schema.core.settings import Table, Track
from ledger.schema.games import Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words import plurals
from ledger.words.text import counted, listing
from projections.core.game import row_words
from projections.house.phrases import amount_words, condition_words
from projections.score import countable, is_head_to_head
from projections.telling import stop

_OCCASIONS = {
    "join": "When you join",
    "season-start": "At the start of each season",
    "turn-start": "At the start of each turn",
    "turn-end": "At the end of each turn",
    "season-end": "At the end of each season",
    "challenge": "When you challenge or are challenged",
    "battle": "After each battle",
    "win": "After a win",
    "draw": "After a draw",
    "loss": "After a loss",
}
_TARGETS = {
    "own tile": ("for each of your tiles", "choose one of your tiles"),
    "tile": ("for each tile", "choose a tile"),
    "unit": ("for each of your units", "choose one of your units"),
    "army": ("for each of your armies", "choose one of your armies"),
    "opponent": ("for each opponent", "choose an opponent"),
}
_EFFECTS = {
    "gain": "gain {quantity}",
    "lose": "lose {quantity}",
    "set": "set {name} to {amount}",
    "roll": "roll on the {name} table",
    "owe": "you must do {name}",
    "take": "take the tile",
    "release": "the tile becomes unclaimed",
    "build": "the tile's building is now: {name}",
    "raze": "the tile's building is razed",
    "mark": 'mark the {name} "{mark}"',
    "unmark": 'take the mark "{mark}" off the {name}',
    "march": "movement is {name} this turn",
    "muster": "raise a new army",
    "recall": "the army returns to the capital",
    "disband": "it is disbanded",
}


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def _sentence(text: str) -> str:
    return stop(text[:1].upper() + text[1:])


def _quantity(formula: str) -> str:
    words = amount_words(formula)
    return f"({words})" if " " in words else words


def _of(quantity: str, track: str) -> str:
    return plurals.amount(1, track) if quantity == "1" else f"{quantity} {track}"


def _effect(effect: Effect, rules: Rulebook) -> str:
    amount = _quantity(effect.amount.text) if effect.amount else ""
    name = effect.name if effect.verb in ("owe", "roll") else _spaced(effect.name)
    said = _EFFECTS[effect.verb].format(amount=amount, name=name, mark=effect.mark, quantity=_of(amount, name))
    if effect.verb == "roll" and amount:
        said += f", adding {amount}"
    if effect.amount and effect.verb != "roll" and effect.name in rules.units.tracks:
        said += " for the unit"
    return f"{said} (for the opponent, in your place)" if effect.swapped else said


def _effects(do: tuple[str, ...], rules: Rulebook) -> list[str]:
    said = []
    for item in (read_item(text, rules) for text in do):
        effects = ", then ".join(_effect(each, rules) for each in item.effects)
        said.append(
            _sentence(f"if {condition_words(item.condition.text)}: {effects}" if item.condition else effects)
        )
    return said


def _rule(name: str, rule: Rule, rules: Rulebook) -> Iterator[str]:
    chosen = rule.choose if isinstance(rule, Action) else None
    parts = [_OCCASIONS[rule.on]] if rule.on else []
    parts += [f"if {condition_words(rule.condition)}"] if rule.condition else []
    if isinstance(rule, Action):
        parts.append(
            "you must do this" if rule.on else "when a rule calls for it" if rule.owed else "you may do this"
        )
        parts += [f"at most {counted(rule.limit, 'time')} in a turn"] if rule.limit is not None else []
        costs = listing(_of(_quantity(formula), _spaced(purse)) for purse, formula in rule.cost.items())
        parts += [f"at a cost of {costs}"] if costs else []
    yield f"{name}: {_sentence(', '.join(parts))}"
    if kind := chosen or rule.each:
        where = f", where {condition_words(rule.where)}" if rule.where else ""
        yield f"  {_sentence(_TARGETS[kind][bool(chosen)] + where)[:-1]}:"
    yield from (f"  - {each}" for each in _effects(rule.do, rules))


def _track(name: str, track: Track) -> str:
    parts = [f"starts at {track.start}"]
    parts += [f"can't fall below {track.min}"] if track.min else []
    parts += [f"can't rise above {track.max}"] if track.max is not None else []
    parts += [f"starts afresh each {track.resets}"] if track.resets else []
    return f"{_spaced(name)}: {listing(parts)}."


def _table(name: str, table: Table, rules: Rulebook) -> Iterator[str]:
    yield f"{name} ({table.dice}):"
    for row in table.rows:
        said = [*([stop(words)] if (words := row_words(row)) else []), *_effects(row.do, rules)]
        yield f"  {row.roll}: {' '.join(said + ['The mine collapses.'] * row.collapses) or 'Nothing.'}"


def _tiebreak(name: str, rules: Rulebook) -> str:
    if is_head_to_head(name, rules):
        return "the games between those who are level"
    return f"your {_spaced(name)}" if name in countable(rules) else amount_words(name)


def _winning(rules: Rulebook) -> Iterator[str]:
    calendar = rules.calendar
    if calendar.seasons:
        yield f"The campaign lasts {counted(calendar.seasons, 'season')}."
    if calendar.turns:
        yield f"A season has {counted(calendar.turns, 'turn')}."
    if calendar.goal:
        yield f"You can win at the end of any turn, if {condition_words(calendar.goal)}."
    if scored := " + ".join(f"{each} × {_spaced(name)}" for name, each in rules.score.items() if each):
        yield f"Your total is {scored}."
    yield from (f"Your {_spaced(name)} is {amount_words(each)}." for name, each in rules.counts.items())
    if tiebreaks := [_tiebreak(name, rules) for name in rules.standings.tiebreaks]:
        yield f"Ties go by {', then '.join(tiebreaks)}."
    yield from (
        f"The award {_spaced(name)} goes to the highest: {amount_words(each)}."
        for name, each in rules.awards.items()
    )


def _fighting(rules: Rulebook) -> Iterator[str]:
    if rules.challenges.per_turn is not None:
        yield f"You may make {counted(rules.challenges.per_turn, 'challenge')} in a turn."
    if rules.challenges.where:
        yield f"You may challenge only if {condition_words(rules.challenges.where)}."
    if rules.territories and rules.territories.stakes:
        yield "The winner takes the tile at stake."
    if rules.figures:
        yield f"With each result, also report: {listing(map(_spaced, rules.figures))}."
    if not (empires := rules.empires):
        return
    yield f"You have {counted(empires.armies, 'army', 'armies')}, and each moves by {empires.movement}."
    if empires.order:
        yield f"The lowest goes first, by {', then '.join(map(amount_words, empires.order))}."
    if empires.banners:
        yield "An army takes the tile where it stands. Enemies who share a tile owe a battle."
    elif empires.free_challenges:
        yield "If nothing forces a battle on you, you may challenge anyone."
    if empires.save is not None:
        needed = amount_words(empires.save)
        yield f"When you lose on your own tile, it holds if {empires.save_dice} reaches {needed}."
    else:
        yield from (f"A {kind} holds if {empires.save_dice} reaches {n}." for kind, n in empires.saves.items())


def plain_rules(rules: Rulebook) -> dict[str, list[str]]:
    """Lines, under their headings."""
    parts = {
        "Winning": [*_winning(rules)],
        "Battles": [*_fighting(rules)],
        "Your tracks": [_track(*each) for each in rules.tracks.items()],
        "Each unit's tracks": [_track(*each) for each in rules.units.tracks.items()],
        "What happens by itself": [line for each in rules.triggers.items() for line in _rule(*each, rules)],
        "Actions": [line for each in rules.actions.items() for line in _rule(*each, rules)],
        "Tables": [line for each in rules.tables.items() for line in _table(*each, rules)],
    }
    return {title: lines for title, lines in parts.items() if lines}
