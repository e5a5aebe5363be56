"""Each service's ways of saving a chat."""
