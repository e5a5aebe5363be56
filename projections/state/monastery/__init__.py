"""The folds of the monastery game."""
