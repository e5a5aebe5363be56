"""What a club reads in its group chat."""
