"""Composes posts for the group chat, and delivers them."""
