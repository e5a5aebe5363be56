"""Say where the map campaign stands, and list what may be done in it."""
