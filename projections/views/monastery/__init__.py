"""What is told of the monastery game."""
