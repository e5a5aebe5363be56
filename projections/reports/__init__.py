"""The projections, drawn: for a terminal, a page, a forum or a spreadsheet."""
