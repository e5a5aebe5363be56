"""The engine judges any order, and knows no rule itself."""
