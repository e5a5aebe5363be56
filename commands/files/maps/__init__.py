"""This package reads maps, as their editors save them."""
