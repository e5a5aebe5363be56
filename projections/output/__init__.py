"""How a view is shown: in a terminal, as a map, a page, a chat, a forum post or a spreadsheet."""
