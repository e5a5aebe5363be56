"""A campaign with a map stores these orders, events and settings."""
