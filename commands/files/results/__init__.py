"""Read sheets of battle results."""
