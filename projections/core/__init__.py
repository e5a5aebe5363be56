"""What the log says of any campaign."""
