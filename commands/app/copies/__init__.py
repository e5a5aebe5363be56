"""Mends a damaged copy of a campaign, restores a backup, and merges two copies."""
