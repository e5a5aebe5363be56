"""Shows a view: in a terminal, or as a map, a page, a chat's messages, a forum post or a spreadsheet."""
