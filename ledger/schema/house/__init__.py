"""What a club's own rules store: units, marks, debts and the rules themselves."""
