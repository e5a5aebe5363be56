"""Puts house rules and their formulas into words."""
