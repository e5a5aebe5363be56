"""A group chat, in whatever form it was saved, and the orders in it."""
