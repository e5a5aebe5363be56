"""Lays out tables and maps for a terminal."""
