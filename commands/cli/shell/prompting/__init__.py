"""The prompt of `campaign record`."""
