"""These modules find which column of a results sheet holds what."""
