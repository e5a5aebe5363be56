"""Find which column of a results sheet holds what."""
