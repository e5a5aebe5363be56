"""Composes posts for the group chat and delivers them, and reads Discord as a bot."""
