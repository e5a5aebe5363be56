"""What a referee can do with a campaign. Nothing here parses a line or prints."""
