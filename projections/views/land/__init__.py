"""Tells of a map: its tiles, owners and buildings."""
