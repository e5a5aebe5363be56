"""Sheets of battle results."""
