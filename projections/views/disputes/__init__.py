"""Answers a dispute, by finding why a tile, a score or a figure is as it is."""
