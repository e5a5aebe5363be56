"""Rules M1 to M11: the monastery game."""
