"""Read single cells of a results sheet: words, scores, sets and rounds."""
