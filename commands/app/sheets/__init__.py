"""Import results: find whose games they are, in which turn, and whether they are new."""
