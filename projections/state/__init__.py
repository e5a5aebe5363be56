"""Where a campaign stands: the folds of its events, the score, formulas' values and points in time."""
