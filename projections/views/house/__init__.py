"""What is told of a club's own rules, and of its units, marks and actions."""
