"""Random results, with the scores, figures and names that the rules ask about."""

from collections.abc import Sequence
from random import Random

from commands.app.trials.rule_summary import RuleSummary
from ledger.schema.core.orders import Battle
from ledger.schema.ids import PlayerId, TileId
from ledger.words.scores import score_text

_FORFEITS, _NAMED = 0.03, 0.25


def result(
    summary: RuleSummary, chance: Random, sides: Sequence[PlayerId], tile: TileId | None = None
) -> Battle:
    """Every side is as strong as any other."""
    if chance.random() < _FORFEITS:
        return Battle(tuple(sides), forfeit=tuple(chance.sample(sides, len(sides) - 1)), tile=tile)

    def numbers(scales: list[int]) -> str:
        most = chance.choice(scales)
        return score_text([float(chance.randint(0, most)) for _ in sides])

    words = [word for word in summary.battle_words if chance.random() < _NAMED]
    figures = {name: numbers(scales) for name, scales in summary.figures.items()}
    return Battle(
        tuple(sides),
        score=numbers(summary.scores),
        name=", ".join(words)[:100] or None,
        figures=figures or None,
        tile=tile,
    )
