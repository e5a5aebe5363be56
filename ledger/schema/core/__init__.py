"""Every campaign stores these orders, events and settings."""
