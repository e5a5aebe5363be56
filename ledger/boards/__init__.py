"""These modules model what play happens on and with: maps, hexes and dice."""
