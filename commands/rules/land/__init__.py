"""What any campaign with a map shares: tiles, their owners and their buildings."""
