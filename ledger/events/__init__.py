"""Events: what followed from an order. Tags, fields and defaults are part of the file format."""
