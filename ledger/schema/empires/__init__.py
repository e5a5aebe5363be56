"""The map campaign stores these orders, events and settings."""
