"""These modules gather what only the players' page tells."""
