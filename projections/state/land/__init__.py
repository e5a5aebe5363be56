"""The folds of any campaign with a map."""
