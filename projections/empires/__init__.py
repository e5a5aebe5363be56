"""What it says of the map campaign: armies, phases and mines."""
