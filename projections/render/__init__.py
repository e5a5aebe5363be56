"""A report as a page, a post or a spreadsheet. It knows no game."""
