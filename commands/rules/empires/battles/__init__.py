"""E9, E10, E12, E16 and E19: from a challenge to what its battle does to the map."""
