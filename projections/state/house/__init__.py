"""A club's own rules, as they are read: units, marks, debts, and what a formula comes to."""
