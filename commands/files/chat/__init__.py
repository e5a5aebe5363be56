"""Reads a group chat, in whatever form it was saved, and finds the orders in it."""
