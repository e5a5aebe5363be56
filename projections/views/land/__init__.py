"""What is told of a map: its tiles, owners and buildings."""
