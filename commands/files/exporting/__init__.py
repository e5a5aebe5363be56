"""Files that go out: reports, tables, pictures and histories."""
