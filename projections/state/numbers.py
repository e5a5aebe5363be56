"""Makes points and counts whole where they can be."""

Number = int | float


def tidy(points: float) -> Number:
    """Round away a float's noise. Half points are allowed, but 0.1 + 0.2 must still tie with 0.3."""
    rounded = round(points, 6)
    return int(rounded) if rounded == int(rounded) else rounded
