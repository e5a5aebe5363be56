"""Folds units, marks and debts, and evaluates the formulas of house rules."""
