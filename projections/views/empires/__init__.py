"""These views tell of the map campaign: armies, phases and mines."""
