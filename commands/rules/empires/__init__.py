"""Rules E1 to E15: the map campaign."""
