"""What any campaign with a map stores."""
