"""Defines the commands of play by chat: orders in, and posts out."""
