"""What it says of a map: tiles, owners and buildings, and their drawing."""
