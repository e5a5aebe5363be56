"""Reads each service's ways of saving a chat."""
