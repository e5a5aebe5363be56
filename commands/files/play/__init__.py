"""Play files."""
