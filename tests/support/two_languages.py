"""Checks that a judgement's messages, shown in Russian, read as if the order had been judged in Russian."""

from copy import deepcopy

from commands.rules import referee
from commands.rules.engine.dice_sources import KeptDice, TypedDice
from ledger.words.language import speaking


def _messages(judgement):
    faults = [judgement.fault] if judgement.fault else []
    texts = [text for each in [*judgement.breaches, *faults] for text in (each.message, each.hint)]
    return [*texts, *judgement.warnings]


class TwoLanguages:
    """Stands in for the session's judge, and notes each message that would be shown wrongly."""

    def __init__(self):
        self.compared, self.warnings, self.wrong = set(), set(), set()

    def judge(self, state, number, order, source, link):
        typed = deepcopy(source) if isinstance(source, TypedDice) else None
        judgement = referee.judge(state, number, order, source, link)
        if messages := _messages(judgement):
            with speaking("ru"):
                dice = typed or KeptDice(judgement.events)
                expected = _messages(referee.judge(state, number, order, dice, link))
                shown = [str(each) for each in messages]
            if typed or not state.rules.dice.real_only:  # kept dice refuse a missing roll in other words
                self.wrong |= {pair for pair in zip(shown, expected, strict=True) if pair[0] != pair[1]}
                self.compared.update(shown)
                self.warnings.update(judgement.warnings)
        return judgement
