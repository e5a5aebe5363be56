"""The folds of the map campaign."""
