"""Answers to a dispute: why a tile, a score or a figure is as it is."""
