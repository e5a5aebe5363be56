"""Posts for the group chat: what goes into one, and its delivery."""
