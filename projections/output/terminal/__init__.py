"""Tables and maps, laid out for a terminal."""
