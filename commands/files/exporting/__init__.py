"""Writes the files that go out: reports, tables, pictures and histories."""
