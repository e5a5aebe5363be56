"""More than one copy of a campaign: mending a damaged one, restoring a backup, and comparing two."""
