"""What is told of any campaign."""
