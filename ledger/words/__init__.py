"""People's words: names, dates, scores and colours."""
