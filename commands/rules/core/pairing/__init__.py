"""Arranges games: fixtures, groups, and each way of pairing (P1 to P5)."""
