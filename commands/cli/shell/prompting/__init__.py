"""Runs the prompt of `campaign record`."""
