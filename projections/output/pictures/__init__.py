"""Draws pictures that stand alone, for a chat or a wall: posters and films."""
