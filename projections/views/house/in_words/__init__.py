"""A club's rules and formulas, told in plain sentences."""
