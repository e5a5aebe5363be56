"""This package draws the map: its shapes, its signs and its colours."""
