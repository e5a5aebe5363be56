"""Arranges games: fixtures, and each way of pairing (P1 and P3 to P5)."""
