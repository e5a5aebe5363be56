"""What it says of the monastery game."""
