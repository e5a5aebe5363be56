"""What every campaign stores."""
