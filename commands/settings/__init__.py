"""Merging and checking a rulebook's settings."""
