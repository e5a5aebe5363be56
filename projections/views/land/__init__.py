"""These views tell of a map: its tiles, owners and buildings."""
