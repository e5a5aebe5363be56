"""What the monastery game stores."""
