"""Events as sentences that a player would understand."""

from projections.narration import core, empires, monastery
from projections.narration.voice import tell

__all__ = ["core", "empires", "monastery", "tell"]
