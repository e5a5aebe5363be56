"""Reads and writes the parts of play files."""
