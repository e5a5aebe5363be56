"""What is written down: orders, events, the rulebook, and the hash-chained store that holds them."""
