"""Answers to a dispute: why a tile or a score is as it is."""
