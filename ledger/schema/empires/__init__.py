"""What the map campaign stores."""
