"""Works out where a campaign stands: the folds, the score, formulas' values and points in time."""
