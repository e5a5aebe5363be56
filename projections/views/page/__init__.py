"""Gathers what only the players' page tells."""
