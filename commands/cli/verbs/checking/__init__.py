"""Defines the commands that look back at the log, and vouch for it."""
