"""A map as a sheet: a row for each hex, region or border, or a matrix."""
