"""This package places tiles on a page: hexes, regions and cards, each as a `Geometry`."""
