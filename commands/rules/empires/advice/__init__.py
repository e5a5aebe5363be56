"""What the map campaign tells people: `status`, who is waited for, and each player's choices."""
