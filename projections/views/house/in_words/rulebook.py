"""Puts a rulebook into plain sentences, for the players."""

from collections.abc import Iterable, Iterator

from ledger.formulas.effects import Effect
from ledger.schema.core.settings import Table, Track
from ledger.schema.games import BUCHHOLZ, Rulebook
from ledger.schema.house.settings import Action, Rule
from ledger.words import plurals
from ledger.words.language import after_number, phrase, term, terms, tr, trn
from ledger.words.text import counted, listing
from ledger.words.titles import capitalised
from projections.state.house.compiler import compiler_for
from projections.state.score import countable, is_head_to_head
from projections.views.core.game import row_words
from projections.views.games import played
from projections.views.house.in_words.explaining import amount_words, condition_words, spaced
from projections.views.telling import stop

_OCCASIONS = {
    "join": phrase("When you join"),
    "season-start": phrase("At the start of each season"),
    "turn-start": phrase("At the start of each turn"),
    "turn-end": phrase("At the end of each turn"),
    "season-end": phrase("At the end of each season"),
    "challenge": phrase("When you challenge or are challenged"),
    "battle": phrase("After each battle"),
    "win": phrase("After a win"),
    "draw": phrase("After a draw"),
    "loss": phrase("After a loss"),
}
_TARGETS = {
    "own tile": (phrase("for each of your tiles"), phrase("choose one of your tiles")),
    "tile": (phrase("for each tile"), phrase("choose a tile")),
    "unit": (phrase("for each of your units"), phrase("choose one of your units")),
    "army": (phrase("for each of your armies"), phrase("choose one of your armies")),
    "opponent": (phrase("for each opponent"), phrase("choose an opponent")),
}
_RESETS = {"turn": phrase("starts afresh each turn"), "season": phrase("starts afresh each season")}
_MANY = 5  # a number whose form of a noun will also follow a formula
terms("player", "opponent", "tile", "unit", "army")  # what bears a mark


def _sentence(text: str) -> str:
    return stop(capitalised(text))


def _quantity(formula: str, swapped: bool = False) -> str:
    words = amount_words(formula, swapped)
    return f"({words})" if " " in words else words


def _of(quantity: str, track: str) -> str:
    """Word a quantity of a track, such as "3 gold"."""
    if quantity.isdecimal():
        return plurals.amount(int(quantity), track).replace("_", " ")
    return f"{quantity} {after_number(_MANY, track) or spaced(track)}"


def _effect(effect: Effect, rules: Rulebook) -> str:
    """Put an effect into words. A language whose nouns bend can use {name} and {amount} for {quantity}."""
    kind, amount = effect.type, _quantity(effect.amount.text, effect.swapped) if effect.amount else ""
    on_unit = effect.name in rules.units.tracks or ("unit" in kind.targets and not rules.has_armies)
    wording = (on_unit and kind.for_unit) or (effect.swapped and kind.for_opponent) or kind.wording
    said = tr(
        wording,
        name=term(effect.name) if kind.argument in ("action", "table") else spaced(effect.name),
        amount=amount,
        quantity=_of(amount, effect.name),
        bearer=term("opponent" if effect.swapped and effect.name == "player" else effect.name),
        mark=term(effect.mark),
    )
    has_modifier = kind.argument == "table" and amount
    return tr("{roll}, adding {amount}", roll=said, amount=amount) if has_modifier else said


def _then(clauses: Iterable[str]) -> str:
    return tr(", then ").join(clauses)


def _effects(do: tuple[str, ...], rules: Rulebook) -> list[str]:
    said = []
    for item in map(compiler_for(rules).item, do):
        effects = _then(_effect(each, rules) for each in item.effects)
        said.append(_sentence(f"{_if(item.condition.text)}: {effects}" if item.condition else effects))
    return said


def _if(formula: str) -> str:
    return tr("if {condition}", condition=condition_words(formula))


def _terms_of(action: Action) -> Iterator[str]:
    """Word whether an action is optional, how often it may be done, and its price."""
    if action.must_be_owed:
        yield tr("you must do this") if action.on else tr("when a rule calls for it")
    else:
        yield tr("you may do this")
    if action.limit == 1:
        yield tr("at most once in a turn")
    elif action.limit is not None:
        yield trn("at most {n} time in a turn", "at most {n} times in a turn", action.limit)
    if price := listing(_of(_quantity(formula), purse) for purse, formula in action.cost.items()):
        yield tr("at a cost of {price}", price=price)


def _rule(name: str, rule: Rule, rules: Rulebook) -> Iterator[str]:
    parts = [tr(_OCCASIONS[rule.on])] if rule.on else []
    parts += [_if(rule.condition)] if rule.condition else []
    parts += _terms_of(rule) if isinstance(rule, Action) else ()
    yield f"{term(name)}: {_sentence(', '.join(parts))}"
    if rule.target:
        for_each, choose_one = _TARGETS[rule.target]
        targets = tr(for_each if rule.each else choose_one)
        if rule.where:
            targets = tr("{targets}, where {condition}", targets=targets, condition=condition_words(rule.where))
        yield f"  {_sentence(targets)[:-1]}:"
    yield from (f"  - {each}" for each in _effects(rule.do, rules))


def plain_action(name: str, rules: Rulebook) -> list[str]:
    """Describe an action in lines: its name and terms, then its target and each effect."""
    return [*_rule(name, rules.actions[name], rules)]


def _track(name: str, track: Track) -> str:
    parts = [tr("starts at {level}", level=track.start)]
    parts += [tr("can't fall below {level}", level=track.min)] if track.min else []
    parts += [tr("can't rise above {level}", level=track.max)] if track.max is not None else []
    parts += [tr(_RESETS[track.resets])] if track.resets else []
    return f"{spaced(name)}: {listing(parts)}."


def _table(name: str, table: Table, rules: Rulebook) -> Iterator[str]:
    yield f"{term(name)} ({table.dice}):"
    for row in table.rows:
        said = [*([stop(words)] if (words := row_words(row)) else []), *_effects(row.do, rules)]
        said += [tr("The mine collapses.")] if row.collapses else []
        yield f"  {row.roll}: {' '.join(said) or tr('Nothing.')}"


def _tiebreak(name: str, rules: Rulebook) -> str:
    if is_head_to_head(name, rules):
        return tr("the games between those who are level")
    if name == BUCHHOLZ and name not in compiler_for(rules).counts:
        return tr("Buchholz, which is the sum of your opponents' totals")
    return tr("your {count}", count=spaced(name)) if name in countable(rules) else amount_words(name)


def _winning(rules: Rulebook) -> Iterator[str]:
    calendar = rules.calendar
    if calendar.seasons:
        yield tr("The campaign lasts {seasons}.", seasons=counted(calendar.seasons, "season"))
    if calendar.turns:
        yield tr("A season has {turns}.", turns=counted(calendar.turns, "turn"))
    if calendar.goal:
        yield tr("You can win at the end of any turn, if {goal}.", goal=condition_words(calendar.goal))
    if scored := " + ".join(f"{each} × {spaced(name)}" for name, each in rules.score.items() if each):
        yield tr("Your total is {sum}.", sum=scored)
    for name, formula in rules.counts.items():
        yield tr("Your {count} is {amount}.", count=spaced(name), amount=amount_words(formula))
    if tiebreaks := [_tiebreak(name, rules) for name in rules.standings.tiebreaks]:
        yield tr("Ties go by {tiebreaks}.", tiebreaks=_then(tiebreaks))
    for name, formula in rules.awards.items():
        amount = amount_words(formula)
        yield tr("The award {award} goes to the highest: {amount}.", award=spaced(name), amount=amount)


def _fighting(rules: Rulebook) -> Iterator[str]:
    if rules.challenges.per_turn is not None:
        most = counted(rules.challenges.per_turn, "challenge")
        yield tr("You may make {challenges} in a turn.", challenges=most)
    if rules.challenges.where:
        yield tr("You may challenge only if {condition}.", condition=condition_words(rules.challenges.where))
    if rules.territories and rules.territories.stakes:
        yield tr("The winner takes the tile at stake.")
    if rules.figures:
        yield tr("With each result, also report: {figures}.", figures=listing(map(spaced, rules.figures)))
    for game in played(rules):
        yield from game.battle_rules(rules)


def plain_rules(rules: Rulebook) -> dict[str, list[str]]:
    """Describe the whole rulebook, as lines under headings."""
    parts = {
        tr("Winning"): [*_winning(rules)],
        tr("Battles"): [*_fighting(rules)],
        **{title: lines for game in played(rules) for title, lines in game.other_rules(rules).items()},
        tr("Your tracks"): [_track(*each) for each in rules.tracks.items()],
        tr("Each unit's tracks"): [_track(*each) for each in rules.units.tracks.items()],
        tr("What happens by itself"): [line for each in rules.triggers.items() for line in _rule(*each, rules)],
        tr("Actions"): [line for each in rules.actions.items() for line in _rule(*each, rules)],
        tr("Tables"): [line for each in rules.tables.items() for line in _table(*each, rules)],
    }
    return {title: lines for title, lines in parts.items() if lines}
