"""Builds a report of a period: its story, rows and tables."""
