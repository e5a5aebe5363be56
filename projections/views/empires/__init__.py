"""Tells of the map campaign: armies, phases and mines."""
