"""Tells of a campaign, as data: the story, the answers to disputes, reports, posts and JSON."""
