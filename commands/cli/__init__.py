"""The command line: thin Typer wiring, and what it prints."""
