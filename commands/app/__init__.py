"""Does what a referee asks of a campaign, for any front end. Nothing here prints."""
