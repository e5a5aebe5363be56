"""Merges and checks the settings of a rulebook."""
