"""Maps, as their editors save them."""
