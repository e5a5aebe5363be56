"""Describes house rules, and their units, marks and actions."""
