"""Where tiles lie on a page: hexes, regions and cards, each as a `Geometry`."""
