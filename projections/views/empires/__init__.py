"""What is told of the map campaign: armies, phases and mines."""
