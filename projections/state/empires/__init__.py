"""Holds the folds of the map campaign."""
