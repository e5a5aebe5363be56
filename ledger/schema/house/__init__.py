"""A club's own rules store these: units, marks, debts and the rules themselves."""
