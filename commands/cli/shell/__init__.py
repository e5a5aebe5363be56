"""Parsing, printing and the prompt."""
