"""Models what play happens on and with: maps, hexes and dice."""
