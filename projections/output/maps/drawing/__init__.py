"""The map as SVG, for the page and for pictures."""
