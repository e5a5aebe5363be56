"""Tells of what every campaign has."""
