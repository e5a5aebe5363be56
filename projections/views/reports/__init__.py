"""A report: what a period amounted to, as rows, tables and sections."""
