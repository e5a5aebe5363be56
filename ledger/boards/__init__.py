"""What play happens on and with: hexes and dice."""
