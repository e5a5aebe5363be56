"""Parses the formulas and effects of house rules."""
