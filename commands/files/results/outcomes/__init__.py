"""Work out how a game ended, from all the cells of its row."""
