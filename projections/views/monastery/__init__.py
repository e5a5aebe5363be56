"""Tells of the monastery game."""
