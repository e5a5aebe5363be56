"""The monastery game stores these orders, events and settings."""
