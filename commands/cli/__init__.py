"""Provides the command line, as thin wiring between Typer and the campaign."""
