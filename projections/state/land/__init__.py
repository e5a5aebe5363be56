"""Holds the folds of any campaign with a map."""
