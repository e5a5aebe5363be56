"""What the log says: folds of its events, and the views and reports built on them."""
