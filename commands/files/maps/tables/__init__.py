"""This package reads a map from a sheet: a row for each hex, region or border, or a matrix."""
