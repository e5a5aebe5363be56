"""The map as a drawing: its shapes, its signs and its paint."""
