"""What a referee does: the rules, the readers of their files, and the command line."""
