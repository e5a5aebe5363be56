"""Tries rules out, by playing random campaigns in memory."""
