"""These rules hold for any campaign with a map: tiles, their owners and their buildings."""
