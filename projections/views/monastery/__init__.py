"""These views tell of the monastery game."""
