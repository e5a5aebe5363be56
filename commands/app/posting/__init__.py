"""Compose posts for the group chat, and deliver them."""
