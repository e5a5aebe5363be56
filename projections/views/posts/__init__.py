"""Composes what a club reads in its group chat."""
