"""Decides the orders of the monastery game (M1 to M11)."""
