"""Parses commands, prints their answers, and runs the prompt."""
