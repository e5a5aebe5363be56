"""This package draws the map as SVG, for the page and for pictures."""
